"""Average-link and complete-link clustering, over the cosines of all pairs."""

from typing import Literal

import numpy as np

from graphsum.arrays import Floats, Ints, Sparse

_BLOCK_ROWS = 256


def merge(vectors: Sparse, clusters: int, link: Literal["average", "complete"]) -> Ints:
    """Merge the two most similar clusters until `clusters` remain."""
    from scipy.cluster.hierarchy import linkage

    count = vectors.shape[0]
    merges = linkage(_distances(vectors), link)[: count - clusters, :2].astype(np.int64)
    # Replaying the merges gives the exact count, which cutting at a height does not where heights tie.
    labels = np.arange(count + len(merges))
    for step in reversed(range(len(merges))):
        labels[merges[step]] = labels[count + step]
    return labels[:count]


def _distances(vectors: Sparse) -> Floats:
    """One minus the cosine of each pair i < j, in scipy's condensed order."""
    count = vectors.shape[0]
    postings = vectors.T.tocsr()
    distances = np.empty(count * (count - 1) // 2)
    filled = 0
    for start in range(0, count, _BLOCK_ROWS):
        cosines = (vectors[start : start + _BLOCK_ROWS] @ postings).toarray()
        later = cosines[np.arange(count) > np.arange(start, start + len(cosines))[:, None]]
        distances[filled : filled + len(later)] = 1 - np.minimum(later, 1, dtype=np.float64)
        filled += len(later)
    return distances
