"""Articles into events, and events into stories. `docs/events.md` explains the rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from graphsum.clustering import stories
from graphsum.clustering.linkage import (
    NEIGHBOURS,
    Grouping,
    Pairs,
    candidate_pairs,
    distinct_pairs,
    merge_linked,
)
from graphsum.clustering.similarity import Vectors
from graphsum.clustering.vectors import highest
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, owners_of

_SHORTLIST = 8
_FULL_TERMS = 85
_LEAST_PROMISE = 0.02
# By articles a day. On a busy wire, a day's unrelated items on one country are as alike as an event's.
_LEAST_CHANCE = {60: 0.0, 300: 0.45}
_COPY = 0.85

Judge = Callable[[str, Pairs, Ints], Floats]
"""From the level, pairs of groups and each article's group, to the chance that each pair is one story."""


@dataclass(frozen=True)
class Fading:
    """The share of their likeness that two articles keep, by the days between them."""

    shares: dict[int, float]
    undated: float

    def __call__(self, apart: Floats) -> Floats:
        faded = np.interp(apart, list(self.shares), list(self.shares.values()))
        return np.where(np.isnan(apart), self.undated, faded)


@dataclass(frozen=True)
class Rule:
    """Two groups merge if one pair of their rows reaches `link`, and their score reaches `least`."""

    link: dict[int, float]
    """By the terms of the shorter row. Between single sentences a formula makes a close pair."""
    link_fading: Fading
    least: float
    beyond_names: float
    """The likeness that a link needs in words other than names. Short texts need less."""


_WITHIN_DAYS = Fading({1: 1, 2: 0.7, 4: 0.35, 7: 0.15, 14: 0}, undated=0.55)
EVENT = Rule({0: 0.18}, _WITHIN_DAYS, 0.18, 0.04)
# Articles on one subject are alike whenever they appear. So a story needs one close pair,
# and the closer the more time lies between them.
STORY = Rule(
    link={25: 0.28, 45: 0.17},
    link_fading=Fading({7: 1, 12: 0.9, 20: 0.76, 60: 0.6, 200: 0.5, 700: 0.42}, undated=0.65),
    least=0.5,
    beyond_names=0.01,
)


class Known(NamedTuple):
    """Per article: what was settled before. A new article has an event and a story to itself."""

    events: Grouping
    stories: Grouping
    is_new: Bools
    comparable: int
    """The articles from here on only stand for their stories: their events are not there whole."""


class Placed(NamedTuple):
    """Per article; labels count from 0."""

    events: Ints
    stories: Ints
    anchors: Ints
    """For each event, the article whose story it started out in."""


def place(
    vectors: Vectors, days: Floats, known: Known, articles: stories.Articles, judge: Judge | None = None
) -> Placed:
    """Groups that were settled may grow or merge, and never split."""

    def by_model(level: str, pairs: Pairs, groups: Ints) -> Floats:
        return stories.fitted(level).chances(stories.evidence(pairs, articles, groups))

    chances, front = judge or by_model, slice(known.comparable)
    start = Grouping(_compact(known.events.labels[front]), known.events.is_corrected[front])
    leads = vectors[front].discounted_for_length()
    events = _group(
        leads,
        days[front],
        start,
        known.is_new[front],
        EVENT,
        lambda pairs: _event_likeness(pairs, articles.volumes[front], chances),
    )
    events = np.concatenate([events, _compact(known.events.labels[known.comparable :]) + events.max() + 1])

    # An event stays in the story of its first settled article. Stories that a user has corrected go first.
    order = np.lexsort((known.stories.labels, ~known.stories.is_corrected))
    first = order[np.unique(events[order], return_index=True)[1]]
    start = Grouping(_compact(known.stories.labels[first]), known.stories.is_corrected[first])
    is_new = np.bincount(events, known.is_new) > 0
    rule = replace(STORY, link={terms: link * articles.usual_share for terms, link in STORY.link.items()})
    labels = _group(
        vectors.centres(events),
        _mean_days(days, events),
        start,
        is_new,
        rule,
        lambda pairs: chances("stories", pairs, pairs.members[events]),
    )
    return Placed(events, labels[events], first)


def telling_terms(words: Sparse, most: int) -> tuple[Ints, Ints, Floats]:
    """Each row's weightiest terms: the row, the column and the weight, by row."""
    owners = owners_of(words.indptr)
    chosen = highest(owners, words.data, most)
    return owners[chosen], words.indices[chosen], words.data[chosen]


def shortlist(rows: Ints, others: Ints, weights: Floats, apart: Floats) -> Ints:
    """Each time a row met another through a term, with that term's weight: the others worth comparing."""
    if not len(rows):
        return others
    promise = csr_array((weights**2 * STORY.link_fading(apart), (rows, others)))
    worthy = np.flatnonzero(promise.data >= _LEAST_PROMISE)
    best = highest(owners_of(promise.indptr)[worthy], promise.data[worthy], _SHORTLIST)
    return np.unique(promise.indices[worthy[best]])


def _event_likeness(pairs: Pairs, volumes: Floats, chances: Judge) -> Floats:
    """The average over their articles, or 0 where they only look alike."""
    left, right = pairs.left, pairs.right
    likeness = pairs.sums.likeness(left, right) / (pairs.sizes[left] * pairs.sizes[right])
    scores = likeness * _WITHIN_DAYS(pairs.apart)
    kept = pairs.members >= 0
    busy = np.bincount(pairs.members[kept], volumes[kept]) / pairs.sizes
    wanted = np.interp(np.maximum(busy[left], busy[right]), list(_LEAST_CHANCE), list(_LEAST_CHANCE.values()))
    is_copy = (likeness >= _COPY) & ~(pairs.apart >= 1)
    asked = np.flatnonzero((wanted > 0) & (scores >= EVENT.least) & ~is_copy)
    if len(asked):
        doubtful = pairs._replace(left=left[asked], right=right[asked], apart=pairs.apart[asked])
        scores[asked[chances("events", doubtful, pairs.members) < wanted[asked]]] = 0
    return scores


def _group(
    vectors: Vectors,
    days: Floats,
    start: Grouping,
    is_new: Bools,
    rule: Rule,
    score: Callable[[Pairs], Floats],
) -> Ints:
    """Only a link from a new row can bring two groups together.

    Copies spend all their links on each other. So one row of each large group then looks among the other
    large groups and the settled ones.
    """
    rows = np.arange(len(days))
    links = _links(vectors, days, is_new, rule)
    while True:
        labels = merge_linked(vectors, days, start, links, score, rule.least)
        rows = rows[np.argsort(~is_new[rows], kind="stable")]
        _, firsts, sizes = np.unique(labels[rows], return_index=True, return_counts=True)
        is_large, has_new = sizes > NEIGHBOURS, is_new[rows[firsts]]
        rows = rows[firsts[is_large | ~has_new]]
        if len(rows) < 2 or not (is_large & has_new).any():
            return labels
        left, right = _links(vectors[rows], days[rows], is_new[rows], rule)
        start, links = Grouping(labels, start.is_corrected), (rows[left], rows[right])


def _links(vectors: Vectors, days: Floats, is_new: Bools, rule: Rule) -> tuple[Ints, Ints]:
    left, right = candidate_pairs(vectors.words, days, is_new, rule.link_fading)
    if both := vectors.bilingual:
        across = candidate_pairs(both.english, days, is_new, rule.link_fading, both.chinese)
        left, right = distinct_pairs(*map(np.concatenate, zip((left, right), across, strict=True)))
    apart, likeness = np.abs(days[left] - days[right]), vectors.likeness(left, right)
    terms = np.diff(vectors.words.indptr)
    terms = np.minimum(terms[left], terms[right])
    is_close = likeness * rule.link_fading(apart) >= np.interp(
        terms, list(rule.link), list(rule.link.values())
    )
    left, right, terms, likeness = left[is_close], right[is_close], terms[is_close], likeness[is_close]
    wanted = rule.beyond_names * np.minimum(terms / _FULL_TERMS, 1) ** 2
    agree = vectors.have_one_subject(left, right)
    agree &= likeness - vectors.likeness_of_names(left, right) >= wanted
    return left[agree], right[agree]


def _mean_days(days: Floats, labels: Ints) -> Floats:
    """Of each group's dated rows; NaN where it has none."""
    dated = np.bincount(labels, ~np.isnan(days))
    return np.bincount(labels, np.nan_to_num(days)) / np.where(dated > 0, dated, np.nan)


def _compact(labels: Ints) -> Ints:
    return np.unique(labels, return_inverse=True)[1]
