"""Traceable extractive summaries of English and Chinese document collections.

The names listed here are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphsum.model.errors import (
    GraphsumError,
    InputError,
    NotFoundError,
    OptionError,
    StoreBusyError,
    StoreError,
    TranslationError,
    WorkerError,
)
from graphsum.model.version import __version__ as __version__

if TYPE_CHECKING:
    from graphsum.api.plugins import register_method
    from graphsum.api.rouge import rouge
    from graphsum.api.store import Store
    from graphsum.api.summarize import summarize
    from graphsum.api.timelines import evaluate_timeline
    from graphsum.methods.custom import Cluster
    from graphsum.model.answers import Answer
    from graphsum.model.briefs import Brief, BriefEvent
    from graphsum.model.comparisons import Comparison
    from graphsum.model.dates import SentenceDate
    from graphsum.model.evaluation import Evaluation, Evaluations
    from graphsum.model.events import Correction, Event, Reason, Story, Tracking
    from graphsum.model.results import (
        Explanation,
        Hit,
        IngestProblem,
        IngestReport,
        Removal,
        Rows,
        Run,
        Summary,
        SummarySentence,
        TranslationReport,
    )
    from graphsum.model.timelines import Timeline, TimelineDay, TimelineEvaluation

__all__ = [
    "Answer",
    "Brief",
    "BriefEvent",
    "Cluster",
    "Comparison",
    "Correction",
    "Evaluation",
    "Evaluations",
    "Event",
    "Explanation",
    "GraphsumError",
    "Hit",
    "IngestProblem",
    "IngestReport",
    "InputError",
    "NotFoundError",
    "OptionError",
    "Reason",
    "Removal",
    "Rows",
    "Run",
    "SentenceDate",
    "Store",
    "StoreBusyError",
    "StoreError",
    "Story",
    "Summary",
    "SummarySentence",
    "Timeline",
    "TimelineDay",
    "TimelineEvaluation",
    "Tracking",
    "TranslationError",
    "TranslationReport",
    "WorkerError",
    "evaluate_timeline",
    "register_method",
    "rouge",
    "summarize",
]

_HOMES = {
    "Brief": "graphsum.model.briefs",
    "BriefEvent": "graphsum.model.briefs",
    "Answer": "graphsum.model.answers",
    "Evaluation": "graphsum.model.evaluation",
    "Evaluations": "graphsum.model.evaluation",
    "rouge": "graphsum.api.rouge",
    "Cluster": "graphsum.methods.custom",
    "register_method": "graphsum.api.plugins",
    "SentenceDate": "graphsum.model.dates",
    "Store": "graphsum.api.store",
    "summarize": "graphsum.api.summarize",
    "Comparison": "graphsum.model.comparisons",
    "Correction": "graphsum.model.events",
    "Event": "graphsum.model.events",
    "Reason": "graphsum.model.events",
    "Story": "graphsum.model.events",
    "Tracking": "graphsum.model.events",
    "Timeline": "graphsum.model.timelines",
    "TimelineDay": "graphsum.model.timelines",
    "TimelineEvaluation": "graphsum.model.timelines",
    "evaluate_timeline": "graphsum.api.timelines",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `graphsum --help` and worker processes start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'graphsum' has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "graphsum.model.results")), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
