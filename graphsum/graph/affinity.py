"""The cosine of every two sentences that share a term, or in a large graph the strongest of them."""

import numpy as np
from scipy.sparse import csr_array

from graphsum.graph.edges import Edges, as_stored
from graphsum.graph.nearest import strongest_pairs
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, Strings, owners_of

GRAPH_VERSION = 1
"""Keys stored graphs: raise it whenever the same vectors would give other edges."""
EXACT_SENTENCES = 2000
"""A graph up to this size keeps every edge."""
KEPT_EDGES = 20
"""In a larger one each sentence keeps this many within edges, and as many cross edges."""
_DENSE_SENTENCES = 64


def language_groups(langs: Strings) -> list[Ints]:
    """The rows of each language."""
    return [np.flatnonzero(langs == lang) for lang in sorted(set(langs.tolist()))]


def link_sentences(vectors: Sparse, owners: Ints, langs: Strings) -> Edges:
    """The edges among unit sentence vectors. Each language is a graph of its own."""
    groups = language_groups(langs)
    if len(groups) == 1:
        return _link(vectors, owners)
    graphs = [(rows, _link(vectors[rows], owners[rows])) for rows in groups]
    parts = [(rows[edges.source], rows[edges.target], edges.weight) for rows, edges in graphs]
    return Edges.total(len(owners), parts)


def bridge_languages(english: Edges, chinese: Edges, translated: Bools) -> Edges:
    """The EN-CN edges, from English node `i` to Chinese node `n + j`: the geometric mean of both cosines."""
    n = english.nodes
    pairs, in_english, in_chinese = np.intersect1d(
        english.source * n + english.target,
        chinese.source * n + chinese.target,
        assume_unique=True,
        return_indices=True,
    )
    first, second, own = pairs // n, pairs % n, np.flatnonzero(translated)
    mean = as_stored(np.sqrt(english.weight[in_english] * chinese.weight[in_chinese]))
    parts = [(first, n + second, mean), (second, n + first, mean), (own, n + own, np.ones(len(own)))]
    return Edges.total(2 * n, parts)


def within_short_articles(vectors: Sparse, owners: Ints, longest: int, least: float) -> Edges:
    """Every cosine of at least `least` within the articles that have up to `longest` sentences."""
    rows = np.flatnonzero(np.bincount(owners)[owners] <= longest)
    apart = apart_by_owner(vectors[rows], owners[rows])
    cosines = (apart @ apart.T).tocoo()
    kept = (cosines.data >= least) & (cosines.row < cosines.col)
    return Edges.total(len(owners), [(rows[cosines.row[kept]], rows[cosines.col[kept]], cosines.data[kept])])


def _link(vectors: Sparse, owners: Ints) -> Edges:
    if len(owners) <= EXACT_SENTENCES:
        cosines = _all_cosines(vectors)
        rows = np.arange(len(owners))
        cells = np.flatnonzero((cosines > 0) & (rows[:, None] < rows))
        return Edges(len(owners), *np.divmod(cells, len(owners)), as_stored(cosines.take(cells)))
    parts: list[tuple[Ints, Ints, Floats]] = [strongest_pairs(apart_by_owner(vectors, owners), KEPT_EDGES)]
    if owners[0] != owners[-1]:
        parts.append(strongest_pairs(vectors, KEPT_EDGES, groups=owners))
    return Edges.total(len(owners), [(first, second, as_stored(cosine)) for first, second, cosine in parts])


def _all_cosines(vectors: Sparse) -> Floats:
    rows = vectors.shape[0]
    if rows > _DENSE_SENTENCES:
        return np.asarray((vectors @ vectors.T).toarray())
    # Setting up a sparse product would take longer than all the arithmetic.
    terms, columns = np.unique(vectors.indices, return_inverse=True)
    dense = np.zeros((rows, len(terms)))
    dense[owners_of(vectors.indptr), columns] = vectors.data
    return dense @ dense.T


def apart_by_owner(vectors: Sparse, owners: Ints) -> Sparse:
    """The same vectors with a column per owner and term, so that only rows of one owner overlap."""
    cells = owners[owners_of(vectors.indptr)] * vectors.shape[1] + vectors.indices
    distinct, columns = np.unique(cells, return_inverse=True)
    return csr_array((vectors.data, columns, vectors.indptr), shape=(len(owners), max(len(distinct), 1)))
