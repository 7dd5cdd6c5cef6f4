"""Document vectors in, a cluster label for each out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from graphsum.arrays import Ints, Sparse
from graphsum.clustering import centroids, linkage
from graphsum.clustering.stories import find_stories
from graphsum.errors import OptionError


@dataclass(frozen=True)
class _Counted:
    """An algorithm that is told how many clusters to make."""

    run: Callable[[Sparse, int, np.random.Generator], Ints]
    most_documents: Callable[[int], float]  # For a given number of clusters.


def _deal(vectors: Sparse, clusters: int, random: np.random.Generator) -> Ints:
    return random.permutation(vectors.shape[0]) % clusters


_COUNTED = {
    "average": _Counted(lambda vectors, k, _: linkage.merge(vectors, k, "average"), lambda _: 10_000),
    "complete": _Counted(lambda vectors, k, _: linkage.merge(vectors, k, "complete"), lambda _: 10_000),
    "divisive": _Counted(centroids.divide, lambda _: np.inf),
    "kmeans": _Counted(centroids.kmeans, lambda k: 25_000_000 // k),
    "random": _Counted(_deal, lambda _: np.inf),
}


def cluster_documents(
    algorithm: str, vectors: Sparse, *, clusters: int | None, seed: int, threads: int = 1
) -> Ints:
    """A label for each row. `auto` finds the number of clusters; the others make exactly `clusters`."""
    if algorithm == "auto":
        return find_stories(vectors, seed=seed, threads=threads)
    counted, documents = _COUNTED[algorithm], vectors.shape[0]
    if clusters is None or clusters < 1:
        raise OptionError(f"--clustering {algorithm} needs --clusters K, with K at least 1")
    if clusters > documents:
        raise OptionError(f"--clusters {clusters} is more than the number of documents, {documents}")
    if documents > (most := counted.most_documents(clusters)):
        raise OptionError(
            f"--clustering {algorithm} with --clusters {clusters} takes at most {most:,} documents,"
            f" not {documents:,}; use --clustering auto"
        )
    if clusters == 1:
        return np.zeros(documents, dtype=np.int64)
    return counted.run(vectors, clusters, np.random.default_rng(seed % 2**64))
