"""Pairs the sentences of an English text with those of its Chinese translation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from graphsum.text.sentences import split_sentences
from graphsum.translation.anchors import chinese_anchors, chinese_length, english_anchors, english_length

Spans = Sequence[tuple[int, int]]

_BLANK_LINE = re.compile(r"\n\s*\n")
_LINE_BREAK = re.compile(r"\n")


@dataclass(frozen=True)
class AlignedSentence:
    """`english[start:end]` and its translation, which is None if the translator left it out."""

    start: int
    end: int
    translation: str | None


def align(english: str, chinese: str) -> list[AlignedSentence]:
    """Every English sentence in order, with its translation. Sentences translated as one share a span.

    Raises TranslationError, with the reason, if the Chinese is plainly no translation of the English.
    """
    # These bring in numpy.
    from graphsum.translation.beads import Sentence, find_beads
    from graphsum.translation.mismatch import check_beads, check_texts

    check_texts(english, chinese)
    english_spans, chinese_spans = split_sentences(english), split_sentences(chinese)
    english_ends, chinese_ends = (
        _paragraph_ends(english, english_spans),
        _paragraph_ends(chinese, chinese_spans),
    )
    fewer, more = sorted((sum(english_ends), sum(chinese_ends)))
    laid_out_alike = more <= 2 * fewer

    sources = [
        Sentence(
            english_length(english[start:end]), english_anchors(english[start:end]), laid_out_alike and ends
        )
        for (start, end), ends in zip(english_spans, english_ends, strict=True)
    ]
    targets = [
        Sentence(
            chinese_length(chinese[start:end]), chinese_anchors(chinese[start:end]), laid_out_alike and ends
        )
        for (start, end), ends in zip(chinese_spans, chinese_ends, strict=True)
    ]
    beads = find_beads(sources, targets)
    check_beads(beads, sources, targets)
    return [
        AlignedSentence(
            english_spans[bead.english[0]][0],
            english_spans[bead.english[-1]][1],
            "".join(chinese[slice(*chinese_spans[index])] for index in bead.chinese) or None,
        )
        for bead in beads
        if bead.english
    ]


def _paragraph_ends(text: str, spans: Spans) -> list[bool]:
    """Whether a paragraph break follows each sentence: a blank line, or in a text with none any new line."""
    mark = _BLANK_LINE if _BLANK_LINE.search(text.strip()) else _LINE_BREAK
    return [*(bool(mark.search(text, end, start)) for (_, end), (start, _) in pairwise(spans)), False]
