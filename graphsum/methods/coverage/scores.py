"""The graph scores of graphsum's own method: CollabSum's union, with position, and copies counted once."""

from dataclasses import dataclass, replace

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.graph.edges import Edges
from graphsum.methods.coverage.copies import find_families
from graphsum.methods.options import RankOptions
from graphsum.methods.pagerank import pagerank, restart_chances, walk
from graphsum.methods.scores import Flow, Scores
from graphsum.model.arrays import Floats, Ints
from graphsum.model.rankings import Layer


@dataclass(frozen=True)
class Standing:
    """How central each sentence of one side is in its own article, and among the other articles."""

    within: Floats
    cross: Floats
    """PageRank scores, as they would be without copies and without a question."""
    within_degree: Floats
    cross_degree: Floats


@dataclass(frozen=True, kw_only=True)
class CoverageScores(Scores):
    standings: tuple[Standing, ...]
    """For concept weights: of the originals and then, if they are ranked, of the translations."""
    restart: Floats
    shares: Floats
    """Per row: where the walks restart, and `1 / k` in an article with `k` copies."""
    cross: Floats
    """The part of the last side's scores that is the walk over cross edges."""
    emphasis: Floats | None = None
    """What selection multiplies each row's gain by."""


def score(cluster: Cluster, options: RankOptions) -> CoverageScores:
    """The mean of a walk over within edges and one over cross edges, for each side that is ranked.

    Each of an article's `k` copies has `1 / k` of its restarts and of its cross edges' weight, and none
    supports another. Together they then get the score that the article would get alone.
    """
    articles = find_families(cluster)
    families = articles[cluster.owners]
    shares = 1 / np.bincount(articles)[families]
    plain = _restart(cluster, options.position_bias, None, shares)
    # An answer may stand anywhere, and the concept weights have position in them already.
    focused = _restart(cluster, 0, options.query, shares) if options.query else plain

    sides: list[Floats] = []
    flows: list[Flow] = []
    standings = []
    layers = [Layer.ORIGINAL, Layer.TRANSLATION] if options.translated else [Layer.ORIGINAL]
    for index, layer in enumerate(layers):
        graphs = _within_and_cross(cluster, cluster.edges(layer), families, shares)
        walks = [walk(g, options.damping, focused, share=0.5, shift=index * cluster.size) for g in graphs]
        within, cross = (
            2 * scores if focused is plain else pagerank(graph, options.damping, plain)
            for graph, (scores, _) in zip(graphs, walks, strict=True)
        )
        sides.append(walks[0][0] + walks[1][0])
        flows += [flow for _, flow in walks]
        standings.append(
            Standing(within / shares, cross / shares, graphs[0].degrees(), graphs[1].degrees() / shares)
        )
    return CoverageScores(
        original=sides[0],
        translation=np.where(cluster.translated, sides[1], sides[0]) if options.translated else None,
        flows=tuple(flows),
        copy_of={copy: first for copy, first in enumerate(articles.tolist()) if copy != first},
        standings=tuple(standings),
        restart=focused,
        shares=shares,
        cross=walks[1][0],
    )


def _restart(cluster: Cluster, position_bias: float, query: str | None, shares: Floats) -> Floats:
    chances = restart_chances(cluster, position_bias, query)
    chances = shares if chances is None else chances * shares
    return chances / float(chances.sum())


def _within_and_cross(cluster: Cluster, edges: Edges, families: Ints, shares: Floats) -> tuple[Edges, Edges]:
    if len(cluster.articles) == 1:
        return edges, Edges.none(cluster.size)
    cross = edges.where(families[edges.source] != families[edges.target])
    return (
        edges.where(cluster.is_within(edges)),
        replace(cross, weight=cross.weight * shares[cross.source] * shares[cross.target]),
    )
