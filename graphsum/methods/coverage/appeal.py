"""What a sentence's gain is multiplied by: for its length, its form, its place and a question."""

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.methods.coverage.evidence import Evidence
from graphsum.methods.coverage.fitness import stumbles
from graphsum.methods.coverage.genres import Genre, in_own_summary
from graphsum.methods.coverage.scores import CoverageScores
from graphsum.methods.options import Budget, RankOptions
from graphsum.model.arrays import Floats, Ints

_BY_KIND = np.array([1, 1, 0.8, 0.01, 0.0001])
# By genre: added to a sentence's length in words, so that a very short one is not a bargain.
_OVERHEAD = np.array([3, 8, 6])
# Where the budget counts sentences length is free, and still the longest is not the best.
_FREE_LENGTH_EXPONENT = 0.5
# The fewer sentences a summary holds, the more of it is the opening.
_OPENING_PULL, _MOST_PULL = 1.6, 0.3
# Readers look for these more than the overlap with a reference shows.
_CUE_BONUS = {"aim": 0.1, "result": 0.3, "decision": 1.0}
_OWN_SUMMARY_BONUS = 1.0
_INTRODUCTION, _CONCLUSION, _DETAIL = 20, 0.88, 0.7
_FIRST_OR_LAST_OPENING = 2.0
_STUMBLE = 0.8


def appeal_of(
    cluster: Cluster,
    scores: CoverageScores,
    options: RankOptions,
    evidence: Evidence,
    kinds: Ints,
    costs: Ints,
    efforts: Floats,
) -> Floats:
    appeal: Floats = _BY_KIND[kinds] / efforts
    pull: Floats | float = max(options.position_bias - 1, 0)
    if options.query is not None:
        assert scores.original is not None
        salience = scores.original + (0 if scores.translation is None else scores.translation)
        appeal *= (salience * evidence.copies[cluster.owners]) ** 2
    elif options.per == "document" or evidence.sources == 1:
        room = _sentences_that_fit(cluster, options.budget, costs)
        pull += min(options.position_bias, 1) * np.minimum(_OPENING_PULL / room**3, _MOST_PULL)
    elif options.position_bias:
        appeal *= _for_openings(cluster, evidence)
    appeal /= (evidence.places + 1.0) ** (pull * (evidence.genres == Genre.NEWS)[cluster.owners])
    if evidence.cues and options.query is None:
        for name, bonus in _CUE_BONUS.items():
            appeal *= 1 + bonus * evidence.cues[name]
        appeal *= 1 + _OWN_SUMMARY_BONUS * np.concatenate(list(map(in_own_summary, cluster.articles)))
        appeal *= _by_genre(cluster, evidence)
    if scores.emphasis is not None:
        appeal *= scores.emphasis
    return appeal


def _for_openings(cluster: Cluster, evidence: Evidence) -> Floats:
    """The first day's openings say what happened and the last day's where things stand."""
    days = np.array([(article.date or "")[:10] for article in cluster.articles])
    known = sorted(set(days.tolist()) - {""})
    is_telling = np.isin(days, known[:1] + known[-1:]) & (evidence.genres == Genre.NEWS)
    return np.where(is_telling[cluster.owners] & (evidence.nearness == 1), _FIRST_OR_LAST_OPENING, 1)


def _by_genre(cluster: Cluster, evidence: Evidence) -> Floats:
    genres, factors = evidence.genres[cluster.owners], np.ones(cluster.size)
    # The middle of a paper speaks in terms that it has defined along the way.
    share = cluster.positions / np.diff(cluster.offsets)[cluster.owners]
    is_detail = (evidence.places > _INTRODUCTION) & (share < _CONCLUSION) & (evidence.cues["result"] == 0)
    factors[(genres == Genre.PAPER) & is_detail] = _DETAIL
    spoken = np.flatnonzero(genres == Genre.TALK).tolist()
    factors[spoken] = [_STUMBLE ** stumbles(cluster.original.texts[row]) for row in spoken]
    return factors


def efforts_of(cluster: Cluster, budget: Budget, costs: Ints, genres: Ints) -> Floats:
    lengths: Ints = np.diff(cluster.output.tokens.offsets)
    if budget.counts_sentences:
        return np.power(lengths + int(_OVERHEAD[Genre.NEWS]), _FREE_LENGTH_EXPONENT).astype(float)
    cost_of_a_word = _article_means(cluster, costs + 1) / _article_means(cluster, lengths + 1)
    effort: Floats = costs + _OVERHEAD[genres[cluster.owners]] * cost_of_a_word
    return effort


def _sentences_that_fit(cluster: Cluster, budget: Budget, costs: Ints) -> Floats:
    if budget.unit == "ratio":
        return budget.size * np.diff(cluster.offsets)[cluster.owners]
    return budget.size / np.maximum(_article_means(cluster, costs), 1)


def _article_means(cluster: Cluster, values: Ints) -> Floats:
    """Per row."""
    means: Floats = (np.bincount(cluster.owners, values) / np.diff(cluster.offsets))[cluster.owners]
    return means
