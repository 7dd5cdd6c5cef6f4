"""Which line breaks are only wrapping, and which end a paragraph, heading, list item or table row."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from graphsum.text.language import HAN, has_han

Span = tuple[int, int]

_CJK = f"{HAN}\u3001-\u303f\uff01-\uff65"
_IS_CJK = re.compile(f"[{_CJK}]")
_STOP_AT_END = re.compile(r"[.!?…。！？][\"'”’)\]）」』]*(?:\[\d+\])*$")
_INNER_STOP = re.compile(r"[a-z][.!?] |[。！？，]")
_LIST_MARKER = re.compile(
    r"[•◦▪●○■□◆◇►▶‣]|(?:[-*+–·>]|#{1,6}|\(?(?:\d{1,2}|[a-z])[.)]|\[\d{1,3}\])\s"
    rf"|\d{{1,2}}[.．)][{HAN}]|[(（][\d一二三四五六七八九十]{{1,3}}[)）]|[\d一二三四五六七八九十]{{1,3}}、|[①-⑳]"
)
_NEVER_WRAPPED = re.compile(r"^#{1,6} |^\||[^\s.!?](?:\t| {3})|^[-=_*~]{3,}$")
_FIRST_WORD = re.compile(rf"[^\s{_CJK}]+|.")
_LINKING_WORDS = re.compile(r" (?:an?|the|of|and|or|to|in|for|with|by|from|at|as|that|is|was|Mrs?\.|Dr\.)$")
_BROKEN_COMPOUND = re.compile(r"[^\s-]-{1,2}$|\S—$")
_ATTACHED_DASH = re.compile(r"--\w")
_AFTER_SUSPENDED_HYPHEN = re.compile(r"(?:and|or|to) ")
_HAN_BESIDE_LATIN = re.compile(f"(?<=[{HAN}])( ?)[A-Za-z0-9]")

_MIN_WIDTH = 24
_MIN_HAN_WIDTH = 14
_MAX_WIDTH = 250


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, heading, list item or table row: its trimmed lines, and what joins each to the next."""

    lines: list[Span]
    joints: list[str]

    def joined(self, text: str) -> str:
        """The passage as one line."""
        joints = [*self.joints, ""]
        return "".join(
            text[start:end] + joint for (start, end), joint in zip(self.lines, joints, strict=True)
        )


@dataclass(frozen=True, slots=True)
class _Break:
    """A single line break. `reach` is how long the line would be with the next word on it."""

    before: str
    after: str
    gap: str
    width: int
    reach: int
    after_stop: bool


def unwrap(text: str) -> str:
    """Join hard-wrapped lines. Every other character, line break and blank line stays as it is."""
    pieces = []
    done = 0
    for passage in passages(text):
        if passage.joints:
            pieces += [text[done : passage.lines[0][0]], passage.joined(text)]
            done = passage.lines[-1][1]
    return "".join(pieces) + text[done:]


def passages(text: str) -> Iterator[Passage]:
    """Group the lines of a text into passages."""
    lines, breaks = _read_lines(text)
    joints = _joints(text, lines, breaks) if breaks else {}
    first = 0
    for index in range(len(lines)):
        if index not in joints:
            yield Passage(lines[first : index + 1], [joints[line] for line in range(first, index)])
            first = index + 1


def _read_lines(text: str) -> tuple[list[Span], dict[int, _Break]]:
    """The trimmed lines that are not blank, and by line number the breaks that lead straight to another."""
    lines: list[Span] = []
    breaks: dict[int, _Break] = {}
    offset = width = 0
    before = ""
    for written in text.splitlines(keepends=True):
        line = written.strip()
        if line:
            indent = len(written) - len(written.lstrip())
            start = offset + indent
            if before and "\u2029" not in (gap := text[lines[-1][1] : start]):
                word = _FIRST_WORD.findall(line, 0, 100)[0]
                reach = width + len(word) + (not _IS_CJK.match(word))
                after_stop = _STOP_AT_END.search(before[-20:]) is not None
                breaks[len(lines) - 1] = _Break(before, line, gap, width, reach, after_stop)
            lines.append((start, start + len(line)))
            width = indent + len(line)
        before = line
        offset += len(written)
    return lines, breaks


def _joints(text: str, lines: list[Span], breaks: dict[int, _Break]) -> dict[int, str]:
    """What replaces each soft break, by the number of the line before it."""
    breaks = {
        index: at
        for index, at in breaks.items()
        if not (_NEVER_WRAPPED.search(at.before) or _NEVER_WRAPPED.search(at.after))
    }
    margin = _margin(lines, list(breaks.values()))
    habits = _HAN_BESIDE_LATIN.findall(text) if has_han(text) else []
    beside_han = " " if 2 * habits.count(" ") > len(habits) else ""
    joints: dict[int, str] = {}
    in_list = False
    for index, at in breaks.items():
        if index - 1 not in joints:
            in_list = _LIST_MARKER.match(at.before) is not None
        full = margin is not None and at.reach > margin and at.width <= 2 * margin
        if _is_soft(at, full, in_list):
            joints[index] = _joint(at, beside_han, margin)
    return joints


def _margin(lines: list[Span], breaks: list[_Break]) -> int | None:
    """The width that the text was wrapped at, or None if it does not look wrapped."""
    unfinished = [at for at in breaks if not at.after_stop]
    if not unfinished:
        return None
    # Weighted by length, so that many short headings or items do not hide the wrapped prose.
    usual = _weighted_median([at.width for at in unfinished])
    near = [at for at in unfinished if at.reach >= 0.75 * usual and at.width <= 1.5 * usual]
    lengths = [end - start for start, end in lines]
    if sum(length for length in lengths if length > 1.6 * usual) > sum(lengths) / 3:
        return None
    longest = max(usual, *(at.width for at in near), *(n for n in lengths if n <= 1.25 * usual))
    narrowest = _MIN_HAN_WIDTH if has_han(near[0].before) else _MIN_WIDTH
    # Proportional type has no exact margin, so it is set where nine in ten broken lines pass it.
    reaches = sorted(at.reach for at in near)
    margin = min(longest, reaches[len(reaches) // 10] - 1) if len(near) >= 5 else longest
    if not narrowest <= margin <= _MAX_WIDTH:
        return None
    full = [at for at in breaks if at.reach > margin]
    broken = [at for at in full if not at.after_stop and not _LIST_MARKER.match(at.after)]
    if not broken or len(broken) < len(full) / 2:
        return None
    # Rows and headlines can be of one length too, but they do not read on from line to line.
    prose = sum(_reads_on(at) or _holds_prose(at) for at in broken)
    return margin if prose >= len(broken) / 3 else None


def _weighted_median(widths: list[int]) -> int:
    widths = sorted(widths)
    totals = list(accumulate(widths))
    return widths[bisect_right(totals, totals[-1] / 2)]


def _holds_prose(at: _Break) -> bool:
    if _INNER_STOP.search(at.before) or _INNER_STOP.search(at.after):
        return True
    is_title = at.before.isupper() or at.before.istitle()
    return not is_title and _STOP_AT_END.search(at.after[-20:]) is not None


def _reads_on(at: _Break) -> bool:
    """Whether the wording alone shows that the sentence goes on."""
    if at.after[0] in "，。、；：！？”）》」』" or at.before[-1] in "，、“（《「『":
        return True
    if _LINKING_WORDS.search(at.before[-6:]) or (at.before[-1] == "," and at.before.count(" ") > 2):
        return True
    if at.after_stop or at.before[-1] == ":" or has_han(at.before[-1]):
        return False
    # A lower-case start says little in a text that has no capitals, unless it also has sentence ends.
    return (
        at.after.partition(" ")[0].islower()
        and at.after[0].islower()
        and not at.after.startswith(("http", "www."))
        and (not at.before.islower() or _holds_prose(at))
    )


def _is_soft(at: _Break, full: bool, in_list: bool) -> bool:
    if _LIST_MARKER.match(at.after):
        # Wrapping can bring a dash or a number to the start of a line.
        return full and not (in_list or at.after_stop or at.before[-1] in ":：;；")
    if at.gap.endswith("\u3000") or (at.after_stop and not in_list and at.gap.endswith(("\t", "  "))):
        return False
    return full or _reads_on(at)


def _joint(at: _Break, beside_han: str, margin: int | None) -> str:
    last, first = at.before[-1], at.after[0]
    if has_han(last + first) and any(char.isascii() and char.isalnum() for char in (last, first)):
        return beside_han
    if _IS_CJK.search(last + first):
        return ""
    if _IS_CJK.search(at.before) or (_IS_CJK.search(at.after) and " " not in at.before):
        # Chinese is often cut by count, even inside a number or a Latin word.
        between_words = last.isalpha() and first.isalpha() and at.width != margin
        return " " if between_words or " " in at.gap else ""
    if _BROKEN_COMPOUND.search(at.before[-3:]) and not _AFTER_SUSPENDED_HYPHEN.match(at.after):
        return ""
    return "" if _ATTACHED_DASH.match(at.after) else " "
