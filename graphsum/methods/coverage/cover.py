"""What each sentence would add to a summary, as that summary grows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphsum.methods.coverage.chances import Model, article_chances, story_chances
from graphsum.methods.coverage.evidence import Evidence, changes
from graphsum.model.arrays import Floats, Ints

_WORD_WORTH, _PAIR_WORTH = 0.5, 1.0
# A summary that has a concept once has it again with about this share of its first chance.
_REPEAT_SHARE, _STORY_REPEAT_SHARE = 0.7, 0.5


@dataclass(frozen=True)
class _Part:
    """The words or the pairs of one side."""

    rows: Ints
    concepts: Ints
    """Per mention, sorted by concept and then row."""
    chances: Floats
    worth: float


class Cover:
    """The expected number of a sentence's concepts that a person's summary has and the picks do not.

    Gains only ever fall. Unless `together`, each article has concepts of its own.
    """

    def __init__(self, size: int, sides: Sequence[Evidence], model: Model, *, together: bool) -> None:
        parts = [part for evidence in sides for part in _parts(evidence, model, together)]
        firsts = np.cumsum([0, *(len(part.chances) for part in parts)])
        rows = np.concatenate([part.rows for part in parts])
        concepts = np.concatenate([part.concepts + first for part, first in zip(parts, firsts, strict=False)])
        starts = (changes(concepts) | changes(rows)).nonzero()[0]
        counts = np.diff(starts, append=len(rows))
        by_row = np.argsort(rows[starts], kind="stable")
        rows, self._concepts = rows[starts[by_row]], concepts[starts[by_row]]
        self._bounds = rows.searchsorted(np.arange(size + 1)).tolist()

        self._weights = np.concatenate([part.worth * part.chances for part in parts])
        share = _STORY_REPEAT_SHARE if together else _REPEAT_SHARE
        again = share * np.concatenate([part.chances for part in parts])[self._concepts]
        self._remains = again ** counts[by_row]
        self._multiples = (1 - self._remains) / (1 - again)
        self.first_gains = np.bincount(rows, self._weights[self._concepts] * self._multiples, size)

    def gain(self, row: int) -> float:
        held = slice(self._bounds[row], self._bounds[row + 1])
        return float(self._weights[self._concepts[held]].dot(self._multiples[held]))

    def take(self, row: int) -> None:
        held = slice(self._bounds[row], self._bounds[row + 1])
        self._weights[self._concepts[held]] *= self._remains[held]


def _parts(evidence: Evidence, model: Model, together: bool) -> list[_Part]:
    kinds = evidence.words, evidence.pairs
    if together and evidence.sources > 1:
        chances = list(story_chances(evidence, model))
    else:
        chances = list(article_chances(evidence, model))
        if together:
            for index, mentions in enumerate(kinds):
                firsts = changes(mentions.concepts).nonzero()[0]
                chances[index] = np.maximum.reduceat(chances[index], firsts)
    return [
        _Part(kind.rows, kind.concepts[kind.entries] if together else kind.entries, chance, worth)
        for kind, chance, worth in zip(kinds, chances, (_WORD_WORTH, _PAIR_WORTH), strict=True)
    ]
