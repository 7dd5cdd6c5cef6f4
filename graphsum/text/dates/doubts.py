"""The chance that a day which was counted from its article's date is wrong. The least sure are withheld.

A page is often dated by when it was fetched or by a day that it tells of, and has comments or other stories
below it. This is a logistic model over signs of that and the words around the phrase, which
`scripts/fit_doubts.py` fits. The readers look for the signs that lie within a phrase.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import repeat

from graphsum.model.dates import WRITTEN, Mention
from graphsum.text.characters import lazy_pattern
from graphsum.text.dates.dateline import Today
from graphsum.text.dates.tense import is_name, odds_ahead, odds_nowadays, weights_of

_Spans = Sequence[tuple[int, int]]

DOUBTFUL = {"en": 0.2, "zh": 0.15}
"""The chance of being wrong from which a day is withheld."""
_LEAST_ODDS = {lang: math.log(chance / (1 - chance)) for lang, chance in DOUBTFUL.items()}
# Most English days lie so many days from their article's. They are seldom wrong, and cost no time.
_USUAL = {"weekday": range(-2, 1), "date": range(-90, 91)}
_NEAR, _DISPUTES = 3, frozenset(("unsupported3", "later_month"))
_GAPS = (-150, -45, -11, -7, -3, -2, -1, 0, 1, 2, 7, 45)
_ODDS = (-4, -2, 0, 2)
_LENGTHS, _SHORT_LENGTHS = (2, 50, 100, 200), (10, 20, 35)
_CLOCK = lazy_pattern(r",?\s{0,2}(?:at\s)?\d\d?[:：]\d\d")
# In characters, how far before its time stamp a headline begins.
_HEADLINE = 60
_OTHER_STORIES = lazy_pattern(r"(?:相[关關]|推[荐薦]|延伸)(?:[阅閱][读讀]|新[闻聞])[：:】\n]")
_MONTH_OF_YEAR = lazy_pattern(r"(2\d{3})年(\d\d?)月")
_LOOKS_AHEAD = lazy_pattern("[将將拟擬到至前起底才要定期可应應须須需能望预預—~-]|[计計][划劃]|目[标標]|截止")
_STOP = lazy_pattern("[。！？\n]")
_UNTIL = (*"于於至到为為", "on ", "until ", "by ")
_OTHER_TIME = lazy_pattern(r" (?:19|20)\d\d\b| (?:last|next) (?:week|month|year)")
_PAST_VERB = lazy_pattern(r"(?:ed|said|was|will) ")
_FIRST_PERSON = lazy_pattern(r"\b(?:I|[Ww]e|[Yy]ou|[Ii]f|our)\b|[我你]")


def in_doubt(text: str, spans: _Spans, lang: str, mentions: list[Mention], today: Today) -> list[Mention]:
    return [
        mention
        for mention, signs in signs_of(text, spans, lang, mentions, today)
        if sum(map(weights_of("doubts", lang).get, signs, repeat(0.0))) > _LEAST_ODDS[lang]
    ]


def signs_of(
    text: str, spans: _Spans, lang: str, mentions: list[Mention], today: Today
) -> Iterator[tuple[Mention, list[str]]]:
    """The features of each mention that is open to doubt. One that gives its year is not."""
    origin = today.day.toordinal()
    gaps = [date.fromisoformat(each.date).toordinal() - origin for each in mentions]
    shared = _signs_of_misdating(text, spans, mentions, gaps, today) if lang == "zh" else []
    stamp, stamp_gap = _later_stamp(text, spans, mentions, gaps) if max(gaps) > 0 else (len(text), 0)
    heading = _OTHER_STORIES.search(text, len(text) // 4) if lang == "zh" else None
    appended = heading.end() if heading else len(text)
    is_undisputed = lang == "zh" and _DISPUTES.isdisjoint(shared)
    place = 0
    for mention, gap in zip(mentions, gaps, strict=True):
        first, stop = spans[mention.position]
        before, place, form = place, first + mention.start, _form(mention, lang)
        is_usual = form in _USUAL and gap in _USUAL[form] and not mention.date.endswith("-09-11")
        if (is_usual and lang == "en" and place < stamp) or mention.date[:4] in mention.text:
            continue
        # Many labelled Chinese articles are misdated, but a user's date stands until the text disputes it.
        if is_undisputed and form != "same" and abs(gap) <= _NEAR and place < min(stamp, appended):
            continue
        signs = ["bias", f"length{bisect_left(_LENGTHS, len(spans))}", *shared]
        signs += form, f"{form}:gap{bisect_left(_GAPS, gap)}"
        if place >= stamp:
            signs += "after_stamp", f"{form}:after_stamp{bisect_left((1, 31), stamp_gap)}"
        if place >= appended:
            signs.append("appended")
        if gap == 1 and form == "weekday":
            # An article that is dated a day early has that day for its news.
            signs.append(f"tomorrow:lead{mention.position < 2}:own_day{0 in gaps}:first{gaps[0] == 1}")
        elif form == "today":
            signs.append(f"today:length{bisect_left(_SHORT_LENGTHS, len(spans))}")
        elif form == "same":
            signs.append(f"distance{bisect_left((20, 50, 100), place - before)}")
        elif lang == "en" and mention.date.endswith("-09-11"):
            signs.append("september_11")
        if form != "date" or not -2 <= gap <= 0:
            signs += _signs_in_sentence(text[first:stop], mention, lang, form, gap)
        yield mention, signs


def is_clock(text: str, start: int) -> bool:
    return _CLOCK.match(text, start) is not None


def _form(mention: Mention, lang: str) -> str:
    phrase = mention.text
    if mention.kind == WRITTEN:
        return "date"
    if lang == "zh":
        if phrase[0].isdecimal():
            return "number"
        return "same" if phrase[0] in "当當同次翌第" else "near" if phrase[0] in "今昨明前后後" else "week"
    if phrase[1:] == "oday":
        return "today"
    return "weekday" if phrase[0].isupper() and phrase.endswith("day") and phrase[0] != "Y" else "near"


def _signs_in_sentence(sentence: str, mention: Mention, lang: str, form: str, gap: int) -> list[str]:
    start, end = mention.start, mention.start + len(mention.text)
    signs = [f"{form}:personal"] if _FIRST_PERSON.search(sentence) else []
    if lang == "zh":
        signs += [
            f"{form}:l:{sentence[start - 1 : start].strip()}",
            f"{form}:r:{sentence[end : end + 1].strip()}",
        ]
        signs += ["bare"] * (len(sentence) < len(mention.text) + 3) + ["unstopped"] * ("。" not in sentence)
    else:
        signs += [f"{form}:in_title"] * (
            sentence[end : end + 1] == " " and sentence[end + 1 : end + 2].isupper()
        )
        signs += [f"{form}:name"] * is_name(sentence, start, end)
        signs += [f"{form}:year"] * bool(_OTHER_TIME.search(sentence))
    if form == "today":
        signs += ["today:no_past"] * (_PAST_VERB.search(sentence) is None)
        signs.append(f"nowadays{bisect_left(_ODDS, odds_nowadays(sentence, start, end, lang))}")
    elif form not in ("same", "near") and (gap > 0 or gap < -2):
        odds = odds_ahead(sentence, start, end, lang)
        side = "tomorrow" if gap == 1 else "ahead" if gap > 0 else "past"
        signs.append(f"{side}:{form}:tense{bisect_left(_ODDS, odds)}")
        signs += [f"{side}:{form}:opens"] * (start < 4 and lang == "en")
        signs.append(f"{side}:tense{bisect_left(_ODDS, odds)}")
    return signs


def _later_stamp(text: str, spans: _Spans, mentions: list[Mention], gaps: list[int]) -> tuple[int, int]:
    """Where text begins that has a time stamp after the article's date, and by how many days."""
    for stamp, gap in zip(mentions, gaps, strict=True):
        if gap <= 0 or stamp.date[:4] not in stamp.text:
            continue
        start = spans[stamp.position][0] + stamp.start
        stands_apart = stamp.start == 0 or text.endswith("| ", 0, start) or stamp.text == stamp.date
        if stands_apart and is_clock(text, start + len(stamp.text)) and not text.endswith(_UNTIL, 0, start):
            return start - _HEADLINE * (stamp.start > 0), gap
    return len(text), 0


def _signs_of_misdating(
    text: str, spans: _Spans, mentions: list[Mention], gaps: list[int], today: Today
) -> list[str]:
    """Chinese news gives its days by their numbers, and one of them is close to the day of writing."""
    is_attested = today.is_attested
    nearest: dict[str, int] = {}
    for each, gap in zip(mentions, gaps, strict=True):
        if each.text.startswith(each.date[:4]):
            is_stamp = "年" not in each.text or is_clock(
                text, spans[each.position][0] + each.start + len(each.text)
            )
            is_attested |= gap == 0 and is_stamp
            form = "stamp" if is_stamp else "full"
        elif any(map(str.isdecimal, each.text)):
            form = "date" if each.kind == WRITTEN else "number"
        else:
            continue
        nearest[form] = min(nearest.get(form, gap), gap, key=abs)
    signs = [f"nearest_{form}{bisect_left((-46, -11, -3, -1, 0, 7), gap)}" for form, gap in nearest.items()]
    # A date in full on the article's own day may be where the article's date was taken from.
    distances = [abs(gap) for form, gap in nearest.items() if form != "full" or gap]
    if is_attested:
        signs += ["attested"] + ["attested_by_date"] * today.is_attested
    elif distances and len(spans) > _LENGTHS[0]:
        signs += [f"unsupported{days}" for days in (1, 3, 10) if min(distances) > days]
    if any(_is_told_too_soon(text, found, today.day) for found in _MONTH_OF_YEAR.finditer(text)):
        signs.append("later_month")
    return signs


def _is_told_too_soon(text: str, month: re.Match[str], today: date) -> bool:
    """Whether a month well after the article's is not spoken of as a plan."""
    if (int(month[1]) - today.year) * 12 + int(month[2]) - today.month <= 1:
        return False
    start, end = month.span()
    words = _STOP.split(text[max(start - 20, 0) : start])[-1] + _STOP.split(text[end : end + 20])[0]
    return _LOOKS_AHEAD.search(words) is None
