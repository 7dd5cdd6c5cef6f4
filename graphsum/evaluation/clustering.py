"""How well clusters recover known topics."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence

from graphsum.model.errors import InputError


def clustering_f(topics: Sequence[Hashable], clusters: Sequence[Hashable]) -> float:
    """`Σ_i (n_i / n) * max_j F(i, j)`, given each document's topic and its cluster.

    `F(i, j) = 2 n_ij / (n_i + n_j)` is the harmonic mean of the share of topic `i` that is in cluster `j`
    and the share of that cluster that is on that topic.
    """
    if len(topics) != len(clusters):
        raise InputError(f"each document needs a topic and a cluster, not {len(topics)} and {len(clusters)}")
    if not len(topics):
        raise InputError("clustering F needs at least one document with a topic")
    topic_sizes, cluster_sizes = Counter(topics), Counter(clusters)
    best = dict.fromkeys(topic_sizes, 0.0)
    for (topic, cluster), shared in Counter(zip(topics, clusters, strict=True)).items():
        best[topic] = max(best[topic], 2 * shared / (topic_sizes[topic] + cluster_sizes[cluster]))
    return math.fsum(size * best[topic] for topic, size in topic_sizes.items()) / len(topics)


def b_cubed_f(topics: Sequence[Hashable], clusters: Sequence[Hashable]) -> float:
    """Bagga and Baldwin (1998): the harmonic mean of two averages over documents.

    They are the shares of a document's cluster that is on its topic, and of its topic in its cluster.
    """
    topic_sizes, cluster_sizes = Counter(topics), Counter(clusters)
    cells = Counter(zip(topics, clusters, strict=True)).items()
    precision = math.fsum(shared**2 / cluster_sizes[cluster] for (_, cluster), shared in cells)
    recall = math.fsum(shared**2 / topic_sizes[topic] for (topic, _), shared in cells)
    return 2 * precision * recall / (precision + recall) / len(topics)
