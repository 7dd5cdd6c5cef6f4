"""Searches that take more than one query: across English and Chinese, and a page at a time."""

from itertools import islice

from graphsum.model.browsing import Matches, Window
from graphsum.model.filters import Filters
from graphsum.model.results import Hit
from graphsum.store.browsing import stories_of_sentences
from graphsum.store.placements import settings
from graphsum.store.search import Translations, newest_matches, order_matches, search, sentences_holding
from graphsum.store.session import Session
from graphsum.text.searching import query_parts
from graphsum.translation.dictionary import Dictionary
from graphsum.translation.queries import holds_words, translations_of_query

STRETCH = 200
"""How many matches are put in order at a time."""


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


def search_page(
    session: Session, text: str, filters: Filters, across: bool, before: int | None, window: Window
) -> Matches:
    translations = _translations(session, text) if across else []
    peeked = newest_matches(session, text, translations, filters, before, STRETCH + 1)
    ids = list(peeked)[:STRETCH]
    older = ids[-1] if len(peeked) > STRETCH else None
    if translations and ids:
        as_written = sentences_holding(session, text, ids[-1], ids[0])
        ids = [
            i for i in ids if i in as_written or all(holds_words(peeked[i], parts) for parts in translations)
        ]
    hits = order_matches(session, text, translations, ids)
    page = window.page(hits[window.offset :])
    stories = stories_of_sentences(session, [hit.id for hit in page.items])
    return Matches(page, len(hits), older, _phrases(text, translations), stories)


def phrases_of(session: Session, text: str, across: bool) -> list[str]:
    return _phrases(text, _translations(session, text) if across else [])


def _translations(session: Session, text: str) -> Translations:
    return translations_of_query(text, Dictionary(settings(session)[1]))


def _phrases(text: str, translations: Translations) -> list[str]:
    translated = (way for parts in translations for ways in parts for way in ways)
    return list(dict.fromkeys([*query_parts(text), *translated]))
