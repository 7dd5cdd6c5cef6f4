"""Placed documents as vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from graphsum.clustering.events import telling_terms
from graphsum.clustering.similarity import Bilingual, Vectors, fits, weigh, weigh_bilingual
from graphsum.clustering.stories import Articles
from graphsum.clustering.vectors import unit_rows
from graphsum.model.arrays import Bools, Floats, Ints, owners_of
from graphsum.store import placements as stored
from graphsum.store.placements import Placement
from graphsum.store.session import Session
from graphsum.text.languages import PAIRED
from graphsum.text.openings import Openings, TermCounts, language_term
from graphsum.translation.openings import bilingual_salt

_STALE_DAYS, _STALE_A_DAY = 3, 0.04


@dataclass(frozen=True)
class DocumentVectors:
    """Documents as vectors, by the counts that the store has now."""

    openings: Openings
    counts: TermCounts
    """Of each column."""
    vectors: Vectors
    days: Floats
    store_size: int
    bilingual_terms: Ints
    """Of each column of `vectors.bilingual`, without either language's salt."""

    @classmethod
    def of(cls, session: Session, rows: Sequence[Placement]) -> "DocumentVectors":
        openings = Openings.of([p.opening for p in rows])
        counts = stored.term_counts(session, np.unique(openings.terms))
        languages, language_of = np.unique([language_term(p.lang) for p in rows], return_inverse=True)
        sizes = stored.term_counts(session, languages).articles
        is_chinese = np.array([p.lang == "zh" for p in rows])
        vectors = weigh(openings, counts, sizes[language_of], is_chinese)
        bilingual, terms = _weigh_in_both(
            session, Openings.of([p.bilingual_opening for p in rows]), is_chinese
        )
        days = np.array([p.day for p in rows], float)
        return cls(openings, counts, replace(vectors, bilingual=bilingual), days, int(sizes.sum()), terms)

    def keys(self, most: int, *, sought: bool = False) -> tuple[Ints, Ints, Floats]:
        """The row, term and weight of what the documents are indexed under, or else seek others by."""
        rows, columns, weights = telling_terms(self.vectors.words, most)
        found = [(rows, self.counts.terms[columns], weights)]
        if both := self.vectors.bilingual:
            for side, lang in zip(
                (both.english, both.chinese), PAIRED.values() if sought else PAIRED, strict=True
            ):
                rows, columns, weights = telling_terms(side, most)
                found.append((rows, self.bilingual_terms[columns] ^ bilingual_salt(lang), weights))
        rows, terms, weights = map(np.concatenate, zip(*found, strict=True))
        return rows, terms, weights

    def articles(self, rows: Sequence[Placement], volumes: Floats) -> Articles:
        words, langs = self.vectors.words, np.array([p.lang for p in rows])
        holders, headings = (
            csr_array((data, words.indices.copy(), words.indptr.copy()), words.shape)
            for data in (np.ones_like(words.data), words.data * self.openings.in_heading)
        )
        headings.eliminate_zeros()
        return Articles(
            volumes,
            langs == "en",
            langs == "zh",
            holders,
            unit_rows(headings),
            *self.counts[:2],
            self.store_size,
        )

    def fits(self, labels: Ints) -> list[float]:
        """Among articles that are about as typical, the later is the better face of its event."""
        last = np.full(labels.max() + 1, -np.inf)
        np.fmax.at(last, labels, self.days)
        staleness = np.minimum(np.nan_to_num(last[labels] - self.days), _STALE_DAYS) * _STALE_A_DAY
        found: list[float] = (fits(self.vectors, self.openings, labels) * (1 - staleness)).tolist()
        return found


def _weigh_in_both(session: Session, openings: Openings, is_chinese: Bools) -> tuple[Bilingual | None, Ints]:
    if not len(openings.terms):
        return None, openings.terms
    salts = np.array(list(map(bilingual_salt, PAIRED)))
    unsalted = openings.terms ^ salts[is_chinese.astype(int)][owners_of(openings.offsets)]
    terms, columns = np.unique(unsalted, return_inverse=True)
    english, chinese = (stored.term_counts(session, terms ^ salt) for salt in salts)
    sizes = stored.term_counts(session, np.array(list(map(language_term, PAIRED)))).articles
    return weigh_bilingual(openings, columns, is_chinese, (english, chinese), sizes), terms
