"""The graph scores of graphsum's own method: CollabSum's union, with position, and copies counted once."""

from dataclasses import dataclass, replace

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.graph.edges import Edges
from graphsum.methods.coverage.copies import find_families
from graphsum.methods.coverage.walks import solve_walk
from graphsum.methods.options import RankOptions
from graphsum.methods.pagerank import restart_chances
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
        degrees = [graph.degrees() for graph in graphs]
        walks = [solve_walk(*each, options.damping, focused) for each in zip(graphs, degrees, strict=True)]
        within, cross = walks
        if focused is not plain:
            within, cross = (
                solve_walk(*e, options.damping, plain) for e in zip(graphs, degrees, strict=True)
            )
        sides.append((walks[0] + walks[1]) / 2)
        shift = index * cluster.size
        for graph, own, walk in zip(graphs, degrees, walks, strict=True):
            flows.append(
                Flow(graph, options.damping * walk / 2 / np.where(own > 0, own, np.inf), shift, shift)
            )
        standings.append(Standing(within / shares, cross / shares, degrees[0], degrees[1] / shares))
    return CoverageScores(
        original=sides[0],
        translation=np.where(cluster.translated, sides[1], sides[0]) if options.translated else None,
        flows=tuple(flows),
        copy_of={copy: first for copy, first in enumerate(articles.tolist()) if copy != first},
        standings=tuple(standings),
        restart=focused,
        shares=shares,
        cross=walks[1] / 2,
    )


def _restart(cluster: Cluster, position_bias: float, query: str | None, shares: Floats) -> Floats:
    chances = restart_chances(cluster, position_bias, query, by_passage=True)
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
