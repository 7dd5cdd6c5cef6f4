"""PageRank as one linear system. For the many small graphs of news this costs less than loading igraph."""

import numpy as np
from scipy.sparse import csr_array

from graphsum.graph.edges import Edges
from graphsum.model.arrays import Floats

_SOLVED_DIRECTLY = 160
# With the highest damping, 0.99, the residual falls below this in under 200 steps.
_TOLERANCE, _MOST_STEPS = 1e-13, 1000


def solve_walk(edges: Edges, degrees: Floats, damping: float, restart: Floats) -> Floats:
    """What `pagerank` gives: the `r` in `r = d * rows(M)^T r + (1 - d) * p`.

    With `r = sqrt(degrees) * y` the system is symmetric, and conjugate gradients solve it in few steps.
    """
    if not len(edges):
        return (1 - damping) * restart
    roots = np.sqrt(np.where(degrees > 0, degrees, 1))
    weights = damping * edges.weight / (roots[edges.source] * roots[edges.target])
    residual = (1 - damping) * restart / roots
    if edges.nodes <= _SOLVED_DIRECTLY:
        system = np.identity(edges.nodes)
        system[edges.source, edges.target] = system[edges.target, edges.source] = -weights
        return np.asarray(roots * np.linalg.solve(system, residual))

    offsets = edges.source.searchsorted(np.arange(edges.nodes + 1))
    upper = csr_array((weights, edges.target, offsets), shape=(edges.nodes, edges.nodes))
    lower, solution, direction = upper.T, np.zeros(edges.nodes), residual
    size = first = residual @ residual
    for _ in range(_MOST_STEPS):
        moved = direction - upper @ direction - lower @ direction
        step = size / (direction @ moved)
        solution, residual = solution + step * direction, residual - step * moved
        size, before = residual @ residual, size
        if size <= _TOLERANCE**2 * first:
            break
        direction = residual + size / before * direction
    return np.asarray(roots * solution)
