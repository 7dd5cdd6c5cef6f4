"""Why a document is where it is: its closest neighbours, and the words that it shares with them."""

from typing import Any

import numpy as np

from graphsum.model.arrays import Ints
from graphsum.model.events import Link, Reason
from graphsum.pipeline.track.vectors import DocumentVectors
from graphsum.store import events, placements
from graphsum.store.session import Session
from graphsum.text.openings import Opening, words_by_term
from graphsum.translation.openings import words_by_shared_term

_IN_EVENT, _IN_STORY = 3, 2
_WORDS = 8


def reason_for(session: Session, name: str) -> Reason:
    (own,) = placements.placements_of(session, placements.named(session, [name]))
    (story,) = events.read_stories(session, [own.story_id])
    others = placements.sample_events(session, [event.id for event in story.events])
    rows = [own, *(other for other in others if other.document_id != own.document_id)]
    weighed = DocumentVectors.of(session, rows)
    likeness = weighed.vectors.likeness(np.zeros(len(rows), np.int64), np.arange(len(rows)))
    closest = [row for row in np.argsort(-likeness, kind="stable").tolist() if row and likeness[row] > 0]
    shown = [row for row in closest if rows[row].event_id == own.event_id][:_IN_EVENT]
    shown += [row for row in closest if rows[row].event_id != own.event_id][:_IN_STORY]
    opening, *openings = placements.read_openings(session, [rows[row].document_id for row in (0, *shown)])
    glossary = placements.settings(session)[1]
    links = tuple(
        Link(
            *placements.described(session, rows[row].document_id),
            event=rows[row].event_id,
            likeness=round(float(likeness[row]), 3),
            days_apart=abs(own.day - day) if own.day and (day := rows[row].day) else None,
            words=_shared_words(weighed, row, opening, other, glossary),
        )
        for row, other in zip(shown, openings, strict=True)
    )
    headline = next(event.headline for event in story.events if event.id == own.event_id)
    return Reason(name, own.event_id, story.id, headline, story.headline, bool(own.is_held), links)


def _shared_words(
    weighed: DocumentVectors, row: int, own: Opening, other: Opening, glossary: str
) -> tuple[str, ...]:
    """Of the first row and another."""
    vectors = weighed.vectors
    if own.lang == other.lang or vectors.bilingual is None:
        words = words_by_term(own)
        shared = [
            words[term] for term in _by_weight(vectors.words, row, weighed.counts.terms) if term in words
        ]
    else:
        both = vectors.bilingual.english + vectors.bilingual.chinese
        words, theirs = (words_by_shared_term(opening, glossary) for opening in (own, other))
        terms = _by_weight(both, row, weighed.bilingual_terms)
        shared = [f"{words[term]} = {theirs[term]}" for term in terms if term in words and term in theirs]
    return tuple(dict.fromkeys(shared))[:_WORDS]


def _by_weight(matrix: Any, row: int, terms: Ints) -> list[int]:
    products = matrix[[0]].multiply(matrix[[row]]).tocoo()
    found: list[int] = terms[products.col[np.argsort(-products.data, kind="stable")]].tolist()
    return found
