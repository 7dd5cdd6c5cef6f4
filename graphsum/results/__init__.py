"""What the API returns. Later releases may add fields, so read these by name and do not build them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class IngestProblem:
    outcome: str
    """`skipped`, `failed`, or `warning` for a document that was stored all the same."""
    source: str
    row: int | None
    reason: str

    def __str__(self) -> str:
        return f"{self.source}{'' if self.row is None else f', row {self.row}'}: {self.reason}"


@dataclass(frozen=True, slots=True)
class IngestReport:
    id: int
    added: int
    updated: int
    unchanged: int
    skipped: int
    failed: int
    problems: tuple[IngestProblem, ...]


@dataclass(frozen=True, slots=True)
class TranslationReport:
    translator: str
    translated: int
    cached: int
    """Sentences whose text this translator had translated before."""
    failed: int


@dataclass(frozen=True, slots=True)
class Run:
    id: int
    method: str
    parameters: dict[str, Any]
    signature: str
    created_at: str
    documents: int
    sentences: int
    clusters: int
    edges: int
    pruned_clusters: int
    """How many clusters were too large to keep every edge."""
    base_run_id: int | None
    """The run that `update` extended into this one."""
    steps: int | None
    residual: float | None
    converged: bool | None
    """For CoRank: the most steps and the largest residual of any cluster, and whether all converged."""


@dataclass(frozen=True, slots=True)
class SummarySentence:
    id: int
    document: str
    position: int
    pick: int
    score: float
    start: int | None
    end: int | None
    """Offsets into the document's text. A translation has none."""
    text: str
    title: str | None
    url: str | None
    date: str | None
    original: str | None
    """The English source of a translation."""
    translator: str | None
    machine_translated: bool


@dataclass(frozen=True, slots=True)
class Summary:
    run: int
    cluster: int
    document: str | None
    """None for a cluster's summary."""
    text: str
    sentences: tuple[SummarySentence, ...]
    """In reading order."""
    keywords: tuple[str, ...]
    cluster_keywords: tuple[str, ...]
    cluster_size: int
    over_budget: bool
    """No sentence fitted the budget, so this is the best one alone."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Rows:
    """The answer to an SQL query. Iterating gives the rows."""

    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> tuple[Any, ...]:
        return self.rows[index]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over summaries, with its 95% bootstrap interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class RougeScore:
    recall: Estimate
    precision: Estimate
    f: Estimate


@dataclass(frozen=True, slots=True)
class Difference:
    """This run's mean less the other's, over the summaries that both have."""

    mean: float
    low: float
    high: float
    p_value: float


@dataclass(frozen=True, slots=True)
class Comparison:
    recall: Difference
    precision: Difference
    f: Difference


@dataclass(frozen=True, slots=True)
class Evaluation:
    id: int | None
    """None where the store is read-only, and the scores were not kept."""
    run: int
    signature: str
    summaries: int
    without_references: int
    scores: dict[str, RougeScore]
    """By metric: `ROUGE-1`, `ROUGE-2`, `ROUGE-L`, `ROUGE-W-1.2` and `ROUGE-SU4`."""
    clustering_f: float | None
    against: int | None
    comparisons: dict[str, Comparison]
