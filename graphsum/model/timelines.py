"""What `timeline` returns, and how it scores against references."""

from dataclasses import asdict, dataclass
from typing import Any

from graphsum.model.briefs import Source
from graphsum.model.frames import html_table
from graphsum.model.results import SummarySentence, TranslatedHeadline


@dataclass(frozen=True, slots=True)
class TimelineDay:
    date: str
    """When it happened, which may be long before it was reported."""
    text: str
    sentences: tuple[SummarySentence, ...]
    first_reports: tuple[Source, ...]
    """The earliest article that tells it, if that is sure. One for each outlet where dates are level."""
    reports: int
    """How many articles tell it."""


@dataclass(frozen=True, slots=True)
class Timeline:
    """False where it has no day. `note` then says why."""

    title: str | None
    lang: str | None = None
    days: tuple[TimelineDay, ...] = ()
    """The earliest first."""
    articles: int = 0
    """How many it draws on."""
    published: tuple[tuple[str, int], ...] = ()
    """Each day on which any of those came out, with their number."""
    story: int | None = None
    note: str | None = None
    translated_headline: TranslatedHeadline | None = None
    """Where the title is a story's headline."""

    def __bool__(self) -> bool:
        return bool(self.days)

    def __str__(self) -> str:
        return "\n".join(f"{day.date}  {day.text}" for day in self.days)

    def _repr_html_(self) -> str:
        rows = [(day.date, day.text) for day in self.days]
        return html_table(("date", "text"), rows or [(None, self.note)])


@dataclass(frozen=True, slots=True)
class Overlap:
    recall: float
    precision: float
    f: float

    @classmethod
    def of(cls, recall: float, precision: float) -> "Overlap":
        return cls(recall, precision, 2 * recall * precision / (recall + precision) if recall else 0.0)


@dataclass(frozen=True, slots=True)
class TimelineEvaluation:
    days: int
    references: int
    scores: dict[str, Overlap]
    """By metric: `dates`, `aligned ROUGE-1` and `aligned ROUGE-2`."""
    signature: str

    def records(self) -> list[dict[str, Any]]:
        """A row for each metric, as a DataFrame takes them."""
        return [
            {"metric": metric, **asdict(score), "signature": self.signature}
            for metric, score in self.scores.items()
        ]
