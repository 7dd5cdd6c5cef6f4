"""The sentences that may make a timeline's entries, with the scores of each and of its day."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphsum.methods.timeline.days import day_features
from graphsum.methods.timeline.developments import development_features
from graphsum.methods.timeline.evidence import UNDATED, Evidence
from graphsum.methods.timeline.models import Features, logits_of
from graphsum.methods.timeline.sentences import highest, sentence_features
from graphsum.model.arrays import Bools, Floats, Ints, changes
from graphsum.text.prose import Kind

Weights = Mapping[str, Mapping[str, float]]
"""Of the features of `days` and of `sentences`."""

_FEWEST_TERMS = 4
# These bound the work: only the best days, and the best sentences of each, are looked at closely.
_SPARE_DAYS, _LATEST_DAYS, _SPARE_SENTENCES = 80, 8, 20
_MOST_LIFT = 2.0
_YEAR, _MONTH = 365, 30
# How a story began is recalled by this share of its articles, and by more than two. An aside is not.
_RECALLED = 0.1
# This share of the articles may be misdated, so it does not show that the story was news.
_STRAYS = 0.03


@dataclass(frozen=True)
class Shape:
    first: int
    last: int
    """The days that may have an entry."""
    days: int | None
    sentences: int | None
    lang: str


class Candidates(NamedTuple):
    """Those of a day stand together, and the days that matter more come first."""

    ties: Ints
    scores: Floats
    """How well each sums up its day, against the day's best."""
    features: Features
    logits: Floats
    """That it tells a development, by what it and its article hold."""


def find_candidates(evidence: Evidence, shape: Shape, weights: Weights) -> Candidates | None:
    """The best ties of each of the best days."""
    usable = usable_ties(evidence, shape)
    days = np.unique(evidence.days[usable])
    if not len(days):
        return None
    of_days = day_features(evidence, days)
    day_scores = weighed(of_days, weights["days"])
    ranks = np.argsort(-day_scores, kind="stable").argsort()
    # Few articles can have looked back on the latest days.
    is_kept = (ranks < (shape.days or 0) + _SPARE_DAYS) | (np.arange(len(days)) >= len(days) - _LATEST_DAYS)
    ties = np.flatnonzero(usable & np.isin(evidence.days, days[is_kept]))
    places, features = days.searchsorted(evidence.days[ties]), sentence_features(evidence, ties)
    scores = weighed(features, weights["sentences"])
    is_foreign = evidence.langs[evidence.rows[ties]] != shape.lang
    order = np.lexsort((-scores, is_foreign, ranks[places]))
    is_best = places_in_runs(places[order]) < 4 * (shape.sentences or 0) + _SPARE_SENTENCES
    best = order[is_best | (scores == highest(places, scores))[order]]
    ties, places, scores, is_foreign = ties[best], places[best], scores[best], is_foreign[best]
    own = {name: values[best] for name, values in features.items()} | development_features(evidence, ties)
    own |= {f"day_{name}": values[places] for name, values in of_days.items()}
    own["day"] = day_scores[places] - day_scores.max()
    logits = logits_of("developments", own)
    # The reader's language tells the day if it can, and the other may show that the day matters.
    is_own = ~is_foreign | (highest(places, 1.0 * ~is_foreign) == 0)
    lifts = highest(places, logits) - highest(places, np.where(is_own, logits, -np.inf))
    scores = scores - highest(places, np.where(is_own, scores, -np.inf))
    own = {name: values[is_own] for name, values in own.items()}
    return Candidates(ties[is_own], scores[is_own], own, (logits + lifts.clip(max=_MOST_LIFT))[is_own])


def places_in_runs(values: Ints) -> Ints:
    """Each one's place among the equal values that stand together."""
    is_new = changes(values)
    places: Ints = np.arange(len(values)) - np.flatnonzero(is_new)[is_new.cumsum() - 1]
    return places


def usable_ties(evidence: Evidence, shape: Shape) -> Bools:
    """Those that may make an entry. A plan may not: it need never have come about."""
    rows = evidence.rows
    reads_alone = (evidence.kinds == Kind.PROSE) & (np.diff(evidence.terms.indptr) >= _FEWEST_TERMS)
    is_in_range = (evidence.days >= shape.first) & (evidence.days <= shape.last)
    usable: Bools = (
        is_in_range
        & evidence.is_main
        & (evidence.delays >= 0)
        & evidence.is_relevant[rows]
        & reads_alone[rows]
    )
    # A reader who gives a first day has asked for all that follows it.
    kept: Bools = usable & ~_are_asides(evidence, usable) if shape.first == 1 else usable
    return kept if kept.any() else usable


def weighed(features: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    total: Floats = np.sum([weights[name] * values for name, values in features.items()], axis=0)
    return total


def _are_asides(evidence: Evidence, usable: Bools) -> Bools:
    """Per tie: its day is over a year before its article or the story, was no news, and few recall it."""
    news = np.sort(evidence.published[evidence.is_about & (evidence.published != UNDATED)])
    days, owners = evidence.days, evidence.owners[evidence.rows]
    strays = int(_STRAYS * len(news))
    start = news[strays] if strays else 0
    is_far = (np.maximum(evidence.delays, (start - days) * ~evidence.is_lead[evidence.rows]) > _YEAR) & (
        evidence.published[owners] != UNDATED
    )
    is_quiet = news.searchsorted(days + _MONTH) - news.searchsorted(days - _MONTH) <= strays
    recalled = np.unique(days[usable] * len(evidence.articles) + owners[usable]) // len(evidence.articles)
    recalls = recalled.searchsorted(days, "right") - recalled.searchsorted(days)
    asides: Bools = is_far & is_quiet & (recalls < max(3, _RECALLED * len(news)))
    return asides
