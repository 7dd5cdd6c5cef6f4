"""Whether a sentence is fit to follow the picks so far, in a summary of several articles.

A logistic model with odds for each fault, which `scripts/fit_coherence.py` fits and scores.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from graphsum.graph.batch import Batch
from graphsum.methods.coverage.features import Evidence
from graphsum.model.arrays import Bools, Floats, sizes_of, sums
from graphsum.model.dates import instant
from graphsum.text.languages import WordClass

WEIGHTS = Path(__file__).with_suffix(".toml")
FAULTS = ("unclear", "beside the point", "repeat")
FIT = 0.8
"""The chance from which a sentence is taken to be fit."""
# In seconds. Articles that are further apart tell different turns of a story.
_ONE_TURN = 12 * 3600
_MANY_SOURCES = 16
_BULLETS = "_-–—•*["

Values = Mapping[str, Floats | Bools]


class Coherence:
    """Each cluster has one summary, whose first pick is its lead."""

    def __init__(self, batch: Batch, evidence: Evidence) -> None:
        side, self._batch, self._evidence = batch.original, batch, evidence
        (self._weights, self._columns, _), (self._rows, entries, _) = side.entries, side.cells
        self._terms, self._clusters = side.terms, batch.clusters[batch.owners]
        self._picks, self._leads = np.full(batch.size, -1), np.full(len(batch.cluster_offsets) - 1, -1)
        self._squares, self._is_known = self._weights**2, np.zeros(len(side.terms.hashes), bool)
        self._settled: Floats | None = None

        # Each article as a unit vector, in which its opening counts most.
        documents, columns = side.terms.documents, side.terms.columns
        vectors = sums(entries, self._weights * np.sqrt(evidence.nearness)[self._rows], len(columns))
        self._articles = vectors / np.sqrt(sums(documents, vectors**2) + 1e-9)[documents]
        others = np.maximum(evidence.sources - 1, 1)[batch.owners]
        holders = sums(columns, 1 / evidence.copies[documents]) - 1
        self._common = self._by_row(self._squares, holders) / others
        """Per row, the mean share of the other articles that have one of its words."""

        places, distances = side.sentences.facts["mentions"][:, -2:].T
        self._definite = distances.nonzero()[0]
        words = side.tokens.word_ids[side.tokens.offsets[self._definite] + places[self._definite]]
        self._definite_columns = columns[side.terms.entries[words]]

    def add(self, taken: Sequence[int]) -> None:
        rows = list(taken)
        self._picks[rows] = rows
        self._is_known[self._columns[(self._picks >= 0)[self._rows]]] = True
        for row, cluster in zip(rows, self._clusters[rows].tolist(), strict=True):
            if self._leads[cluster] < 0:
                self._leads[cluster], self._settled = row, None

    def chances(self, novelty: Floats) -> Floats:
        """Per row, that it has none of the faults. `novelty` is that of `Repeats`."""
        if self._settled is None:
            self._settled = _logits(self.beside_lead())
        chances: Floats = 1 / (1 + np.exp(self._settled + _logits(self.beside_picks(novelty))).sum(axis=0))
        return chances

    def beside_lead(self) -> Values:
        """The features that no later pick changes."""
        batch, evidence, terms, owners = self._batch, self._evidence, self._terms, self._batch.owners
        chances, sentences, leads = batch.original.sentences.chances, evidence.sentences, self._leads
        is_lead, is_leading = np.zeros(batch.size, bool), np.zeros(len(batch.articles), bool)
        is_lead[leads[leads >= 0]] = is_leading[owners[leads[leads >= 0]]] = True
        lead = sums(self._columns, self._weights * is_lead[self._rows], len(terms.hashes))
        self._like_lead = self._by_row(self._weights, lead)
        leading = sums(terms.columns, self._articles * is_leading[terms.documents])
        alike = sums(terms.documents, self._articles * leading[terms.columns], len(is_leading))
        times = np.array([instant(a.date).timestamp() if a.date else np.nan for a in batch.articles])
        delays = times - times[owners[leads]][batch.clusters]
        self._is_elsewhere = ~is_leading[owners]
        self.opens_a_turn = (delays > _ONE_TURN)[owners] & (evidence.places == 0)
        """Per row, whether it opens an article that is later than the lead's."""
        return {
            "base": np.ones(batch.size),
            "residue": chances.residue,
            "residue in its article": (sums(owners, chances.residue) / sizes_of(batch.offsets))[owners],
            "preview elsewhere": chances.preview * self._is_elsewhere,
            "odd start": np.array([t[:1].islower() or t[:1] in _BULLETS for t in batch.original.texts]),
            "has a figure": evidence.rows_of_class(WordClass.FIGURE) > 0,
            "has a source": evidence.rows_of_class(WordClass.REPORTING) > 0,
            "impersonal": sentences["impersonal"],
            "capitals": sentences["capitals"],
            "cross degree": sentences.get("cross degree", np.zeros(batch.size)),
            "place": np.log(evidence.places + 1) - 1,
            "opening": evidence.places == 0,
            "articles": np.log(np.minimum(evidence.sources, _MANY_SOURCES))[owners] - 1,
            "elsewhere": self._is_elsewhere,
            "like the lead's article": (alike * ~is_leading)[owners],
            "later": (delays > _ONE_TURN)[owners],
            "earlier": (delays < -_ONE_TURN)[owners],
        }

    def beside_picks(self, novelty: Floats) -> Values:
        """Comes after `beside_lead`."""
        batch, places = self._batch, self._evidence.places
        chances, latest = batch.original.sentences.chances, np.maximum.accumulate(self._picks)
        is_first = latest < batch.offsets[batch.owners]
        is_next = ~is_first & (places <= places[latest] + 1)
        known, is_unknown = self._by_row(self._squares, self._is_known), np.zeros(batch.size, bool)
        is_unknown[self._definite] = ~self._is_known[self._definite_columns]
        return {
            "next": is_next,
            "next, elsewhere": is_next & self._is_elsewhere,
            "leans on a gap": chances.leans * ~is_next,
            "context in a gap": chances.context * ~is_next,
            "short in a gap": np.minimum(self._evidence.sentences["words"], 0) * ~is_next,
            "gap": np.log1p(np.maximum(places - places[latest] - 1, 0)) * ~is_first,
            "first of its article": is_first,
            "first, in common words": self._common * is_first,
            "first, like the lead": self._like_lead * is_first,
            "known words": known,
            "known words squared": known * known,
            "like a pick": 1 - novelty,
            "unknown after the": is_unknown,
        }

    def _by_row(self, per_cell: Floats, per_column: Floats | Bools) -> Floats:
        return sums(self._rows, per_cell * per_column[self._columns], self._batch.size)


def _logits(values: Values) -> Floats:
    """By fault and row."""
    weights = _fitted_weights()
    logits: Floats = np.array([weights[name] for name in values]).T @ np.array(list(values.values()), float)
    return logits


@cache
def _fitted_weights() -> dict[str, list[float]]:
    return tomllib.loads(WEIGHTS.read_text("utf-8"))
