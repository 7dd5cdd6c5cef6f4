"""Days in English: 20 April 2010, April 20, Friday, last night, two days ago."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from operator import itemgetter

from graphsum.model.dates import RELATIVE, WRITTEN, Mention
from graphsum.text.characters import lazy_pattern
from graphsum.text.dates import counting
from graphsum.text.dates.dateline import MONTHS, Today
from graphsum.text.dates.tense import SURELY_PAST, is_name, is_nowadays, odds_ahead
from graphsum.text.dates.years import NOT_A_QUANTITY, YEAR, year_told

_WEEKDAYS = {name: n for n, name in enumerate("Mon Tues Wednes Thurs Fri Satur Sun".split())}
_COUNTS = {name: n for n, name in enumerate("two three four five six seven eight nine ten".split(), 2)}
_SPELT = {name: n for n, name in enumerate("One Two Three Four Five Six Seven Eight Nine".split(), 1)}
_DAYS_ON = {
    **dict.fromkeys(["tonight", "this morning", "this afternoon", "this evening"], 0),
    "yesterday": -1,
    "last night": -1,
    "day before yesterday": -2,
    "tomorrow": 1,
    "day after tomorrow": 2,
}
_STEPS = {"last": -1, "this": 0, "next": 1}

_ORDINAL = r"(?:st|nd|rd|th)?"
_YEAR = rf"(?:\s?,\s?|\s|\sof\s)(?P<year>{YEAR}){NOT_A_QUANTITY}"
_WHICH_YEAR = r",?\s(?:of\s)?(?:(?P<step>last|this|next)|that|the\ssame)\syear\b"
# Each of these opens on fixed letters, which lets the engine skip through a text; what stands before them
# is looked at afterwards. For the same reason months are sought in a copy where they all start with M.
_ONE_INITIAL = bytes.maketrans(b"JFASOND", b"MMMMMMM")
_ANY_MONTH = rb"""M(?<!\w.)(?:an(?:uary)?|eb(?:ruary)?|ar(?:ch)?|pr(?:il)?|ay|une?|uly?|ug(?:ust)?
    |ep(?:t|tember)?|ct(?:ober)?|ov(?:ember)?|ec(?:ember)?)\b"""
_MONTH = re.compile(_ANY_MONTH, re.VERBOSE)
_ISO = lazy_pattern(r"-(?<=(?<![\w/-])[12]\d{3}-)(\d\d)-(\d\d)(?![\d/-])")
_DAY_NAMES = ("[Tt]o", "[Yy]ester", *_WEEKDAYS)
# By letters that a text must have, which are quicker still to look for.
_DAY_WORDS = {
    "day": lazy_pattern(
        r"day(?:s\sago\b|\b(?:" + "|".join(rf"(?<=\b{name}day)" for name in _DAY_NAMES) + "))"
    ),
    "night": lazy_pattern(r"ight\b(?:(?<=\b[Tt]onight)|(?<=\b[Ll]ast\snight))"),
    "omorrow": lazy_pattern(r"morrow\b(?<=\b[Tt]omorrow)"),
    **{
        part: lazy_pattern(rf"{part}\b(?<=\b[Tt]his\s{part})") for part in ("morning", "afternoon", "evening")
    },
}

_NUMBER = rf"\d\d?{_ORDINAL}"
_AND = r"(?:,?\s(?:and|or|to|through|until|&)\s|,\s|\s?[-–/]\s?)"
_DAY_AFTER_MONTH = lazy_pattern(
    rf"\.?\s{{1,8}}(?:the\s)?(?:(?P<day>\d\d?){_ORDINAL}{NOT_A_QUANTITY}"
    rf"|(?P<spelt>{'|'.join(_SPELT)})\b(?![\s-][a-z]+s\b))"
)
# In "on May 5, 12 died" and "on May 5 to 12 years" the second number is no day.
_MORE_DAYS = lazy_pattern(
    rf"(?:,\s{_NUMBER}(?=,\s\d|,?\s(?:and|or)\s\d))*(?:,?\s(?:and|or|to|through)\s{_NUMBER}"
    rf"(?=[,.;)](?!\d)|$|\s(?:in|at|of|on|to|for|and|\d{{4}})\b)|\s?[-–]\s?{_NUMBER}(?![\w%]|[.,:]\d))"
    rf"(?!\s(?:of\s)?(?:{'|'.join(MONTHS)}))"
)
_DAYS_BEFORE_MONTH = lazy_pattern(rf"(?<![\w.,$£€:/])(?:{_NUMBER}{_AND})*{_NUMBER}(?=\s+(?:of\s)?$)")
_NUMBER_END = lazy_pattern(rf"\d{_ORDINAL}\s+(?:of\s)?$")
_DAY_BESIDE = lazy_pattern(rf"\.?\s{{1,8}}(?:the\s)?(?:\d|{'|'.join(_SPELT)})|-\d")
_DAY_AND_YEAR = lazy_pattern(rf"\.?\s(\d\d?),\s({YEAR}){NOT_A_QUANTITY}")
_DAY = lazy_pattern(rf"(\d\d?){_ORDINAL}")
_SHORT_FORM = lazy_pattern(r"(?<![\w-])(\d\d?)-[A-Z][a-z]{2,3}-(\d\d(?:\d\d)?)(?![\w-])")
_AFTER_DATE = lazy_pattern(rf"\.?(?:{_YEAR}|{_WHICH_YEAR}|\sin\s(?P<in_year>{YEAR}){NOT_A_QUANTITY})")
_NAME = "[A-Z][a-z]{2}"
_ANY_DATE = rf"(?:{_NUMBER}\s(?:of\s)?(?P<month>{_NAME})[a-z]*|(?P<first>{_NAME})[a-z]*\.?\s{_NUMBER})"
_LAST_OF_RANGE = lazy_pattern(rf"(?:{_AND}(?:on\s)?{_ANY_DATE})+\.?(?:{_YEAR}|{_WHICH_YEAR})")
_WEEKDAY_BEFORE = lazy_pattern(rf"({'|'.join(_WEEKDAYS)})day,?\s\(?(?:the\s)?$")
_DATE_FOLLOWS = lazy_pattern(
    rf"(?:\s(?:morning|afternoon|evening|night))?\s?[,(]?\s*(?:the\s)?(?:\d\d?{_ORDINAL}\s(?:of\s)?"
    rf"(?:{'|'.join(MONTHS)})|(?:{'|'.join(MONTHS)})[a-z]*\.?\s\d\d?\b)"
)
_RELATIVE_PHRASE = lazy_pattern(
    r"\b(?:(?:day\s(?:before|after)\s)?(?:yesterday|tomorrow)|tonight|last\snight|this\s\w+"
    rf"|(?P<count>\d\d?|{'|'.join(_COUNTS)})\sdays\sago)$",
    re.IGNORECASE,
)
_OPEN_QUOTATION = lazy_pattern(r'(?:“|"(?<![\w.,!?]")(?!\s))[^"“”]*$')
_CLOSING = lazy_pattern(r'[^"“”]*[.,!?]["”]')
_WHICH_WEEK = lazy_pattern(r",?\s(?:of\s)?(last|this|next)\sweek\b")
# Names, habits, and days that are counted from something else than the article.
_NO_DAY_AFTER = frozenset(
    """every each a any one that following previous first second third fourth final ago black bloody good
    super ash palm easter cyber shrove maundy usa through same""".split()
)
_NO_DAY_BEFORE = lazy_pattern(
    r"\s(?:Times|Telegraph|Mirror|Express|Herald|Independent|Mail|Post|People|Star|News|Night\s[A-Z]|[Ss]chool"
    r"|Morning\s[A-Z]|[Pp]rogram(?:me)?\b|[Ss]how\b(?!\s(?:that|a|the)\b)|through\s[A-Z]|mornings|nights|evenings|afternoons)"
    r"|\s\d\d?(?:st|nd|rd|th)?\s(?:to|and)\s|-[A-Z][a-z]+day|\sof\s(?:the\s\w+|that)\sweek|\.[a-z]"
)
_NAMED_AFTER_A_DAY = lazy_pattern(
    r"\s(?:Bridge|Movement|Street|Square|Avenue|Stadium|Youth|[Bb]rigades?|Revolution|City|[Cc]oalition"
    r"|[Aa]lliance)"
)
_LOOKS_BACK = lazy_pattern(
    r"""\b(?:(?:[Ss]ince|began|begun|started|ended|from|had(?:\s\w+){1,4})(?:\son)?(?:\searly|\slate)?
    |[Ll]ast\sweek\b.*)\s$""",
    re.VERBOSE,
)
# Without one of these, yesterday's weekday or the one before is not worth asking the model about.
_FUTURE_HINTS = (
    "ll ",
    "would ",
    " is to ",
    " are to ",
    "due ",
    "expect",
    "schedul",
    "plan",
    "set ",
    "until ",
    "head of",
)
# A date so close to the article's is its news, whatever year was spoken of before.
_NEWS_DAYS = 31
# A thing is seldom called by a date that is months away, unless it is of a kind that is planned.
_NAME_AHEAD = -2.0
_LISTING = 4
_LONGEST_QUOTATION = 800
_START = itemgetter(0)


def find(text: str, spans: Sequence[tuple[int, int]], today: Today | None) -> list[Mention]:
    hints: list[tuple[int, int, Callable[[_Reader, int, int], None]]] = []
    letters = text.encode("ascii", "replace").translate(_ONE_INITIAL)
    for month in _MONTH.finditer(letters):
        opening, closing = month.span()
        if _DAY_BESIDE.match(text, closing) or _NUMBER_END.search(text, max(opening - 9, 0), opening):
            hints.append((opening, closing, _Reader.written))
    if "-" in text:
        hints += [(*found.span(), _Reader.iso) for found in _ISO.finditer(text)]
    if today:
        for needed, words in _DAY_WORDS.items():
            if needed in text:
                hints += [(*found.span(), _Reader.named) for found in words.finditer(text)]
    if not hints:
        return []
    reader = _Reader(text, today)
    hints.sort(key=_START)
    for opening, closing, read in hints:
        position = bisect_right(spans, opening, key=_START) - 1
        first, last = spans[position]
        if position >= 0 and closing <= last and opening >= reader.done:
            reader.position, reader.first, reader.sentence = position, first, text[first:last]
            read(reader, opening - first, closing - first)
    return find(text, spans, None) if reader.is_misdated else reader.sure_mentions()


class _Reader:
    """Goes through one article. Each way of reading takes the place of a hint in the current sentence."""

    def __init__(self, text: str, today: Today | None) -> None:
        self.text = text
        self.today = today.day if today else None
        self.is_exact = today is not None and today.is_exact
        self.position, self.first, self.sentence, self.done = 0, 0, "", 0
        self.mentions: list[Mention] = []
        self.counted: list[Mention] = []
        """Those such as "yesterday", which are wrong if the article's date is a day out."""
        self.tomorrows: list[tuple[str, int, int]] = []
        """Where it names tomorrow's weekday. In the past tense, that shows its date to be a day out."""
        self.years: dict[tuple[int, int], int] = {}
        """For each month and day that came with a year."""
        self.reported: list[Mention] = []
        """Those of `counted` that are part of what someone said."""
        self.names_today = False
        """Whether it calls its own day or the day before by the weekday."""
        self.listed = 0
        """How often it gives weekday and date of a day over a week ahead, as a list of programmes does."""
        self.is_misdated = False

    def sure_mentions(self) -> list[Mention]:
        if self.listed >= _LISTING:
            return [each for each in self.mentions if each.kind == WRITTEN]
        if not self.counted:
            return self.mentions
        if not (self.is_exact and all(odds_ahead(*phrase, "en") > SURELY_PAST for phrase in self.tomorrows)):
            doubtful = set(self.counted)
        elif self.reported and self.names_today:
            # A writer who calls the day of writing Wednesday has "yesterday" from someone else.
            doubtful = set(self.reported)
        else:
            return self.mentions
        return [each for each in self.mentions if each not in doubtful]

    def add(self, start: int, end: int, day: date | None, kind: str) -> bool:
        if day is None or self.first + start < self.done:
            return False
        self.done = self.first + end
        self.mentions.append(Mention(self.position, start, self.sentence[start:end], day.isoformat(), kind))
        return True

    def iso(self, start: int, end: int) -> None:
        start = max(start - 4, 0)
        year, month, day = self.sentence[start:end].split("-")
        self.add(start, end, counting.day_of(int(year or 0), int(month), int(day)), WRITTEN)

    def written(self, start: int, end: int) -> None:
        sentence = self.sentence
        if (month := MONTHS.get(sentence[start : start + 3])) is None:
            return
        if whole := _DAY_AND_YEAR.match(sentence, end):
            self.years[month, int(whole[1])] = int(whole[2])
            self.add(start, whole.end(), counting.day_of(int(whole[2]), month, int(whole[1])), WRITTEN)
            return
        if sentence[end : end + 1] == "-" and (
            short := _SHORT_FORM.search(sentence, max(start - 3, 0), end + 6)
        ):
            self.add(*short.span(), counting.day_of(self._full_year(short[2]), month, int(short[1])), WRITTEN)
            return
        if after := _DAY_AFTER_MONTH.match(sentence, end):
            more = None if after["spelt"] else _MORE_DAYS.match(sentence, after.end())
            if more is None:
                self._single(start, after.end(), month, _SPELT.get(after["spelt"]) or int(after["day"]))
                return
            days = list(_DAY.finditer(sentence, end, more.end()))
            numbers, spans = [int(day[1]) for day in days], [day.span() for day in days]
            while numbers != sorted(set(numbers)):
                del numbers[-1], spans[-1]
            end = spans[-1][1]
        elif _NUMBER_END.search(sentence, max(start - 9, 0), start) and (
            before := _DAYS_BEFORE_MONTH.search(sentence, max(start - 40, self.done - self.first, 0), start)
        ):
            days = list(_DAY.finditer(sentence, *before.span()))
            # In "rose to 12, 5 May figures show" and "killed 3, 5 May", the first number is no day.
            if not (len(days) > 1 and sentence[days[-2].end() : days[-1].start()] != ", "):
                del days[:-1]
            numbers, spans = [int(day[1]) for day in days], [day.span() for day in days]
            while numbers != sorted(set(numbers)):
                del numbers[0], spans[0]
            start = spans[0][0]
        else:
            return
        year, end = self._year(start, end, month, numbers[0])
        spans[0] = start, spans[0][1]
        spans[-1] = spans[-1][0], end
        for span, number in zip(spans, numbers, strict=True):
            self.add(*span, counting.day_of(year, month, number) if year else None, WRITTEN)

    def _single(self, start: int, end: int, month: int, number: int) -> None:
        year, end = self._year(start, end, month, number)
        self.add(start, end, counting.day_of(year, month, number) if year else None, WRITTEN)

    def _full_year(self, digits: str) -> int:
        """0, which is no year, for two digits in an undated article."""
        if len(digits) == 4 or self.today is None:
            return int(digits) if len(digits) == 4 else 0
        latest = self.today.year + 20
        return latest - (latest - int(digits)) % 100

    def _year(self, start: int, end: int, month: int, number: int) -> tuple[int | None, int]:
        """That of a day and month, and where the phrase ends with the words that give it."""
        sentence, today = self.sentence, self.today
        given = _AFTER_DATE.match(sentence, end) or _LAST_OF_RANGE.match(sentence, end)
        if given is None:
            return self._unwritten_year(start, end, month, number), end
        parts = given.groupdict()
        if digits := parts["year"] or parts.get("in_year"):
            year: int | None = int(digits)
        elif parts["step"]:
            year = today.year + _STEPS[parts["step"]] if today else None
        else:
            told = year_told(self.text, self.first, self.first + start, today)
            year = told.year if told else None
        if "month" in parts:
            last = MONTHS.get(parts["month"] or parts["first"])
            return (year - (last < month) if year and last else None), end
        if year:
            self.years[month, number] = year
        return year, given.end()

    def _unwritten_year(self, start: int, end: int, month: int, number: int) -> int | None:
        sentence, today = self.sentence, self.today
        if _NAMED_AFTER_A_DAY.match(sentence, end):
            return None
        if today and sentence.endswith((" last ", "Last "), 0, start):
            return today.year - ((month, number) >= (today.month, today.day))

        def odds() -> float:
            ahead = odds_ahead(sentence, start, end, "en")
            return (
                ahead + _NAME_AHEAD
                if ahead < 0.5
                and is_name(sentence, start, end)
                and _word_before(sentence, start) not in ("a", "an")
                else ahead
            )

        day = today and counting.day_without_year(today, month, number, odds)
        year = day.year if day else None
        is_news = bool(today and day and abs((day - today).days) <= _NEWS_DAYS)
        # Only the sentence itself can move the news to another year.
        text, first = (sentence, 0) if is_news else (self.text, self.first)
        told = year_told(text, first, first + start, today)
        if told and told.is_adjacent:
            return told.year
        if told and today and told.year >= today.year:
            told = None  # Only a look back sets the year of what follows.
        if (month, number) == (9, 11) and (is_name(sentence, start, end) or not is_news):
            return self.years.get((month, number))
        if "day" in sentence and (weekday := _WEEKDAY_BEFORE.search(sentence, max(start - 18, 0), start)):
            if today and day and is_news and not told:
                self.is_misdated |= abs((day - today).days) <= 7 and day.weekday() != _WEEKDAYS[weekday[1]]
                self.listed += (day - today).days > 7
            years = [told.year] if told else []
            years += range(today.year - 1, today.year + 2) if today else ()
            days = (counting.day_of(each, month, number) for each in years)
            return next(
                (each.year for each in days if each and each.weekday() == _WEEKDAYS[weekday[1]]), None
            )
        if today and day and (day - today).days > 1 and sentence.endswith(("since ", "ended "), 0, start):
            return None
        if is_news:
            return None if told and told.is_firm and told.year != year else year
        if earlier := self.years.get((month, number)):
            # A bond that is due on 6 May 1990 is paid for on 6 May of this year.
            return None if year and earlier > year + 1 else earlier
        if told is None or told.year == year:
            return year
        if today and day and day > today and odds() > 0:
            return year
        return told.year if told.is_firm and not is_name(sentence, start, end) else None

    def named(self, start: int, end: int) -> None:
        sentence, today = self.sentence, self.today
        assert today
        if _DATE_FOLLOWS.match(sentence, end) or _NO_DAY_BEFORE.match(sentence, end):
            return
        if sentence.endswith(("today", "Today"), 0, end):
            self._counted(end - 5, end, "today", 0, today)
            return
        for size in (3, 4, 5, 6):
            if (weekday := _WEEKDAYS.get(sentence[start - size : start])) is not None:
                self._weekday(start - size, end, weekday, today)
                return
        if phrase := _RELATIVE_PHRASE.search(sentence, max(end - 22, 0), end):
            words, count = " ".join(phrase[0].lower().split()), phrase["count"]
            days_on = -(_COUNTS.get(count.lower()) or int(count)) if count else _DAYS_ON.get(words)
            if days_on is not None:
                self._counted(phrase.start(), end, words, days_on, today)

    def _counted(self, start: int, end: int, words: str, days_on: int, today: date) -> None:
        sentence = self.sentence
        before = _word_before(sentence, start)
        is_title = sentence[start].isupper() and (
            before[-1:].isalpha() or sentence[end : end + 1] in ('"', "”")
        )
        if is_title or before == "ago" or self._is_quoted(start):
            return
        if words == "today" and is_nowadays(sentence, start, end, "en"):
            return
        if self.add(start, end, today + timedelta(days_on), RELATIVE):
            self.counted.append(self.mentions[-1])
            if " said " in sentence[: max(start - 20, 0)]:
                self.reported.append(self.mentions[-1])

    def _is_quoted(self, start: int) -> bool:
        """A quoted "today" is the speaker's, who may have spoken on an earlier day."""
        place = self.first + start
        before = self.text[max(place - _LONGEST_QUOTATION, 0) : place].rpartition("\n")[2]
        if '"' in before or "“" in before:
            return _OPEN_QUOTATION.search(before) is not None
        return _CLOSING.match(self.sentence, start, start + _LONGEST_QUOTATION) is not None

    def _weekday(self, start: int, end: int, weekday: int, today: date) -> None:
        sentence = self.sentence
        before = _word_before(sentence, start)
        if before in _NO_DAY_AFTER or sentence.endswith(("Mail on ", "Independent on ", "day-"), 0, start):
            return
        day: date | None
        if week := _WHICH_WEEK.match(sentence, end):
            day, end = counting.weekday_in_week(today, weekday, _STEPS[week[1]]), week.end()
        elif before in ("last", "past", "next", "coming"):
            count_from = counting.weekday_before if before in ("last", "past") else counting.weekday_after
            start = len(sentence[:start].rstrip()) - len(before)
            day = count_from(today, weekday, strictly=True)
        elif (back := (today.weekday() - weekday) % 7) == 0 or (
            back <= 2 and not any(map(sentence.__contains__, _FUTURE_HINTS))
        ):
            day = today - timedelta(back)
            self.names_today |= back <= 1
        elif back < 6:
            day = counting.day_without_week(today, weekday, lambda: odds_ahead(sentence, start, end, "en"))
        elif _LOOKS_BACK.search(sentence, max(start - 60, 0), start):
            day = today - timedelta(6) if odds_ahead(sentence, start, end, "en") < SURELY_PAST else None
        else:
            # News may come from a zone where it is tomorrow already, or be filed for the morning's paper.
            day = today + timedelta(1)
            self.tomorrows.append((sentence, start, end))
        self.add(start, end, day, RELATIVE)


def _word_before(sentence: str, start: int) -> str:
    words = sentence[max(start - 16, 0) : start].split()
    return words[-1].lower().lstrip("\"'“‘(") if words else ""
