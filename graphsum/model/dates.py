"""Documents' dates, which are ISO text with or without a time and a zone, as points in time."""

from datetime import UTC, datetime

_UNDATED = datetime.max.replace(tzinfo=UTC)


def instant(date: str | None) -> datetime:
    """What dates are ordered by. A time without a zone counts as UTC, and no date comes after all others."""
    if date is None:
        return _UNDATED
    moment = datetime.fromisoformat(date)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
