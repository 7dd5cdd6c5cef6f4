"""What a sentence's gain is multiplied by: for its length, its form, its place and a question."""

import numpy as np

from graphsum.arrays import Floats, Ints
from graphsum.concepts.evidence import Evidence
from graphsum.graph.cluster import Cluster
from graphsum.options import Budget, RankOptions
from graphsum.ranking.scores import Scores

_BY_KIND = np.array([1, 0.9, 0.8, 0.01, 0.0001])
# Added to a sentence's length in words, so that a very short one is not a bargain.
_OVERHEAD = 3
# Where the budget counts sentences length is free, and still the longest is not the best.
_FREE_LENGTH_EXPONENT = 0.5
# The fewer sentences a summary holds, the more of it is the opening.
_OPENING_PULL, _MOST_PULL = 0.4, 0.3


def appeal_of(
    cluster: Cluster, scores: Scores, options: RankOptions, evidence: Evidence, kinds: Ints, costs: Ints
) -> Floats:
    appeal: Floats = _BY_KIND[kinds] / _effort(cluster, options.budget, costs)
    pull: Floats | float = max(options.position_bias - 1, 0)
    if options.query is not None:
        assert scores.original is not None
        salience = scores.original + (0 if scores.translation is None else scores.translation)
        appeal *= (salience * evidence.copies[cluster.owners]) ** 2
    elif options.per == "document" or evidence.sources == 1:
        room = _sentences_that_fit(cluster, options.budget, costs)
        pull += min(options.position_bias, 1) * np.minimum(_OPENING_PULL / room, _MOST_PULL)
    appeal /= (evidence.places + 1.0) ** pull
    return appeal


def _effort(cluster: Cluster, budget: Budget, costs: Ints) -> Floats:
    lengths: Ints = np.diff(cluster.output.tokens.offsets)
    if budget.counts_sentences:
        return np.power(lengths + _OVERHEAD, _FREE_LENGTH_EXPONENT).astype(float)
    cost_of_a_word = _article_means(cluster, costs + 1) / _article_means(cluster, lengths + 1)
    effort: Floats = costs + _OVERHEAD * cost_of_a_word
    return effort


def _sentences_that_fit(cluster: Cluster, budget: Budget, costs: Ints) -> Floats:
    if budget.unit == "ratio":
        return budget.size * np.diff(cluster.offsets)[cluster.owners]
    return budget.size / np.maximum(_article_means(cluster, costs), 1)


def _article_means(cluster: Cluster, values: Ints) -> Floats:
    """Per row."""
    means: Floats = (np.bincount(cluster.owners, values) / np.diff(cluster.offsets))[cluster.owners]
    return means
