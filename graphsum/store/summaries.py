"""Reading a run's summaries."""

from collections.abc import Collection, Iterator
from itertools import groupby, starmap
from typing import Any

import orjson

from graphsum.documents import SUPPLIED
from graphsum.errors import NotFoundError
from graphsum.results import Summary, SummarySentence
from graphsum.store.session import Session, as_json
from graphsum.text.joining import join_sentences


def read_summaries(
    session: Session,
    run_id: int,
    *,
    cluster: int | None = None,
    documents: Collection[int] | None = None,
    top: int | None = None,
    new: bool = False,
) -> Iterator[tuple[int, Summary]]:
    """Each summary with its id, the largest cluster first.

    `documents` keeps their own summaries, or those of the clusters that hold any of them. `top` counts
    the clusters that the other conditions leave.
    """
    conditions = ["run_id = :run"]
    if cluster is not None:
        conditions.append("cluster = :cluster")
    if documents is not None:
        chosen = "(SELECT value FROM json_each(:documents))"
        conditions.append(
            f"summaries.ranking_id IN (SELECT ranking_id FROM members WHERE document_id IN {chosen})"
        )
        conditions.append(f"(summaries.document_id IS NULL OR summaries.document_id IN {chosen})")
    if new:
        conditions.append(
            """summaries.digest NOT IN (SELECT digest FROM run_clusters JOIN summaries USING (ranking_id)
            WHERE run_id = coalesce(
                (SELECT id FROM runs WHERE id = (SELECT base_run_id FROM runs WHERE id = :run)),
                (SELECT max(id) FROM runs WHERE id < :run)))"""
        )
    heads = session.rows(
        f"""SELECT summaries.id, cluster, rankings.documents, over_budget, summaries.document_id,
            rankings.keywords AS cluster_keywords, coalesce(members.keywords, rankings.keywords) AS keywords
        FROM run_clusters JOIN rankings ON rankings.id = run_clusters.ranking_id
        JOIN summaries ON summaries.ranking_id = rankings.id
        LEFT JOIN members ON members.document_id = summaries.document_id AND +members.ranking_id = rankings.id
        WHERE {" AND ".join(conditions)} ORDER BY rankings.documents DESC, cluster, summaries.id""",
        {"run": run_id, "cluster": cluster, "documents": as_json(list(documents or ()))},
    )
    if top is not None:
        largest = set(list(dict.fromkeys(head.cluster for head in heads))[:top])
        heads = [head for head in heads if head.cluster in largest]
    picks = session.run(
        """SELECT summary_id, picked.lang, picked.id, name, picked.position, pick, score, picked.start,
            picked."end", picked.text, title, url, date, source.text, picked.translator,
            coalesce(picked.translator <> ?, 0)
        FROM json_each(?) AS wanted CROSS JOIN picks ON summary_id = wanted.value
        JOIN sentences AS picked ON picked.id = sentence_id
        JOIN documents ON documents.id = picked.document_id
        LEFT JOIN sentences AS source ON source.id = picked.translation_of ORDER BY wanted.key, place""",
        [SUPPLIED, as_json([head.id for head in heads])],
    )
    for head, (_, rows) in zip(heads, groupby(picks, key=lambda row: row[0]), strict=True):
        yield head.id, _summary(run_id, head, list(rows))


def document_in_run(session: Session, run_id: int, name: str) -> int:
    document_id: int | None = session.value(
        """SELECT document_id FROM cluster_members
        WHERE run_id = ? AND document_id IN (SELECT id FROM documents WHERE name = ?)""",
        [run_id, name],
    )
    if document_id is None:
        raise NotFoundError(f"run {run_id} has no document named {name!r}")
    return document_id


def check_cluster(session: Session, run_id: int, cluster: int) -> None:
    if not session.value("SELECT 1 FROM run_clusters WHERE run_id = ? AND cluster = ?", [run_id, cluster]):
        raise NotFoundError(f"run {run_id} has no cluster {cluster}")


def _summary(run_id: int, head: Any, rows: list[Any]) -> Summary:
    fields: list[Any] = [(*row[2:-1], bool(row[-1])) for row in rows]
    sentences = tuple(starmap(SummarySentence, fields))
    lang = rows[0][1]
    return Summary(
        run=run_id,
        cluster=head.cluster,
        document=None if head.document_id is None else sentences[0].document,
        text=join_sentences(sentence.text for sentence in sentences),
        sentences=sentences,
        keywords=tuple(orjson.loads(head.keywords).get(lang, ())),
        cluster_keywords=tuple(orjson.loads(head.cluster_keywords).get(lang, ())),
        cluster_size=head.documents,
        over_budget=bool(head.over_budget),
    )
