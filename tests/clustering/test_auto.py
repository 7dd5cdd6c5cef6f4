import numpy as np
import pytest
from scipy.sparse import csr_array, vstack

from graphsum.clustering.auto import find_clusters
from graphsum.evaluation.clustering import clustering_f
from graphsum.graph.nearest import EXACT_ROWS
from tests.clustering.planted import partition, planted, vectors_of


def auto(vectors, seed=0, threads=1):
    return find_clusters(vectors, seed=seed, threads=threads)


@pytest.mark.parametrize("seed", range(3))
def test_planted_topics_are_found_without_a_count(seed):
    vectors, topics = planted([25, 12, 12, 10, 8, 8, 6, 5, 4, 3, 2], seed=seed)
    assert partition(auto(vectors)) == partition(topics)


@pytest.mark.parametrize("others", [60, 250], ids=["exact neighbours", "indexed neighbours"])
def test_a_story_of_500_articles_among_others_stays_one_story(others):
    vectors, topics = planted([500] + [8] * others)
    story = frozenset(np.flatnonzero(topics == 0).tolist())
    assert story in partition(auto(vectors))


def test_large_stories_stay_apart():
    vectors, topics = planted([300, 200, 100, 40] + [8] * 40)
    labels = auto(vectors)
    assert all(len(set(topics[labels == label])) == 1 for label in set(labels))
    assert clustering_f(topics, labels) > 0.995


def test_large_stories_that_share_a_theme_stay_apart():
    vectors, topics = planted([120, 120] + [8] * 40)
    theme = np.zeros((len(topics), 1), dtype=np.float32)
    theme[topics < 2] = 0.3
    themed = csr_array(np.hstack([vectors.toarray() * np.sqrt(1 - theme**2), theme]))
    assert partition(auto(themed)) == partition(topics)


def test_a_batch_of_copies_joins_a_close_knit_story():
    vectors, topics = planted([200] + [8] * 40, share=0.7)
    rows = np.concatenate([np.arange(len(topics)), np.full(15, np.flatnonzero(topics == 0)[0])])
    labels = auto(vectors[rows])
    assert len(set(labels[topics[rows] == 0])) == 1


def test_seed_and_threads_repeat_the_labels():
    vectors, _ = planted([10] * (EXACT_ROWS // 10 + 1), share=0.15, length=30)
    assert auto(vectors, seed=5).tolist() == auto(vectors, seed=5, threads=3).tolist()


@pytest.mark.parametrize("count", [2, 12, 300])
def test_identical_documents_are_one_story(count):
    assert set(auto(vectors_of([[1, 2]] * count))) == {0}


@pytest.mark.parametrize("counts", [np.zeros((0, 1)), [[1]], np.zeros((40, 2)), np.eye(40)])
def test_documents_that_share_nothing_each_stand_alone(counts):
    assert auto(vectors_of(counts)).tolist() == list(range(len(counts)))


def test_empty_documents_join_no_story():
    vectors, _ = planted([60, 10, 10, 10, 10])
    labels = auto(vstack([vectors, csr_array((2, vectors.shape[1]), dtype=vectors.dtype)], format="csr"))
    assert partition(labels) == partition(np.append(auto(vectors), [-1, -2]))
