"""Documents' dates, which are ISO text with or without a time and a zone; the days that sentences name."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

WRITTEN, RELATIVE = "written", "relative"

_UNDATED = datetime.max.replace(tzinfo=UTC)


def instant(date: str | None) -> datetime:
    """What dates are ordered by. A time without a zone counts as UTC, and no date comes after all others."""
    if date is None:
        return _UNDATED
    moment = datetime.fromisoformat(date)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class SentenceDate:
    """A phrase that names a day. Those of a translation are in its original."""

    text: str
    date: str
    start: int
    """Where the phrase is in its sentence."""
    kind: str
    """`written` where the phrase gives the month and the day, else `relative`."""


class Mention(NamedTuple):
    """The same, as it is found: in the sentence at `position`."""

    position: int
    start: int
    text: str
    date: str
    kind: str
