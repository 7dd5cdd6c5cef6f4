"""Which sentences of an article and of one in the other language keep in step, as a translation's do."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from graphsum.claims.reports import Reports
from graphsum.model.arrays import Bools, Floats

_MOST_CELLS, _RELATED = 250_000, 0.2
# The log-odds that two sentences are paired, before their order is seen.
_BIAS, _PER_COSINE, _LENGTH_SPREAD, _WORST_LENGTH = 0.5, 14.0, 0.3, 4.0
_BYTES_PER_BYTE = 0.95
"""Of a Chinese sentence, for each of its English."""


class Place(NamedTuple):
    """Of a sentence, in the article of the other language that has most of its own."""

    other: int = -1
    """The row that is likeliest to render it."""
    chance: float = 0
    misfit: float = 0
    """The logarithm of how much longer that is than a translation would be."""
    in_step: float = 0
    """The share of the shorter article whose sentences plainly keep in step with the other's."""
    surplus: float = 0
    """How many more sentences its article has, as a share of them."""
    others_left: float = 0
    """The share of the other article's sentences that have no counterpart."""


def align(reports: Reports, article: int, among: Bools) -> list[Place]:
    """For each of its sentences. The chances are summed over all pairings that keep the order."""
    rows, shares = range(*reports.offsets[article : article + 2]), defaultdict[int, float](float)
    for row in rows:
        nearest = {
            reports.owners[o]: cosine for o, cosine in reversed([*reports.across(row).items()]) if among[o]
        }
        for owner, cosine in nearest.items():
            shares[owner] += cosine**2
    other = max(shares, key=shares.__getitem__, default=article)
    columns = range(*reports.offsets[other : other + 2])
    if other == article or len(rows) * len(columns) > _MOST_CELLS:
        return [Place()] * len(rows)
    cosines = np.zeros((len(rows), len(columns)))
    for place, row in enumerate(rows):
        for column, cosine in reports.across(row).items():
            if column in columns:
                cosines[place, column - columns.start] = cosine
    own, theirs = (
        np.log([len(reports.texts[row].encode()) + 10 for row in each]) for each in (rows, columns)
    )
    misfits = (
        theirs
        - own[:, None]
        - np.log(_BYTES_PER_BYTE) * (1 if reports.articles[article].lang == "en" else -1)
    )
    odds = _BIAS + _PER_COSINE * cosines - np.minimum((misfits / _LENGTH_SPREAD) ** 2 / 2, _WORST_LENGTH)
    before, after = _sums(odds), _sums(odds[::-1, ::-1])[::-1, ::-1]
    chances = np.exp(before[:-1, :-1] + odds + after[1:, 1:] - before[-1, -1])
    # One pair is always in step with itself.
    in_step = max(float(chances[cosines >= _RELATED].sum()) - 1, 0) / min(chances.shape)
    whole = in_step, 1 - len(columns) / len(rows), 1 - float(chances.sum()) / len(columns)
    return [
        Place(columns[best], float(chances[place, best]), float(misfits[place, best]), *whole)
        for place, best in enumerate(chances.argmax(axis=1).tolist())
    ]


def _sums(odds: Floats) -> Floats:
    """For the first so many sentences of each side, the log-sum over all pairings that keep their order."""
    sums = np.zeros((len(odds) + 1, odds.shape[1] + 1))
    for place, row in enumerate(odds):
        sums[place + 1, 1:] = np.logaddexp(sums[place, 1:], np.logaddexp.accumulate(sums[place, :-1] + row))
    return sums
