"""Which sentences say again what a summary has already picked."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from graphsum.graph.affinity import all_cosines, is_pruned, only_rows
from graphsum.graph.batch import Batch
from graphsum.graph.edges import Edges
from graphsum.graph.vectors import SentenceVectors
from graphsum.model.arrays import Floats, Ints, ranges, sizes_of, sort_keys, sums

if TYPE_CHECKING:
    from graphsum.claims.reports import Dispute

# One article goes on about its subject without repeating itself, so more likeness is innocent there.
_ECHO_COSINE, _ECHO_COSINE_WITHIN = 0.3, 0.42
# Only a row that is so like a pick is judged against it.
_JUDGED_COSINE, _JUDGED_COSINE_WITHIN = 0.35, 0.7
# A toll apart, what is less like another article's sentence is seldom about the same figure.
_DISPUTED_COSINE = 0.5
_LEAST_NOVELTY = 0.01
_SHORT_ARTICLE, _MANY_ARTICLES = 100, 4


class Repeats:
    """Goes by the cosines of each side, and by wording for twins that have no terms."""

    def __init__(self, batch: Batch, *, across_articles: bool) -> None:
        self._batch, self._across = batch, across_articles
        self._least = _ECHO_COSINE if across_articles else _ECHO_COSINE_WITHIN
        self._owners: list[int] = batch.owners.tolist()
        self._texts = batch.output.texts
        self.novelty = np.ones(batch.size)
        """Per row, from 1 down: how unlike it is to the pick that it is most like."""
        self._suspects: dict[int, list[int]] = {}
        self._wordings: dict[tuple[int, str], int] = {}
        # Where a batch has many picks, their cosines are cheapest all at once. Others' are found one by one.
        is_listed, graphs = np.zeros(batch.size, bool), []
        if across_articles:
            is_listed, graphs = ~is_pruned(batch.blocks), list(map(batch.cosines, batch.sides))
        elif len(batch.articles) >= _MANY_ARTICLES:
            is_listed = (sizes_of(batch.offsets) <= _SHORT_ARTICLE)[batch.owners]
            graphs = [
                all_cosines(only_rows(side.within_documents, is_listed)) for side in batch.sides.values()
            ]
        self._is_listed: list[bool] = is_listed.tolist()
        self._listed = [_along(edges.where((edges.weight >= self._least).nonzero()[0])) for edges in graphs]

    def add(self, pick: int, summary: int) -> None:
        self._wordings[summary, self._texts[pick]] = pick
        for row, cosine in self._cosines(pick):
            self.novelty[row] = min(self.novelty[row], max(1 - cosine**2, _LEAST_NOVELTY))
            is_within = self._owners[row] == self._owners[pick]
            if cosine >= (_JUDGED_COSINE_WITHIN if is_within else _JUDGED_COSINE):
                self._suspects.setdefault(row, []).append(pick)

    def echoes(self, row: int, least: float) -> list[int]:
        """The rows that have at least this cosine with it."""
        return [other for other, cosine in self._cosines(row) if cosine >= least]

    def repeated_by(self, row: int, summary: int) -> int | None:
        """The pick that a row repeats. One that changes a figure, a unit or a denial repeats none."""
        twin = self._wordings.get((summary, self._texts[row]))
        if twin is None and row in self._suspects:
            return next((pick for pick in self._suspects[row] if self._repeats(row, pick)), None)
        return twin

    def dispute(self, row: int) -> "Dispute":
        """As `Reports` finds it, which is asked only about a toll or what another article has too."""
        from graphsum.claims.reports import Dispute

        reports = self._batch.reports
        if self._is_listed[row] and not reports.tolls(row):
            alike = self.echoes(row, _DISPUTED_COSINE)
            if all(self._owners[other] == self._owners[row] for other in alike):
                return Dispute()
        return reports.dispute(row)

    def _repeats(self, row: int, pick: int) -> bool:
        from graphsum.claims.judgement import LIKELY, relate

        batch = self._batch
        if self._owners[row] != self._owners[pick]:
            return batch.reports.repeats(row, pick)
        return relate(batch.original.texts[row], batch.original.texts[pick]).same >= LIKELY

    def _cosines(self, row: int) -> list[tuple[int, float]]:
        found: list[tuple[int, float]] = []
        for find in self._listed if self._is_listed[row] else self._by_terms:
            found += find(row)
        return found

    @cached_property
    def _by_terms(self) -> list["_Finder"]:
        return [_by_terms(side, self._across, self._least) for side in self._batch.sides.values()]


_Finder = Callable[[int], Sequence[tuple[int, float]]]
"""Gives the rows that echo a row, with their cosines."""


def _along(echoes: Edges) -> _Finder:
    bounds, rows, cosines = echoes.neighbours()
    offsets = bounds.tolist()

    def find(row: int) -> Sequence[tuple[int, float]]:
        start, stop = offsets[row], offsets[row + 1]
        return _pairs(rows[start:stop], cosines[start:stop]) if stop > start else ()

    return find


def _by_terms(side: SentenceVectors, across_articles: bool, least: float) -> _Finder:
    weights, columns, offsets = side.entries
    columns = columns if across_articles else side.cells[1]
    in_order, cells = sort_keys(columns)
    rows, held, holders = side.cells[0][cells], weights[cells], np.bincount(columns)

    def find(row: int) -> Sequence[tuple[int, float]]:
        own = slice(offsets[row], offsets[row + 1])
        sizes = holders[columns[own]]
        postings = ranges(in_order.searchsorted(columns[own]), sizes)
        first = (others := rows[postings]).min(initial=row)
        cosines = sums(others - first, held[postings] * weights[own].repeat(sizes), row - first + 1)
        cosines[row - first] = 0
        echoes = (cosines >= least).nonzero()[0]
        return _pairs(first + echoes, cosines[echoes])

    return find


def _pairs(rows: Ints, cosines: Floats) -> list[tuple[int, float]]:
    return list(zip(rows.tolist(), cosines.tolist(), strict=True))
