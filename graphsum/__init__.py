"""Traceable extractive summaries of English and Chinese document collections.

The names listed here are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphsum.errors import (
    GraphsumError,
    InputError,
    NotFoundError,
    OptionError,
    StoreBusyError,
    StoreError,
    TranslationError,
    WorkerError,
)

if TYPE_CHECKING:
    from graphsum.api import Store
    from graphsum.results import (
        Evaluation,
        IngestProblem,
        IngestReport,
        Rows,
        Run,
        Summary,
        SummarySentence,
        TranslationReport,
    )
    from graphsum.results.exploring import Explanation, Hit
    from graphsum.results.upkeep import Removal
    from graphsum.summarizing import summarize

__version__ = "0.1.0"

__all__ = [
    "Evaluation",
    "Explanation",
    "GraphsumError",
    "Hit",
    "IngestProblem",
    "IngestReport",
    "InputError",
    "NotFoundError",
    "OptionError",
    "Removal",
    "Rows",
    "Run",
    "Store",
    "StoreBusyError",
    "StoreError",
    "Summary",
    "SummarySentence",
    "TranslationError",
    "TranslationReport",
    "WorkerError",
    "summarize",
]

_HOMES = {
    "Explanation": "graphsum.results.exploring",
    "Hit": "graphsum.results.exploring",
    "Removal": "graphsum.results.upkeep",
    "Store": "graphsum.api",
    "summarize": "graphsum.summarizing",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `graphsum --help` and worker processes start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'graphsum' has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "graphsum.results")), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
