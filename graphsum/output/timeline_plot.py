"""The geometry of a timeline's plot: bars for the articles over time, and a mark for each entry."""

from calendar import monthrange
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from graphsum.model.timelines import Timeline

# Places across are in percent, and heights in pixels.
WIDTH, HEIGHT = 100, 100
_MOST_BARS, _MOST_TICKS = 160, 6
# An entry from long before the first article would leave no room for the rest. It is marked at the edge.
_LOOK_BACK, _LEAST_LOOK_BACK = 0.5, timedelta(30)
# So would a few articles with wrong dates: this share of them may be left out.
_STRAYS = 0.03


class Bar(NamedTuple):
    x: float
    width: float
    height: float
    dates: tuple[str, str]
    articles: int
    is_chosen: bool


class Mark(NamedTuple):
    x: float
    date: str
    is_outside: bool = False


@dataclass(frozen=True)
class Plot:
    unit: str
    """What a bar spans: `day`, `week`, `month` or `year`."""
    most: int
    bars: list[Bar]
    marks: list[Mark]
    ticks: list[Mark]
    height: int = HEIGHT


def plot_of(timeline: Timeline) -> Plot | None:
    """None without entries, or without dated articles."""
    if not (timeline.days and timeline.published):
        return None
    published = {date.fromisoformat(day): count for day, count in timeline.published}
    chosen = [date.fromisoformat(day.date) for day in timeline.days]
    every = sorted(Counter(published).elements())
    start = every[int(_STRAYS * len(every))]
    reach = max((every[-1] - start) * _LOOK_BACK, _LEAST_LOOK_BACK)
    published = {day: count for day, count in published.items() if start - day <= reach}
    shown = [*published, *(day for day in chosen if start - day <= reach)]
    span = (max(shown) - min(shown)).days + 1
    unit = next(
        (u for u, days in (("day", 1), ("week", 7), ("month", 30)) if span <= days * _MOST_BARS), "year"
    )
    first, last = _period(min(shown), unit)[0], _period(max(shown), unit)[1]
    scale = WIDTH / ((last - first).days + 1)

    def middle(day: date) -> float:
        return round(min(max((day - first).days + 0.5, 0) * scale, WIDTH), 2)

    counts: Counter[tuple[date, date]] = Counter()
    for day, count in published.items():
        counts[_period(day, unit)] += count
    most, bars = max(counts.values()), []
    for (start, end), count in counts.items():
        width = min(0.8 * ((end - start).days + 1) * scale, 5)
        x, height = (middle(start) + middle(end) - width) / 2, max(HEIGHT * count / most, 1.5)
        is_chosen = any(start <= day <= end for day in chosen)
        dates = start.isoformat(), end.isoformat()
        bars.append(Bar(round(x, 2), round(width, 2), round(height, 1), dates, count, is_chosen))
    marks = [Mark(middle(day), day.isoformat(), day < first) for day in chosen]
    ticks = [Mark(middle(day), label) for day, label in _ticks(first, last)]
    return Plot(unit, most, bars, marks, ticks)


def _period(day: date, unit: str) -> tuple[date, date]:
    if unit == "day":
        return day, day
    if unit == "week":
        monday = day.toordinal() - day.weekday()
        return date.fromordinal(monday), date.fromordinal(min(monday + 6, date.max.toordinal()))
    if unit == "month":
        return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    return date(day.year, 1, 1), date(day.year, 12, 31)


def _ticks(first: date, last: date) -> list[tuple[date, str]]:
    """The starts of years, else of months, else days. Each has as much of its ISO date as it needs."""
    years = [date(year, 1, 1) for year in range(first.year, last.year + 1)]
    months = (year.replace(month=month) for year in years for month in range(1, 13))
    days = (first + timedelta(step) for step in range((last - first).days + 1))
    for starts, size in ((years, 4), (months, 7), (days, 10)):  # noqa: B007 - the last that was tried is used
        if len(inside := [day for day in starts if first <= day <= last]) >= 3:
            break
    return [(day, day.isoformat()[:size]) for day in inside[:: -(-len(inside) // _MOST_TICKS)]]
