"""Whether a sentence is fit to follow the picks so far, in a summary of several articles.

A logistic model with odds for each fault, which `scripts/fit_coherence.py` fits and scores.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphsum.graph.batch import Batch
from graphsum.methods.coverage.concepts import cells_of
from graphsum.methods.coverage.features import Evidence
from graphsum.methods.coverage.redundancy import novelty_at
from graphsum.model.arrays import Bools, Floats, Ints, sizes_of, sums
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


class _Facts(NamedTuple):
    """Per row."""

    preview: Floats
    leans: Floats
    context: Floats
    short: Floats
    common: Floats
    """The mean share of the other articles that have one of its words."""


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
        chances, short = side.sentences.chances, np.minimum(evidence.sentences["words"], 0)
        common = self._by_row(self._squares, holders) / others
        self._facts = _Facts(chances.preview, chances.leans, chances.context, short, common)
        self._times = np.array([instant(a.date).timestamp() if a.date else np.nan for a in batch.articles])

        places, distances = side.sentences.facts["mentions"][:, -2:].T
        rows, self._definite = distances.nonzero()[0], np.full(batch.size, -1)
        """Per row, the column of a word after "the" that needs an introduction, or -1."""
        words = side.tokens.word_ids[side.tokens.offsets[rows] + places[rows]]
        self._definite[rows] = columns[side.terms.entries[words]]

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
        return _chances(self._settled + _logits(self.beside_picks(novelty)))

    def beside_lead(self) -> Values:
        """The features that no later pick changes."""
        batch, terms, owners, leads = self._batch, self._terms, self._batch.owners, self._leads
        is_lead, is_leading = np.zeros(batch.size, bool), np.zeros(len(batch.articles), bool)
        is_lead[leads[leads >= 0]] = is_leading[owners[leads[leads >= 0]]] = True
        lead = sums(self._columns, self._weights * is_lead[self._rows], len(terms.hashes))
        self._like_lead = self._by_row(self._weights, lead)
        leading = sums(terms.columns, self._articles * is_leading[terms.documents])
        alike = sums(terms.documents, self._articles * leading[terms.columns], len(is_leading))
        delays = (self._times - self._times[owners[leads]][batch.clusters])[owners]
        self._is_elsewhere = ~is_leading[owners]
        self.opens_a_turn = (delays > _ONE_TURN) & (self._evidence.places == 0)
        """Per row, whether it opens an article that is later than the lead's."""
        return {
            **self._own(np.arange(batch.size)),
            **_by_lead(self._facts, self._is_elsewhere, alike[owners], delays),
        }

    def beside_picks(self, novelty: Floats) -> Values:
        """Comes after `beside_lead`."""
        batch, places, latest = self._batch, self._evidence.places, np.maximum.accumulate(self._picks)
        is_first, steps = latest < batch.offsets[batch.owners], places - places[latest]
        known = self._by_row(self._squares, self._is_known)
        is_unknown = ~np.append(self._is_known, True)[self._definite]
        beside = _by_place(self._facts, is_first, steps, self._is_elsewhere, self._like_lead)
        return {**beside, **_by_words(known, novelty, is_unknown)}

    def _own(self, rows: Ints) -> Values:
        """The features that these rows have beside any picks."""
        texts, places = self._batch.original.texts, self._evidence.places[rows]
        starts = [texts[row][:1] for row in rows.tolist()]
        return {
            "base": np.ones(len(rows)),
            "odd start": np.array([start.islower() or start in _BULLETS for start in starts]),
            "place": np.log(places + 1) - 1,
            "opening": places == 0,
            **{name: own[rows] for name, own in self._of_all_rows.items()},
        }

    @cached_property
    def _of_all_rows(self) -> Values:
        batch, evidence, owners = self._batch, self._evidence, self._batch.owners
        residue, sentences = batch.original.sentences.chances.residue, evidence.sentences
        return {
            "residue": residue,
            "residue in its article": (sums(owners, residue) / sizes_of(batch.offsets))[owners],
            "has a figure": evidence.rows_of_class(WordClass.FIGURE) > 0,
            "has a source": evidence.rows_of_class(WordClass.REPORTING) > 0,
            "impersonal": sentences["impersonal"],
            "capitals": sentences["capitals"],
            "cross degree": sentences.get("cross degree", np.zeros(batch.size)),
            "articles": np.log(np.minimum(evidence.sources, _MANY_SOURCES))[owners] - 1,
        }

    def shortlist(self, rows: Ints, leads: Ints) -> "Shortlist":
        """Of these rows of one cluster; `leads` are places among them."""
        batch, terms = self._batch, self._terms
        vectors, columns = _dense(rows, self._rows, self._columns, self._weights, batch.size)
        articles, owners = np.unique(batch.owners[rows], return_inverse=True)
        wholes, _ = _dense(articles, terms.documents, terms.columns, self._articles, len(batch.articles))
        alike, times = (wholes @ wholes.T)[owners[leads]][:, owners], self._times[articles][owners]
        facts, is_first = _Facts(*(each[rows] for each in self._facts)), owners[:, None] != owners
        settled = _logits(self._own(rows))[:, None] + _logits(
            _by_lead(facts, is_first[leads], alike, times - times[leads, None])
        )
        places, definite = self._evidence.places[rows], self._definite[rows]
        has, steps = vectors > 0, places - places[:, None]
        supplies = np.tile(definite < 0, (len(rows), 1))
        needy, words = (definite[:, None] == columns).nonzero()
        supplies[:, needy] = has[:, words]
        return Shortlist(facts, settled, has, vectors.T**2, vectors @ vectors.T, is_first, steps, supplies)

    def _by_row(self, per_cell: Floats, per_column: Floats | Bools) -> Floats:
        return sums(self._rows, per_cell * per_column[self._columns], self._batch.size)


class Shortlist(NamedTuple):
    """The same judgement of a few rows of one cluster, beside many drafts at once."""

    facts: _Facts
    settled: Floats
    """The logits by fault, lead and row."""
    has: Bools
    """By row and term."""
    squares: Floats
    """By term and row."""
    cosines: Floats
    """By pick and row, as are the rest."""
    is_elsewhere: Bools
    steps: Ints
    supplies: Bools
    """Whether the pick has the row's word after "the", or there is none."""

    def chances(self, leads: Ints, paths: Ints) -> tuple[Floats, Floats]:
        """By draft and row: that it may come next, and its novelty. A path is a draft's picks."""
        first, last = paths[:, 0], paths[:, -1]
        known = self.has[paths].any(axis=1) @ self.squares
        novelty = novelty_at(self.cosines[paths].max(axis=1))
        values = {
            **_by_place(
                self.facts,
                self.is_elsewhere[last],
                self.steps[last],
                self.is_elsewhere[first],
                self.cosines[first],
            ),
            **_by_words(known, novelty, np.logical_not(self.supplies[paths].any(axis=1))),
        }
        return _chances(self.settled[:, leads] + _logits(values)), novelty


def _by_lead(facts: _Facts, is_elsewhere: Bools, alike: Floats, delays: Floats) -> Values:
    return {
        "preview elsewhere": facts.preview * is_elsewhere,
        "elsewhere": is_elsewhere,
        "like the lead's article": alike * is_elsewhere,
        "later": delays > _ONE_TURN,
        "earlier": delays < -_ONE_TURN,
    }


def _by_place(facts: _Facts, is_first: Bools, steps: Ints, is_elsewhere: Bools, like_lead: Floats) -> Values:
    """`steps` are from the pick before it in its article, unless it `is_first` there."""
    in_a_gap = is_first | (steps > 1)
    return {
        "next": ~in_a_gap,
        "next, elsewhere": ~in_a_gap & is_elsewhere,
        "leans on a gap": facts.leans * in_a_gap,
        "context in a gap": facts.context * in_a_gap,
        "short in a gap": facts.short * in_a_gap,
        "gap": np.log(np.maximum(steps, 1)) * ~is_first,
        "first of its article": is_first,
        "first, in common words": facts.common * is_first,
        "first, like the lead": like_lead * is_first,
    }


def _by_words(known: Floats, novelty: Floats, is_unknown: Bools) -> Values:
    return {
        "known words": known,
        "known words squared": known * known,
        "like a pick": 1 - novelty,
        "unknown after the": is_unknown,
    }


def _dense(rows: Ints, all_rows: Ints, columns: Ints, values: Floats, size: int) -> tuple[Floats, Ints]:
    cells, places, kept = cells_of(rows, all_rows, columns, size)
    matrix = np.zeros((len(rows), len(kept)))
    matrix[places] = values[cells]
    return matrix, kept


def _logits(values: Values) -> Floats:
    """By fault, and then as the values are."""
    weights, table = _fitted_weights(), np.array(list(values.values()), float)
    logits: Floats = np.array([weights[name] for name in values]).T @ table.reshape(len(table), -1)
    return logits.reshape(-1, *table.shape[1:])


def _chances(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(logits).sum(axis=0))
    return chances


@cache
def _fitted_weights() -> dict[str, list[float]]:
    return tomllib.loads(WEIGHTS.read_text("utf-8"))
