"""What survives translation from English into Chinese: length, numbers, Latin names, marks and some words."""

import re
from typing import Literal, NamedTuple

from graphsum.text.folding import normalise
from graphsum.text.language import HAN
from graphsum.translation.glossary import CHINESE_OF, ENTRY_OF

# Chinese characters per English letter or digit.
CHARACTERS_PER_LETTER = 0.33

Kind = Literal["number", "latin", "mark", "word"]

HAN_CHARACTER = re.compile(f"[{HAN}]")
_LETTER = re.compile(r"[^\W_]")
_GLOSS = re.compile(r"[(（][A-Za-z .'’-]+[)）]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LATIN = re.compile(r"[a-z]+")
_MONTH = re.compile(
    r"\b(?:(January)|(February)|(March)|(April)|(May)|(June)|(July)|(August)|(September)|(October)"
    r"|(November)|(December))\b"
)
_MARKS = {"?": "?", "!": "!", '"': '"“”「」『』'}


class Anchor(NamedTuple):
    kind: Kind
    value: str


def english_length(text: str) -> float:
    """The length in characters that a Chinese translation is expected to have."""
    return CHARACTERS_PER_LETTER * len(_LETTER.findall(text))


def chinese_length(text: str) -> float:
    """Latin letters count as they do in English, but for a spelling in brackets after a name."""
    han = len(HAN_CHARACTER.findall(text))
    return han + english_length(HAN_CHARACTER.sub("", _GLOSS.sub("", text)))


def english_anchors(text: str) -> set[Anchor]:
    months = {Anchor("number", str(match.lastindex).rstrip("0")) for match in _MONTH.finditer(text)}
    words = {Anchor("word", ENTRY_OF[word]) for word in _LATIN.findall(text.lower()) if word in ENTRY_OF}
    return _verbatim_anchors(text.lower()) | months | words


def chinese_anchors(text: str) -> set[Anchor]:
    normalised = normalise(text.replace("，", "、")).lower()  # A clause comma joins no numbers.
    words = {
        Anchor("word", entry)
        for entry, strings in CHINESE_OF.items()
        if any(s in normalised for s in strings)
    }
    return _verbatim_anchors(normalised) | words


def _verbatim_anchors(text: str) -> set[Anchor]:
    # Chinese counts in ten thousands, so only significant digits carry over: 1.5 million is 150万.
    digits = (re.sub(r"\D", "", number).strip("0") for number in _NUMBER.findall(text))
    return (
        {Anchor("number", number) for number in digits if number}
        | {Anchor("latin", word) for word in _LATIN.findall(text) if len(word) > 1}
        | {Anchor("mark", mark) for mark, forms in _MARKS.items() if any(form in text for form in forms)}
    )
