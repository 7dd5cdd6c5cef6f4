"""How alike two articles are, or two groups of them, by their words and names, or through the dictionary."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, vstack

from graphsum.clustering.vectors import cluster_sums, highest, scaled_rows, squared_lengths, unit_rows
from graphsum.graph.nearest import pair_cosines
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, owners_of
from graphsum.text.openings import SHARES, Openings, TermCounts
from graphsum.text.weights import rarity

# Added to the store's articles, so that a word in all three of three still has a weight.
_UNSEEN_ARTICLES = 100
_COUNT_POWER = 0.75
_RARITY_POWER = 0.8
_MOST_RARITY = 2
_NAME_BONUS = 0.5
_MOSTLY = 0.6
_LEAD_TERMS = 55
_STRONGEST = 4
# The rarest name of a title is its subject: Harrow, in "Harrow National Bank".
_SUBJECT_POWER = 4
# Two Chinese articles share fewer terms than their English translations do.
_CHINESE_SCALE = 1.25
_SHARED_SUBJECT = 0.25
# Across the languages: the least share of a likeness that names and figures must make up.
_SHARED_NAMES = 0.15
_SURE = 0.4
"""From this likeness on it needs none, since some news names nobody."""
# Much is lost between the languages, so a cosine across them says as much as a higher one within either.
_BILINGUAL_SCALE = 1.3
# Low, so that one name said again and again does not make a match.
_BILINGUAL_COUNT_POWER = 0.5
_BILINGUAL_NAME_BONUS = 0.25


@dataclass(frozen=True)
class Bilingual:
    """A row for each article or group, in terms that both languages share: one matrix for each language."""

    english: Sparse
    chinese: Sparse
    is_name: Bools
    """Per term: English writes it as a name or a figure."""

    def __getitem__(self, rows: slice | Ints) -> "Bilingual":
        return Bilingual(self.english[rows], self.chinese[rows], self.is_name)

    def sums(self, labels: Ints, count: int) -> "Bilingual":
        english, chinese = (cluster_sums(side, labels, count) for side in (self.english, self.chinese))
        return Bilingual(english, chinese, self.is_name)

    def scaled(self, factors: Floats) -> "Bilingual":
        return Bilingual(scaled_rows(self.english, factors), scaled_rows(self.chinese, factors), self.is_name)

    def likeness(self, left: Ints, right: Ints) -> Floats:
        """What the English of either row shares with the Chinese of the other."""
        english, chinese = np.concatenate([left, right]), np.concatenate([right, left])
        met = np.flatnonzero(
            (np.diff(self.english.indptr)[english] > 0) & (np.diff(self.chinese.indptr)[chinese] > 0)
        )
        if not len(met):
            return np.zeros(len(left))
        both = csr_array(vstack([self.english, self.chinese]))
        products = pair_cosines(both, english[met], chinese[met] + self.english.shape[0])
        return np.bincount(met % len(left), products, len(left)).astype(float)

    def likeness_of_names(self, left: Ints, right: Ints) -> Floats:
        names = self.english.copy()
        names.data *= self.is_name[names.indices]
        return Bilingual(names, self.chinese, self.is_name).likeness(left, right)


@dataclass(frozen=True)
class Vectors:
    """A row for each article or group, and a column for each term."""

    words: Sparse
    subjects: Sparse
    """The share that each name has in what the row is about."""
    is_name: Bools
    """Per term."""
    bilingual: Bilingual | None = None
    """Only where the store has both English and Chinese."""

    def __getitem__(self, rows: slice | Ints) -> "Vectors":
        bilingual = self.bilingual and self.bilingual[rows]
        return Vectors(self.words[rows], self.subjects[rows], self.is_name, bilingual)

    def likeness(self, left: Ints, right: Ints) -> Floats:
        """Of rows `left[k]` and `right[k]`. For sums of rows, it is the sum over all their pairs."""
        within = pair_cosines(self.words, left, right)
        return within + self.bilingual.likeness(left, right) if self.bilingual else within

    def likeness_of_names(self, left: Ints, right: Ints) -> Floats:
        """The part of `likeness` that names make up."""
        names = self.words.copy()
        names.data *= self.is_name[names.indices]
        within = pair_cosines(names, left, right)
        return within + self.bilingual.likeness_of_names(left, right) if self.bilingual else within

    def have_one_subject(self, left: Ints, right: Ints) -> Bools:
        """Two companies' results are written in the same words, but neither mentions the other."""
        agree = np.maximum(self._mentioned(left, right), self._mentioned(right, left)) >= _SHARED_SUBJECT
        if self.bilingual is None:
            return agree
        across = self.bilingual.likeness(left, right)
        names_agree = self.bilingual.likeness_of_names(left, right) >= _SHARED_NAMES * across
        return (
            (agree & (pair_cosines(self.words, left, right) > 0))
            | (names_agree & (across > 0))
            | (across >= _SURE)
        )

    def discounted_for_length(self) -> "Vectors":
        """Past its first paragraphs an article gives background, which other events of its story share."""
        terms = np.maximum(np.diff(self.words.indptr), _LEAD_TERMS)
        return replace(self, words=scaled_rows(self.words, np.maximum((_LEAD_TERMS / terms) ** 0.3, 0.85)))

    def sums(self, labels: Ints) -> "Vectors":
        count = int(labels.max(initial=-1)) + 1
        words, subjects = (cluster_sums(rows, labels, count) for rows in (self.words, self.subjects))
        return Vectors(words, subjects, self.is_name, self.bilingual and self.bilingual.sums(labels, count))

    def centres(self, labels: Ints) -> "Vectors":
        """Each group as one article, as long as its members are on average."""
        sums = self.sums(labels)
        wanted = np.bincount(labels, squared_lengths(self.words)) / np.bincount(labels)
        lengths, each = squared_lengths(sums.words), np.arange(len(wanted))
        lengths = lengths + sums.bilingual.likeness(each, each) if sums.bilingual else lengths
        stretch = np.sqrt(wanted / np.maximum(lengths, 1e-9))
        bilingual = sums.bilingual and sums.bilingual.scaled(stretch)
        return Vectors(scaled_rows(sums.words, stretch), sums.subjects, self.is_name, bilingual)

    def _mentioned(self, about: Ints, within: Ints) -> Floats:
        """How much of one's subject the other mentions; all of it, if it has none."""
        subjects = self.subjects[about]
        pairs = owners_of(subjects.indptr)
        found = cells(self.words, within[pairs], subjects.indices) > 0
        whole = np.bincount(pairs, subjects.data, len(about))
        shares = np.bincount(pairs, subjects.data * found, len(about)) / np.maximum(whole, 1e-9)
        return np.where(whole > 0, shares, 1)


def weigh(openings: Openings, counts: TermCounts, peers: Ints, is_chinese: Floats) -> Vectors:
    """`counts` covers the openings' terms. `peers[i]` of the store's articles are in article i's language."""
    owners = owners_of(openings.offsets)
    columns = np.searchsorted(counts.terms, openings.terms)
    holders = np.maximum(counts.articles, 1)
    rarities = rarity(peers[owners], holders[columns], _UNSEEN_ARTICLES).astype(np.float32)
    # A word that begins a sentence has a capital too; other articles show whether it is a name.
    nameness = (counts.as_name / holders).astype(np.float32)[columns] * openings.is_name

    def matrix(weights: Floats) -> Sparse:
        parts = weights.astype(np.float32), columns.astype(np.int32), openings.offsets.astype(np.int32)
        rows: Sparse = csr_array(parts, shape=(len(peers), max(len(counts.terms), 1)))
        rows.eliminate_zeros()
        return rows

    frequency = openings.counts.astype(np.float32) ** _COUNT_POWER
    capped = _capped(rarities, openings.offsets)
    words = unit_rows(matrix(frequency * capped**_RARITY_POWER * (1 + _NAME_BONUS * nameness)))
    subjects = matrix(openings.is_subject * (0.3 + nameness**2) * rarities**_SUBJECT_POWER)
    return Vectors(
        scaled_rows(words, np.where(is_chinese, np.sqrt(_CHINESE_SCALE), 1)),
        scaled_rows(subjects, 1 / np.maximum(subjects.sum(axis=1), 1e-9)),
        is_name=counts.as_name / holders > _MOSTLY,
    )


def _capped(rarities: Floats, offsets: Ints) -> Floats:
    """At most `_MOST_RARITY` times the upper quartile of the term's article.

    Where near copies fill a store, all that they share is common, and a byline would outweigh the text.
    """
    owners = owners_of(offsets)
    shift = owners * (float(rarities.max(initial=0)) + 1)
    ascending = np.sort(shift + rarities) - shift
    quartiles = ascending[(offsets[:-1] + np.diff(offsets) * 3 // 4)[owners]]
    capped: Floats = np.minimum(rarities, _MOST_RARITY * quartiles, dtype=np.float32)
    return capped


def weigh_bilingual(
    openings: Openings, columns: Ints, is_chinese: Bools, counts: tuple[TermCounts, TermCounts], sizes: Ints
) -> Bilingual:
    """`counts` and `sizes` are the store's, for English and then Chinese. `columns` are places in them."""
    with np.errstate(divide="ignore"):
        by_language = [
            rarity(size, side.articles, _UNSEEN_ARTICLES) for side, size in zip(counts, sizes, strict=True)
        ]
    # "China" tells little if it is common in either press.
    rarities = np.minimum(*by_language)
    nameness = counts[0].as_name / np.maximum(counts[0].articles, 1)
    weights = rarities * (1 + _BILINGUAL_NAME_BONUS * nameness)
    frequency = openings.counts / SHARES
    values = np.minimum(frequency, frequency**_BILINGUAL_COUNT_POWER) * weights[columns]
    parts = values.astype(np.float32), columns.astype(np.int32), openings.offsets.astype(np.int32)
    rows = unit_rows(csr_array(parts, shape=(len(is_chinese), max(len(rarities), 1))))
    sides = [scaled_rows(rows, np.sqrt(_BILINGUAL_SCALE) * own) for own in (~is_chinese, is_chinese)]
    for side in sides:
        side.eliminate_zeros()
    return Bilingual(sides[0], sides[1], nameness > 0.5)


def fits(vectors: Vectors, openings: Openings, labels: Ints) -> Floats:
    """How typical each article is of its group, from 0 to 1: by its heading and by its text, half each."""
    words, owners = vectors.words, owners_of(openings.offsets)
    centres = unit_rows(cluster_sums(words, labels, int(labels.max()) + 1))
    central = cells(centres, labels[owners], words.indices)

    def cosines(weights: Floats) -> Floats:
        lengths = np.sqrt(np.bincount(owners, weights**2, len(labels)))
        return np.bincount(owners, weights * central, len(labels)) / np.maximum(lengths, 1e-9)

    return (cosines(words.data) + cosines(openings.in_heading.astype(float))) / 2


def with_breadth(
    vectors: Vectors, left: Ints, right: Ints, owners: Ints, products: Floats
) -> tuple[Floats, Floats]:
    """From the pairs' `shared_terms`: their likeness, and what remains of it without its few strongest terms.

    A country or a company makes unrelated news alike in a few terms. One story shares many more.
    """
    if vectors.bilingual:
        both = csr_array(vstack([vectors.bilingual.english, vectors.bilingual.chinese]))
        chinese = vectors.words.shape[0]
        across = [shared_terms(both, one, other + chinese) for one, other in ((left, right), (right, left))]
        owners = np.concatenate([owners, *(found[0] for found in across)])
        products = np.concatenate([products, *(found[2] for found in across)])
    strongest = highest(owners, products, _STRONGEST)
    likeness = np.bincount(owners, products, len(left)).astype(float)
    return likeness, likeness - np.bincount(owners[strongest], products[strongest], len(left))


def shared_terms(matrix: Sparse, left: Ints, right: Ints) -> tuple[Ints, Ints, Floats]:
    """The pair, column and product of each. The shorter row is looked up, so a long one is never copied."""
    lengths = np.diff(matrix.indptr)
    is_shorter = lengths[left] < lengths[right]
    shorter = matrix[np.where(is_shorter, left, right)]
    owners = owners_of(shorter.indptr)
    products = shorter.data * cells(matrix, np.where(is_shorter, right, left)[owners], shorter.indices)
    shared = np.flatnonzero(products)
    return owners[shared], shorter.indices[shared], products[shared]


def cells(matrix: Sparse, rows: Ints, columns: Ints) -> Floats:
    if not len(rows):
        return np.zeros(0)
    matrix.sort_indices()
    return np.asarray(matrix[rows, columns]).ravel()
