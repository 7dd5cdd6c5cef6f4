"""How far a mean score, or a difference between two runs, can be trusted.

Sampling is seeded, and items are sorted before it, so their order never matters.
"""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from scipy import stats

from graphsum.model.arrays import Floats
from graphsum.model.evaluation import Difference, Estimate

_RESAMPLES = 1000
_PAIRED_RESAMPLES = 10_000
_DRAWS_AT_ONCE = 1 << 20
# Past this many items a resampled mean is as good as normal, and the formula saves billions of draws.
_MOST_RESAMPLED = 5000


def estimate(values: Sequence[float] | Floats, resamples: int = _RESAMPLES) -> Estimate:
    """The mean, with its 95% percentile bootstrap interval."""
    scores, mean = np.sort(values), fmean(values)
    if scores[0] == scores[-1]:
        bounds = mean, mean
    elif len(scores) > _MOST_RESAMPLED:
        bounds = stats.norm.interval(0.95, mean, stats.sem(scores, ddof=0))
    else:
        bounds = stats.bootstrap(
            (scores,),
            np.mean,
            n_resamples=resamples,
            batch=_DRAWS_AT_ONCE // len(scores),
            method="percentile",
            random_state=np.random.default_rng(0),
        ).confidence_interval
    low, high = np.clip(bounds, scores[0], scores[-1])
    return Estimate(mean, float(low), float(high))


def paired_difference(a: Sequence[float] | Floats, b: Sequence[float] | Floats) -> Difference:
    """The mean of `a - b` over the same items, its interval, and a two-sided sign-flip permutation test.

    The p-value is exact where the resamples cover every way to flip the signs, and never 0.
    """
    differences = np.subtract(a, b)
    found = estimate(differences, _PAIRED_RESAMPLES)
    return Difference(found.mean, found.low, found.high, _p_value(np.sort(differences[differences != 0])))


def _p_value(differences: Floats) -> float:
    count = len(differences)
    if count < 2:
        return 1.0
    if count > _MOST_RESAMPLED:
        tail = stats.norm.sf(abs(differences.sum()) / math.hypot(*differences))
        return max(2 * float(tail), 1 / (_PAIRED_RESAMPLES + 1))
    if 2**count <= _PAIRED_RESAMPLES:
        exact = stats.permutation_test(
            (differences,), _size_of_sum, permutation_type="samples", alternative="greater"
        )
        return float(exact.pvalue)

    # `permutation_test` flips a sign by shuffling a pair, which is over ten times as slow as drawing it.
    random, sizes = np.random.default_rng(0), np.sort(np.abs(differences))
    sampled = stats.monte_carlo_test(
        differences,
        lambda size: (1 - 2 * random.integers(2, size=size, dtype=np.bool_).view(np.int8)) * sizes,
        _size_of_sum,
        n_resamples=_PAIRED_RESAMPLES,
        batch=_DRAWS_AT_ONCE // count,
        alternative="greater",
    )
    return float(sampled.pvalue)


def _size_of_sum(differences: Floats, axis: int) -> Floats:
    """Rounded, so that equal sums count as equal in whatever order they were added."""
    rounded: Floats = np.abs(differences.sum(axis)).round(10)
    return rounded
