import numpy as np
import pytest

from graphsum.clustering.auto import place_documents
from tests.clustering.planted import partition, planted, vectors_of


def place(vectors, labels, late):
    return place_documents(vectors[~late], labels[~late], vectors[late], seed=0)


@pytest.mark.parametrize("sizes", [[10] * 12, [500] + [10] * 40, [500] + [10] * 200])
def test_late_articles_join_their_stories_under_the_old_labels(sizes):
    vectors, topics = planted(sizes)
    labels, late = 7 + 3 * topics, np.arange(len(topics)) % 10 == 0
    assert place(vectors, labels, late).tolist() == labels[late].tolist()


def test_new_stories_get_labels_above_the_old_ones():
    vectors, topics = planted([100] + [10] * 20 + [60, 5, 1])
    late = topics > 20
    placed = place(vectors, topics, late)
    assert placed.min() > 20
    assert partition(placed) == partition(topics[late])


def test_a_story_that_grows_manyfold_keeps_its_label():
    vectors, topics = planted([150] + [10] * 30)
    late = (topics == 0) & (np.cumsum(topics == 0) > 12)
    assert set(place(vectors, topics, late)) == {0}


def test_late_articles_that_resemble_each_other_still_join_their_own_stories():
    vectors = vectors_of([[1, 0, 0]] * 3 + [[0, 1, 0]] * 3 + [[5, 0, 1], [0, 5, 1]])
    assert place_documents(vectors[:6], np.repeat([4, 9], 3), vectors[6:], seed=0).tolist() == [4, 9]


def test_a_copy_joins_its_original_and_empty_documents_stand_alone():
    vectors = vectors_of([[1, 0], [0, 1], [0, 0], [0, 1], [0, 0], [0, 0]])
    copy, *empty = place_documents(vectors[:3], np.array([1, 2, 3]), vectors[3:], seed=0)
    assert copy == 2
    assert len(set(empty)) == 2
    assert min(empty) > 3


def test_either_side_may_have_no_documents():
    vectors, topics = planted([10] * 6)
    everything = np.ones(len(topics), dtype=bool)
    assert partition(place(vectors, topics, everything)) == partition(topics)
    assert len(place(vectors, topics, ~everything)) == 0
