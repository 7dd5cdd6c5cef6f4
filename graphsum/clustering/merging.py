"""Puts a large story back together.

Ten neighbours a document cannot hold hundreds together, so Leiden cuts such a story into pieces. The cuts are
arbitrary: documents are nearly as similar across them as within them. Between distinct stories they are not.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from graphsum.clustering.vectors import cluster_sums, squared_lengths, unit_rows, used_columns
from graphsum.graph.nearest import pair_cosines, strongest_pairs
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, offsets_of

LARGE_STORY = 30
_HUGE_STORY = 150
_SMALL_PIECE = 10
_PARTNERS = 3
_SHARE = 0.6
_LEAST_COSINE = 0.05
_MOST_COHESION = 0.5
_WIDE_REGION = 2000
"""Pieces, past which comparing each story with all of them would take quadratic time."""


@dataclass(frozen=True)
class Pieces:
    """Clusters, by what gives the mean cosine within and between them without visiting pairs."""

    sizes: Ints
    means: Sparse  # The product of two rows is the mean cosine between the two clusters' documents.
    cohesion: Floats  # The mean cosine within a cluster; 0 for a lone document.

    @classmethod
    def of(cls, vectors: Sparse, labels: Ints) -> "Pieces":
        sizes = np.bincount(labels)
        means = cluster_sums(vectors, labels, len(sizes))
        paired = squared_lengths(means) - np.bincount(labels, weights=np.diff(vectors.indptr) > 0)
        cohesion = np.where(sizes > 1, paired / np.maximum(sizes * (sizes - 1), 1), 0)
        means.data /= np.repeat(sizes.astype(means.dtype), np.diff(means.indptr))
        # The cap keeps a batch of copies from setting a standard that the rest of its story cannot meet.
        return cls(sizes, means, np.clip(cohesion, 0, _MOST_COHESION))

    def among(self, region: Ints) -> "Pieces":
        means = self.means[region]
        # A large region uses most columns, and finding them takes several times its memory.
        means = used_columns(means) if means.nnz < means.shape[1] else means
        return Pieces(self.sizes[region], means, self.cohesion[region])

    def compare(self, one: Ints, other: Ints) -> tuple[Floats, Bools]:
        """Each pair's mean cosine, and whether it meets the larger's cohesion or a higher one that counts."""
        swap = self.sizes[one] < self.sizes[other]
        larger, smaller = np.where(swap, other, one), np.where(swap, one, other)
        cosines = pair_cosines(self.means, larger, smaller)
        return cosines, _belongs(cosines, np.maximum(self.cohesion[larger], self.own_standard(smaller)))

    def own_standard(self, pieces: Ints) -> Floats:
        """A piece that is not small may be a story of its own, so its cohesion counts when it joins one."""
        return np.where(self.sizes[pieces] > _SMALL_PIECE, self.cohesion[pieces], 0)


def compare_clusters(vectors: Sparse, labels: Ints, one: Ints, other: Ints) -> tuple[Floats, Bools]:
    """`Pieces.compare` for a few pairs of clusters, at no cost for the rest."""
    compared = np.union1d(one, other)
    members = np.flatnonzero(np.isin(labels, compared))
    pieces = Pieces.of(vectors[members], compared.searchsorted(labels[members]))
    return pieces.compare(compared.searchsorted(one), compared.searchsorted(other))


def _belongs(cosine: Floats, cohesion: Floats) -> Bools:
    """Whether a mean cosine with a story's documents is high enough, given theirs with each other."""
    return (cosine >= _SHARE * cohesion) & (cosine >= _LEAST_COSINE)


def rejoin(vectors: Sparse, labels: Ints, left: Ints, right: Ints) -> Ints:
    """Merge the clusters that are pieces of one large story. `left` and `right` are the linked documents."""
    if len(labels) < LARGE_STORY:
        return labels
    pieces = Pieces.of(vectors, labels)
    story_of = np.arange(len(pieces.sizes))
    links = _links(len(story_of), labels[left], labels[right])
    for region in _regions(pieces, links):
        own_links = links[region][:, region] if len(region) > _WIDE_REGION else None
        story_of[region] = region[_gather(pieces.among(region), own_links)]
    del pieces
    stories = np.unique(story_of, return_inverse=True)[1][labels]
    return np.unique(_take_in_strays(vectors, stories, left, right), return_inverse=True)[1]


def _take_in_strays(vectors: Sparse, labels: Ints, left: Ints, right: Ints) -> Ints:
    """Let clusters join a huge story that they are linked to, by the cohesion of the story as a whole.

    Its pieces were picked for being alike, so they set too high a standard for its shorter articles.
    """
    huge = np.bincount(labels) >= _HUGE_STORY
    ends = labels[left], labels[right]
    pairs = [(one << 32 | other)[huge[one] & ~huge[other]] for one, other in (ends, ends[::-1])]
    story, stray = np.divmod(np.unique(np.concatenate(pairs)), 2**32)
    if not len(story):
        return labels
    cosines, is_fit = compare_clusters(vectors, labels, story, stray)
    fits = np.flatnonzero(is_fit)
    best_first = fits[np.argsort(-cosines[fits], kind="stable")]
    movers, best = np.unique(stray[best_first], return_index=True)
    homes = np.arange(len(huge))
    homes[movers] = story[best_first[best]]
    return homes[labels]


def _links(count: int, left: Ints, right: Ints) -> Sparse:
    """How many links each two pieces have."""
    cut = left != right
    links = csr_array((np.ones(cut.sum()), (left[cut], right[cut])), shape=(count, count))
    return csr_array(links + links.T)


def _regions(pieces: Pieces, links: Sparse) -> list[Ints]:
    """Sets of pieces connected by likeness. A story lies within one, but a region may chain several."""
    import igraph

    count = len(pieces.sizes)
    one, other = _partners(pieces, links)
    _, alike = pieces.compare(one, other)
    graph = igraph.Graph(count, zip(one[alike].tolist(), other[alike].tolist(), strict=True))
    regions = np.array(graph.connected_components().membership)
    order, offsets = np.argsort(regions, kind="stable"), offsets_of(np.bincount(regions))
    is_large = np.bincount(regions, weights=pieces.sizes) >= LARGE_STORY
    several = np.flatnonzero(is_large & (np.diff(offsets) > 1))
    return [order[offsets[region] : offsets[region + 1]] for region in several]


def _partners(pieces: Pieces, links: Sparse) -> tuple[Ints, Ints]:
    """Pairs of pieces worth comparing: each with those that it has most links to."""
    both_ways = links.tocoo()
    order = np.lexsort((-both_ways.data, both_ways.row))
    one, other = both_ways.row[order], both_ways.col[order]
    most = np.arange(len(one)) - np.searchsorted(one, one) < _PARTNERS
    # A batch of copies spends all its links on itself, so larger pieces also look for partners by content.
    larger = np.flatnonzero(pieces.sizes > _SMALL_PIECE)
    first, second, _ = strongest_pairs(unit_rows(pieces.means[larger]), _PARTNERS)
    return np.concatenate([one[most], larger[first]]), np.concatenate([other[most], larger[second]])


def _gather(pieces: Pieces, links: "Sparse | None") -> Ints:
    """For each piece of a region, the piece that its story grew from.

    A piece is compared with the story as a whole, never with its nearest part, so stories do not chain.
    With `links`, only the pieces that it is linked to are compared.
    """
    leaders = np.arange(len(pieces.sizes))
    free = np.ones(len(leaders), dtype=bool)
    tried = pieces.sizes == 1
    for leader in np.argsort(-pieces.sizes, kind="stable"):
        if tried[leader]:
            continue
        members = np.array([leader])
        for _ in range(3):
            fits = _fit(pieces, members, links) & free
            fits[leader] = True
            previous, members = members, np.flatnonzero(fits)
            if np.array_equal(previous, members):
                break
        tried[members] = True
        if pieces.sizes[members].sum() >= LARGE_STORY:
            leaders[members], free[members] = leader, False
    return leaders


def _fit(pieces: Pieces, members: Ints, links: "Sparse | None") -> Bools:
    """Which pieces belong to the story that `members` make."""
    sizes = pieces.sizes[members]
    centre = (sizes / sizes.sum()).astype(pieces.means.dtype) @ pieces.means[members]
    cohesion = np.average(pieces.cohesion[members], weights=sizes - 1)
    standard = np.maximum(cohesion, pieces.own_standard(np.arange(len(pieces.sizes))))
    if links is None:
        return _belongs(pieces.means @ centre, standard)
    near, cosines = np.union1d(members, links[members].indices), np.zeros(len(standard))
    cosines[near] = pieces.means[near] @ centre
    return _belongs(cosines, standard)
