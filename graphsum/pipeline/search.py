"""A search that also finds the other of English and Chinese."""

from itertools import islice

from graphsum.model.filters import Filters
from graphsum.model.results import Hit
from graphsum.store.placements import settings
from graphsum.store.search import search, sentences_holding
from graphsum.store.session import Session
from graphsum.translation.dictionary import Dictionary
from graphsum.translation.queries import holds_words, translations_of_query


def search_across(
    session: Session, text: str, run_id: int | None, filters: Filters, limit: int | None, glossary: str | None
) -> list[Hit]:
    """Without a `glossary`, the store's own is used."""
    as_written = sentences_holding(session, text)
    dictionary = Dictionary(settings(session)[1] if glossary is None else glossary)
    translations = translations_of_query(text, dictionary)
    hits = (
        hit
        for hit in search(session, text, run_id, filters, None, translations)
        if hit.id in as_written or all(holds_words(hit.text, parts) for parts in translations)
    )
    return list(islice(hits, limit))
