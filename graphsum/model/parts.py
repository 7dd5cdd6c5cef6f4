"""The parts of a document: what each sentence is, where it stands, and who said it."""

from typing import Literal, NamedTuple

Role = Literal[
    "body", "heading", "caption", "table", "footnote", "reference", "code", "formula", "byline", "furniture"
]


class Part(NamedTuple):
    """What is known of one sentence. Only the `body` is a document's own running prose."""

    role: Role = "body"
    section: str | None = None
    """The nearest heading above."""
    speaker: str | None = None
    time: float | None = None
    """Seconds from the start of a recording."""


BODY = Part()


class Stretch(NamedTuple):
    """`text[start:end]`, which a file's markup or layout shows to be more than plain body text."""

    start: int
    end: int
    part: Part
