"""From what a phrase leaves open, such as the week of a Friday or the year of 5 May, to one day."""

from collections.abc import Callable
from datetime import date, timedelta
from enum import Enum

# So near to the article, a day and month are meant whatever the tense: "the vote was set for 5 May".
_NEAR_DAYS = 60


class Tense(Enum):
    PAST = -1
    UNKNOWN = 0
    FUTURE = 1


def day_of(year: int, month: int, day: int) -> date | None:
    """None for 30 February."""
    try:
        return date(year, month, day)
    except ValueError:
        return None


def weekday_before(today: date, weekday: int, *, strictly: bool = False) -> date:
    return today - timedelta((today.weekday() - weekday) % 7 or 7 * strictly)


def weekday_after(today: date, weekday: int, *, strictly: bool = False) -> date:
    return today + timedelta((weekday - today.weekday()) % 7 or 7 * strictly)


def weekday_in_week(today: date, weekday: int, weeks_on: int) -> date:
    """Weeks start on Monday."""
    return today + timedelta(weekday - today.weekday() + 7 * weeks_on)


def day_in_month(today: date, day: int, months_on: int) -> date | None:
    year, month = divmod(today.year * 12 + today.month - 1 + months_on, 12)
    return day_of(year, month + 1, day)


def day_without_year(today: date, month: int, day: int, tense: Callable[[], Tense]) -> date | None:
    """The tense is asked for only where it decides."""
    same_year = day_of(today.year, month, day)
    if same_year and abs((same_year - today).days) <= _NEAR_DAYS:
        return same_year
    days = [found for years_on in (-1, 0, 1) if (found := day_of(today.year + years_on, month, day))]
    return _by_tense(today, days, _NEAR_DAYS, tense) if days else None


def day_without_month(today: date, day: int, tense: Callable[[], Tense]) -> date | None:
    days = [found for months_on in (-1, 0, 1) if (found := day_in_month(today, day, months_on))]
    return _by_tense(today, days, 2, tense) if days else None


def _by_tense(today: date, days: list[date], near: int, tense: Callable[[], Tense]) -> date:
    nearest = min(days, key=lambda day: abs(day - today))
    if abs((nearest - today).days) <= near:
        return nearest
    direction = tense().value
    fitting = [day for day in days if (day - today).days * direction > 0]
    return min(fitting, key=lambda day: abs(day - today), default=nearest)
