import numpy as np
import pytest

from graphsum.evaluation.clustering import clustering_f
from graphsum.model.errors import InputError


def test_the_topics_under_other_names_score_one():
    assert clustering_f("aabbc", np.array([7, 7, 2, 2, 0])) == 1


def test_each_topic_takes_its_best_cluster_and_counts_by_its_size():
    assert clustering_f("aaabb", [0, 0, 1, 1, 2]) == pytest.approx(3 / 5 * 4 / 5 + 2 / 5 * 2 / 3)


def test_lumping_and_scattering_are_both_penalised():
    assert clustering_f("aaab", [0, 0, 0, 0]) == pytest.approx(3 / 4 * 6 / 7 + 1 / 4 * 2 / 5)
    assert clustering_f("aaab", [0, 1, 2, 3]) == pytest.approx(3 / 4 * 1 / 2 + 1 / 4)


@pytest.mark.parametrize(("topics", "clusters"), [([], []), (["a"], [1, 2])])
def test_missing_labels_are_refused(topics, clusters):
    with pytest.raises(InputError):
        clustering_f(topics, clusters)
