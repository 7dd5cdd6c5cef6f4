"""Baseline(CN) of Wan, ACL 2011: rank the translations alone."""

from graphsum.graph.cluster import Cluster, Layer
from graphsum.options import RankOptions
from graphsum.ranking.pagerank import restart_chances, walk
from graphsum.ranking.scores import Scores


def score(cluster: Cluster, options: RankOptions) -> Scores:
    edges = cluster.edges(Layer.TRANSLATION)
    scores, flow = walk(edges, options.damping, restart_chances(cluster, options), shift=cluster.size)
    return Scores(translation=scores, redundancy=edges, flows=(flow,))
