"""Which sentences say again what a summary has already picked."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from graphsum.graph.affinity import EXACT_SENTENCES
from graphsum.graph.cluster import Cluster
from graphsum.graph.edges import Edges
from graphsum.model.arrays import Floats, Ints, Sparse
from graphsum.text.languages import WordClass

_ECHO_COSINE = 0.3
_REPEAT_COSINE = 0.7

_Finder = Callable[[int], tuple[Ints, Floats]]
"""Gives the rows that echo a row, with their cosines."""


class Repeats:
    """Goes by the cosines of each side, and by wording for twins that have no terms."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._tokens = cluster.original.tokens
        self._texts = cluster.output.texts
        self._similar: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self._wordings: dict[str, int] = {}
        # A graph that has every edge has the cosines already. Those of a larger one are worked out per pick.
        self._has_every_edge = cluster.size <= EXACT_SENTENCES
        self._finders: list[_Finder] = []
        if self._has_every_edge:
            self._finders = [_along_edges(edges) for edges in cluster.graphs.values()]

    def begin(self, span: slice) -> None:
        """A new summary, of these rows."""
        self._similar.clear()
        self._wordings.clear()
        if not self._has_every_edge:
            sides = filter(None, (self._cluster.original, self._cluster.translation))
            self._finders = [_by_vectors(side.vectors[span], span.start) for side in sides]

    def add(self, pick: int) -> None:
        self._wordings[self._texts[pick]] = pick
        for find in self._finders:
            rows, cosines = find(pick)
            for row, cosine in zip(rows.tolist(), cosines.tolist(), strict=True):
                self._similar[row].append((pick, cosine))

    def closest(self, row: int) -> tuple[int | None, float]:
        """The pick that a row is most like, and what is new in the row: from 1 down to 0 for a repeat.

        A sentence that changes a figure is no repeat, however like it is.
        """
        if (twin := self._wordings.get(self._texts[row])) is not None:
            return twin, 0.0
        if row not in self._similar:
            return None, 1.0
        for pick, cosine in self._similar[row]:
            if cosine >= _REPEAT_COSINE and self._figures(row) <= self._figures(pick):
                return pick, 0.0
        pick, cosine = max(self._similar[row], key=lambda similar: similar[1])
        return pick, max(1 - cosine**2, 0.01)

    def _figures(self, row: int) -> set[int]:
        vocabulary, words = self._tokens.vocabulary, self._tokens.rows(row, row + 1).word_ids
        return set(
            vocabulary.columns[words[np.nonzero(vocabulary.classes[words] & WordClass.FIGURE)]].tolist()
        )


def _along_edges(edges: Edges) -> _Finder:
    offsets, rows, cosines = edges.where(edges.weight >= _ECHO_COSINE).neighbours()
    return lambda row: (rows[offsets[row] : offsets[row + 1]], cosines[offsets[row] : offsets[row + 1]])


def _by_vectors(vectors: Sparse, first_row: int) -> _Finder:
    postings = vectors.T.tocsr()

    def find(row: int) -> tuple[Ints, Floats]:
        cosines = vectors[row - first_row : row - first_row + 1] @ postings
        echoes = cosines.data >= _ECHO_COSINE
        return first_row + cosines.indices[echoes], cosines.data[echoes]

    return find
