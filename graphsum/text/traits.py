"""The classes of word that people who write summaries treat differently from the rest."""

from enum import IntEnum
from functools import lru_cache


class Trait(IntEnum):
    """Bits."""

    CAPITAL = 1
    FIGURE = 2
    REPORTING = 4
    PERSONAL = 8
    DAY = 16
    """A day named from where the writer stands, which means nothing beside another article."""


_REPORTING = """said says say saying told added according asked mr mrs ms dr spokesman spokeswoman
    说 表示 称 指出 认为 据 报道 介绍 告诉 记者 发言人"""
_PERSONAL = "i me my we us our you your i'm i've we're we've you're 我 我们 咱们 你 你们 您"
_DAYS = """monday tuesday wednesday thursday friday saturday sunday yesterday today tomorrow
    今天 昨天 明天 今日 昨日 周一 周二 周三 周四 周五 周六 周日
    星期一 星期二 星期三 星期四 星期五 星期六 星期日"""
_NUMBERS = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_CHINESE_NUMERALS = "二两三四五六七八九十"
_LISTED = {
    word: trait.value
    for words, trait in [
        (_REPORTING, Trait.REPORTING),
        (_PERSONAL, Trait.PERSONAL),
        (_DAYS, Trait.DAY),
        (_NUMBERS, Trait.FIGURE),
    ]
    for word in words.split()
}


@lru_cache(maxsize=2**18)
def traits_of(word: str) -> int:
    listed = 0 if word == "US" else _LISTED.get(word.lower(), 0)
    is_figure = word[0].isdigit() or word[0] in _CHINESE_NUMERALS
    return listed | Trait.CAPITAL * word[0].isupper() | Trait.FIGURE * is_figure
