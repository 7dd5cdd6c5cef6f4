"""Recognising a pair of texts that is plainly no translation."""

from collections.abc import Sequence
from math import log

from graphsum.errors import TranslationError
from graphsum.text.language import detect_language, looks_foreign
from graphsum.translation.anchors import chinese_length, english_length
from graphsum.translation.beads import Bead, Sentence

# How many times longer or shorter than expected the Chinese may be, and the slack for short texts.
LENGTH_FACTOR = 1.8
LENGTH_SLACK = 10
# The share of anchors found in a sentence's partner: in a free translation, and in an unrelated text.
FOUND_IF_TRANSLATED = 0.7
FOUND_BY_CHANCE = 0.25
# The log odds of an unrelated text at which a pair is refused.
REFUSAL_ODDS = 3.0


def check_texts(english: str, chinese: str) -> None:
    """Refuse a side that is empty or in the wrong language, and lengths that are far apart."""
    for text, code, language in ((english, "en", "English"), (chinese, "zh", "Chinese")):
        if not text.strip():
            raise _refusal(f"the {language} text is empty")
        if detect_language(text) != code or looks_foreign(text):
            raise _refusal(f"the text given as {language} is in another language")
    length, expected = chinese_length(chinese), english_length(english)
    if max(length, expected) > LENGTH_FACTOR * min(length, expected) + LENGTH_SLACK:
        raise _refusal(f"the Chinese has {length:.0f} characters where about {expected:.0f} are expected")


def check_beads(beads: Sequence[Bead], english: Sequence[Sentence], chinese: Sequence[Sentence]) -> None:
    """Refuse texts whose best alignment shares hardly more anchors than chance would give."""
    found = missing = 0
    for bead in beads:
        sought = {a for index in bead.english for a in english[index].anchors if a.kind in ("number", "word")}
        lacking = sought.difference(*(chinese[index].anchors for index in bead.chinese))
        found += len(sought) - len(lacking)
        missing += len(lacking)
    odds = found * log(FOUND_BY_CHANCE / FOUND_IF_TRANSLATED)
    odds += missing * log((1 - FOUND_BY_CHANCE) / (1 - FOUND_IF_TRANSLATED))
    if odds > REFUSAL_ODDS:
        raise _refusal(
            f"the texts differ in content ({found} of {found + missing} numbers and common words match)"
        )


def _refusal(reason: str) -> TranslationError:
    return TranslationError(f"not a translation: {reason}; check that the two texts belong together")
