"""New documents into the clusters of an earlier run."""

import numpy as np
from scipy.sparse import vstack

from graphsum.arrays import Ints, Sparse
from graphsum.clustering.stories import find_stories
from graphsum.graph.nearest import neighbours


def place_documents(old: Sparse, labels: Ints, new: Sparse, *, seed: int) -> Ints:
    """The cluster of each new row: one of `labels`, or a fresh label above them all."""
    placed = find_stories(new, seed=seed) + labels.max(initial=-1) + 1
    rows, others, cosines = neighbours(vstack([old, new], format="csr"), 1, first=len(labels))
    close = (others < len(labels)) & (cosines > 0.15)
    placed[rows[close] - len(labels)] = labels[others[close]]
    return np.asarray(placed)
