"""One document as a reader opens it: a page of its sentences, with the scores and picks of its latest run."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from graphsum.model.browsing import Document, DocumentSentence, Window
from graphsum.model.documents import outlet_of
from graphsum.model.errors import NotFoundError
from graphsum.store.events import groups_of
from graphsum.store.reports import parts_paragraphs
from graphsum.store.session import LISTED, Session, as_json
from graphsum.store.translations import translations_of


class Ranked(NamedTuple):
    run: int
    member: int
    cluster_sentences: int


def latest_ranking(session: Session, document_id: int) -> Ranked | None:
    rows = session.rows(
        """SELECT run_id, members.id, sentences FROM members CROSS JOIN run_clusters USING (ranking_id)
        CROSS JOIN rankings ON rankings.id = ranking_id WHERE document_id = ? ORDER BY run_id DESC LIMIT 1""",
        [document_id],
    )
    return Ranked(*rows[0]) if rows else None


def titles_of(session: Session, sentence_ids: Sequence[int]) -> dict[str, str]:
    """Of these sentences' documents, by name."""
    query = f"""SELECT name, coalesce(title, name) FROM sentences
        CROSS JOIN documents ON documents.id = document_id WHERE sentences.id IN {LISTED}"""
    return dict(session.rows(query, [as_json(sentence_ids)]))


def place_of(session: Session, sentence_id: int) -> tuple[int, int, int]:
    """Its document, its position, and its id as it was written, since it may be a translation."""
    query = "SELECT document_id, position, coalesce(translation_of, id) FROM sentences WHERE id = ?"
    for document_id, position, original in session.rows(query, [sentence_id]):
        return document_id, position, original
    raise NotFoundError(f"there is no sentence {sentence_id}")


def read_document(session: Session, document_id: int, window: Window) -> Document:
    head = session.run("SELECT * FROM documents WHERE id = ?", [document_id]).first()
    if head is None:
        raise NotFoundError(f"there is no document {document_id}")
    ranked = latest_ranking(session, document_id)
    # A run may have scored or picked a sentence's translation in its place.
    rows = session.rows(
        """SELECT own.id, own.position, own.text, own.start, own."end", own.role, own.speaker, own.time,
            coalesce(max(score) FILTER (WHERE twin.id = own.id), max(score)) AS score, max(pick) AS pick
        FROM sentences AS own
        JOIN sentences AS twin ON twin.document_id = own.document_id AND twin.position = own.position
        LEFT JOIN sentence_scores ON member_id = ?1 AND sentence_id = twin.id
        WHERE own.document_id = ?2 AND own.position >= ?4 AND own.position < ?3 + ?4
            AND own.translation_of IS NULL
        GROUP BY own.position ORDER BY own.position""",
        [ranked and ranked.member, document_id, *window],
    )
    translations = translations_of(session, [row.id for row in rows])
    is_wrapped = any("\n" in row.text for row in rows)

    def sentence(row: Any, previous_end: int) -> DocumentSentence:
        _, translation, translator = translations.get(row.id, (None, None, None))
        starts_paragraph = parts_paragraphs(head.text[previous_end : row.start], is_wrapped)
        return DocumentSentence(
            **row._asdict(), starts_paragraph=starts_paragraph, translation=translation, translator=translator
        )

    event, story = groups_of(session, [document_id]).get(document_id, (None, None))
    is_whole = len(rows) == head.sentence_count
    return Document(
        **{name: getattr(head, name) for name in ("id", "name", "title", "date", "url", "lang", "topic")},
        outlet=outlet_of(orjson.loads(head.metadata), head.url),
        current=bool(head.current),
        event=event,
        story=story,
        run=ranked.run if ranked else None,
        sentence_count=head.sentence_count,
        text=head.text if is_whole else head.text[rows[0].start : rows[-1].end] if rows else "",
        sentences=list(map(sentence, rows, [0, *(row.end for row in rows)])),
    )
