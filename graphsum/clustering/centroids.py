"""k-means by cosine, and divisive clustering by repeated 2-means."""

import heapq

import numpy as np

from graphsum.arrays import Floats, Ints, Sparse
from graphsum.clustering.vectors import cluster_sums, unit_rows, used_columns

_MOST_STEPS = 100


def kmeans(vectors: Sparse, clusters: int, random: np.random.Generator) -> Ints:
    """Start from random documents as centroids; assign by cosine until nothing moves."""
    count = vectors.shape[0]
    centroids = vectors[random.choice(count, clusters, replace=False)]
    labels = np.full(count, -1)
    for _ in range(_MOST_STEPS):
        previous, labels = labels, _assign((vectors @ centroids.T).toarray())
        if np.array_equal(labels, previous):
            break
        centroids = unit_rows(cluster_sums(vectors, labels, clusters))
    return labels


def divide(vectors: Sparse, clusters: int, random: np.random.Generator) -> Ints:
    """Split the cluster with most documents in two until there are `clusters`."""
    labels = np.zeros(vectors.shape[0], dtype=np.int64)
    largest = [(-len(labels), 0, np.arange(len(labels)))]
    for fresh in range(1, clusters):
        _, label, members = heapq.heappop(largest)
        moved = kmeans(used_columns(vectors[members]), 2, random) == 1
        labels[members[moved]] = fresh
        for name, half in ((label, members[~moved]), (fresh, members[moved])):
            heapq.heappush(largest, (-len(half), name, half))
    return labels


def _assign(cosines: Floats) -> Ints:
    """Each row's closest centroid. One that attracts nobody takes the worst fit that can be spared."""
    labels: Ints = cosines.argmax(axis=1)
    sizes = np.bincount(labels, minlength=cosines.shape[1])
    empty = np.flatnonzero(sizes == 0).tolist()
    if empty:
        for row in np.argsort(cosines.max(axis=1), kind="stable"):
            if empty and sizes[labels[row]] > 1:
                sizes[labels[row]] -= 1
                labels[row] = empty.pop()
    return labels
