"""Which sentences say again what a summary has already picked."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from graphsum.graph.affinity import EXACT_SENTENCES, within_short_articles
from graphsum.graph.cluster import Cluster
from graphsum.graph.edges import Edges
from graphsum.model.arrays import Sparse
from graphsum.text.claims import claim_of

# One article goes on about its subject without repeating itself, so more likeness is innocent there.
_ECHO_COSINE, _ECHO_COSINE_WITHIN = 0.3, 0.42
_REPEAT_COSINE = 0.7
_SHORT_ARTICLE = 100

_Finder = Callable[[int], list[tuple[int, float]]]
"""Gives the rows that echo a row, with their cosines."""


class Repeats:
    """Goes by the cosines of each side, and by wording for twins that have no terms."""

    def __init__(self, cluster: Cluster, *, across_articles: bool) -> None:
        self._least = _ECHO_COSINE if across_articles else _ECHO_COSINE_WITHIN
        self._cluster = cluster
        self._sides = [side for side in (cluster.original, cluster.translation) if side]
        self._texts = cluster.output.texts
        self._similar: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self._wordings: dict[str, int] = {}
        # A graph that has every edge has the cosines already. Those of a larger one are worked out per pick.
        self._has_every_edge = cluster.size <= EXACT_SENTENCES
        self._finders: list[_Finder] = []
        if self._has_every_edge:
            graphs = [edges.where(edges.weight >= self._least) for edges in cluster.graphs.values()]
            if not across_articles and len(cluster.articles) > 1:
                graphs = [edges.where(cluster.is_within(edges)) for edges in graphs]
            self._finders = list(map(_along_edges, graphs))

    def begin(self, span: slice) -> None:
        """A new summary, of these rows."""
        self._similar.clear()
        self._wordings.clear()
        if not self._has_every_edge and span.stop - span.start <= _SHORT_ARTICLE:
            self._finders = self._within_short_articles
        elif not self._has_every_edge:
            self._finders = [_by_vectors(side.vectors[span], span.start, self._least) for side in self._sides]

    @cached_property
    def _within_short_articles(self) -> list[_Finder]:
        owners = self._cluster.owners
        graphs = (
            within_short_articles(side.vectors, owners, _SHORT_ARTICLE, self._least) for side in self._sides
        )
        return [_along_edges(edges) for edges in graphs]

    def add(self, pick: int) -> None:
        self._wordings[self._texts[pick]] = pick
        for find in self._finders:
            for row, cosine in find(pick):
                self._similar[row].append((pick, cosine))

    def echoes(self, row: int, least: float) -> list[int]:
        """The rows that have at least this cosine with it."""
        return [other for find in self._finders for other, cosine in find(row) if cosine >= least]

    def closest(self, row: int) -> tuple[int | None, float]:
        """The pick that a row is most like, and what is new in the row: from 1 down to 0 for a repeat.

        A sentence that changes a figure, a unit or a denial is no repeat, however like it is.
        """
        if (twin := self._wordings.get(self._texts[row])) is not None:
            return twin, 0.0
        if row not in self._similar:
            return None, 1.0
        for pick, cosine in self._similar[row]:
            if cosine >= _REPEAT_COSINE and not self._adds_to(row, pick):
                return pick, 0.0
        pick, cosine = max(self._similar[row], key=lambda similar: similar[1])
        return pick, max(1 - cosine**2, 0.01)

    def _adds_to(self, row: int, pick: int) -> bool:
        texts = self._cluster.original.texts
        return claim_of(texts[row]).adds_to(claim_of(texts[pick]))


def _along_edges(echoes: Edges) -> _Finder:
    if not len(echoes):
        return lambda _: []
    bounds, rows, cosines = echoes.neighbours()
    offsets = bounds.tolist()

    def find(row: int) -> list[tuple[int, float]]:
        start, stop = offsets[row], offsets[row + 1]
        return (
            list(zip(rows[start:stop].tolist(), cosines[start:stop].tolist(), strict=True))
            if stop > start
            else []
        )

    return find


def _by_vectors(vectors: Sparse, first_row: int, least: float) -> _Finder:
    postings = vectors.T.tocsr()

    def find(row: int) -> list[tuple[int, float]]:
        cosines = vectors[row - first_row : row - first_row + 1] @ postings
        echoes = cosines.data >= least
        return list(
            zip((first_row + cosines.indices[echoes]).tolist(), cosines.data[echoes].tolist(), strict=True)
        )

    return find
