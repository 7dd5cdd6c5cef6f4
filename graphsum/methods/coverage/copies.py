"""Wire copies: articles whose sentences nearly all have a twin in one other article."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from graphsum.graph.affinity import EXACT_SENTENCES
from graphsum.graph.cluster import Cluster
from graphsum.graph.nearest import neighbours, strongest_pairs
from graphsum.model.arrays import Ints, Sparse

_TWIN_COSINE = 0.5
# The mean cosine of an article's words with their twins. Papers cut wire copy from the end, so the
# longer article needs less of it.
_SHORTER_MATCH = 0.8
_LONGER_MATCH = 0.45
# In a large cluster an article is compared with so many others, if their words as a whole are so alike.
_CANDIDATES, _CANDIDATE_COSINE = 5, 0.45


def find_families(cluster: Cluster) -> Ints:
    """For each article, the earliest article that it is a copy of, or itself."""
    count = len(cluster.articles)
    families = list(range(count))

    def earliest(article: int) -> int:
        while families[article] != article:
            families[article] = families[families[article]]
            article = families[article]
        return article

    def join(*pair: int) -> None:
        first, second = sorted(map(earliest, pair))
        families[second] = first

    if count > 1 and cluster.size <= EXACT_SENTENCES:
        for pair in zip(*(side.tolist() for side in _copied_pairs(cluster)), strict=True):
            join(*pair)
    elif count > 1:
        # Not every edge is kept here, so likely pairs are compared afresh. Copies crowd each other's
        # candidates too, so the search is repeated among the families until none grows.
        articles, heads = _article_vectors(cluster), list(range(count))
        while True:
            for one, other in _likely_pairs(articles, heads):
                if earliest(one) != earliest(other) and _are_copies(cluster, one, other):
                    join(one, other)
            before, heads = heads, sorted(set(map(earliest, heads)))
            if heads == before:
                break
    return np.array(list(map(earliest, range(count))))


def _article_vectors(cluster: Cluster) -> Sparse:
    lengths = np.diff(cluster.original.tokens.offsets).astype(float)
    sums = csr_array((lengths, np.arange(cluster.size), cluster.offsets)) @ cluster.original.vectors
    sums.data /= np.repeat(np.sqrt(sums.multiply(sums).sum(axis=1)), np.diff(sums.indptr))
    return sums


def _likely_pairs(articles: Sparse, among: list[int]) -> Iterator[tuple[int, int]]:
    left, right, cosines = strongest_pairs(articles[np.array(among)], _CANDIDATES)
    for pair in np.argsort(-cosines, kind="stable")[: np.count_nonzero(cosines >= _CANDIDATE_COSINE)]:
        yield among[left[pair]], among[right[pair]]


def _are_copies(cluster: Cluster, one: int, other: int) -> bool:
    first, second = cluster.articles[one], cluster.articles[other]
    if first.lang != second.lang or first.sentences == second.sentences:
        return first.lang == second.lang
    rows = np.concatenate([np.arange(*cluster.offsets[index : index + 2]) for index in (one, other)])
    sides = (cluster.owners[rows] == other).astype(int)
    twinned, _, cosines = neighbours(cluster.original.vectors[rows], 1, groups=sides)
    offsets = cluster.original.tokens.offsets
    lengths = offsets[rows + 1] - offsets[rows]
    matched = np.bincount(sides[twinned], cosines * (cosines >= _TWIN_COSINE) * lengths[twinned], 2)
    match = matched / np.bincount(sides, lengths)
    return bool(match.max() >= _SHORTER_MATCH and match.min() >= _LONGER_MATCH)


def _copied_pairs(cluster: Cluster) -> tuple[Ints, Ints]:
    """`_are_copies` for all pairs at once, from a graph that has every edge."""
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
