"""Which sentences say again what a summary has already picked."""

from collections import defaultdict

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.text.traits import Trait

_ECHO_COSINE = 0.3
_REPEAT_COSINE = 0.7


class Repeats:
    """Goes by the cluster's edges, and by wording for twins that have no terms or whose edge was pruned."""

    def __init__(self, cluster: Cluster) -> None:
        self._tokens = cluster.original.tokens
        self._texts = cluster.output.texts
        self._similar: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self._neighbours = [
            edges.where(edges.weight >= _ECHO_COSINE).neighbours() for edges in cluster.graphs.values()
        ]
        self._wordings: dict[str, int] = {}

    def clear(self) -> None:
        self._similar.clear()
        self._wordings.clear()

    def add(self, pick: int) -> None:
        self._wordings[self._texts[pick]] = pick
        for offsets, rows, cosines in self._neighbours:
            if (start := offsets[pick]) < (stop := offsets[pick + 1]):
                for row, cosine in zip(rows[start:stop].tolist(), cosines[start:stop].tolist(), strict=True):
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
        return set(vocabulary.columns[words[np.nonzero(vocabulary.traits[words] & Trait.FIGURE)]].tolist())
