"""Clustering without a count: Leiden communities among nearest neighbours."""

import random

import igraph
import numpy as np

from graphsum.arrays import Ints, Sparse
from graphsum.graph.nearest import strongest_pairs


def find_stories(vectors: Sparse, *, seed: int, threads: int = 1) -> Ints:
    left, right, cosines = strongest_pairs(vectors, 10, threads=threads)
    graph = igraph.Graph(vectors.shape[0], zip(left.tolist(), right.tolist(), strict=True))
    igraph.set_random_number_generator(random.Random(seed))
    try:
        found = graph.community_leiden("CPM", weights=cosines.tolist(), resolution=0.08)
    finally:
        igraph.set_random_number_generator(random)
    return np.array(found.membership, dtype=np.int64)
