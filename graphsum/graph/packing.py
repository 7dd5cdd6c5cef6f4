"""Edges as the store holds them: per node, a JSON array that plain SQL can unpack.

Each edge is one integer at its source: how many nodes further on its target is, then eight digits of weight.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import orjson

from graphsum.arrays import offsets_of, owners_of
from graphsum.graph.edges import WEIGHT_SCALE, Edges


def pack(edges: Edges) -> list[str]:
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
