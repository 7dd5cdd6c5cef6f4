"""What a method returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from graphsum.arrays import Floats
from graphsum.graph.edges import Edges

# The solvers leave noise in the last digits of scores that are equal by symmetry.
TIE_TOLERANCE = 1e-8


@dataclass(frozen=True)
class Flow:
    """Score that moves along edges: node `i` hands `outflow[i] * weight` to each neighbour.

    A cluster of n rows has the originals at places 0 to n - 1 and their translations from n on. Node `i`
    gives from place `giver_shift + i` and takes at place `taker_shift + i`.
    """

    edges: Edges
    outflow: Floats
    giver_shift: int = 0
    taker_shift: int = 0


@dataclass(frozen=True)
class Convergence:
    steps: int
    residual: float
    converged: bool


@dataclass(frozen=True)
class Standing:
    """How central each sentence of one side is in its own article, and among the other articles."""

    within: Floats
    cross: Floats
    """PageRank scores, as they would be without copies and without a question."""
    within_degree: Floats
    cross_degree: Floats


@dataclass(frozen=True, kw_only=True)
class Scores:
    """Scores on any scale: the pipeline makes those of each language sum to 1."""

    original: Floats | None = None
    translation: Floats | None = None
    redundancy: Edges | None = None
    """The affinities that redundancy removal goes by."""
    flows: tuple[Flow, ...] = ()
    """Where the scores come from. What these do not account for is a sentence's base score."""
    convergence: Convergence | None = None
    copy_of: Mapping[int, int] = field(default_factory=dict)
    """The articles that are wire copies, each with the article that stands for it."""
    standings: tuple[Standing, ...] = ()
    """For concept weights: of the originals and then, if they are ranked, of the translations."""


def settle_ties(scores: Floats) -> Floats:
    """Make scores equal that differ only by noise, so that their order is decided by position."""
    order = np.argsort(scores)
    rising = scores[order]
    is_new = np.ones(len(scores), bool)
    is_new[1:] = rising[1:] - rising[:-1] > TIE_TOLERANCE * rising[1:]
    settled = np.empty(len(scores))
    settled[order] = rising[is_new][is_new.cumsum() - 1]
    return settled
