"""Reading the parts of a run that a report shows."""

from collections.abc import Collection, Sequence
from itertools import starmap

import orjson

from graphsum.model.documents import outlet_of
from graphsum.model.rankings import WEIGHT_SCALE
from graphsum.model.report import ArticleSentence, Head, Link, Member
from graphsum.store.session import Session, as_json


def read_heads(session: Session, run_id: int, documents: Collection[int] | None) -> list[Head]:
    """The clusters that hold any of the documents, the largest first."""
    rows = session.rows(
        """SELECT cluster, ranking_id, documents, sentences, edges, topic, keywords
        FROM run_clusters JOIN rankings ON rankings.id = ranking_id
        WHERE run_id = :run AND (:documents IS NULL OR ranking_id IN (
            SELECT ranking_id FROM members WHERE document_id IN (SELECT value FROM json_each(:documents))))
        ORDER BY documents DESC, cluster""",
        {"run": run_id, "documents": None if documents is None else as_json(list(documents))},
    )
    return [Head._make((*row[:-1], orjson.loads(row.keywords))) for row in rows]


def read_members(session: Session, ranking_id: int) -> list[Member]:
    rows = session.rows(
        """SELECT members.id, document_id, name, title, date, url, metadata, lang, sentence_count, copy_of,
            total(score * (SELECT length(text) FROM sentences WHERE id = sentence_id))
                FILTER (WHERE pick IS NOT NULL),
            max(score)
        FROM members JOIN documents ON documents.id = document_id
        JOIN sentence_scores ON member_id = members.id
        WHERE ranking_id = ? GROUP BY members.id ORDER BY members.id""",
        [ranking_id],
    )
    return [
        Member._make((*row[:6], outlet_of(orjson.loads(row.metadata), row.url), *row[7:])) for row in rows
    ]


def read_sentences(session: Session, member: Member) -> list[ArticleSentence]:
    """A document's sentences, with the translations that the run used and no others."""
    rows = session.rows(
        """SELECT sentences.id, lang, text, translator, score, rank, document_id, position, pick,
            start, "end", speaker, time
        FROM sentences LEFT JOIN sentence_scores ON member_id = :member AND sentence_id = sentences.id
        WHERE document_id = :document AND (translation_of IS NULL OR sentences.id IN (
            SELECT value FROM members, json_each(translation_ids) WHERE members.id = :member))
        ORDER BY position""",
        {"member": member.id, "document": member.document_id},
    )
    text = session.value("SELECT text FROM documents WHERE id = ?", [member.document_id])
    translations = {row.position: row for row in rows if row.translator is not None}
    originals = [row for row in rows if row.translator is None]
    is_wrapped = any("\n" in row.text for row in originals)
    sentences, end = [], 0
    for row in originals:
        other = translations.get(row.position)
        pick = row.pick or (other and other.pick)
        translation = other and ArticleSentence._make((*other[:8], pick, False, None, *row[-2:]))
        starts_paragraph = parts_paragraphs(text[end : row.start], is_wrapped)
        sentences.append(ArticleSentence._make((*row[:8], pick, starts_paragraph, translation, *row[-2:])))
        end = row.end
    return sentences


def read_layers(session: Session, ranking_id: int) -> Sequence[str]:
    query = "SELECT layer FROM ranking_graphs JOIN graphs ON id = graph_id WHERE ranking_id = ?"
    return list(session.column(query, [ranking_id]))


def read_links(session: Session, run_id: int, ranking_id: int, sentence_ids: Collection[int]) -> list[Link]:
    """The ranked edges among these sentences. The `edges` view would unpack the whole cluster's."""
    rows = session.rows(
        """SELECT near.sentence_id, far.sentence_id,
            CASE WHEN near.lang <> far.lang THEN 'bridge'
                WHEN near.document_id = far.document_id THEN 'within' ELSE 'cross' END,
            (link.value % :scale + 1.0) / :scale
        FROM runs CROSS JOIN json_each(:sentences) AS wanted
        CROSS JOIN graph_nodes AS near ON near.sentence_id = wanted.value
        CROSS JOIN ranking_graphs AS used ON used.ranking_id = :ranking AND used.graph_id = +near.graph_id
        CROSS JOIN json_each(near.links) AS link
        CROSS JOIN graph_nodes AS far ON far.id = near.id + link.value / :scale
        WHERE runs.id = :run AND +far.sentence_id IN (SELECT value FROM json_each(:sentences))
            AND (edge_scope IS NULL OR (edge_scope = 'within') = (near.document_id = far.document_id))""",
        {
            "run": run_id,
            "ranking": ranking_id,
            "sentences": as_json(list(sentence_ids)),
            "scale": WEIGHT_SCALE,
        },
    )
    return list(starmap(Link, rows))


def parts_paragraphs(gap: str, is_wrapped: bool) -> bool:
    """In wrapped text a bare line break may be only the margin; a blank line or an indent is not."""
    _, line_break, rest = gap.partition("\n")
    return bool(rest if is_wrapped else line_break)
