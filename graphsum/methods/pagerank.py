"""Weighted PageRank as the papers define it."""

from typing import TYPE_CHECKING

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.graph.edges import Edges
from graphsum.graph.relevance import focus
from graphsum.methods.scores import Flow
from graphsum.model.arrays import Floats

if TYPE_CHECKING:
    import igraph

# With a question, this share of restarts ignores it, so that the other sentences keep an order.
_UNFOCUSED_SHARE = 0.02


def pagerank(edges: Edges, damping: float, restart: Floats | None = None) -> Floats:
    """Solve `r = d * rows(M)^T r + (1 - d) * p`.

    `M` is the affinity matrix, `rows` divides each of its rows by its sum, `d` is the damping, and `p`
    says where the walk restarts: uniformly, unless given. See Wan, Yang and Xiao, "CollabSum", SIGIR 2007.

    An isolated sentence passes its score to nobody, so `r` sums to less than 1. igraph hands that score
    back to the restart instead, which only changes the scale.
    """
    chances: Floats = np.full(edges.nodes, 1 / edges.nodes) if restart is None else restart
    if not len(edges) or damping == 0:
        return (1 - damping) * chances
    scores = to_igraph(edges).personalized_pagerank(
        directed=False,
        damping=damping,
        reset=None if restart is None else restart.tolist(),
        weights=edges.weight.tolist(),
    )
    leaked = damping * float(chances[edges.degrees() == 0].sum())
    solved: Floats = np.array(scores) * (1 - leaked)
    return solved


def walk(
    edges: Edges, damping: float, restart: Floats | None, *, share: float = 1, shift: int = 0
) -> tuple[Floats, Flow]:
    """A share of PageRank, with the flow that explains it."""
    scores = share * pagerank(edges, damping, restart)
    return scores, Flow(edges, damping * scores * edges.shares(), shift, shift)


def restart_chances(
    cluster: Cluster, position_bias: float, query: str | None, *, by_passage: bool = False
) -> Floats | None:
    """Where a walk restarts, given `--position-bias` and `--query`; None for uniformly.

    `by_passage` reads the question as `ask` does, and not as a bag of words.
    """
    if not position_bias and query is None:
        return None
    chances = (cluster.positions + 1.0) ** -position_bias
    chances /= chances.sum()
    if query is not None:
        focused = chances * (focus(cluster, query) if by_passage else cluster.relevance(query))
        if focused.any():
            chances = _UNFOCUSED_SHARE * chances + (1 - _UNFOCUSED_SHARE) * focused / focused.sum()
    return chances


def to_igraph(edges: Edges) -> "igraph.Graph":
    """The graph without its weights, which igraph takes fastest as a list beside it."""
    import igraph

    # igraph reads pairs of Python integers three times as fast as an array.
    return igraph.Graph(edges.nodes, zip(edges.source.data, edges.target.data, strict=True))
