"""Clustering without a count: Leiden communities among nearest neighbours, with large stories rejoined."""

import random
import threading

import numpy as np

from graphsum.arrays import Floats, Ints, Sparse
from graphsum.clustering.rejoining import rejoin
from graphsum.graph.nearest import strongest_pairs

NEIGHBOURS = 10

_GENERATOR_LOCK = threading.Lock()  # igraph has one random generator for all threads.


def find_stories(vectors: Sparse, *, seed: int, threads: int = 1, corpus_size: int = 0) -> Ints:
    """A label from 0 up for each row. `corpus_size` is for rows that were weighted within a larger corpus."""
    count = vectors.shape[0]
    left, right, cosines = strongest_pairs(vectors, NEIGHBOURS, threads=threads)
    if not len(left):
        return np.arange(count)
    pieces = _communities(count, left, right, cosines, resolution(max(count, corpus_size)), seed)
    return rejoin(vectors, pieces, left, right)


def resolution(documents: int) -> float:
    """The mean link weight that a story's pairs must reach.

    It is higher in a small corpus, whose document frequencies cannot tell everyday words from telling ones.
    """
    return 0.06 + 0.04 / (1 + documents / 30)


def _communities(count: int, left: Ints, right: Ints, weights: Floats, density: float, seed: int) -> Ints:
    import igraph

    graph = igraph.Graph(count, zip(left.tolist(), right.tolist(), strict=True))
    with _GENERATOR_LOCK:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            found = graph.community_leiden("CPM", weights=weights.tolist(), resolution=density)
        finally:
            # igraph cannot report its generator; the `random` module is the one that it starts with.
            igraph.set_random_number_generator(random)
    return np.array(found.membership, dtype=np.int64)
