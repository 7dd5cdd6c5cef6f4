"""Chinese characters, and folding the different ways to write any character into one."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, when first used. Each class of Chinese characters takes over a millisecond."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))


# The inside of a character class: 〇, the unified and compatibility ideographs, and their extensions.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAN_CHARACTER = lazy_pattern(f"[{HAN}]")
HAN_RUN = lazy_pattern(f"[{HAN}]+")
KANA = "ぁ-ゖァ-ヺー"
UNSPACED_STOPS = "。！？｡．।॥؟۔։።။។"
"""The stops of other scripts than Latin, which end a sentence whether or not a space follows."""

# PDF fonts often map a character to the radical of the same shape. NFKC folds only the Kangxi radicals.
_RADICALS = """
    ⺁厂 ⺇几 ⺌小 ⺎兀 ⺏尣 ⺐尢 ⺒巳 ⺓幺 ⺛旡 ⺜日 ⺝月 ⺞歹 ⺠民 ⺩王 ⺫目 ⺬示 ⺮竹 ⺼肉 ⺽臼 ⻁虎
    ⻃西 ⻄西 ⻅见 ⻆角 ⻉贝 ⻊足 ⻋车 ⻑長 ⻒長 ⻓长 ⻔门 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻡首 ⻢马
    ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫齐 ⻬齐 ⻭齿 ⻮齿 ⻯龙 ⻰龙 ⻱龜 ⻲龟 ⻳龟
"""
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufffe" + "".join(
    map(chr, range(0xFE00, 0xFE10))
)
_LOOK_ALIKES = {
    **{pair[0]: pair[1] for pair in _RADICALS.split()},
    **dict.fromkeys("‘’‛ʼ´′＇", "'"),
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys(_INVISIBLE, ""),
    # NFKC would spell these as letters and glue them to the name before.
    **dict.fromkeys("™℠", " "),
}
_LOOK_ALIKE = lazy_pattern(f"[{''.join(_LOOK_ALIKES)}]")
# NFKC sorts a run of combining marks in quadratic time, so a grapheme joiner breaks up long runs.
_LONG_RUN = 200
_LONG_RUN_OF_MARKS = lazy_pattern(rf"(?:[^\w\x00-\u02ff]|[\uff9e\uff9f]){{{_LONG_RUN}}}")
# NFKC would make 106 of 10⁶, and glue a note's mark to its word. A square metre is still m2.
# It leads with the figure, which lets the engine skip to each.
_RAISED_FIGURE = lazy_pattern(r"[⁰¹²³⁴-⁹](?:(?<=\d.)|(?<=[^\W⁰¹²³⁴-⁹]{3}.))[⁰¹²³⁴-⁹]*")
_SPACE_IN_HAN = lazy_pattern(rf"\s(?<=[{HAN}]\s)\s*(?=[{HAN}])")


def has_han(text: str) -> bool:
    """Whether the text holds a Chinese character."""
    return not text.isascii() and HAN_CHARACTER.search(text) is not None


def fold(text: str) -> str:
    """Fold look-alikes and apply NFKC."""
    if text.isascii():
        return text
    text = _LOOK_ALIKE.sub(lambda found: _LOOK_ALIKES[found[0]], text)
    text = _RAISED_FIGURE.sub(r" \g<0>", text)
    if len(text) >= _LONG_RUN:
        text = _LONG_RUN_OF_MARKS.sub("\\g<0>\u034f", text)
    return unicodedata.normalize("NFKC", text)


def normalise(text: str) -> str:
    """Fold the text, close gaps between Chinese characters, and simplify them."""
    text = fold(text)
    if not has_han(text):
        return text
    return HAN_RUN.sub(lambda run: _simplified_run(run[0]), _SPACE_IN_HAN.sub("", text))


@lru_cache(maxsize=2**12)
def _simplified_run(run: str) -> str:
    """A text is often normalised again on its way to words."""
    return converter("t2s")(run)


@cache
def converter(name: str) -> Callable[[str], str]:
    """One of OpenCC's, such as `t2s` for Traditional to Simplified."""
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC(name).convert
    return convert


def simplified(text: str) -> str:
    """In Simplified characters, each in the place of the one written."""
    return text.translate({ord(c): _simplified(c) for c in set(HAN_CHARACTER.findall(text))})


@cache
def _simplified(character: str) -> str:
    return converter("t2s")(character)[0]
