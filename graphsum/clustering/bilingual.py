"""How alike an English article and a Chinese one are, through the dictionary."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from graphsum.clustering.vectors import cluster_sums, scaled_rows, unit_rows
from graphsum.graph.nearest import pair_cosines
from graphsum.model.arrays import Bools, Floats, Ints, Sparse
from graphsum.text.openings import SHARES, Openings, TermCounts

# Much is lost between the languages, so a cosine across them says as much as a higher one within either.
_SCALE = 1.3
_UNSEEN_ARTICLES = 100
# Low, so that one name said again and again does not make a match.
_COUNT_POWER = 0.5
_NAME_BONUS = 0.25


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


def weigh_bilingual(
    openings: Openings, columns: Ints, is_chinese: Bools, counts: tuple[TermCounts, TermCounts], sizes: Ints
) -> Bilingual:
    """`counts` and `sizes` are the store's, for English and then Chinese. `columns` are places in them."""
    rates = [side.articles / (size + _UNSEEN_ARTICLES) for side, size in zip(counts, sizes, strict=True)]
    # "China" tells little if it is common in either press.
    rarity = -np.log(np.maximum(*rates))
    nameness = counts[0].as_name / np.maximum(counts[0].articles, 1)
    weights = rarity * (1 + _NAME_BONUS * nameness)
    frequency = openings.counts / SHARES
    values = np.minimum(frequency, frequency**_COUNT_POWER) * weights[columns]
    parts = values.astype(np.float32), columns.astype(np.int32), openings.offsets.astype(np.int32)
    rows = unit_rows(csr_array(parts, shape=(len(is_chinese), max(len(rarity), 1))))
    sides = [scaled_rows(rows, np.sqrt(_SCALE) * own) for own in (~is_chinese, is_chinese)]
    for side in sides:
        side.eliminate_zeros()
    return Bilingual(sides[0], sides[1], nameness > 0.5)
