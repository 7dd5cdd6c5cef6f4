"""Wire copies: articles whose sentences nearly all have a twin in one other article."""

import numpy as np

from graphsum.arrays import Ints
from graphsum.graph.cluster import Cluster

_TWIN_COSINE = 0.5
# The mean cosine of an article's words with their twins. Papers cut wire copy from the end, so the
# longer article needs less of it.
_SHORTER_MATCH = 0.8
_LONGER_MATCH = 0.45


def find_families(cluster: Cluster) -> Ints:
    """For each article, the earliest article that it is a copy of, or itself."""
    count = len(cluster.articles)
    families = list(range(count))

    def earliest(article: int) -> int:
        while families[article] != article:
            families[article] = families[families[article]]
            article = families[article]
        return article

    if count > 1:
        for pair in zip(*(side.tolist() for side in _copied_pairs(cluster)), strict=True):
            first, second = sorted(map(earliest, pair))
            families[second] = first
    return np.array(list(map(earliest, range(count))))


def _copied_pairs(cluster: Cluster) -> tuple[Ints, Ints]:
    edges, count = cluster.edges(), len(cluster.articles)
    twins = edges.where(edges.weight >= _TWIN_COSINE)
    twins = twins.where(~cluster.is_within(twins))
    if not len(twins):
        return twins.source, twins.target
    rows = np.concatenate([twins.source, twins.target])
    others = cluster.owners[np.concatenate([twins.target, twins.source])]
    cells, cell_of = np.unique(rows * count + others, return_inverse=True)
    closest = np.zeros(len(cells))
    np.maximum.at(closest, cell_of, np.tile(twins.weight, 2))

    rows, lengths = cells // count, np.diff(cluster.original.tokens.offsets)
    pairs, pair_of = np.unique(cluster.owners[rows] * count + cells % count, return_inverse=True)
    one, other = np.divmod(pairs, count)
    match = np.bincount(pair_of, closest * lengths[rows]) / np.bincount(cluster.owners, lengths)[one]
    back = match[np.searchsorted(pairs, other * count + one)]
    copied = (match >= _SHORTER_MATCH) & (back >= _LONGER_MATCH)
    return one[copied], other[copied]
