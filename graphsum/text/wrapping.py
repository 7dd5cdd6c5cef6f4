"""Grouping lines into paragraphs, headings and list items, and undoing hard wraps."""

from collections.abc import Iterator
from dataclasses import dataclass

from graphsum.text.linebreaks import LineBreak, Span, soft_joints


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
    joints = soft_joints(text, lines, breaks) if breaks else {}
    first = 0
    for index in range(len(lines)):
        if index not in joints:
            yield Passage(lines[first : index + 1], [joints[line] for line in range(first, index)])
            first = index + 1


def _read_lines(text: str) -> tuple[list[Span], dict[int, LineBreak]]:
    """The trimmed lines that are not blank, and by line number the breaks that lead straight to another."""
    lines: list[Span] = []
    breaks: dict[int, LineBreak] = {}
    offset = width = 0
    before = ""
    for written in text.splitlines(keepends=True):
        line = written.strip()
        if line:
            indent = len(written) - len(written.lstrip())
            start = offset + indent
            if before and "\u2029" not in (gap := text[lines[-1][1] : start]):
                breaks[len(lines) - 1] = LineBreak.between(before, gap, line, width)
            lines.append((start, start + len(line)))
            width = indent + len(line)
        before = line
        offset += len(written)
    return lines, breaks
