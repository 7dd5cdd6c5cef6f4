"""A weighted undirected graph as three arrays, and as the store holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import orjson

from graphsum.model.arrays import Bools, Floats, Ints, offsets_of, owners_of
from graphsum.model.rankings import WEIGHT_SCALE


@dataclass(frozen=True)
class Edges:
    """Each edge once, with `source < target`, sorted by source and then target."""

    nodes: int
    source: Ints
    target: Ints
    weight: Floats

    @classmethod
    def none(cls, nodes: int) -> "Edges":
        return cls(nodes, np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))

    @classmethod
    def total(cls, nodes: int, parts: Sequence[tuple[Ints, Ints, Floats]]) -> "Edges":
        """The sum of several sets of (source, target, weight), in any order."""
        sources, targets, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
        pairs, pair_of = np.unique(sources.astype(np.int64) * nodes + targets, return_inverse=True)
        edges = cls(nodes, pairs // nodes, pairs % nodes, np.bincount(pair_of, weights).astype(float))
        return edges.where(edges.weight > 0)

    def __len__(self) -> int:
        return len(self.weight)

    def where(self, kept: Bools) -> "Edges":
        return Edges(self.nodes, self.source[kept], self.target[kept], self.weight[kept])

    def degrees(self) -> Floats:
        """The row sums of the affinity matrix."""
        outgoing = np.bincount(self.source, self.weight, self.nodes)
        return (outgoing + np.bincount(self.target, self.weight, self.nodes)).astype(float, copy=False)

    def shares(self) -> Floats:
        """What turns a row of the affinity matrix into shares of 1. A zero row stays zero."""
        degrees = self.degrees()
        shares: Floats = np.divide(1, degrees, out=np.zeros(self.nodes), where=degrees > 0)
        return shares

    def neighbours(self) -> tuple[Ints, Ints, Floats]:
        """Offsets, neighbours and weights: node `i` has those from `offsets[i]` to `offsets[i + 1]`."""
        ends = np.concatenate([self.target, self.source])
        order = np.argsort(ends, kind="stable")
        offsets = np.searchsorted(ends[order], np.arange(self.nodes + 1))
        others = np.concatenate([self.source, self.target])
        return offsets, others[order], np.concatenate([self.weight, self.weight])[order]


def as_stored(weights: Floats) -> Floats:
    """Positive weights at the store's precision. None rounds to zero, so no edge is lost."""
    return np.maximum(np.rint(weights * WEIGHT_SCALE), 1) / WEIGHT_SCALE


def pack(edges: Edges) -> list[str]:
    """Per node, a JSON array that plain SQL can unpack.

    Each edge is one integer at its source: how many nodes on its target is, then eight digits of weight.
    """
    # One less than the weight, so that a weight of 1 fits eight digits too.
    weights = np.rint(edges.weight * WEIGHT_SCALE).astype(np.int64) - 1
    links = (edges.target - edges.source).astype(np.int64) * WEIGHT_SCALE + weights
    bounds = pairwise(edges.source.searchsorted(np.arange(edges.nodes + 1)).tolist())
    return [
        orjson.dumps(links[start:stop], option=orjson.OPT_SERIALIZE_NUMPY).decode() for start, stop in bounds
    ]


def unpack(nodes: Sequence[str]) -> Edges:
    links = np.fromstring(",".join(node[1:-1] for node in nodes if node != "[]"), np.int64, sep=",")
    source = owners_of(offsets_of([node.count(",") + (node != "[]") for node in nodes]))
    distance, weights = np.divmod(links, WEIGHT_SCALE)
    return Edges(len(nodes), source, source + distance, (weights + 1) / WEIGHT_SCALE)
