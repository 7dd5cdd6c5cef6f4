"""Tells an article's prose from what stands around it, and the sentences that lean on the one before."""

import re
from collections.abc import Sequence
from enum import IntEnum

from graphsum.text.characters import has_han
from graphsum.text.languages import LANGUAGES


class Kind(IntEnum):
    PROSE = 0
    LEANING = 1
    """It opens on a pronoun or a connective, or ends on "he said"."""
    AWKWARD = 2
    """A question, a lead-in, a likely caption, half of a quotation, or one without its speaker."""
    FRAGMENT = 3
    CREDIT = 4
    """A byline, a caption or a notice."""

    @property
    def stands_alone(self) -> bool:
        return self is Kind.PROSE

    @property
    def is_scrap(self) -> bool:
        return self >= Kind.FRAGMENT


_CLOSERS = "\"'”’»)]）」』》】 "
_QUOTES = ('"', "“", "”", "``", "''")
_STOPS = tuple(".!?…。！？；;:：।؟۔։")
_CITATION = re.compile(r"(?:\s*\[[^\[\]]{1,20}\])+$")
_LOWER_CASE_WORD = re.compile(r"[a-z]+\b")
_LONGEST_HEADING = 16
_LONGEST_CREDIT = 45
_CHARACTERS_PER_WORD = 2

# A credit or a quoted line may be in another language than its article, so every language's cues apply.
_CUES = [language.prose for language in LANGUAGES.values() if language.prose]
_CREDIT_OPENING = re.compile(rf"[(\[（【]?(?:{'|'.join(cues.credit_opening for cues in _CUES)})", re.VERBOSE)
_CREDIT_MARK = re.compile("|".join(re.escape(mark) for cues in _CUES for mark in cues.credit_marks))
_CREDIT_ENDINGS = tuple(ending for cues in _CUES for ending in cues.credit_endings)
_PICTURE_CREDIT = re.compile(r"\W?(?:Image|Photo|Credit|AP Photo)\b.{0,60}$")
_LEANING = re.compile(rf"[\W_]*(?:{'|'.join(cues.leaning_opening for cues in _CUES)})", re.VERBOSE)
_LEANING_ENDINGS = tuple(ending for cues in _CUES for ending in cues.leaning_endings)
_FORWARD_POINTERS = tuple(word for cues in _CUES for word in cues.forward_pointers)


def classify(sentences: Sequence[str]) -> list[Kind]:
    """The kind of each sentence of one article.

    A missing stop or capital marks a fragment only where the article as a whole uses them.
    """
    endings = [_ending(sentence) for sentence in sentences]
    stopped = [ending in _STOPS for ending in endings]
    stopped_size = sum(len(sentence) for sentence, stop in zip(sentences, stopped, strict=True) if stop)
    uses_stops = stopped_size > 0.65 * sum(map(len, sentences))
    lowered = [_LOWER_CASE_WORD.match(sentence) is not None for sentence in sentences]
    uses_capitals = sum(lowered) < 0.3 * len(sentences)
    kinds: list[Kind] = []
    has_prose = False
    for index, sentence in enumerate(sentences):
        # A text may simply end without a stop; a sign-off is a word or two.
        longest_heading = 2 if index == len(sentences) - 1 else _LONGEST_HEADING
        lacks_capital = uses_capitals and lowered[index] and not has_han(sentence)
        if _is_credit(sentence):
            kind = Kind.CREDIT
            if index and _is_caption(sentences[index - 1], sentence):
                kinds[-1] = max(kinds[-1], Kind.AWKWARD)
        elif (
            (uses_stops and not stopped[index] and _length(sentence) <= longest_heading)
            or (lacks_capital and _length(sentence) <= _LONGEST_HEADING)
            or not any(map(str.isalpha, sentence))
        ):
            kind = Kind.FRAGMENT
        elif _leans(sentence) and (has_prose or not sentence.startswith(_FORWARD_POINTERS)):
            kind = Kind.LEANING
        elif endings[index] in "?？؟:：" or lacks_capital or _is_loose_quote(sentence):
            kind = Kind.AWKWARD
        else:
            kind = Kind.PROSE
        kinds.append(kind)
        has_prose = has_prose or kind < Kind.FRAGMENT
    return kinds


def _ending(sentence: str) -> str:
    if sentence.endswith("]"):
        sentence = sentence[:-100] + _CITATION.sub("", sentence[-100:])
    return sentence.rstrip(_CLOSERS)[-1:] or " "


def _length(sentence: str) -> int:
    return len(sentence) // _CHARACTERS_PER_WORD if has_han(sentence) else len(sentence.split())


def _is_credit(sentence: str) -> bool:
    is_marked = (
        _CREDIT_OPENING.match(sentence, endpos=400)
        or _CREDIT_MARK.search(sentence)
        or sentence.rstrip(_CLOSERS).endswith(_CREDIT_ENDINGS)
    )
    return bool(is_marked) and _length(sentence) <= _LONGEST_CREDIT


def _leans(sentence: str) -> bool:
    return _LEANING.match(sentence) is not None or sentence.endswith(_LEANING_ENDINGS)


def _is_caption(sentence: str, credit: str) -> bool:
    """Likely but not certain: the sentence before a picture's bare credit may be the article's own."""
    return _PICTURE_CREDIT.match(credit) is not None and _length(sentence) <= _LONGEST_CREDIT


def _is_loose_quote(sentence: str) -> bool:
    marks = sum(map(sentence.count, _QUOTES))
    return marks % 2 == 1 or (marks == 2 and sentence.startswith(_QUOTES) and sentence.endswith(_QUOTES))
