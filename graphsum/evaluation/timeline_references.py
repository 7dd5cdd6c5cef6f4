"""Timelines to be scored, or to score against: reading them from files or from memory."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from os import PathLike
from typing import Any

from graphsum.evaluation.timelines import Days
from graphsum.model.errors import InputError
from graphsum.model.frames import records_of
from graphsum.model.options import user_path
from graphsum.model.timelines import Timeline
from graphsum.readers.options import ReadOptions
from graphsum.readers.source import NotTextError, Source

_SHAPE = 'a day is {"date": "2010-04-20", "text": "..."}, or ["2010-04-20", "..."]'


def read_timelines(source: Any, topic: str | None = None) -> list[Days]:
    """One from a list of days or a mapping by date; any number from rows with `timelines` and a `topic`."""
    if isinstance(source, Timeline):
        return [_days((day.date, day.text) for day in source.days)]
    if isinstance(source, str | PathLike):
        try:
            return read_timelines(_rows_in(source), topic)
        except InputError as error:
            raise InputError(f"{source}: {error}") from error
    if isinstance(source, Mapping):
        is_row = "timelines" in source or "days" in source or "date" in source
        source = [source] if is_row else source.items()
    if not isinstance(source, Iterable):
        raise InputError(f"a timeline is a file or a list of days; {_SHAPE}")
    rows = records_of(source) or list(source)
    groups = [row for row in rows if isinstance(row, Mapping) and ("timelines" in row or "days" in row)]
    if not groups:
        return [_days(rows)]
    topics = sorted({str(row["topic"]) for row in groups if "topic" in row})
    if (topic is None and len(topics) > 1) or (topic is not None and topics and topic not in topics):
        raise InputError(f"choose with --topic from {', '.join(topics[:20])}")
    chosen = [row for row in groups if topic is None or str(row.get("topic", topic)) == topic]
    return [_days(days) for row in chosen for days in _listed(row.get("timelines", [row.get("days")]))]


def _rows_in(path: str | PathLike[str]) -> Any:
    try:
        with user_path(path).open("rb") as stream:
            text = Source(stream, ReadOptions()).read_text()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from error
    except NotTextError as error:
        raise InputError("it is not text; name a JSON or JSON Lines file") from error
    for parts in ([text], text.split("\n")):
        try:
            rows = [json.loads(part) for part in parts if part.strip()]
        except (ValueError, RecursionError):
            continue
        is_whole = len(rows) == 1 and isinstance(rows[0], list | dict) and not _is_pair(rows[0])
        return rows[0] if is_whole else rows
    raise InputError("it is neither JSON nor JSON Lines")


def _is_pair(row: Any) -> bool:
    return isinstance(row, list) and len(row) == 2 and isinstance(row[0], str)


def _listed(value: Any) -> Iterable[Any]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise InputError(f"a timeline is a list of days; {_SHAPE}")
    return value.items() if isinstance(value, Mapping) else value


def _days(rows: Any) -> Days:
    days: dict[date, str] = {}
    for number, row in enumerate(_listed(rows), 1):
        try:
            when, told = (row["date"], row["text"]) if isinstance(row, Mapping) else row
            day = date.fromisoformat(str(when)[:10])
            days[day] = " ".join([days.get(day, ""), *([told] if isinstance(told, str) else told)]).strip()
        except (KeyError, TypeError, ValueError):
            raise InputError(f"entry {number} cannot be read; {_SHAPE}") from None
    return days
