"""The documents that filters let through."""

import logging

from graphsum.filters import Filters
from graphsum.messages import counted
from graphsum.store.session import Session, as_json
from graphsum.text.searching import search_phrases

log = logging.getLogger("graphsum")


def filtered_documents(session: Session, filters: Filters, run_id: int | None = None) -> set[int]:
    """Of a run's documents, or else of the current ones, the ids of those that pass."""
    among = (
        "current = 1"
        if run_id is None
        else "id IN (SELECT document_id FROM cluster_members WHERE run_id = :run)"
    )
    days = dict(
        session.rows(
            f"""SELECT id, substr(date, 1, 10) FROM documents
            WHERE {among} AND (:topics = '[]' OR topic IN (SELECT value FROM json_each(:topics)))""",
            {"run": run_id, "topics": as_json(filters.topic)},
        )
    )
    passing = set(days)
    if filters.match is not None:
        passing &= _holding(session, filters.match)
    if filters.by_date:
        if undated := sum(days[id_] is None for id_ in passing):
            log.warning("the date filter leaves out %s without a date", counted(undated, "document"))
        passing = {id_ for id_ in passing if days[id_] is not None and filters.covers(days[id_])}
    return passing


def as_fts_phrase(phrase: str) -> str:
    """Quoted, so that nothing in it is an operator."""
    return '"' + phrase.replace('"', '""') + '"'


def _holding(session: Session, text: str) -> set[int]:
    """The documents with every word of the text somewhere in their sentences or translations."""
    query = """SELECT DISTINCT document_id FROM sentence_search JOIN sentences ON id = sentence_search.rowid
        WHERE sentence_search MATCH ?"""
    holders = [set(session.column(query, [as_fts_phrase(phrase)])) for phrase in search_phrases(text)]
    return set.intersection(*holders) if holders else set()
