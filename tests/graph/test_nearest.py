import numpy as np
import pytest
from scipy.sparse import csr_array

from graphsum.graph.nearest import EXACT_ROWS, neighbours, pair_cosines, strongest_pairs
from tests.clustering.planted import planted, vectors_of

KEEP = 10


@pytest.fixture(scope="module")
def large():
    """Too many rows for the exact search."""
    return planted([12] * (EXACT_ROWS // 10), length=40)[0]


def all_cosines(vectors, groups=None):
    """With zeros for the pairs that may not be linked."""
    groups = np.arange(vectors.shape[0]) if groups is None else groups
    return (vectors @ vectors.T).toarray() * (groups[:, None] != groups)


def among_the_best(cosines, rows, others):
    return cosines[rows, others] >= np.sort(cosines, axis=1)[rows, -KEEP] - 1e-6


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("sizes", [[3, 2], [30] * 30])
def test_a_small_input_gets_exactly_its_best_neighbours(sizes, grouped):
    vectors, topics = planted(sizes, length=12)
    groups = topics if grouped else None
    cosines = all_cosines(vectors, groups)
    rows, others, found = neighbours(vectors, KEEP, groups=groups)
    np.testing.assert_allclose(found, cosines[rows, others], atol=1e-6)
    for row, expected in enumerate(np.sort(cosines, axis=1)[:, -KEEP:]):
        np.testing.assert_allclose(np.sort(found[rows == row]), expected[expected > 0], atol=1e-6)


@pytest.mark.parametrize("group_size", [1, 8, 1200])
def test_a_large_input_gets_exact_cosines_and_most_of_its_best_neighbours(large, group_size):
    groups = np.arange(large.shape[0]) // group_size if group_size > 1 else None
    cosines = all_cosines(large, groups)
    rows, others, found = neighbours(large, KEEP, groups=groups)
    np.testing.assert_allclose(found, cosines[rows, others], atol=1e-6)
    assert found.min() > 0
    assert np.bincount(rows).max() == KEEP
    assert among_the_best(cosines, rows, others).sum() > 0.9 * KEEP * large.shape[0]


def test_the_result_is_the_same_with_any_number_of_threads(large):
    alone = strongest_pairs(large, KEEP)
    for threads in (2, 5):
        np.testing.assert_equal(strongest_pairs(large, KEEP, threads=threads), alone)


def test_later_rows_get_the_neighbours_that_a_full_search_gives_them(large):
    full = neighbours(large, KEEP)
    later = neighbours(large, KEEP, first=1777)
    np.testing.assert_equal(later, tuple(column[full[0] >= 1777] for column in full))


def test_pairs_are_the_neighbours_of_either_end_once_each_and_sorted():
    vectors, _ = planted([20] * 5)
    rows, others, _ = neighbours(vectors, 3)
    left, right, cosines = strongest_pairs(vectors, 3)
    expected = {(min(pair), max(pair)) for pair in zip(rows, others, strict=True)}
    assert list(zip(left, right, strict=True)) == sorted(expected)
    np.testing.assert_allclose(cosines, all_cosines(vectors)[left, right], atol=1e-6)


@pytest.mark.parametrize("count", [300, EXACT_ROWS + 300])
def test_identical_rows_spread_their_links_and_make_no_hub(count):
    rows, others, _ = neighbours(vectors_of([[1, 2]] * count), KEEP)
    assert set(np.bincount(rows, minlength=count)) == {KEEP}
    assert np.bincount(others).max() < 5 * KEEP


@pytest.mark.parametrize("count", [0, 1, 5, EXACT_ROWS + 1])
def test_rows_that_share_nothing_have_no_pairs(count):
    places = np.arange(count)
    unrelated = csr_array((np.ones(count), (places, places)), shape=(count, count + 1))
    for vectors in (unrelated, csr_array((count, 3))):
        assert [len(column) for column in strongest_pairs(vectors, KEEP)] == [0, 0, 0]


def test_the_cosines_of_chosen_pairs_equal_the_full_product(large):
    left, right = np.random.default_rng(0).integers(large.shape[0], size=(2, 30_000))
    expected = (large @ large.T).toarray()[left, right]
    np.testing.assert_allclose(pair_cosines(large, left, right), expected, atol=1e-6)
    assert len(pair_cosines(large, left[:0], right[:0])) == 0
