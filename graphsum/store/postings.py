"""Where words stand, read from the search index."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from graphsum.model.arrays import Ints
from graphsum.model.errors import NotFoundError
from graphsum.store.filters import as_fts_phrase
from graphsum.store.session import LISTED, Session, as_json
from graphsum.text.searching import search_form

# Hardly a text in either language lacks these.
_MARKERS = {"en": ("the", "of"), "zh": ("的", "了", "在")}


def newest_holders(
    session: Session, words: Sequence[Iterable[str]], limit: int, among: Collection[int] | None = None
) -> Ints:
    """The last so many sentences that hold some form of every word, by rising id. `among` is of documents."""
    expression = " AND ".join(f"({' OR '.join(map(_phrase, forms))})" for forms in words)
    source, values = "sentence_search WHERE", []
    if among is not None:
        source = f"""sentence_search CROSS JOIN sentences ON id = sentence_search.rowid
            WHERE +document_id IN {LISTED} AND"""
        values = [as_json(list(among))]
    listed = session.value(
        f"""SELECT group_concat(found) FROM (SELECT sentence_search.rowid AS found
        FROM {source} sentence_search MATCH ? ORDER BY sentence_search.rowid DESC LIMIT ?)""",
        [*values, expression, limit],
    )
    return _ids(listed)


def holding_documents(session: Session, forms: Iterable[str]) -> Ints:
    """All that hold some form of a word, earlier versions included."""
    query = """SELECT group_concat(document_id) FROM sentence_search CROSS JOIN sentences
        ON id = sentence_search.rowid WHERE sentence_search MATCH ?"""
    return _ids(session.value(query, [" OR ".join(map(_phrase, forms))]))


def current_ids(session: Session) -> Ints:
    """From an index, so that no document's row is read."""
    query = "SELECT group_concat(id) FROM documents INDEXED BY ix_documents_current_name WHERE current = 1"
    return _ids(session.value(query))


def last_sentence_id(session: Session) -> int:
    return int(session.value("SELECT max(id) FROM sentences") or 0)


def has_language(session: Session, lang: str) -> bool:
    return len(newest_holders(session, [_MARKERS[lang]], 1)) > 0


def current_owners(session: Session, sentence_ids: Sequence[int]) -> dict[int, tuple[int, int, int]]:
    """For the sentences of current documents: the document, the sentence's position, and how many it has."""
    rows = session.rows(
        f"""SELECT sentences.id, document_id, position, sentence_count
        FROM sentences CROSS JOIN documents ON documents.id = document_id
        WHERE sentences.id IN {LISTED} AND +current = 1""",
        [as_json(sentence_ids)],
    )
    return {id_: (document_id, position, size) for id_, document_id, position, size in rows}


def sentence_counts(session: Session, document_ids: Collection[int]) -> dict[int, int]:
    query = f"SELECT id, sentence_count FROM documents WHERE id IN {LISTED}"
    return dict(session.rows(query, [as_json(list(document_ids))]))


def current_id(session: Session, name: str) -> int:
    found: int | None = session.value("SELECT id FROM documents WHERE name = ? AND current = 1", [name])
    if found is None:
        raise NotFoundError(f"the store has no document named {name!r}")
    return found


def _ids(listed: str | None) -> Ints:
    """Rising, and each once. One long text is far quicker to fetch than a row for each."""
    ids = np.sort(np.fromstring(listed or "", np.int64, sep=","))
    return ids[np.diff(ids, prepend=-1) > 0]


def _phrase(form: str) -> str:
    return as_fts_phrase(search_form(form) or form)
