"""Placed documents as vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphsum.clustering.likeness import Vectors, fits, weigh
from graphsum.model.arrays import Floats, Ints
from graphsum.store import placements as stored
from graphsum.store.placements import Placement
from graphsum.store.session import Session
from graphsum.text.openings import Openings, language_term


@dataclass(frozen=True)
class Weighed:
    """Documents as vectors, by the counts that the store has now."""

    openings: Openings
    terms: Ints
    """Of each column."""
    vectors: Vectors
    days: Floats
    store_size: int

    @classmethod
    def of(cls, session: Session, rows: Sequence[Placement]) -> "Weighed":
        openings = Openings.of([p.opening for p in rows])
        counts = stored.term_counts(session, np.unique(openings.terms))
        languages, language_of = np.unique([language_term(p.lang) for p in rows], return_inverse=True)
        sizes = stored.term_counts(session, languages).articles
        vectors = weigh(openings, counts, sizes[language_of], np.array([p.lang == "zh" for p in rows]))
        return cls(openings, counts.terms, vectors, np.array([p.day for p in rows], float), int(sizes.sum()))

    def fits(self, labels: Ints) -> list[float]:
        found: list[float] = fits(self.vectors, self.openings, labels).tolist()
        return found
