"""The ranking of one cluster, on its way from a worker to the store. Rows count the cluster's sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from graphsum.model.documents import Article, Listed

# Weights are stored as whole multiples of 1 / WEIGHT_SCALE, and ranked exactly as stored.
# Six decimals would move the scores of a small graph by more than 1e-6.
WEIGHT_SCALE = 10**8

BUDGET_UNITS = ("words", "sentences", "chars", "ratio")

Keywords = dict[str, list[str]]
"""By language, best first."""


class Layer(StrEnum):
    """The graphs of a cluster. They are stored apart, so that methods share those they have in common."""

    ORIGINAL = "original"
    TRANSLATION = "translation"
    BRIDGE = "bridge"
    DICTIONARY = "dictionary"
    """Between sentences that were written in English and in Chinese."""


@dataclass(frozen=True)
class Convergence:
    steps: int
    residual: float
    converged: bool


class TrackedGroup(NamedTuple):
    """The event or story that a cluster is."""

    headline: str
    event: int | None
    story: int
    events: Sequence[tuple[int, str]]
    """Of a story: the id and the headline of each document's event."""


@dataclass(frozen=True, slots=True)
class PlannedCluster:
    number: int
    topic: str | None
    documents: Sequence[Listed]
    key: str
    """Changes whenever the cluster's documents do. An update keeps the rankings whose key has not."""
    group: TrackedGroup | None = None


@dataclass(frozen=True, slots=True)
class LoadedCluster:
    """A cluster with what the store holds of it."""

    plan: PlannedCluster
    articles: Sequence[Article]
    graph_keys: Mapping[Layer, str]


@dataclass(frozen=True, slots=True)
class RankedSide:
    scores: list[float]
    ranks: list[int]


@dataclass(frozen=True, slots=True)
class PickedSummary:
    rows: list[int]
    """In pick order, as are the other lists."""
    places: list[int]
    scores: list[float]
    apart: list[bool]
    over_budget: bool
    is_of_document: bool


@dataclass(frozen=True, slots=True)
class PackedGraph:
    edges: int
    links: list[str] | None
    """None where the store has the graph already."""


@dataclass(frozen=True, slots=True)
class Ranking:
    original: RankedSide | None
    translation: RankedSide | None
    summaries: list[PickedSummary]
    graphs: dict[Layer, PackedGraph]
    ranked_edges: int
    kept_edges: int | None
    """How many within and cross edges each sentence kept, if not all."""
    convergence: Convergence | None
    copy_of: Mapping[int, int] | None
    """None where the method does not look for wire copies."""
    keywords: Keywords
    document_keywords: list[Keywords]
    is_relevant: bool
    """False only where there is a question, and no sentence shares a term with it."""
