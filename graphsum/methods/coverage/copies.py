"""Wire copies: articles whose sentences nearly all have a twin in one other article."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from graphsum.graph.affinity import EXACT_SENTENCES, apart_by_owner
from graphsum.graph.cluster import Cluster
from graphsum.graph.nearest import neighbours, strongest_pairs
from graphsum.model.arrays import Bools, Ints, Sparse, offsets_of, owners_of

_TWIN_COSINE = 0.5
# The mean cosine of an article's words with their twins. Papers cut wire copy from the end, so the
# longer article needs less of it.
_SHORTER_MATCH = 0.8
_LONGER_MATCH = 0.45
# In a large cluster an article is compared with so many others, if their words as a whole are so alike.
_CANDIDATES, _CANDIDATE_COSINE = 5, 0.45
_PAIRS_AT_ONCE = 1_000_000
"""Of sentences."""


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
        tried: set[tuple[int, int]] = set()
        while True:
            likely = [pair for pair in _likely_pairs(articles, heads) if pair not in tried]
            tried.update(likely)
            for pair in _copies_among(cluster, likely):
                join(*pair)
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


def _copies_among(cluster: Cluster, pairs: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    articles, block, cells = cluster.articles, [], 0
    for pair in pairs:
        first, second = (articles[index] for index in pair)
        if first.lang == second.lang and first.sentences == second.sentences:
            yield pair
        elif first.lang == second.lang:
            block.append(pair)
            cells += len(first.sentences) * len(second.sentences)
        if block and (cells > _PAIRS_AT_ONCE or pair == pairs[-1]):
            yield from compress(block, _are_copies(cluster, np.array(block)))
            block, cells = [], 0


def _are_copies(cluster: Cluster, pairs: Ints) -> Bools:
    """Each pair gets columns of its own, so that one product compares all their sentences and no others."""
    members = pairs.ravel()
    offsets = offsets_of(np.diff(cluster.offsets)[members])
    slots = owners_of(offsets)
    rows = cluster.offsets[members][slots] + np.arange(len(slots)) - offsets[slots]
    vectors, sides = apart_by_owner(cluster.original.vectors[rows], slots // 2), slots % 2
    closest = np.zeros(len(rows))
    if np.diff(offsets).max() > EXACT_SENTENCES:
        twinned, _, cosines = neighbours(vectors, 1, groups=sides)
        closest[twinned] = cosines
    else:
        left, right = np.flatnonzero(sides == 0), np.flatnonzero(sides)
        products = (vectors[left] @ vectors[right].T).tocoo()
        is_twin = products.data >= _TWIN_COSINE
        for ends in (left[products.row[is_twin]], right[products.col[is_twin]]):
            np.maximum.at(closest, ends, products.data[is_twin])
    lengths = np.diff(cluster.original.tokens.offsets)[rows]
    matched = np.bincount(slots, closest * (closest >= _TWIN_COSINE) * lengths)
    match = (matched / np.bincount(slots, lengths)).reshape(-1, 2)
    are_copies: Bools = (match.max(axis=1) >= _SHORTER_MATCH) & (match.min(axis=1) >= _LONGER_MATCH)
    return are_copies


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
