"""How much each new article matters, whether it is a routine item, and the order of the stories.

Two logistic models weigh its words and compare it with the stream around it. They read only the openings
that `track` has stored.
`scripts/fit_importance.py` fits and scores them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from graphsum.claims.amounts import may_give_toll
from graphsum.claims.reading import claim_of
from graphsum.clustering.vectors import unit_rows
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, number_keys, offsets_of, sums
from graphsum.text.headlines import Candidate, Columns, Headlines, fitted, weighed
from graphsum.text.openings import Openings, TermCounts
from graphsum.text.weights import rarity

WEIGHTS = Path(__file__).with_suffix(".toml")
WORD_SCORES = Path(__file__).with_suffix(".npy")
WORD_SCALE = 3
"""Of stored word scores, which would not fit a byte otherwise."""
COMPARED = 1500
"""An article is compared with so many, which keeps the work linear."""
FIRST_NAMES = 4
_ROUTINE_FROM, _NEVER_ROUTINE = 0.0, -3.0
"""In log-odds of being routine, and of importance: to bury news is the worse error."""
_SPREAD_OVER, _ALIKE, _PER_LIKENESS = 40, 0.2, 10.0
"""Stories; a cosine; and log-odds. Chosen on the labelled days."""
_AT_ONCE = 1000
_UNSEEN = 100
_RELATED, _COPY = 0.15, 0.85
_NEIGHBOURS = 5
_NO_DIGITS = str.maketrans("", "", "0123456789")


@dataclass(frozen=True)
class Stream:
    new: Sequence[Candidate]
    around: Sequence[Candidate]
    """The latest articles, which may be new ones too."""
    counts: TermCounts
    """The store's, for the terms of both."""
    size: int
    """The store's number of articles."""
    names: Sequence[tuple[int, int, str, int]]
    """Of the entities that each new article names first: its id, the entity, its kind and its articles."""


class Importance:
    """Each array has a value for each new article."""

    def __init__(self, stream: Stream) -> None:
        self.stream, self.headlines = stream, Headlines(stream.new)
        self._sides = self.headlines.openings, Openings.of([each.opening for each in stream.around])
        # The words of the heading, and those of the whole opening.
        self.term_weights = self._sides[0].in_heading, np.sqrt(self._sides[0].counts, dtype=float)

    def scores(self) -> Floats:
        """The log-odds that it is among the main news of a day."""
        return weighed(self.features(), fitted(WEIGHTS)["importance"]) + self._word_score(0)

    def routine(self) -> Floats:
        """The log-odds that it is written to a formula, as a table of results or a dividend is."""
        return weighed(self.routine_features, fitted(WEIGHTS)["routine"]) + self._word_score(1)

    def is_routine(self, routine: Floats, scores: Floats) -> Bools:
        """Words alone make no item routine: the stream must have others like it."""
        likeness = (
            self.routine_features["same text elsewhere"] + self.routine_features["same heading elsewhere"]
        )
        found: Bools = (routine > _ROUTINE_FROM) & (scores < _NEVER_ROUTINE) & (likeness > 0)
        return found

    def order(self, stories: Sequence[Sequence[int]], scores: Floats) -> list[int]:
        """Of stories, each given by the places of its articles, the most important first.

        A story's odds are the sum of its articles', copies apart. Among the first, a story loses by its
        likeness to one above it (maximal marginal relevance), so that one happening does not fill the top.
        """
        if not stories:
            return []
        places, sizes = np.concatenate(stories), np.array(list(map(len, stories)))
        offsets = offsets_of(sizes)
        odds = np.exp(scores[places]) * self._is_original[places]
        pooled = np.log(np.add.reduceat(odds, offsets[:-1]))
        shares = odds / np.exp(pooled).repeat(sizes)
        first, rest = np.split(np.argsort(-pooled.round(4), kind="stable"), [_SPREAD_OVER])
        members = csr_array((shares, places, offsets), shape=(len(stories), len(scores)))
        centres = unit_rows(members[first] @ self._whole[0])
        losses = _PER_LIKENESS * np.maximum((centres @ centres.T).toarray() - _ALIKE, 0)
        np.fill_diagonal(losses, np.inf)
        lost, picks = np.zeros(len(first)), []
        for _ in first:
            picks.append((pooled[first] - lost).round(4).argmax())
            lost = np.maximum(lost, losses[picks[-1]])
        return [*first[picks].tolist(), *rest.tolist()]

    def _word_score(self, model: int) -> Floats:
        heading, text = (
            self.headlines.word_score(WORD_SCORES, weights, 2 * model + place)
            for place, weights in enumerate(self.term_weights)
        )
        return WORD_SCALE * (heading + text)

    def features(self) -> Columns:
        new, lines, openings = self.stream.new, self.headlines, self.headlines.openings
        stories = number_keys(np.array([each.story for each in new]))[1]
        rarities = self._rarities(openings) / math.log(self.stream.size + _UNSEEN)
        return (
            {
                "articles of its event": np.log(sums(lines.events, self._is_original))[lines.events],
                "articles of its story": np.log(sums(stories, self._is_original))[stories],
                "untitled": np.array([not each.title for each in new]),
                "heading terms": np.log1p(sums(lines.owners, openings.in_heading, len(new))),
                "rare terms": lines.mean(rarities, openings.counts),
                "names": lines.mean(openings.is_name, openings.counts),
                "burst": self._burst(),
                "opinion": expit(lines.opinion),
            }
            | self.routine_features
            | self._scale()
            | self._reactions()
            | self._names()
        )

    @cached_property
    def routine_features(self) -> Columns:
        """Without their names, routine items about others say the same, as a series does day after day."""
        elsewhere, headings, series = [], [], []
        names = [self._matrix(side, side.in_heading & side.is_name) for side in self._sides]
        new_is_named, is_named = (np.diff(side.indptr) > 0 for side in names)
        for (rows, cosines), (_, of_headings), (_, shared) in zip(
            self._cosines(*self._vectors(names=False)),
            self._cosines(*self._vectors(names=False, text=False)),
            self._cosines(*names),
            strict=True,
        ):
            # Items that differ only in their names may have been taken for one story.
            is_own = self._same("story", rows) & ((shared > 0) | ~is_named | ~new_is_named[rows, None])
            elsewhere.append(_nth_highest(np.where(is_own, 0, cosines)))
            series.append(_nth_highest(np.where(is_own & ~self._same("day", rows), cosines, 0)))
            headings.append(_nth_highest(np.where(is_own, 0, of_headings)))
        starts = [each.start for each in self.stream.new]
        return {
            "base": np.ones(len(starts)),
            "same text elsewhere": np.concatenate(elsewhere),
            "same heading elsewhere": np.concatenate(headings),
            "same text on other days": np.concatenate(series),
            "digits": np.sqrt([1 - len(text.translate(_NO_DIGITS)) / max(len(text), 1) for text in starts]),
            "terms": np.log1p(np.minimum(np.diff(self.headlines.openings.offsets), 60)),
            "sentences": np.log(np.clip([each.sentences for each in self.stream.new], 1, 30)),
        }

    @cached_property
    def originals(self) -> Ints:
        """For each, the first new article of its event that it is a near copy of, or itself."""
        found, events, openings = np.arange(len(self.stream.new)), self.headlines.events, self._sides[0]
        # Outlets give a wire's text titles of their own.
        is_untitled = np.array([not each.title for each in self.stream.new])[self.headlines.owners]
        in_text = ~openings.in_heading | openings.is_in_title_and_text | is_untitled
        vectors = self._matrix(openings, self._rarities(openings) * in_text)
        for event in np.flatnonzero(np.bincount(events) > 1):
            own = np.flatnonzero(events == event)
            if len({self.stream.new[place].outlet or place for place in own.tolist()}) > 1:
                for rows, cosines in self._cosines(vectors[own], vectors[own[:COMPARED]]):
                    is_copy = cosines >= _COPY
                    found[own[rows]] = np.where(is_copy.any(axis=1), own[is_copy.argmax(axis=1)], own[rows])
        return found

    @cached_property
    def _is_original(self) -> Bools:
        found: Bools = self.originals == np.arange(len(self.originals))
        return found

    @cached_property
    def _whole(self) -> list[Sparse]:
        return list(self._vectors())

    def _reactions(self) -> Columns:
        """Other reports that bear on it, today and before. A copy is no reaction."""
        stream = self.stream
        around, new = (np.array([each.id for each in side]) for side in (stream.around, stream.new))
        is_new, is_original = np.isin(around, new), np.isin(around, new[self._is_original])
        found = []
        for rows, cosines in self._cosines(*self._whole):
            related = np.where(cosines < _COPY, np.maximum(cosines - _RELATED, 0), 0)
            is_own = self._same("story", rows)
            found.append(
                [
                    np.log1p(5 * (related * is_own) @ is_original),
                    np.log1p(5 * (related * ~is_own) @ is_original),
                    np.log1p(5 * related @ ~is_new),
                ]
            )
        names = "reactions in its story", "reactions elsewhere", "earlier reports"
        return dict(zip(names, np.concatenate(found, axis=1), strict=True))

    def _burst(self) -> Floats:
        """How much more often the new articles have the words of its heading than is usual in the store."""
        openings, counts, count = self.headlines.openings, self.stream.counts, len(self.stream.new)
        columns = counts.terms.searchsorted(openings.terms)
        now = np.bincount(columns)[columns]
        usual = (counts.articles[columns] - now).clip(0) * count / max(self.stream.size - count, count)
        return self.headlines.mean(np.log((now + 1) / (usual + 2)).clip(0), openings.in_heading)

    def _names(self) -> Columns:
        new = self.stream.new
        places = {each.id: place for place, each in enumerate(new)}
        prominence = {kind: np.zeros(len(new)) for kind in ("person", "organisation", "place")}
        for document, _, kind, articles in self.stream.names:
            own = prominence[kind]
            own[places[document]] = max(own[places[document]], math.log(max(articles, 1)))
        whole = math.log(self.stream.size + _UNSEEN)
        return {f"prominent {kind}": values / whole for kind, values in prominence.items()}

    def _scale(self) -> Columns:
        def toll(each: Candidate) -> float:
            if not may_give_toll(each.start):
                return 0
            amounts = claim_of(each.start).amounts
            return max((min(float(a.value), 1e4) for a in amounts if a.unit == "dead"), default=0)

        return {"dead": np.log10(1 + np.abs(list(map(toll, self.stream.new))))}

    def _rarities(self, openings: Openings) -> Floats:
        counts = self.stream.counts
        holders = np.maximum(counts.articles, 1)[counts.terms.searchsorted(openings.terms)]
        return rarity(self.stream.size, holders, _UNSEEN)

    def _vectors(self, *, names: bool = True, text: bool = True) -> Iterator[Sparse]:
        """Of the new articles, and of those around them."""
        counts = self.stream.counts
        for openings in self._sides:
            columns = counts.terms.searchsorted(openings.terms)
            weights = self._rarities(openings) * np.sqrt(openings.counts)
            if not names:
                # What a formula leaves open is rare, so here the common words count as much as any.
                is_fixed = counts.articles[columns] >= _NEIGHBOURS
                weights = np.sqrt(weights) * np.where(is_fixed, 1, np.where(openings.is_name, 0, 0.5))
            yield self._matrix(openings, weights * (text | openings.in_heading))

    def _matrix(self, openings: Openings, weights: Floats | Bools) -> Sparse:
        terms = self.stream.counts.terms
        parts = weights.astype(np.float32), terms.searchsorted(openings.terms), openings.offsets.copy()
        rows: Sparse = csr_array(parts, shape=(len(openings.offsets) - 1, max(len(terms), 1)))
        rows.eliminate_zeros()
        return unit_rows(rows)

    @staticmethod
    def _cosines(new: Sparse, around: Sparse) -> Iterator[tuple[slice, Floats]]:
        postings = around.T.tocsr()
        for start in range(0, new.shape[0], _AT_ONCE):
            rows = slice(start, start + _AT_ONCE)
            yield rows, (new[rows] @ postings).toarray()

    def _same(self, field: str, rows: slice) -> Bools:
        own, others = (
            np.array([getattr(each, field) or 0 for each in side])
            for side in (self.stream.new[rows], self.stream.around)
        )
        is_same: Bools = own[:, None] == others
        return is_same


def _nth_highest(cosines: Floats) -> Floats:
    if cosines.shape[1] < _NEIGHBOURS:
        return np.zeros(len(cosines))
    return np.partition(cosines, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS].astype(float)
