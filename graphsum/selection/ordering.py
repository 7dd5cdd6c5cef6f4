"""The order in which picks from several articles are read."""

from collections.abc import Collection, Sequence
from datetime import datetime

from graphsum.graph.cluster import Cluster
from graphsum.model.dates import instant


def reading_order(cluster: Cluster, picks: Sequence[int], leaning: Collection[int]) -> list[int]:
    """By time, undated last, and then by place in the article, since openings introduce what follows.

    A sentence that leans on the one before it stays with that one.
    """
    numbers = {row: number for number, row in enumerate(picks)}
    keys: dict[int, tuple[datetime, bool, int, int]] = {}
    for row in sorted(picks):
        date, position = cluster.articles[cluster.owners[row]].date, int(cluster.positions[row])
        if row in leaning and position and row - 1 in keys:
            keys[row] = keys[row - 1]
        else:
            keys[row] = instant(date), row in leaning, position, numbers[row]
    return sorted(keys, key=keys.__getitem__)
