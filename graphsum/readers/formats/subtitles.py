"""WebVTT and SRT: cues joined into the turns of their speakers, each stretch with its time."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from graphsum.model.errors import InputError
from graphsum.model.parts import Part, Stretch
from graphsum.readers import limits
from graphsum.readers.paragraphs import without_debris
from graphsum.readers.records import Problem, Record, document, with_stretches
from graphsum.readers.source import Source
from graphsum.text.characters import has_han
from graphsum.text.structure import ends_with_stop
from graphsum.text.turns import leading_speaker, seconds

_CLOCK = r"((?:\d{1,3}:)?\d\d?:\d\d(?:[.,]\d{1,3})?)"
_TIMING = re.compile(rf"^[ \t]*{_CLOCK}[ \t]*-+>[ \t]*{_CLOCK}.*$", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]+)>")
_TAG = re.compile(r"</?(?:[biuvc]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
# How captions show that someone else speaks, without saying who.
_CHANGE = re.compile(r">>+\s*|[-–]\s*(?=\D)")
_SOUND = re.compile(r"[\[(（♪][^\[\]()]*[\])）♪]")
_PAUSE_SECONDS = 2
# Automatic captions have no stops, so their sentences end at a pause or after about this much.
_UNSTOPPED_CHARS = 160
_UNSTOPPED_CHINESE_CHARS = 50


class _Line(NamedTuple):
    text: str
    start: float
    end: float
    speaker: str | None
    opens_turn: bool


def read(source: Source) -> Iterator[Record | Problem]:
    content = without_debris(source.read_text(limits.MAX_PROSE_BYTES))
    if not _TIMING.search(content) and not content.lstrip().startswith("WEBVTT"):
        raise InputError("it has no cue with a time, such as 00:00:01,000 --> 00:00:04,000")
    lines = list(_lines(content))
    has_stops = 10 * sum(ends_with_stop(line.text) for line in lines) > len(lines)
    pieces: list[str] = []
    stretches = []
    size = paragraph_start = 0
    for index, line in enumerate(lines):
        if index:
            is_chinese = has_han(line.text[:3]) and not lines[index - 1].text[-1].isascii()
            longest = _UNSTOPPED_CHINESE_CHARS if is_chinese else _UNSTOPPED_CHARS
            if _is_break(lines[index - 1], line, has_stops) or (
                not has_stops and size - paragraph_start > longest
            ):
                pieces.append("\n\n")
                paragraph_start = size
            else:
                pieces.append("" if is_chinese and has_stops else " ")
            size += len(pieces[-1])
        part = Part("furniture" if _SOUND.fullmatch(line.text) else "body", None, line.speaker, line.start)
        stretches.append(Stretch(size, size + len(line.text), part))
        pieces.append(line.text)
        size += len(line.text)
    yield with_stretches(document("".join(pieces)), stretches)


def _is_break(before: _Line, line: _Line, has_stops: bool) -> bool:
    if line.opens_turn or _SOUND.fullmatch(before.text) or _SOUND.fullmatch(line.text):
        return True
    return line.start - before.end >= _PAUSE_SECONDS and (not has_stops or ends_with_stop(before.text))


def _lines(content: str) -> Iterator[_Line]:
    """A speaker goes on until another is named."""
    speaker = None
    shown: list[str] = []
    for start, end, written in _cues(content):
        texts = [" ".join(html.unescape(_TAG.sub("", line)).split()) for line in written]
        for index, (line, text) in enumerate(zip(written, texts, strict=True)):
            # Rolling captions show the last line again above the new one.
            is_rolled = index == 0 and shown[-1:] == [text] and (len(texts) > 1 or end - start < 0.1)
            if change := _CHANGE.match(text):
                text = text[change.end() :]
            if voice := _VOICE.search(line):
                named: str | None = html.unescape(voice[1]).strip()
            else:
                named, text = leading_speaker(text)
            if is_rolled:
                continue
            opens_turn = bool(change) or named not in (None, speaker)
            speaker = named or (None if change else speaker)
            if text:
                yield _Line(text, start, end, speaker, opens_turn)
        shown = texts or shown


def _cues(content: str) -> Iterator[tuple[float, float, list[str]]]:
    is_vtt = content.lstrip().startswith("WEBVTT")
    for timing, following in pairwise([*_TIMING.finditer(content), None]):
        assert timing
        rest = content[timing.end() : following.start() if following else None]
        # In WebVTT a blank line ends the cue; comments and the next cue's name may follow.
        words = rest.partition("\n\n")[0] if is_vtt else rest
        lines = [line for line in words.split("\n") if line.strip()]
        if following and words == rest and lines and lines[-1].strip().isdigit():
            lines.pop()
        yield seconds(timing[1]), seconds(timing[2]), lines
