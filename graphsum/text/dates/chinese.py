"""Days in Chinese, in either script: 2021年2月6日, 20日, 昨天, 上周三, 次日."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from graphsum.model.dates import RELATIVE, WRITTEN, Mention
from graphsum.text.characters import lazy_pattern
from graphsum.text.dates import counting
from graphsum.text.dates.dateline import Today
from graphsum.text.dates.doubts import is_clock
from graphsum.text.dates.tense import SURELY_PAST, is_nowadays, odds_ahead

_DIGITS = {character: value for value, character in enumerate("零一二三四五六七八九")} | {"〇": 0, "○": 0}
_DAYS_ON = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "後": 2}
_STEPS = {"前": -2, "上上": -2, "去": -1, "上": -1, "今": 0, "本": 0, "这": 0, "這": 0, "明": 1, "下": 1}
_STEPS["下下"] = 2

_NUMBER = r"(?:\d\d?|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_YEAR = r"(?:[12１２]\d{3}|[一二][〇○零一二三四五六七八九]{3})"
_TIME_OF_DAY = "上午|下午|中午|凌晨|晚|早|傍晚|夜"
_PHRASE = lazy_pattern(
    rf"""(?:(?<![\d第〇零一二三四五六七八九十百.．])|(?<=[.．])(?=\d{{4}}年))(?:
        (?P<iso>[12]\d{{3}}(?P<mark>[-/.])\d\d?(?P=mark)\d\d?)(?![\d/.-])
      | (?:(?P<year>{_YEAR})\ ?年\ ?|(?P<which_year>[前去今本明同当當次翌])年)?
        (?P<month>{_NUMBER})\ ?月[ ]?
        (?:(?P<day>{_NUMBER})\ ?(?:[日号號]|(?=(?:[至到、和—–~～-]{_NUMBER})+[日号號])))?
      | (?P<only_year>{_YEAR}|[前去今])年
      | (?P<which_month>[上本这這下同当當])[个個]?月(?P<day_of_month>{_NUMBER})[日号號]
      | (?P<only_day>\d\d?|[一二三]?十[一二三四五六七八九]?)\ ?
        (?:日|[号號](?={_TIME_OF_DAY})|(?P<listed>(?=(?:[至到、和—–~～-]\d\d?)+日)))
        (?![内內元圆圓均游遊线線后後]|之[内內]|以[内內上下]|年化|[行拘]政?[拘留]|连[涨跌]|平均)
    ) | (?<![每两兩几幾逢\d一二三四五六七八九十])(?P<which_week>上上|下下|[上本这這下])?[个個]?
        (?:[周週]|星期|[礼禮]拜)(?P<weekday>[一二三四五六日天])
        (?![次度十百千万]|[个個]月|(?<=日)[本元圆圓美韩韓方均]|(?<=一)[些直共般样樣系起旦切定向]|(?<=天)[津气氣然])
      | (?P<near>(?<![如至当當迄《知有])今[天日晚晨早夜](?!之|聚焦|头条|頭條|俄罗斯|美国》)|昨[天日晚晨夜]
          |(?<![说說证證表声聲发發文透查聪聰昆黎光])明[天日晚早](?![之本津])
          |(?<![目此之以日年提空眼当當生周週月天时時])大?前天(?![津气氣然])|(?<![随隨之以此最然前落背今午会會赛賽年月周週])[后後]天(?![性的津气氣然空]))
      | (?P<same>(?<![相正应應])[当當][天日晚夜](?![本元津气氣])|(?<![不共合认認])同[日天](?![而本方津]))
      | (?P<following>(?<![一二两三首多再这本此])[次翌]日(?!本)|(?<![入的])第二天)""",
    re.VERBOSE,
)
# Trying the whole of that at every character would take several times as long.
_OPENING = lazy_pattern(r"[\d一二三四五六七八九十前去今本明同当當次翌上这這下个個周週星礼禮昨大后後第]")
_HINT = lazy_pattern(
    r"""[日号號年月天晚晨早夜周週期拜./-]
    (?:(?<=[\d\ 一二三四五六七八九十〇○零前去今本明同当當次翌][日号號年月])
    |(?<=[今昨明前后後当當同二][日天晚晨早夜])|(?<=[周週期拜])[一二三四五六日天]|(?<=[-/.])\d\d?[-/.])""",
    re.VERBOSE,
)
_LUNAR = ("农历", "農曆", "阴历", "陰曆", "正月", "腊月", "臘月")
_OF_OTHER_YEARS = ("每年", "年前的", "年后的", "年後的", "那年", "那年的", "那一年的")
_RANGE = lazy_pattern(rf"(?:{_TIME_OF_DAY}|[间間上]|[\d:]+[时時点點分]?)*[至到和与與及、—–~～-]")
_BRACKET = lazy_pattern(rf"(?:{_TIME_OF_DAY}|[间間上])*\s?[（(]")
# A number of days, or a day of every month or week.
_SPAN_OR_HABIT = lazy_pattern(
    r"(?:(?<![最将將])近|连续|連續|[连連]|持[续續]|拘留|[为為]期|[长長][达達]|[历歷][时時]|过去|過去"
    r"|未[来來]|超[过過]|不少[于於]|[满滿]|[隔时時]隔|提前|每[个個]?[月年]的?|每逢)$"
)
_HABIT = lazy_pattern(r"每[个個]?(?:[周週月]|星期)[^，。；]{1,6}[至到和与與及、—–~～-]$")
# "The day of" something that the sentence names, and so not of the last date.
_DAY_OF = lazy_pattern(r"(?:(?<![发發]生)的|[节節案]|生日)$")
# A date so close to the article's is its news, which ends a look back.
_NEWS_DAYS_BACK, _NEWS_DAYS_ON = 14, 1
_RECENT_DAYS = 120
# In characters, how far on a year or a day still counts outside its paragraph.
_LONGEST_REACH = 400


def find(text: str, spans: Sequence[tuple[int, int]], today: Today | None) -> list[Mention]:
    reader = _Reader(text, today)
    for position, (first, last) in enumerate(spans):
        if _HINT.search(text, first, last) and (phrases := list(_phrases(text[first:last]))):
            reader.read(position, first, phrases)
    if today and reader.is_misdated:
        return find(text, spans, None)
    doubtful = set(() if reader.is_exact else reader.counted)
    return [mention for mention in reader.mentions if mention not in doubtful]


def _phrases(sentence: str) -> Iterator[re.Match[str]]:
    """Every phrase has a hint within its first seven characters."""
    done = 0
    for hint in _HINT.finditer(sentence):
        for opening in _OPENING.finditer(sentence, max(hint.start() - 6, done), hint.end()):
            if opening.start() >= done and (phrase := _PHRASE.match(sentence, opening.start())):
                done = phrase.end()
                yield phrase
                if done > hint.start():
                    break


class _Reader:
    """Remembers what the article has named. A look back gives its year once: 2018年3月5日……4月2日……"""

    def __init__(self, text: str, today: Today | None) -> None:
        self.text = text
        self.today = today.day if today else None
        self.is_exact = today is not None and today.is_exact
        self.is_attested = today is not None and today.is_attested
        self.is_misdated = False
        self.mentions: list[Mention] = []
        self.counted: list[Mention] = []
        """Those such as 昨天, which are wrong if the article's date is."""
        self.year: int | None = None
        self.year_at = 0
        """Where in the text that year was last spoken of."""
        self.month: int | None = None
        """How far into that year the story has come; 0 if only the year is given."""
        self.day: date | None = None
        self.day_at = 0
        self.first = 0
        self.years: dict[tuple[int, int], int] = {}
        """For each month and day that came with a year."""

    def read(self, position: int, first: int, phrases: list[re.Match[str]]) -> None:
        self.first = first
        before: re.Match[str] | None = None
        for phrase in phrases:
            sentence, start = phrase.string, phrase.start()
            if sentence.endswith(_LUNAR, 0, start):
                self.day = before = None
                continue
            if "每" in sentence and _HABIT.search(sentence, max(start - 12, 0), start):
                continue
            glosses = bool(before and _BRACKET.fullmatch(sentence, before.end(), start))
            continues = bool(before and _RANGE.fullmatch(sentence, before.end(), start))
            day = (
                self.day
                if glosses and not (phrase["day"] or phrase["only_day"] or phrase["iso"])
                else self._resolve(phrase, continues)
            )
            if day:
                if before and glosses and not before["day"]:
                    # In 星期三(11月19日) and 今天(19日), the date in brackets decides.
                    self.is_exact &= day == self.day or not before["near"]
                    self.is_misdated |= bool(before["near"] and self.day and abs((day - self.day).days) > 7)
                    self.counted = [each for each in self.counted if each != self.mentions[-1]]
                    self.mentions[-1] = self.mentions[-1]._replace(date=day.isoformat())
                if phrase["year"] and day == self.today and self.mentions:
                    # News seldom gives its own day a year, so the article's date may be taken from here.
                    self.is_exact &= self.is_attested or is_clock(sentence, phrase.end())
                kind = WRITTEN if phrase["day"] or phrase["iso"] else RELATIVE
                self.mentions.append(Mention(position, start, phrase[0], day.isoformat(), kind))
                if not (
                    glosses or phrase["same"] or phrase["following"] or kind == WRITTEN or phrase["only_day"]
                ):
                    self.counted.append(self.mentions[-1])
            if day or not (phrase["near"] or phrase["same"]):
                self.day, self.day_at = day, first + phrase.end()
            before = phrase if day else None

    def _resolve(self, phrase: re.Match[str], continues: bool) -> date | None:
        """`continues` says that the phrase ends a range, as in 3月5日至7日."""
        today, sentence, start = self.today, phrase.string, phrase.start()
        if phrase["iso"]:
            return counting.day_of(*map(int, phrase["iso"].split(phrase["mark"])))
        if phrase["only_year"]:
            self._set_year(phrase["only_year"], phrase)
            return None
        if phrase["month"]:
            return self._written(phrase, continues)
        if phrase["same"] or phrase["following"]:
            is_own_paragraph = self.text.find("\n", self.day_at, self.first + start) < 0
            is_far = self.first + start - self.day_at > _LONGEST_REACH // (2 if is_own_paragraph else 4)
            if self.day is None or is_far or _DAY_OF.search(sentence, max(start - 2, 0), start):
                return None
            return self.day + timedelta(bool(phrase["following"]) and self.day < date.max)
        if phrase["only_day"] or phrase["day_of_month"]:
            return self._day_of_month(phrase, continues)
        if today is None:
            return None
        if phrase["near"]:
            if sentence.count("“", 0, start) > sentence.count("”", 0, start) + sentence.count('"', 0, start):
                return None  # It is counted from when it was said.
            if phrase[0] == "今天" and is_nowadays(sentence, *phrase.span(), "zh"):
                return None
            self.year = None
            return today + timedelta(_DAYS_ON[phrase["near"][:-1]])
        weekday = _DIGITS.get(phrase["weekday"], 7) - 1
        if sentence.endswith(("天是", "日是"), 0, start) and not sentence.endswith("今天是", 0, start):
            return None  # 事发当天是星期六 is of any week.
        if phrase["which_week"]:
            return counting.weekday_in_week(today, weekday, _STEPS[phrase["which_week"]])
        if self.day and (continues or (self.day_at == self.first + start and self.day.weekday() == weekday)):
            return counting.weekday_after(self.day, weekday)
        return counting.day_without_week(today, weekday, _odds(phrase))

    def _written(self, phrase: re.Match[str], continues: bool) -> date | None:
        today, start = self.today, self.first + phrase.start()
        if named := phrase["year"] or phrase["which_year"]:
            self._set_year(named, phrase)
        month = _number(phrase["month"])
        reached, self.month = self.month, month
        if not phrase["day"] or phrase.string.endswith(_OF_OTHER_YEARS, 0, phrase.start()):
            return None
        number = _number(phrase["day"])
        told = counting.day_of(self.year, month, number) if self.year else None
        if named and self.year:
            self.years[month, number] = self.year
        if named or (told and start - self.year_at <= 2 and self.year_at >= self.first):
            return told
        if continues and self.day:
            return counting.day_of(self.day.year + (month < self.day.month), month, number)
        is_own_paragraph = self.text.find("\n", self.year_at, start) < 0
        # A look back goes on forwards. After a step back in time, the year is anyone's guess.
        goes_on = reached is not None and reached <= month and (reached > 0 or self.year_at >= self.first)
        if today is None:
            return told if is_own_paragraph and goes_on else None
        day = counting.day_without_year(today, month, number, _odds(phrase))
        if day and (-_NEWS_DAYS_BACK <= (day - today).days <= _NEWS_DAYS_ON or day > today):
            odds = _odds(phrase)() if (day - today).days > _NEWS_DAYS_ON else 0
            self.is_exact &= odds > SURELY_PAST  # Or it tells of a later day than its own.
            if odds >= 0 or not (told and goes_on):
                self.year = None
                return day
        if (month, number) in self.years:
            return counting.day_of(self.years[month, number], month, number)
        if (
            told
            and told != day
            and told <= today
            and (is_own_paragraph or start - self.year_at < _LONGEST_REACH)
        ):
            is_recent = day is not None and 0 <= (today - day).days < _RECENT_DAYS
            fits_this_year = day is not None and day.year == today.year
            is_close = is_own_paragraph and not (is_recent and start - self.year_at > _LONGEST_REACH // 4)
            if goes_on and (is_close or not fits_this_year):
                self.year_at = start
                return told
            if not is_recent or (is_own_paragraph and reached):
                self.month = reached
                return None
        self.year, self.year_at = self.year if told == day else None, start
        return day

    def _day_of_month(self, phrase: re.Match[str], continues: bool) -> date | None:
        number, which = _number(phrase["only_day"] or phrase["day_of_month"]), phrase["which_month"]
        today, last = self.today, self.day
        if which in _STEPS:
            return today and counting.day_in_month(today, number, _STEPS[which])
        if last and (which or continues):
            return counting.day_in_month(last, number, continues and number < last.day)
        if which or _SPAN_OR_HABIT.search(phrase.string, max(phrase.start() - 4, 0), phrase.start()):
            return None
        day = today and counting.day_without_month(today, number, _odds(phrase))
        is_own_paragraph = self.text.find("\n", self.day_at, self.first + phrase.start()) < 0
        if today and day and -2 <= (day - today).days <= 0 and not (last and self.day_at >= self.first):
            return day
        looks_back = last and today and (today - last).days > 31
        if last and -3 <= number - last.day <= 10:
            is_left = looks_back and not is_own_paragraph
            return None if is_left else counting.day_in_month(last, number, 0)
        return None if looks_back and is_own_paragraph else day

    def _set_year(self, named: str, phrase: re.Match[str]) -> None:
        self.year_at = self.first + phrase.end()
        # In 2020年发布的文件 the year only describes something, and the story has not moved there.
        self.month = 0 if phrase.string.startswith(("，", ",", "：", "初"), phrase.end()) else None
        if named in _STEPS:
            self.year = self.today.year + _STEPS[named] if self.today else None
        elif len(named) == 1:
            self.year = self.year + (named in "次翌") if self.year else None
        else:
            self.year = int(named if named.isdecimal() else "".join(str(_DIGITS[digit]) for digit in named))


def _odds(phrase: re.Match[str]) -> counting.Odds:
    return lambda: odds_ahead(phrase.string, *phrase.span(), "zh")


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    tens, ten, units = written.rpartition("十")
    return 10 * _DIGITS.get(tens, len(ten)) + _DIGITS.get(units, 0)
