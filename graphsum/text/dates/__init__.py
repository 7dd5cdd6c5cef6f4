"""The days that an article's sentences name, resolved against the article's own date.

Only days count: "last year" and "in March" name none. The rules are regular expressions, because every
ingest pays for them.
"""

from collections.abc import Sequence
from datetime import date

from graphsum.model.dates import Mention, SentenceDate
from graphsum.text.dates import chinese, english
from graphsum.text.dates.counting import Tense

_READERS = {"en": english.find, "zh": chinese.find}
_TENSES = {"en": english.tense, "zh": chinese.tense}


def find_dates(text: str, spans: Sequence[tuple[int, int]], lang: str, written: str | None) -> list[Mention]:
    """`spans` are the sentences, and `written` the article's date. Without one, only full dates are found."""
    if lang not in _READERS:
        return []
    today = date.fromisoformat(written[:10]) if written else None
    if today and not date.min.year + 2 < today.year < date.max.year - 2:
        today = None  # A placeholder, such as 0001-01-01, with no room to count from.
    return list(_READERS[lang](text, spans, today))


def tense_at(sentence: str, named: SentenceDate, lang: str) -> Tense:
    """Whether the sentence says what was done on that day, or what is to be."""
    return _TENSES[lang](sentence, named.start, named.start + len(named.text))
