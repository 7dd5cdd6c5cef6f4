import tracemalloc

import numpy as np
import pytest
from scipy import stats

from graphsum.evaluation.significance import estimate, paired_difference
from graphsum.model.evaluation import Difference


def two_runs(count, gain):
    random = np.random.default_rng(count)
    base = random.uniform(0.2, 0.6, count)
    return base + random.normal(gain, 0.05, count), base


@pytest.mark.parametrize("count", [300, 6000])
def test_the_interval_is_about_two_standard_errors_each_way(count):
    values, _ = two_runs(count, 0)
    found = estimate(values, resamples=5000)
    expected = 1.96 * stats.sem(values)
    assert (values.mean() - found.low, found.high - values.mean()) == pytest.approx(
        (expected, expected), rel=0.06
    )


@pytest.mark.parametrize("count", [1, 7, 6000])
def test_equal_values_have_an_interval_of_no_width(count):
    found = estimate([0.1] * count)
    assert (found.low, found.high) == (0.1, 0.1)


@pytest.mark.parametrize(("count", "gain"), [(300, 0.004), (300, -0.004), (6000, 0.001)])
def test_the_paired_test_agrees_with_students_on_normal_differences(count, gain):
    a, b = two_runs(count, gain)
    result, student = paired_difference(a, b), stats.ttest_rel(a, b)
    assert result.mean == pytest.approx(a.mean() - b.mean())
    assert result.p_value == pytest.approx(student.pvalue, abs=0.015)
    assert (result.low, result.high) == pytest.approx(tuple(student.confidence_interval()), abs=3e-4)


def test_a_few_items_get_an_exact_p_value_and_ties_do_not_count():
    assert paired_difference([0.3, 0.4, 0.5, 0.6, 0.7, 0.2], [0.2] * 6).p_value == 2 / 32


def test_one_item_proves_nothing():
    assert paired_difference([0.75], [0.25]) == Difference(0.5, 0.5, 0.5, 1.0)


def test_identical_runs_do_not_differ():
    a, _ = two_runs(50, 0)
    assert paired_difference(a, a) == Difference(0.0, 0.0, 0.0, 1.0)


@pytest.mark.parametrize("count", [100, 6000])
def test_the_p_value_is_never_zero(count):
    assert paired_difference(*two_runs(count, 0.4)).p_value == 1 / 10_001


def test_the_order_of_items_changes_nothing():
    a, b = two_runs(40, 0.01)
    order = np.random.default_rng(1).permutation(40)
    assert paired_difference(a[order], b[order]) == paired_difference(a, b)
    assert estimate(a[order]) == estimate(a)


@pytest.mark.parametrize("count", [5000, 250_000])
def test_many_items_need_little_memory(count):
    a, b = two_runs(count, 0.01)
    tracemalloc.start()
    try:
        result = paired_difference(a, b)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 0 < result.low < result.mean < result.high
    assert peak < 40e6
