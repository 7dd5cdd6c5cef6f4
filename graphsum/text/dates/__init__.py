"""The days that an article's sentences name, resolved against the article's own date.

Only days count: "last year" and "in March" name none, and a day that is not sure is not given. Phrases are
found by regular expressions, because every ingest pays for them.
"""

from collections.abc import Sequence

from graphsum.model.dates import WRITTEN, Mention
from graphsum.text.dates import chinese, english
from graphsum.text.dates.dateline import today_of
from graphsum.text.dates.doubts import in_doubt

READERS = {"en": english.find, "zh": chinese.find}


def find_dates(
    text: str, spans: Sequence[tuple[int, int]], lang: str, written: str | None, url: str | None = None
) -> list[Mention]:
    """`spans` are the sentences, and `written` the article's date. Without one, a day needs a year nearby."""
    if (read := READERS.get(lang)) is None:
        return []
    today = today_of(text, lang, written, url)
    mentions = read(text, spans, today)
    if not (today and mentions and (doubtful := in_doubt(text, spans, lang, mentions, today))):
        return mentions
    # What is found without the article's date does not depend on it.
    wrong = set(doubtful)
    if lang == "zh" or any(each.kind == WRITTEN for each in wrong):
        wrong.difference_update(read(text, spans, None))
    return [each for each in mentions if each not in wrong]
