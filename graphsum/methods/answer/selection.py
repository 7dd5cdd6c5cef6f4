"""The sentences of an answer: each time, the one that adds most of what the best passages agree on."""

import numpy as np
from scipy.sparse import csr_array, hstack

from graphsum.methods.answer.graph import AnswerGraph
from graphsum.methods.coverage.evidence import find_mentions
from graphsum.methods.coverage.repeats import Repeats
from graphsum.methods.options import Budget
from graphsum.methods.selection import Selection, allowance, costs_of
from graphsum.model.arrays import Floats, Ints, Sparse
from graphsum.text.prose import Kind

_BY_KIND = np.array([1, 0.7, 0.5, 0.01, 0.0001])
# What a word is worth beside a pair of words; a stop word, and a pair of them; and each once it is covered.
_WORD_WORTH, _STOP_WORD, _STOP_PAIR, _SPENT = 0.6, 0.2, 0.2, 0.2
# Added to a sentence's length in words, so that a very short one is not a bargain.
_OVERHEAD = 3
# The powers of a node's score and relevance. The fewer the articles, the less their agreement can tell.
_SCORE, _RELEVANCE = 0.15, 4.0
# Of the highest relevance, what any pick must have, and what one of few words must.
_FLOOR, _SLIGHT_FLOOR, _SLIGHT_WORDS = 0.1, 0.5, 8
_REMARK_TERMS = 2
# Nothing is picked only because it fits what is left: a pick adds this share of the best for its length.
_WORTHWHILE = 0.1


def select(
    graph: AnswerGraph, kinds: Ints, favour: Floats, budget: Budget, first: int | None = None
) -> Selection:
    """Takes each node's `Kind`, and what its gain is multiplied by. `first` is picked, fit or not."""
    cluster, everything = graph.cluster, slice(0, graph.cluster.size)
    holds, worth = _concepts(graph)
    costs, left = costs_of(cluster, budget), allowance(cluster, everything, budget)
    lengths, relevance = np.diff(cluster.original.tokens.offsets), graph.relevance / graph.relevance.max()
    appeal = favour * graph.scores**_SCORE * _BY_KIND[kinds] / (lengths + _OVERHEAD)
    pull = relevance ** (_RELEVANCE / len(cluster.articles) ** 1.5)
    is_open = relevance >= np.where(lengths > _SLIGHT_WORDS, _FLOOR, _SLIGHT_FLOOR)
    is_remark = np.diff(cluster.original.entries[2]) <= _REMARK_TERMS
    is_open &= ~is_remark | ~(is_open & ~is_remark).any()
    is_open &= kinds <= max(kinds[is_open].min(), Kind.AWKWARD)
    # Among several articles, "He denied it" is understood only after the sentence before it.
    is_waiting = is_open & (kinds != Kind.PROSE) & (len(cluster.articles) > 1)
    is_waiting &= (is_open & ~is_waiting).any()
    repeats = Repeats(cluster, across_articles=True)
    repeats.begin(everything)
    novelty, least = np.ones(cluster.size), _WORTHWHILE * (appeal * (holds @ worth))[is_open].max()
    picks: list[int] = []
    while left > 0:
        fits = is_open & ~is_waiting & (budget.overflow | (costs <= left))
        gains = appeal * novelty * (holds @ worth)
        values = pull * gains * (fits & (gains > least * bool(picks and not budget.counts_sentences)))
        node = int(values.argmax())
        if first is not None and not picks:
            node = first
        elif not values[node]:
            break
        elif (new := repeats.closest(node)[1]) < novelty[node]:
            novelty[node] = new
            continue
        picks.append(node)
        left -= costs[node]
        is_open[node] = False
        is_waiting &= (graph.rows != graph.rows[node] + 1) | (cluster.owners != cluster.owners[node])
        worth[holds.indices[holds.indptr[node] : holds.indptr[node + 1]]] *= _SPENT
        repeats.add(node)
    picks = picks or [int((pull * appeal * (holds @ worth)).argmax())]
    return Selection(
        picks, bool(costs[picks[0]] > allowance(cluster, everything, budget) and not budget.overflow)
    )


def _concepts(graph: AnswerGraph) -> tuple[Sparse, Floats]:
    """Which node has which word or pair, and each one's worth: the scores of its nodes, summed by article."""
    tokens = graph.cluster.original.tokens
    is_stop = tokens.vocabulary.is_stop[tokens.word_ids]
    words, pairs = find_mentions(tokens, graph.cluster.owners)
    support = graph.scores / graph.scores.max()
    by_token = (
        _WORD_WORTH * np.where(is_stop, _STOP_WORD, 1),
        np.where(is_stop & np.roll(is_stop, -1), _STOP_PAIR, 1),
    )
    holds, worths = [], []
    for mentions, factors in zip((words, pairs), by_token, strict=True):
        if not len(mentions.rows):
            continue
        concepts, own = mentions.concepts[mentions.entries], support[mentions.rows]
        # An article that says a thing again adds less than another that says it too.
        worth = np.bincount(mentions.concepts, np.sqrt(mentions.best(own) * mentions.total(own)))
        factor = np.zeros(len(worth))
        factor[concepts] = factors[mentions.tokens]
        worths.append(worth * factor)
        cells = np.ones(len(concepts)), (mentions.rows, concepts)
        holds.append(csr_array(cells, shape=(graph.cluster.size, len(worth))))
    held = csr_array(hstack(holds))
    held.data[:] = 1
    return held, np.concatenate(worths)
