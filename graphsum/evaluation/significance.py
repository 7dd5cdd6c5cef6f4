"""How far a mean score, or a difference between two runs, can be trusted.

Items are sorted before they are sampled, so their order never matters.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from graphsum.arrays import Floats
from graphsum.errors import InputError, OptionError

_TAILS = (0.025, 0.975)
_DRAWS_AT_ONCE = 1 << 20
# Past this many items a resampled mean is as good as normal, and the formula saves billions of draws.
_MOST_RESAMPLED = 5000


@dataclass(frozen=True)
class PairedTest:
    """The mean of `a - b`, its 95% interval, and the two-sided p-value of there being no difference."""

    difference: float
    low: float
    high: float
    p_value: float


def bootstrap_interval(
    values: Sequence[float] | Floats, *, samples: int = 1000, seed: int = 0
) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of the mean."""
    if samples < 1 or seed < 0:
        raise OptionError(f"samples must be 1 or more and the seed 0 or more, not {samples} and {seed}")
    scores = np.sort(_checked(values))
    count = len(scores)
    if count > _MOST_RESAMPLED:
        spread = scores.std() / math.sqrt(count)
        bounds = scores.mean() + spread * np.array([NormalDist().inv_cdf(tail) for tail in _TAILS])
    else:
        random = np.random.default_rng(seed)
        means = [
            scores[random.integers(count, size=shape)].mean(axis=1) for shape in _batches(samples, count)
        ]
        bounds = np.quantile(np.concatenate(means), _TAILS)
    low, high = np.clip(bounds, scores[0], scores[-1])
    return float(low), float(high)


def paired_test(
    a: Sequence[float] | Floats, b: Sequence[float] | Floats, *, samples: int = 10000, seed: int = 0
) -> PairedTest:
    """Compare two runs' scores on the same items: a bootstrap interval and a sign-flip permutation test.

    The p-value is exact where `samples` covers every way to flip the signs, and never below
    `1 / (samples + 1)`.
    """
    if len(a) != len(b):
        raise InputError(f"a paired test needs the same items on both sides, not {len(a)} and {len(b)}")
    differences = _checked(a) - _checked(b)
    low, high = bootstrap_interval(differences, samples=samples, seed=seed)
    total = math.fsum(differences)
    sizes = np.sort(np.abs(differences[differences != 0]))
    return PairedTest(total / len(a), low, high, _sign_flip_p_value(sizes, abs(total), samples, seed))


def _sign_flip_p_value(sizes: Floats, observed: float, samples: int, seed: int) -> float:
    """The chance that `sizes`, with random signs, add up to at least `observed` in either direction."""
    count = len(sizes)
    if count > _MOST_RESAMPLED:
        return max(2 * NormalDist().cdf(-observed / math.hypot(*sizes)), 1 / (samples + 1))

    whole = float(sizes.sum())
    threshold = observed - 1e-12 * whole  # equal sums must count, whatever their rounding
    if 2**count <= samples:
        sums = np.zeros(1)
        for size in sizes:
            sums = np.concatenate([sums + size, sums - size])
        return float(np.mean(np.abs(sums) >= threshold))

    random = np.random.default_rng(seed)
    extreme = 0
    for shape in _batches(samples, count):
        flipped = (random.integers(2, size=shape, dtype=np.bool_) * sizes).sum(axis=1)
        extreme += int(np.count_nonzero(np.abs(whole - 2 * flipped) >= threshold))
    return (extreme + 1) / (samples + 1)


def _batches(samples: int, count: int) -> Iterator[tuple[int, int]]:
    rows = _DRAWS_AT_ONCE // count
    for start in range(0, samples, rows):
        yield min(rows, samples - start), count


def _checked(values: Sequence[float] | Floats) -> Floats:
    scores = np.asarray(values, dtype=np.float64)
    if not len(scores):
        raise InputError("there are no scores to take the mean of")
    if not np.isfinite(scores).all():
        raise InputError("every score must be a finite number")
    return scores
