"""Baseline(EN) of Wan, ACL 2011: rank the English sentences, and give the picks' translations."""

from graphsum.graph.cluster import Cluster, Layer
from graphsum.options import RankOptions
from graphsum.ranking.pagerank import restart_chances, walk
from graphsum.ranking.scores import Scores


def score(cluster: Cluster, options: RankOptions) -> Scores:
    edges = cluster.edges(Layer.ORIGINAL)
    scores, flow = walk(edges, options.damping, restart_chances(cluster, options))
    return Scores(original=scores, redundancy=edges, flows=(flow,))
