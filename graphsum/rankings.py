"""The ranking of one cluster, on its way from a worker to the store. Rows count the cluster's sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from graphsum.documents import Listed, Sentences
from graphsum.graph.cluster import Layer
from graphsum.ranking.scores import Convergence

Keywords = dict[str, list[str]]
"""By language, best first."""


@dataclass(frozen=True, slots=True)
class PlannedCluster:
    number: int
    topic: str | None
    documents: Sequence[Listed]
    key: str
    """Changes whenever the cluster's documents do. An update keeps the rankings whose key has not."""


@dataclass(frozen=True, slots=True)
class LoadedCluster:
    """A cluster with what the store holds of it."""

    plan: PlannedCluster
    originals: Sequence[Sentences]
    translations: Sequence[Sentences | None]
    graph_keys: Mapping[Layer, str]


@dataclass(frozen=True, slots=True)
class RankedSide:
    scores: list[float]
    ranks: list[int]


@dataclass(frozen=True, slots=True)
class PickedSummary:
    rows: list[int]
    """In pick order, as are the other two."""
    places: list[int]
    scores: list[float]
    over_budget: bool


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
    copy_of: Mapping[int, int]
    keywords: Keywords
    document_keywords: list[Keywords]
    is_relevant: bool
    """False only where there is a question, and no sentence shares a term with it."""
