"""Full-text search over sentences and their translations."""

from collections.abc import Sequence

from graphsum.model.errors import OptionError
from graphsum.model.filters import Filters
from graphsum.model.results import Hit
from graphsum.store.filters import as_fts_phrase, filtered_documents, query_readings
from graphsum.store.runs import find_run
from graphsum.store.session import Session, as_json
from graphsum.text.searching import phrase_form

# The run's rows for a sentence in either language.
_EITHER_LANGUAGE = """sentences AS twin
    CROSS JOIN sentence_scores AS scored ON scored.member_id = {0}.member_id AND scored.sentence_id = twin.id
    WHERE twin.document_id = {0}.document_id AND twin.position = {0}.position"""

# Scores sum to 1 per cluster and language, so `score * peers` is 1 for an average sentence of any cluster.
# Relevance is BM25 times `1 + salience / (1 + salience)`: salience orders like matches, and at most doubles.
_SEARCH = f"""
WITH ranked AS MATERIALIZED (
    SELECT document_id, members.id AS member_id, run_id, cluster,
        sum(sentence_count) OVER (PARTITION BY cluster, lang) AS peers
    FROM run_clusters JOIN members USING (ranking_id) JOIN documents ON documents.id = document_id
    WHERE run_id = :run
), matched AS MATERIALIZED (
    SELECT id, document_id, position, lang, member_id, run_id, cluster, peers, -bm25(sentence_search) AS bm25
    FROM sentence_search CROSS JOIN sentences AS hit ON id = sentence_search.rowid
    LEFT JOIN ranked USING (document_id)
    WHERE sentence_search MATCH :query AND +document_id IN (SELECT value FROM json_each(:documents))
        AND (translation_of IS NULL OR NOT EXISTS (
            SELECT 1 FROM sentences AS newer
            WHERE translation_of = hit.translation_of AND translator = hit.translator AND id > hit.id
        ) OR :is_pinned AND id IN (
            SELECT value FROM members, json_each(translation_ids) WHERE members.id = member_id))
), with_scores AS MATERIALIZED (
    SELECT *, coalesce(
        (SELECT score FROM sentence_scores WHERE member_id = matched.member_id AND sentence_id = matched.id),
        (SELECT max(score) FROM {_EITHER_LANGUAGE.format("matched")})) AS score
    FROM matched
), best AS (
    SELECT *, max(bm25 * (2 - 1 / (1 + coalesce(score * peers, 1.0)))) AS relevance
    FROM with_scores GROUP BY document_id, position, lang ORDER BY relevance DESC, id LIMIT :limit
)
SELECT best.id, name, best.position, best.lang, hit.text, source.text, hit.translator, title, url, date,
    relevance, run_id, cluster, best.score, (SELECT max(pick) FROM {_EITHER_LANGUAGE.format("best")})
FROM best JOIN sentences AS hit ON hit.id = best.id JOIN documents ON documents.id = best.document_id
LEFT JOIN sentences AS source ON source.id = hit.translation_of ORDER BY relevance DESC, best.id
"""


def search(
    session: Session,
    text: str,
    run_id: int | None,
    filters: Filters,
    limit: int | None,
    translations: Sequence[Sequence[Sequence[str]]] = (),
) -> list[Hit]:
    """A run's documents; or with no run named the current ones, with the latest run's scores if it has any.

    A sentence with several translations that match is found once, by the best. Each of the text's
    `translations` is a list of parts that a hit must all have, each in one of the ways to write it.
    """
    query = _query(session, text)
    is_pinned = run_id is not None
    scored_by = find_run(session, run_id).id if is_pinned else session.value("SELECT max(id) FROM runs")
    documents = filtered_documents(session, filters, scored_by if is_pinned else None)
    if not query:
        return []
    expressions = [query, *(" AND ".join(map(_any_of, parts)) for parts in translations)]
    values = {
        "query": " OR ".join(f"({expression})" for expression in expressions),
        "documents": as_json(list(documents)),
        "run": scored_by,
        "is_pinned": is_pinned,
        "limit": -1 if limit is None else int(limit),
    }
    return [Hit(*row) for row in session.rows(_SEARCH, values)]


def sentences_holding(session: Session, text: str) -> set[int]:
    matching = "SELECT rowid FROM sentence_search WHERE sentence_search MATCH ?"
    return set(session.column(matching, [query])) if (query := _query(session, text)) else set()


def _query(session: Session, text: str) -> str:
    if not isinstance(text, str):
        raise OptionError(f"search takes some text; not {text!r}")
    return " OR ".join(map(_expression, query_readings(session, text)))


def _any_of(ways: Sequence[str]) -> str:
    """A gloss such as "withdraw troops" may stand in another order, with a few words between."""
    expressions = (
        f"NEAR({' '.join(map(as_fts_phrase, way.split()))}, 3)"
        if way.isascii() and way.islower() and " " in way
        else as_fts_phrase(phrase_form(way))
        for way in ways
    )
    return f"({' OR '.join(dict.fromkeys(expressions))})"


def _expression(phrases: Sequence[str]) -> str:
    """Every phrase. The alternative finds nothing more, but BM25 then favours having them side by side."""
    every = " ".join(map(as_fts_phrase, phrases))
    return every if len(phrases) == 1 else f"({every}) OR {as_fts_phrase(' '.join(phrases))}"
