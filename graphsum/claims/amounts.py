"""The figures of an English or Chinese sentence, each with its unit, and whether two of them agree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphsum.text.characters import lazy_pattern
from graphsum.text.figures import Figure, find_figures

# By what they measure, each unit with its spellings and, where that is fixed, its size.
_UNITS: dict[str, dict[str, tuple[str, float | None]]] = {
    "money": {
        "dollar": ("(?:u\\.?s\\.? )?(?:dollars?|dlrs?)|usd|美元|美金", 1),
        "cent": ("cents?|cts|美分", 0.01),
        "euro": ("euros?|eur|欧元", None),
        "pound": ("pounds?|stg|gbp|英镑|磅", None),
        "yen": ("yen|日元", None),
        "yuan": ("yuan|rmb|元|人民币", None),
    },
    "share": {"point": ("percentage points?|个百分点", 1), "percent": ("%|per ?cent|pct", 1)},
    "area": {
        "square kilometre": ("(?:square|sq) (?:km|kilomet(?:er|re)s?)|平方公里|平方千米", 1e6),
        "square metre": ("(?:square|sq) met(?:er|re)s?|平方米", 1),
        "square mile": ("(?:square|sq) miles?|平方英里", 2.59e6),
        "hectare": ("hectares?|公顷", 1e4),
        "acre": ("acres?|英亩", 4047),
        "mu": ("mu|亩", 666.7),
    },
    "length": {
        "kilometre": ("km|kph|kilomet(?:er|re)s?|公里|千米", 1000),
        "metre": ("met(?:er|re)s?|米", 1),
        "centimetre": ("cm|centimet(?:er|re)s?|厘米", 0.01),
        "millimetre": ("mm|millimet(?:er|re)s?|毫米", 0.001),
        "mile": ("miles?|mph|英里", 1609),
        "foot": ("feet|foot|ft|英尺", 0.3048),
        "inch": ("inch(?:es)?|英寸", 0.0254),
    },
    "weight": {
        "tonne": ("ton(?:ne)?s?|吨", 1000),
        "kilogram": ("kg|kilo(?:gram)?s?|公斤|千克", 1),
        "gram": ("g|grams?|克", 0.001),
        "milligram": ("mg|milligrams?|毫克", 1e-6),
    },
    "power": {
        "kilowatt": ("kw|kilowatts?|千瓦", 1),
        "megawatt": ("mw|megawatts?|兆瓦", 1e3),
        "gigawatt": ("gw|gigawatts?", 1e6),
    },
    "age": {"years old": ("years?[- ]old|周?岁", 1)},
    "duration": {
        "minute": ("minutes?|分钟", 1 / 1440),
        "hour": ("hours?|个?多?小时", 1 / 24),
        "day": ("days?|天", 1),
        "week": ("weeks?|周(?!年)|个星期", 7),
        "month": ("months?|个多?月", 30.4),
        "year": ("years?|周?年", 365),
        "decade": ("decades?", 3650),
    },
}
_SIGNS = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yuan", "分之": "percent"}
_MEASURES = {unit: measure for measure, units in _UNITS.items() for unit in units}
_SPELLINGS = {unit: spelling for units in _UNITS.values() for unit, (spelling, _) in units.items()}
_SIZES = {unit: size for units in _UNITS.values() for unit, (_, size) in units.items()}
_UNIT = lazy_pattern(
    rf"[- ]?[多余]? ?(?:{'|'.join(f'({s})' for s in _SPELLINGS.values())})(?![a-z])", re.IGNORECASE
)
_RANGE = lazy_pattern(r" ?(?:-|to|至|到|~) ?[\d.,]+(?: ?(?:[mb]illion|mln|[万亿]))?")
# `find_figures` passes over a lone Chinese numeral, since 四川 and 三星 hold one. Before these it counts.
_LONE_NUMERAL = lazy_pattern(
    "(?<![第周期统唯数几零一二两三四五六七八九十百千万亿])[二两三四五六七八九十]"
    "(?=[人名位个艘架辆家所座例次天周年吨米元岁死伤起项场枚条只头栋间件份支倍]|小时|公里|英里|分钟)"
    "|(?<![第周期统唯每零二三四五六七八九十百千万亿])一(?=人[死遇受失丧身]|[死伤])"
)
_LONE_VALUES = {numeral: str(value) for value, numeral in enumerate("一二三四五六七八九十", 1)} | {"两": "2"}

_ROUGHLY = (
    "more than|over|about|around|nearly|almost|some|roughly|approximately|up to|estimated|under|less than"
)
_HEDGE = rf"(?:(?:at least|as many as|an estimated|{_ROUGHLY}) )?"
_PEOPLE = r"(?:[- ](?!(?:and|or|in|after|who|of the|times)\b)[a-z]+){0,5}? "
_CLAUSE = r"[^\d,;。、]"
# The counts that news revises most, by the words before the figure and after it.
_TOLLS = {
    "dead": (
        r"(?:\bkill(?:ed|ing|s)|\b(?:(?<!road )toll|of dead|of deaths|of people killed)\b"
        rf"(?:[^.;\d]|from \d+)*\b(?:to|at|is|was|of|reached|passed|hit)) {_HEDGE}"
        r"|(?:死亡|遇难)(?:者|人数|病例)(?:\D|[由从]\d+){0,9}|(?<![\d人名例])死亡",
        rf"{_PEOPLE}(?:killed|dead|died|drowned|deaths|fatalities|lives)\b"
        rf"| ?[多余]?(?:[人名]{_CLAUSE}{{0,8}}?(?:死|遇难|丧生|罹难|身亡)|死)",
    ),
    "injured": (
        rf"\b(?:injur(?:ed|ing|es)|wound(?:ed|ing|s)) {_HEDGE}|受伤人数\D{{0,6}}|(?<![\d人名])受伤",
        rf"{_PEOPLE}(?:injured|wounded|hurt|injuries)\b| ?[多余]?(?:[人名]{_CLAUSE}{{0,8}}?[受轻重]伤|名?伤)",
    ),
    "missing": (
        r"失[踪联]人数\D{0,6}",
        rf"{_PEOPLE}missing\b| ?[多余]?[人名]{_CLAUSE}{{0,6}}?(?:失[踪联]|下落不明)",
    ),
}
_TOLL_WORD = lazy_pattern(
    r"kill|toll|dea[dt]|died|drown|fatal|lives|injur|wound|hurt|missing|[死难難丧喪亡伤傷失落]", re.I
)
_TOLL_BEFORE = lazy_pattern("|".join(f"(?P<{t}>(?:{cues[0]})$)" for t, cues in _TOLLS.items()), re.IGNORECASE)
_TOLL_AFTER = lazy_pattern("|".join(f"(?P<{t}>{cues[1]})" for t, cues in _TOLLS.items()), re.IGNORECASE)
_TOLL_REACH = 90

_YEAR = lazy_pattern(r"(?:1[6-9]|20)\d\d|[〇零一二三四五六七八九]{4}")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_AFTER_MONTH = lazy_pattern(rf"{_MONTH}\w*\.? (?:\d+ ?(?:-|and|to) ?)?$")
_DAY_OF_MONTH = lazy_pattern(rf" ?[日号]| (?:of )?{_MONTH}")
_CLOCK = lazy_pattern(
    r"(?<![\d.,])(?:\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m\b\.?|o'clock)|\d\d?:\d\d(?::\d\d)?"
    r"|\d{4} (?:GMT|hrs|[ECP][SD]T)|\d\d? ?[时点](?: ?\d\d? ?分?|半)?"
    r"|\d*0'?s\b|\d\d ?(?:年代|世纪)|\d\d(?:st|th)[- ]century)",
    re.IGNORECASE,
)
_IN_A_NAME = lazy_pattern(r"[A-Za-z]$|[A-Z]{2}-$")
_IS_ROUGH = lazy_pattern(rf"(?:\b(?:{_ROUGHLY}) |[约近超逾]过?有?了? ?)[$€£]?$", re.IGNORECASE)
_IS_ROUGH_AFTER = lazy_pattern(r"[多余]|.{0,3}(?:左右|以上)")
_IS_FORMER = lazy_pattern(
    rf"(?:\b(?:from|vs|against|compared (?:with|to)|not|instead of) (?:an? |the )?(?:\w+ )?{_HEDGE}"
    r"|[由从]\D{0,5})[$€£]?$"
)
# "Carrying 1873 passengers" has a count, and "the 1873 elections" a year.
_COUNTED = lazy_pattern(r" (?:people|(?!was|has|its|this|plus|versus)[a-z]{2,}[a-rtv-z]s)\b")
_CHINESE_COUNTED = lazy_pattern("[人名例个位斤件辆架艘次家户份台间所条只头株座张套场起多余]")
_BEFORE_YEAR = lazy_pattern(r"(?:\b(?i:the|its|their|in|for|since|of|by|fiscal|calendar)|'s|[A-Z]\w+|^) ?$")
_CONVERSION_ERROR = 0.07


class Amount(NamedTuple):
    value: str
    """A plain decimal number, a month's English name, or the digits of a time of day."""
    unit: str
    """Such as `dollar`, `percent`, `mile`, `date`, `clock`, or the toll `dead`; empty for any other count."""
    is_rough: bool = False
    """As after "about" or "more than"."""
    is_former: bool = False
    """As after "up from"."""

    @property
    def measure(self) -> str:
        return _MEASURES.get(self.unit, self.unit)

    @property
    def is_toll(self) -> bool:
        return self.unit in _TOLLS

    @property
    def is_time(self) -> bool:
        return self.unit in ("date", "clock")

    def equals(self, other: "Amount") -> bool:
        """A bare count is the same amount as that count with a unit."""
        return self.value == other.value and (self.unit == other.unit or not (self.unit and other.unit))

    def restates(self, other: "Amount") -> bool:
        """Whether it is the other, rounded or in another unit."""
        if self.is_time or other.is_time or (self.unit and other.unit and self.measure != other.measure):
            return False
        own, theirs = float(self.value), float(other.value)
        if self.unit and other.unit and self.unit != other.unit:
            size, other_size = _SIZES[self.unit], _SIZES[other.unit]
            if size is None or other_size is None:
                return False
            allowed = _CONVERSION_ERROR * own * (size != other_size and self.measure != "money")
            return abs(own - theirs * other_size / size) <= allowed + 1e-9
        whole, _, decimals = self.value.partition(".")
        step = 10.0 ** (-len(decimals) if decimals else len(whole) - len(whole.rstrip("0")))
        if self.is_rough and not other.is_rough:
            return abs(own - theirs) < min(step, own / 5)
        return step >= 1000 and own >= 10 * step and 0 < abs(own - theirs) < step / 2


def may_give_toll(text: str) -> bool:
    return _TOLL_WORD.search(text) is not None


def find_amounts(text: str) -> Iterator[tuple[int, int, Amount]]:
    """The amounts of a normalised text in order, each after where it starts and ends with its unit."""
    figures = list(find_figures(text))
    if not text.isascii():
        figures += (
            Figure(*found.span(), _LONE_VALUES[found[0]])
            for found in _LONE_NUMERAL.finditer(text)
            if not any(figure.start <= found.start() < figure.end for figure in figures)
        )
    done, has_toll = 0, bool(figures) and may_give_toll(text)
    for figure in sorted(figures):
        start, end, value = figure
        before = text[max(start - 30, 0) : start]
        if start < done or (text[start].isdigit() and _IN_A_NAME.search(before[-3:])):
            continue
        if clock := _CLOCK.match(text, start):
            done = clock.end()
            yield start, done, Amount(":".join(re.findall(r"\d+", clock[0])).removesuffix(":00"), "clock")
            continue
        unit, done = _unit_of(text, figure, has_toll)
        # "One" is a pronoun as often as a count.
        if unit or text[start:end].lower() != "one":
            is_rough = (
                _IS_ROUGH.search(before[-16:]) or _IS_ROUGH_AFTER.match(text, end) or "多" in text[start:end]
            )
            yield start, done, Amount(value, unit, bool(is_rough), _IS_FORMER.search(before) is not None)


def _unit_of(text: str, figure: Figure, has_toll: bool) -> tuple[str, int]:
    """The unit, and where the figure ends with it."""
    start, end, value = figure
    before = text[max(start - _TOLL_REACH, 0) : start]
    if value.isalpha():
        return "date", end
    is_ordinal = before.endswith("第") or text[end - 2 : end] in ("st", "nd", "rd", "th")
    if is_ordinal and not (_AFTER_MONTH.search(before[-20:]) or _DAY_OF_MONTH.match(text, end)):
        return "ordinal", end
    if sign := _SIGNS.get(before.rstrip()[-1:]) or _SIGNS.get(before[-2:]):
        return sign, end
    span = _RANGE.match(text, end)
    unit = _UNIT.match(text, span.end() if span else end)
    name = list(_SPELLINGS)[unit.lastindex - 1] if unit and unit.lastindex else ""
    is_year = _YEAR.fullmatch(text, start, end) is not None
    if unit and not (is_year and name == "year"):
        return name, end if span else unit.end()
    if value.isdigit() and int(value) <= 31:
        day = _DAY_OF_MONTH.match(text, end)
        if day or _AFTER_MONTH.search(before[-20:]):
            return "date", day.end() if day and not day[0].isascii() else end
    toll = None
    if has_toll and not unit:
        toll = (None if is_year else _TOLL_AFTER.match(text, end)) or _TOLL_BEFORE.search(before)
        # In "killed 12 and injured 30", each figure goes with the word before it.
        toll = toll and ((text.isascii() and _TOLL_BEFORE.search(before[-24:])) or toll)
    is_count = _CHINESE_COUNTED.match(text, end) or bool(
        _COUNTED.match(text, end) and not _BEFORE_YEAR.search(before)
    )
    return (toll and toll.lastgroup) or (
        "date" if is_year and not is_count else ""
    ), unit.end() if unit else end
