"""Boosted trees, evaluated as QuickScorer does (Lucchese et al., 2015). `scripts/trees.py` exports them.

A value above a test's threshold rules out the leaves on its left. A row's leaf is the first that remains.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphsum.model.arrays import Floats

UNIT, MOST_LEAVES = 0.001, 16


class Tree(NamedTuple):
    features: list[str]
    thresholds: list[float]
    masks: list[int]
    """By test, a bit for each leaf that it rules out."""
    leaves: list[int]
    """In units of log-odds."""


class Trees:
    def __init__(self, trees: Sequence[Tree]) -> None:
        self.trees = trees
        self.features = sorted({name for names, *_ in trees for name in names})
        places = {name: place for place, name in enumerate(self.features)}
        shape = len(trees), max(len(names) for names, *_ in trees)
        self._places, self._thresholds = np.zeros(shape, int), np.zeros(shape)
        self._masks, self._leaves = np.zeros(shape, np.uint16), np.zeros((len(trees), MOST_LEAVES), np.int32)
        for row, (names, thresholds, masks, leaves) in enumerate(trees):
            tests = row, slice(len(names))
            self._places[tests] = [places[name] for name in names]
            self._thresholds[tests], self._masks[tests] = thresholds, masks
            self._leaves[row, : len(leaves)] = leaves

    def logits(self, features: Mapping[str, Floats] | Mapping[str, float], precision: str = "f8") -> Floats:
        """Each feature is a column, or one number. The precision is that of the fit."""
        values = [features[name] for name in self.features]
        table = np.array(values, precision).reshape(len(values), -1)
        ruled_out = np.zeros((len(self._leaves), table.shape[1]), np.uint16)
        tests = self._places.T, self._thresholds.T.astype(precision), self._masks.T
        for places, thresholds, masks in zip(*tests, strict=True):
            ruled_out |= (table[places] > thresholds[:, None]) * masks[:, None]
        starts = np.arange(0, self._leaves.size, MOST_LEAVES)[:, None]
        logits: Floats = UNIT * self._leaves.take(starts + _first_remaining().take(ruled_out)).sum(axis=0)
        return logits


@cache
def _first_remaining() -> NDArray[np.uint8]:
    """For each set of leaves that are ruled out."""
    masks = np.arange(2**MOST_LEAVES)
    firsts: NDArray[np.uint8] = np.log2(~masks & (masks + 1)).round().astype(np.uint8)
    return firsts
