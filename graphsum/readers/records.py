"""What every reader yields."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True, slots=True)
class Record:
    """One document. `row` is its line, row or item, counted from 1; None where it is the whole file."""

    text: str
    sentences: tuple[str, ...] | None = None
    translations: tuple[str, ...] | None = None
    id: str | None = None
    title: str | None = None
    topic: str | None = None
    date: str | None = None
    url: str | None = None
    lang: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    row: int | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    """A file or row that held no document (skipped), could not be read (failed), or is in doubt (warning)."""

    outcome: Literal["skipped", "failed", "warning"]
    reason: str
    row: int | None = None
