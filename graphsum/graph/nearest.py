"""Each row's most similar rows, in linear time: candidates from an inverted index, then exact cosines."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from graphsum.model.arrays import Bools, Floats, Ints, Sparse, offsets_of, owners_of

EXACT_ROWS = 2000
_BLOCK_CELLS = 500_000
_TABLE_ROWS = 128


@dataclass(frozen=True)
class Effort:
    """What the search may spend on one row of a large input."""

    page: int = 128  # A term's holders are read in pages of this many.
    reads: int = 1000  # Holders read, over all of the row's terms.
    shortlist: int = 3  # Candidates whose exact cosine is computed, for each neighbour kept.


_USUAL = Effort()


def strongest_pairs(
    vectors: Sparse, keep: int, *, groups: Ints | None = None, threads: int = 1, effort: Effort = _USUAL
) -> tuple[Ints, Ints, Floats]:
    """Link each row to its `keep` most similar rows: sorted unique pairs i < j, and their cosines.

    Rows are non-negative, and of unit length or empty. With `groups`, only rows of different groups are
    linked. Cosines are always exact; the choice of neighbours is exact up to EXACT_ROWS rows.
    """
    rows, others, cosines = neighbours(vectors, keep, groups=groups, threads=threads, effort=effort)
    left, right = np.minimum(rows, others), np.maximum(rows, others)
    _, unique = np.unique(left * vectors.shape[0] + right, return_index=True)
    return left[unique], right[unique], cosines[unique]


def neighbours(
    vectors: Sparse,
    keep: int,
    *,
    first: int = 0,
    groups: Ints | None = None,
    threads: int = 1,
    effort: Effort = _USUAL,
) -> tuple[Ints, Ints, Floats]:
    """The directed form of `strongest_pairs`, for the rows from `first` on: row, neighbour and cosine."""
    count = vectors.shape[0]
    if first >= count or not vectors.nnz:
        return np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, vectors.dtype)
    vectors = _tidy(vectors)
    exact = count <= EXACT_ROWS
    index = None if exact else _Index.build(vectors, groups, effort.page)
    postings = vectors.T.tocsr() if index is None else index.pages
    step = _BLOCK_CELLS // (count if exact else effort.reads)

    def search(start: int) -> tuple[Ints, Ints, Floats]:
        stop = min(start + step, count)
        probes = vectors[start:stop] if index is None else index.probes(start, stop, effort.reads)
        scores = probes @ postings
        rows = owners_of(scores.indptr) + start
        others, values = scores.indices, scores.data
        values[rows == others if groups is None else groups[rows] == groups[others]] = 0
        if not exact:
            rows, others, _ = _best(rows, others, values, keep * effort.shortlist)
            values = pair_cosines(vectors, rows, others)
        return _best(rows, others, values, keep)

    starts = range(first, count, step)
    if threads > 1 and len(starts) > 1:
        with ThreadPoolExecutor(threads) as pool:
            blocks = list(pool.map(search, starts))
    else:
        blocks = [search(start) for start in starts]
    rows, others, cosines = (np.concatenate(column) for column in zip(*blocks, strict=True))
    return rows, others.astype(np.int64), cosines


def pair_cosines(vectors: Sparse, left: Ints, right: Ints) -> Floats:
    """The dot product of rows left[k] and right[k], for every k."""
    cosines = np.zeros(len(left), dtype=vectors.dtype)
    order = np.argsort(left, kind="stable")
    left, right = left[order], right[order]
    rows_before = np.cumsum(np.diff(left, prepend=left[:1]) > 0)
    cells_before = offsets_of(vectors.indptr[right + 1] - vectors.indptr[right])[:-1]
    batches = rows_before // _TABLE_ROWS + cells_before // _BLOCK_CELLS
    for start, stop in pairwise(np.flatnonzero(np.diff(batches, prepend=-1, append=-1))):
        cosines[order[start:stop]] = _look_up_products(vectors, left[start:stop], right[start:stop])
    return cosines


def _look_up_products(vectors: Sparse, left: Ints, right: Ints) -> Floats:
    """Spread the few left rows into a dense table, which is much faster than merging sparse rows."""
    distinct, table_rows = np.unique(left, return_inverse=True)
    spread, gathered = vectors[distinct], vectors[right]
    terms, columns = np.unique(spread.indices, return_inverse=True)
    # Column 0 stays zero, and stands for every term that no left row holds.
    table = np.zeros((len(distinct), len(terms) + 1), dtype=vectors.dtype)
    table[owners_of(spread.indptr), columns + 1] = spread.data
    column_of = np.zeros(vectors.shape[1], dtype=np.int32)
    column_of[terms] = np.arange(1, len(terms) + 1)
    cells = column_of.take(gathered.indices)
    cells += np.repeat((table_rows * table.shape[1]).astype(np.int32), np.diff(gathered.indptr))
    lookups: Sparse = csr_array((gathered.data, cells, gathered.indptr), shape=(len(right), table.size))
    products: Floats = lookups @ table.ravel()
    return products


@dataclass(frozen=True)
class _Index:
    """Each term's holders, heaviest first, cut into pages.

    A row reads two pages of a term: the first, which holds the rows that the term makes most similar to it,
    and its own, which holds its near copies.
    """

    vectors: Sparse
    pages: Sparse
    first_page: Ints  # By term.
    tied_pages: Ints  # By term: how many pages only a tie keeps from being the first.
    own_page: Ints  # By entry of `vectors`.

    @classmethod
    def build(cls, vectors: Sparse, groups: Ints | None, page: int) -> "_Index":
        postings = vectors.astype(np.float32).T.tocsr()
        holders = np.diff(postings.indptr)
        page_counts = -(-holders // page)
        tied_pages = np.ones(len(holders), dtype=np.int64)
        for term in np.flatnonzero(page_counts > 1):
            span = slice(postings.indptr[term], postings.indptr[term + 1])
            rows, weights = postings.indices[span], postings.data[span]
            priority = weights if groups is None else _share_first_page(weights, groups[rows], page)
            order = np.argsort(-_ranking_keys(priority, rows))
            tied_pages[term] = np.count_nonzero(priority >= priority[order[page - 1]]) // page
            postings.indices[span], postings.data[span] = rows[order], weights[order]

        first_page = offsets_of(page_counts)
        terms = owners_of(first_page)
        starts = postings.indptr[terms] + (np.arange(len(terms)) - first_page[terms]) * page
        starts = np.append(starts, postings.nnz).astype(postings.indices.dtype)
        pages = csr_array((postings.data, postings.indices, starts), shape=(len(terms), vectors.shape[0]))
        return cls(vectors, pages, first_page, tied_pages, own_page=pages.T.tocsr().indices)

    def probes(self, start: int, stop: int, reads: int) -> Sparse:
        """The pages that each row reads, with its weights: the best value for their length, up to `reads`."""
        bounds = self.vectors.indptr[start : stop + 1]
        span = slice(bounds[0], bounds[-1])
        rows, terms, own = owners_of(bounds), self.vectors.indices[span], self.own_page[span]
        first, tied = self.first_page[terms], self.tied_pages[terms]
        further = np.flatnonzero(own >= first + tied)

        pages = np.concatenate([own, first[further] + _scramble(rows[further] + start) % tied[further]])
        rows = np.concatenate([rows, rows[further]])
        weights = self.vectors.data[span].astype(np.float32)
        weights = np.concatenate([weights, weights[further]])
        page_starts = self.pages.indptr[pages]
        lengths = self.pages.indptr[pages + 1] - page_starts
        worth = weights * self.pages.data[page_starts + lengths // 2] / np.sqrt(lengths)

        order = np.argsort((rows << 32) - worth.astype(np.float32).view(np.int32), kind="stable")
        spent = offsets_of(lengths[order])
        row_starts = offsets_of(np.bincount(rows, minlength=stop - start))
        chosen = order[spent[1:] - spent[row_starts[rows[order]]] <= reads]
        offsets = offsets_of(np.bincount(rows[chosen], minlength=stop - start))
        kind = self.pages.indices.dtype
        return csr_array(
            (weights[chosen], pages[chosen].astype(kind), offsets.astype(kind)),
            shape=(stop - start, self.pages.shape[0]),
        )


def _share_first_page(weights: Floats, groups: Ints, page: int) -> Floats:
    """Demote what a group holds beyond half a page, as its own rows can use none of it."""
    priority = weights.copy()
    names, sizes = np.unique(groups, return_counts=True)
    for name in names[sizes > page // 2]:
        members = groups == name
        cutoff = np.sort(weights[members])[-(page // 2)]
        priority[members & (weights < cutoff)] *= 1e-6
    return priority


def _best(rows: Ints, others: Ints, values: Floats, keep: int) -> tuple[Ints, Ints, Floats]:
    """The `keep` highest positive values of each row. `rows` ascends."""
    chosen = np.flatnonzero(_reach_top(rows, values, keep))
    rows, others, values = rows[chosen], others[chosen], values[chosen]
    # Every row breaks ties in an order of its own, so that no row becomes a hub by its place alone.
    untied = _reach_top(rows, _ranking_keys(values, others ^ _scramble(rows)), keep)
    return rows[untied], others[untied], values[untied]


def _reach_top(rows: Ints, values: Floats | Ints, keep: int) -> Bools:
    """Which positive values are at least the `keep`-th highest of their row."""
    if not len(rows):
        return values > 0
    sizes = np.diff(np.searchsorted(rows, np.arange(rows[0], rows[-1] + 2)))
    width = int(sizes.max())
    if width <= keep:
        return values > 0
    table = np.zeros((len(sizes), width), dtype=values.dtype)
    table[np.arange(width) < sizes[:, None]] = values
    table.partition(width - keep, axis=1)
    return (values >= np.repeat(table[:, width - keep], sizes)) & (values > 0)


def _ranking_keys(values: Floats, names: Ints) -> Ints:
    """Distinct integers in the order of the non-negative `values`; ties are in a scrambled order of names."""
    return (values.astype(np.float32).view(np.int32).astype(np.int64) << 32) | _scramble(names)


def _scramble(numbers: Ints) -> Ints:
    """A fixed permutation of the 32-bit numbers."""
    mixed = numbers.astype(np.uint32) * np.uint32(0x9E3779B1)
    mixed ^= mixed >> 15
    return mixed * np.uint32(0x85EBCA6B)


def _tidy(vectors: Sparse) -> Sparse:
    """Sorted columns, which the index relies on, and 32-bit indices where they fit, which are faster."""
    kind = np.int32 if max(vectors.nnz, *vectors.shape) < 2**31 else np.int64
    indices, offsets = vectors.indices.astype(kind, copy=False), vectors.indptr.astype(kind, copy=False)
    tidy: Sparse = csr_array((vectors.data, indices, offsets), shape=vectors.shape)
    return tidy if tidy.has_sorted_indices else tidy.sorted_indices()
