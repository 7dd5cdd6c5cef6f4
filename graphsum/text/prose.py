"""Tells an article's prose from what stands around it, and the sentences that lean on the one before."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from graphsum.model.parts import Part
from graphsum.text.characters import has_han
from graphsum.text.cues import CUES, cue


class Kind(IntEnum):
    PROSE = 0
    LEANING = 1
    """It opens on a pronoun, a connective or the likes of "The remarks", or ends on "he said"."""
    AWKWARD = 2
    """A question, a lead-in, a likely caption, part of a quotation, or one without its speaker."""
    FRAGMENT = 3
    CREDIT = 4
    """A byline, a caption, a notice, or any other part of a document but its body."""

    @property
    def stands_alone(self) -> bool:
        return self is Kind.PROSE

    @property
    def is_scrap(self) -> bool:
        return self >= Kind.FRAGMENT


_CLOSERS = "\"'”’»)]）」』》】 "
_QUOTES = ('"', "“", "”", "``", "''", "「", "」")
_QUOTE = re.compile("[\"“”「」]|``|''")
_OPENING_QUOTE = re.compile(r"""(?:[“「]|``|(?<![^\s(:：—-])"(?=\S))[^"“”「」]*$""")
# Nobody quotes so many sentences without a mark, so the one that opened them was a stray.
_LONGEST_QUOTATION = 4
_STOPS = tuple(".!?…。！？；;:：।؟۔։")
_CITATION = re.compile(r"(?:\s*\[[^\[\]]{1,20}\])+$")
_LOWER_CASE_WORD = re.compile(r"[a-z]+\b")
_DATELINE = re.compile(r"^[A-Z][\w ,.]{0,40}\([A-Z]\w+\)[ —–-]*(?=[A-Z])|^\([A-Z]\w+\)[ —–-]*(?=[A-Z])")
_LONGEST_HEADING = 16
_LONGEST_CREDIT = 45
_CHARACTERS_PER_WORD = 2

_CREDIT_MARKS = [mark for cues in CUES for mark in cues.credit_marks]
_CREDIT_ENDINGS = tuple(ending for cues in CUES for ending in cues.credit_endings)
_PICTURE_CREDIT = re.compile(r"\W?(?:Image|Photo|Credit|AP Photo)\b.{0,60}$")
PRONOUN_ENDINGS = tuple(ending for cues in CUES for ending in cues.pronoun_endings)
_FORWARD_POINTERS = tuple(word for cues in CUES for word in cues.forward_pointers)


def classify(sentences: Sequence[str], parts: Sequence[Part] = ()) -> list[Kind]:
    """The kind of each sentence of one article."""
    body = [index for index, part in enumerate(parts) if part.role == "body"]
    if len(body) == len(parts):
        return _classify_body(sentences)
    kinds = [Kind.FRAGMENT if part.role == "heading" else Kind.CREDIT for part in parts]
    for index, kind in zip(body, _classify_body([sentences[index] for index in body]), strict=True):
        kinds[index] = kind
    return kinds


def without_dateline(sentence: str) -> str:
    return _DATELINE.sub("", sentence, 1)


def _classify_body(sentences: Sequence[str]) -> list[Kind]:
    """A missing stop or capital marks a fragment only where the article as a whole uses them."""
    sentences = [*map(without_dateline, sentences[:1]), *sentences[1:]]
    text = "\n".join(sentences)
    han, has_marks = has_han(text), any(map(text.__contains__, _CREDIT_MARKS))
    credit_opening = _credit_opening(han)
    endings = [_ending(sentence) for sentence in sentences]
    stopped = [ending in _STOPS for ending in endings]
    stopped_size = sum(len(sentence) for sentence, stop in zip(sentences, stopped, strict=True) if stop)
    uses_stops = stopped_size > 0.65 * sum(map(len, sentences))
    lowered = [_LOWER_CASE_WORD.match(sentence) is not None for sentence in sentences]
    uses_capitals = sum(lowered) < 0.3 * len(sentences)
    leaning = cue("pronoun_opening", "connective_opening", "additive_opening", opening=True, han=han)
    referring = cue("said_or_done", "known_thing", han=han)
    kinds: list[Kind] = []
    has_prose = False
    quoted_until = -1
    for index, sentence in enumerate(sentences):
        # A text may simply end without a stop; a sign-off is a word or two, and a link has a bullet.
        longest_heading = 2 if index == len(sentences) - 1 and sentence[:1].isalnum() else _LONGEST_HEADING
        lacks_capital = uses_capitals and lowered[index] and not has_han(sentence)
        is_quoted = index <= quoted_until
        if _may_quote(sentence) and (marks := len(_QUOTE.findall(sentence))):
            is_whole = marks == 2 and sentence.startswith(_QUOTES) and sentence.endswith(_QUOTES)
            is_quoted = is_whole or marks % 2 == 1
            is_open = marks % 2 and "''" not in sentence[-4:] and _OPENING_QUOTE.search(sentence[-600:])
            quoted_until = index + _LONGEST_QUOTATION if is_open else -1
        is_marked = credit_opening.match(sentence, endpos=400) or _has_credit_mark(sentence, has_marks)
        if is_marked and _length(sentence) <= _LONGEST_CREDIT:
            kind = Kind.CREDIT
            if index and _is_caption(sentences[index - 1], sentence):
                kinds[-1] = max(kinds[-1], Kind.AWKWARD)
        elif (
            (uses_stops and not stopped[index] and _length(sentence) <= longest_heading)
            or (lacks_capital and _length(sentence) <= _LONGEST_HEADING)
            or not any(map(str.isalpha, sentence))
            or sentence.count('="') > 1  # Markup that was left in the text.
        ):
            kind = Kind.FRAGMENT
        elif endings[index] in "?？؟:：" or (lacks_capital and has_prose) or is_quoted or _is_aside(sentence):
            kind = Kind.AWKWARD
        elif leaning.match(sentence) or sentence.endswith(PRONOUN_ENDINGS):
            kind = Kind.LEANING if has_prose or not sentence.startswith(_FORWARD_POINTERS) else Kind.PROSE
        else:
            kind = (
                Kind.LEANING
                if has_prose and referring.match(sentence, sentence.startswith("The "))
                else Kind.PROSE
            )
        kinds.append(kind)
        has_prose = has_prose or kind < Kind.FRAGMENT
    return kinds


def _is_aside(sentence: str) -> bool:
    return sentence.endswith((")", "）")) and sentence.startswith(("(", "（"))


def _may_quote(sentence: str) -> bool:
    return '"' in sentence or "``" in sentence or "''" in sentence or not sentence.isascii()


def _ending(sentence: str) -> str:
    if sentence.endswith("]"):
        sentence = sentence[:-100] + _CITATION.sub("", sentence[-100:])
    return sentence.rstrip(_CLOSERS)[-1:] or " "


def _length(sentence: str) -> int:
    return len(sentence) // _CHARACTERS_PER_WORD if has_han(sentence) else len(sentence.split())


@cache
def _credit_opening(han: bool) -> re.Pattern[str]:
    return re.compile(rf"[(\[（【]?(?:{cue('credit_opening', han=han).pattern})", re.VERBOSE)


def _has_credit_mark(sentence: str, article_has_marks: bool) -> bool:
    if article_has_marks and any(map(sentence.__contains__, _CREDIT_MARKS)):
        return True
    return sentence.rstrip(_CLOSERS).endswith(_CREDIT_ENDINGS)


def _is_caption(sentence: str, credit: str) -> bool:
    """Likely but not certain: the sentence before a picture's bare credit may be the article's own."""
    return _PICTURE_CREDIT.match(credit) is not None and _length(sentence) <= _LONGEST_CREDIT
