"""The baseline that news is written for: earlier is better."""

from graphsum.graph.cluster import Cluster
from graphsum.options import RankOptions
from graphsum.ranking.scores import Scores


def score(cluster: Cluster, options: RankOptions) -> Scores:
    return Scores(original=1 / (cluster.positions + 1.0))
