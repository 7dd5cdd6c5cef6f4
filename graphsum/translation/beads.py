"""The dynamic programme that cuts two runs of sentences into beads: groups that translate each other.

After Gale and Church (1993), with anchors. A bead's cost is in nats: the rarity of its shape, plus the
misfit of its two lengths and of its paragraph breaks, less the evidence of the anchors on both its sides.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphsum.model.arrays import Floats, Ints
from graphsum.translation.anchors import Anchor

# The cost of each shape: (English sentences, Chinese sentences).
SHAPES = {
    (1, 1): 0.0,
    (1, 2): 2.5,
    (2, 1): 3.0,
    (2, 2): 6.0,
    (1, 3): 5.0,
    (3, 1): 6.0,
    (1, 4): 7.5,
    (4, 1): 9.0,
    (1, 0): 5.0,
}
ADDITION_COST = 6.0
BREAK_COST = 2.5
# The variance of the log ratio of a bead's lengths is STEADY + SHRINKING / length.
STEADY_VARIANCE = 0.02
SHRINKING_VARIANCE = 0.3
# The degrees of freedom of its t distribution; few, because a free translation is no rarity.
FREEDOM = 6
# How often an anchor that both texts use is carried into a sentence's translation.
CARRIED = {"number": 0.9, "latin": 0.6, "mark": 0.85, "word": 0.85}
# Anchors are not independent witnesses, so each counts for less than its likelihood ratio.
ANCHOR_WEIGHT = 0.7
# Chinese sentences considered on either side of the best place so far.
BAND = 100

_TAKES_ENGLISH, _TAKES_CHINESE = np.array(list(SHAPES)).T
_SHAPE_COSTS = np.array(list(SHAPES.values()))[:, None]
_MOST = max(map(max, SHAPES))
_ADDITION = len(SHAPES)


@dataclass(frozen=True)
class Sentence:
    length: float
    anchors: set[Anchor]
    ends_paragraph: bool


class Bead(NamedTuple):
    english: range
    chinese: range


def find_beads(english: Sequence[Sentence], chinese: Sequence[Sentence]) -> list[Bead]:
    """The cheapest beads that cover both sides in order, in time and memory linear in their length."""
    costs = _Costs(english, chinese)
    # Row i, column j: the cheapest cover of i English and j Chinese sentences. Rows are reused in turn.
    totals = np.full((_MOST + 1, len(chinese) + 1), np.inf)
    bands = [range(min(BAND, len(chinese)) + 1)]
    totals[0, bands[0]] = ADDITION_COST * np.array(bands[0])
    moves: list[Ints] = [np.full(len(bands[0]), _ADDITION, dtype=np.int8)]
    centre = 0
    for row in range(1, len(english) + 1):
        last = len(chinese) if row == len(english) else min(centre + BAND, len(chinese))
        band = range(max(centre - BAND, 0), last + 1)
        ends = np.arange(band.start, band.stop)
        starts = ends - _TAKES_CHINESE[:, None]
        before = totals[((row - _TAKES_ENGLISH) % len(totals))[:, None], np.maximum(starts, 0)]
        options = np.where(starts >= 0, before, np.inf) + costs.of(row, np.maximum(starts, 0), ends)
        # Chinese sentences with no source move along the row, which makes them a running minimum.
        levelled = options.min(axis=0) - ADDITION_COST * ends
        cheapest = np.minimum.accumulate(levelled)
        moves.append(np.where(cheapest < levelled, _ADDITION, options.argmin(axis=0)).astype(np.int8))
        bands.append(band)

        total = totals[row % len(totals)]
        if row >= len(totals):
            stale = bands[row - len(totals)]
            total[stale.start : stale.stop] = np.inf
        total[ends] = cheapest + ADDITION_COST * ends
        centre = band.start + int(total[ends].argmin())
    return _trace_back(moves, bands)


def _trace_back(moves: list[Ints], bands: list[range]) -> list[Bead]:
    shapes = [*SHAPES, (0, 1)]
    beads = []
    row, column = len(bands) - 1, bands[-1][-1]
    while row or column:
        rows, columns = shapes[moves[row][column - bands[row].start]]
        beads.append(Bead(range(row - rows, row), range(column - columns, column)))
        row, column = row - rows, column - columns
    return beads[::-1]


def _length_misfit(english: Floats, chinese: Floats) -> Floats:
    """How much less likely these two lengths are than two equal ones."""
    variance = STEADY_VARIANCE + SHRINKING_VARIANCE / (1 + (english + chinese) / 2)
    deviation = np.log((chinese + 1) / (english + 1)) ** 2 / variance
    misfit: Floats = (FREEDOM + 1) / 2 * np.log1p(deviation / FREEDOM)
    return misfit


class _Costs:
    """Prices beads from running sums, every shape and column of a row at once."""

    def __init__(self, english: Sequence[Sentence], chinese: Sequence[Sentence]) -> None:
        self._english = english
        self._english_lengths = np.cumsum([0, *(sentence.length for sentence in english)])
        self._chinese_lengths = np.cumsum([0, *(sentence.length for sentence in chinese)])
        self._english_breaks = np.cumsum([0, *(sentence.ends_paragraph for sentence in english)])
        self._chinese_breaks = np.cumsum([0, *(sentence.ends_paragraph for sentence in chinese)])
        places = defaultdict(list)
        for place, sentence in enumerate(chinese):
            for anchor in sentence.anchors:
                places[anchor].append(place)
        self._places = {anchor: np.array(found) for anchor, found in places.items()}

    def of(self, row: int, starts: Ints, ends: Ints) -> Floats:
        """Each shape's cost for beads that end before English sentence `row` and Chinese sentences `ends`."""
        first = np.maximum(row - _TAKES_ENGLISH, 0)[:, None]
        english = self._english_lengths[row] - self._english_lengths[first]
        chinese = self._chinese_lengths[ends] - self._chinese_lengths[starts]
        fit = (
            _length_misfit(english, chinese)
            + BREAK_COST * self._unmatched_breaks(first, row, starts, ends)
            - ANCHOR_WEIGHT * self._evidence(row, starts, ends, chinese)
        )
        costs: Floats = _SHAPE_COSTS + np.where(_TAKES_CHINESE[:, None] > 0, fit, 0)
        return costs

    def _unmatched_breaks(self, first: Ints, row: int, starts: Ints, ends: Ints) -> Ints:
        """Breaks inside a bead, and one at its end on one side only."""
        english, chinese = self._english_breaks, self._chinese_breaks
        both_end = (english[row] - english[row - 1]) * (chinese[ends] - chinese[np.maximum(ends - 1, 0)])
        unmatched: Ints = english[row] - english[first] + chinese[ends] - chinese[starts] - 2 * both_end
        return unmatched

    def _evidence(self, row: int, starts: Ints, ends: Ints, lengths: Floats) -> Floats:
        """The log odds that the Chinese holds or lacks the English anchors by translation, not by chance."""
        recent = self._english[max(row - _MOST, 0) : row][::-1]
        anchors = [
            (age, anchor)
            for age, sentence in enumerate(recent)
            for anchor in sorted(sentence.anchors)
            if anchor in self._places
        ]
        if not anchors:
            return np.zeros_like(lengths)
        lowest = starts.min()
        columns = np.arange(lowest, ends[-1] + 1)
        seen = np.array([self._places[anchor].searchsorted(columns) for _, anchor in anchors])
        found = seen[:, None, ends - lowest] > seen[:, starts - lowest]
        counts = np.array([len(self._places[anchor]) for _, anchor in anchors])[:, None, None]
        carried = np.array([CARRIED[anchor.kind] for _, anchor in anchors])[:, None, None]
        chance = -np.expm1(-counts * (lengths + 1) / (self._chinese_lengths[-1] + 1))
        odds = np.where(found, carried / chance.clip(1e-3) + 1 - carried, 1 - carried)
        in_bead = np.array([age for age, _ in anchors])[:, None] < _TAKES_ENGLISH
        evidence: Floats = (np.log(odds) * in_bead[:, :, None]).sum(axis=0)
        return evidence
