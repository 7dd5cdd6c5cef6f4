"""Splitting a text into sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from graphsum.text import boundaries, other_boundaries
from graphsum.text.languages import LANGUAGES, PAIRED, Language
from graphsum.text.wrapping import Passage, Span, passages

MAX_SENTENCE_CHARS = 2000

# Where to cut a run that is too long, best first. Each matches up to the last such place.
_CUTS = [re.compile(f".*(?:{place})", re.DOTALL) for place in (r"[.;:]\s|[；：]", r",\s|[，、—]", r"\s")]
_SPACES = re.compile(r"\s*")


def split_sentences(text: str, lang: str = "en") -> list[tuple[int, int]]:
    """The sentences as spans `text[start:end]`: in order, trimmed, and holding all but the whitespace."""
    spans: list[Span] = []
    language = LANGUAGES[lang]
    for passage in passages(text):
        if passage.joints:
            spans += _locate(_split_line(passage.joined(text), language), passage)
        else:
            offset, limit = passage.lines[0]
            for start, end in _split_line(text[offset:limit], language):
                spans.append((offset + start, offset + end))
    return spans


def _split_line(line: str, language: Language) -> list[Span]:
    spans = []
    start = 0
    if language.code in PAIRED:
        ends = boundaries.sentence_ends(line, language.abbreviations())
    else:
        ends = other_boundaries.sentence_ends(line, language)
    for end, following in ends:
        spans.append((start, end))
        start = following
    spans.append((start, len(line)))
    if len(line) <= MAX_SENTENCE_CHARS:
        return spans
    return [piece for start, end in spans for piece in _cut_to_length(line, start, end)]


def _cut_to_length(line: str, start: int, end: int) -> Iterator[Span]:
    while end - start > MAX_SENTENCE_CHARS:
        earliest, latest = start + MAX_SENTENCE_CHARS // 4, start + MAX_SENTENCE_CHARS
        places = (found.end() for pattern in _CUTS if (found := pattern.match(line, earliest, latest)))
        cut = next(places, latest)
        yield start, start + len(line[start:cut].rstrip())
        spaces = _SPACES.match(line, cut)
        assert spaces
        start = spaces.end()
    yield start, end


def _locate(spans: list[Span], passage: Passage) -> Iterator[Span]:
    """Carry spans of a joined passage back to the lines that it was joined from."""
    joined_starts = [0]
    for (start, end), joint in zip(passage.lines, passage.joints, strict=False):
        joined_starts.append(joined_starts[-1] + end - start + len(joint))

    def original(position: int) -> int:
        line = bisect_right(joined_starts, position) - 1
        return passage.lines[line][0] + position - joined_starts[line]

    return ((original(start), original(end - 1) + 1) for start, end in spans)
