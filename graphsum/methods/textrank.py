"""TextRank (Mihalcea and Tarau, EMNLP 2004) and LexRank (Erkan and Radev, JAIR 2004).

Each has a graph of its own over the sentences of one summary, and takes the sentences that score highest.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from graphsum.clustering.vectors import unit_rows
from graphsum.graph.affinity import link_sentences
from graphsum.graph.cluster import Cluster
from graphsum.graph.edges import Edges, as_stored
from graphsum.graph.nearest import pair_cosines
from graphsum.methods.options import RankOptions
from graphsum.methods.pagerank import pagerank, walk
from graphsum.methods.scores import Flow, Scores
from graphsum.model.arrays import Floats, Ints, Sparse


def textrank(cluster: Cluster, options: RankOptions) -> Scores:
    """PageRank over `|Si ∩ Sj| / (ln |Si| + ln |Sj|)`, where a sentence is its terms."""

    def build() -> Edges:
        holds = _term_matrix(cluster, lambda rows, columns, counts: np.ones(len(rows)))
        edges = _cosines(cluster, holds, options.per)
        rows, _, counts = cluster.original.tokens.term_counts()
        lengths = np.log(np.maximum(np.bincount(rows, counts, cluster.size), 1))
        edges = edges.where(lengths[edges.source] + lengths[edges.target] > 0)
        weights = pair_cosines(holds, edges.source, edges.target) / (
            lengths[edges.source] + lengths[edges.target]
        )
        # Stored weights are at most 1, and PageRank does not see their scale.
        return replace(edges, weight=as_stored(weights / weights.max(initial=1)))

    scores, flow = walk(cluster.own_edges(build), options.damping, None)
    return Scores(original=scores, flows=(flow,))


def lexrank(cluster: Cluster, options: RankOptions) -> Scores:
    """PageRank over the pairs whose idf-modified cosine passes a threshold; at 0, over the cosines.

    As in the paper, every sentence is also linked to itself.
    """

    def build() -> Edges:
        rarity = cluster.original.rarity_of
        weights = _term_matrix(cluster, lambda rows, columns, counts: counts * (rarity(rows, columns) - 1))
        edges = _cosines(cluster, weights, options.per)
        edges = edges.where(edges.weight > options.threshold)
        return replace(edges, weight=np.ones(len(edges))) if options.threshold else edges

    edges, rows = cluster.own_edges(build), np.arange(cluster.size)
    # Both ends of a loop count towards a degree, so half of 1 is a cosine of 1.
    loops = rows, rows, np.full(cluster.size, 0.5)
    looped = Edges.total(cluster.size, [(edges.source, edges.target, edges.weight), loops])
    scores = pagerank(looped, options.damping)
    return Scores(original=scores, flows=(Flow(edges, options.damping * scores * looped.shares()),))


def _term_matrix(cluster: Cluster, weigh: Callable[[Ints, Ints, Ints], Floats]) -> Sparse:
    rows, columns, counts = cluster.original.tokens.term_counts()
    weights = weigh(rows, columns, counts)
    held = weights > 0
    return csr_array((weights[held], (rows[held], columns[held])), shape=cluster.original.vectors.shape)


def _cosines(cluster: Cluster, weights: Sparse, per: str) -> Edges:
    vectors, parts = unit_rows(weights), []
    for span in cluster.spans(per):
        edges = link_sentences(vectors[span], cluster.owners[span], cluster.original.langs[span])
        parts.append((edges.source + span.start, edges.target + span.start, edges.weight))
    return Edges.total(cluster.size, parts)
