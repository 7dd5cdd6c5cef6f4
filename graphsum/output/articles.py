"""An article for its page: paragraphs, how strongly each sentence is shaded, and where the matches are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graphsum.model.browsing import Document, DocumentSentence
from graphsum.text.joining import separator_after
from graphsum.text.marking import marked_pieces

_SHADES = 4


class Line(NamedTuple):
    sentence: DocumentSentence
    shade: int
    separator: str
    """What follows it."""


class Layout(NamedTuple):
    paragraphs: list[list[Line]]
    matches: list[int]
    """The ids of the sentences that hold a phrase."""


def lay_out(document: Document, phrases: Sequence[str]) -> Layout:
    shades = shades_of({s.id: s.score for s in document.sentences if s.score is not None and not s.pick})
    paragraphs: list[list[Line]] = []
    for sentence in document.sentences:
        if (
            sentence.starts_paragraph
            or not paragraphs
            or sentence.speaker != paragraphs[-1][-1].sentence.speaker
        ):
            paragraphs.append([])
        paragraphs[-1].append(Line(sentence, shades.get(sentence.id, 0), separator_after(sentence.text)))

    def holds_phrase(text: str | None) -> bool:
        return any(is_match for _, is_match in marked_pieces(text or "", phrases, document.lang))

    matches = [
        s.id for s in document.sentences if phrases and any(map(holds_phrase, (s.text, s.translation)))
    ]
    return Layout(paragraphs, matches)


def shades_of(scores: Mapping[int, float]) -> dict[int, int]:
    """From 0 for the lowest score to 4 for the highest. Equal scores get none."""
    low, high = min(scores.values(), default=0), max(scores.values(), default=0)
    return {id_: round(_SHADES * (score - low) / (high - low)) for id_, score in scores.items() if high > low}
