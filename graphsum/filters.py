"""Which documents a command looks at."""

import calendar
import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from graphsum.errors import OptionError


class FilterArguments(TypedDict, total=False):
    since: str | datetime.date | None
    until: str | datetime.date | None
    topic: str | Sequence[str] | None
    match: str | None


@dataclass(frozen=True)
class Filters:
    """Every part that is given must hold. Both dates are ISO days, and count as inside."""

    since: str | None = None
    until: str | None = None
    topic: tuple[str, ...] = ()
    match: str | None = None

    @classmethod
    def of(
        cls,
        since: str | datetime.date | None = None,
        until: str | datetime.date | None = None,
        topic: str | Sequence[str] | None = None,
        match: str | None = None,
    ) -> "Filters":
        first = None if since is None else _days("--since", since)[0].isoformat()
        last = None if until is None else _days("--until", until)[1].isoformat()
        if first and last and first > last:
            raise OptionError(f"--since {first} is after --until {last}")
        return cls(first, last, tuple(sorted(set(as_names(topic)))), match)

    @property
    def by_date(self) -> bool:
        return self.since is not None or self.until is not None

    def covers(self, date: str) -> bool:
        """Whether an ISO date is in range. A bare month or year is, if any of its days are."""
        day = date[:10]
        return (self.since or day)[: len(day)] <= day <= (self.until or day)[: len(day)]

    def __bool__(self) -> bool:
        return self != Filters()


def as_names(names: str | Sequence[str] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def _days(flag: str, value: str | datetime.date) -> tuple[datetime.date, datetime.date]:
    """The first and the last day that a value covers."""
    text = (value.strftime("%Y-%m-%d") if isinstance(value, datetime.date) else str(value)).strip()
    try:
        if ago := re.fullmatch(r"(\d+)([dw])", text):
            day = datetime.date.today() - datetime.timedelta(days=int(ago[1]) * (7 if ago[2] == "w" else 1))
            return day, day
        if parts := re.fullmatch(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", text):
            year, last_month = int(parts[1]), int(parts[2] or 12)
            last_day = int(parts[3] or calendar.monthrange(year, last_month)[1])
            first = datetime.date(year, int(parts[2] or 1), int(parts[3] or 1))
            return first, datetime.date(year, last_month, last_day)
    except (ValueError, OverflowError):
        pass
    raise OptionError(f"{flag} takes a day like 2024-03-05, a month, a year, or an age like 7d; not {text!r}")
