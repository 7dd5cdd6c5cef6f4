"""Who gives a sentence its score. Sentences are numbered by place, as in `Flow`."""

from collections.abc import Iterable

import numpy as np

from graphsum.arrays import Floats
from graphsum.graph.cluster import Cluster
from graphsum.ranking.scores import TIE_TOLERANCE, Flow

PARTS = ("within_document", "cross_document", "cross_language")


def received(cluster: Cluster, flows: Iterable[Flow], place: int) -> Floats:
    """How much of its score the sentence at one place has from each of the others."""
    amounts = np.zeros(2 * cluster.size)
    for flow in flows:
        edges, node = flow.edges, place - flow.taker_shift
        for takers, givers in ((edges.source, edges.target), (edges.target, edges.source)):
            taken = takers == node
            handed = flow.outflow[givers[taken]] * edges.weight[taken]
            np.add.at(amounts, flow.giver_shift + givers[taken], handed)
    return amounts


def split_score(score: float, amounts: Floats) -> tuple[float, Floats]:
    """The base score and the amounts, with the solver's noise taken out so that none is negative."""
    total = float(amounts.sum())
    if total and score - total < 100 * TIE_TOLERANCE * score:
        return 0.0, amounts * (score / total)
    return score - total, amounts


def part_of(cluster: Cluster, giver: int, taker: int) -> str:
    if lang_at(cluster, giver) != lang_at(cluster, taker):
        return "cross_language"
    is_within = cluster.owners[giver % cluster.size] == cluster.owners[taker % cluster.size]
    return "within_document" if is_within else "cross_document"


def lang_at(cluster: Cluster, place: int) -> str:
    side = cluster.output if place >= cluster.size else cluster.original
    return str(side.langs[place % cluster.size])
