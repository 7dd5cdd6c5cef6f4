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

_BY_KIND = np.array([1, 0.7, 0.7, 0.01, 0.0001])
_WORD_WORTH = 0.5
_STOP_PAIR = 0.7
_SPENT = 0.2
_OVERHEAD, _LENGTH = 5, 1.0
_SCORE, _RELEVANCE = 0.25, 2.0
_FLOOR = 0.1
_SLIGHT, _SLIGHT_FLOOR = 7, 0.5
_STOP_WORD = 0.2


def select(
    graph: AnswerGraph, kinds: Ints, favour: Floats, budget: Budget, first: int | None = None
) -> Selection:
    """Takes each node's `Kind`, and what its gain is multiplied by. `first` is picked, fit or not."""
    cluster, everything = graph.cluster, slice(0, graph.cluster.size)
    holds, worth = _concepts(graph)
    costs, left = costs_of(cluster, budget), allowance(cluster, everything, budget)
    lengths = np.diff(cluster.original.tokens.offsets)
    appeal = (
        favour
        * graph.scores**_SCORE
        * graph.relevance ** (_RELEVANCE / len(cluster.articles))
        * _BY_KIND[kinds]
        / (lengths + _OVERHEAD) ** _LENGTH
    )
    is_open = (graph.relevance >= _FLOOR * graph.relevance.max()) & (kinds <= max(kinds.min(), Kind.AWKWARD))
    is_open &= (lengths > _SLIGHT) | (graph.relevance >= _SLIGHT_FLOOR * graph.relevance.max())
    repeats = Repeats(cluster, across_articles=True)
    repeats.begin(everything)
    novelty = np.ones(cluster.size)
    picks: list[int] = []
    while left > 0:
        values = np.where(
            is_open & (budget.overflow | (costs <= left)), appeal * novelty * (holds @ worth), 0
        )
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
        worth[holds.indices[holds.indptr[node] : holds.indptr[node + 1]]] *= _SPENT
        repeats.add(node)
    if not picks:
        return Selection([int((appeal * (holds @ worth)).argmax())], over_budget=True)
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
