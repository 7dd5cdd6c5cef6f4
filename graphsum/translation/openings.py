"""The openings of English and Chinese articles in the vocabulary that the dictionary gives both."""

import zlib
from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from graphsum.text.openings import SHARES, Opening, language_term, pack_entries, start_of
from graphsum.translation.dictionary import Dictionary

BILINGUAL_OPENINGS_VERSION = 1
"""Raise it whenever the same article would give other bytes."""

# Shorter than the opening in its own language: further on, a gloss is more often noise than evidence.
_CHARS = {"en": 700, "zh": 240}
_TITLE_COUNT = 2


def bilingual_salt(lang: str) -> int:
    """Each language's terms are counted and indexed apart, and meet once this is taken off."""
    return language_term(f"{lang} in both")


def pack_bilingual_openings(articles: Sequence[Opening], glossary: str) -> list[bytes]:
    """Empty for an article in any other language."""
    dictionary = Dictionary(glossary)
    return [_packed(article, dictionary) if article.lang in _CHARS else b"" for article in articles]


def words_by_shared_term(article: Opening, glossary: str) -> dict[int, str]:
    """The article's word for each term, which is without a salt."""
    return {
        term: word for word, term, _ in sorted(_meanings(article, Dictionary(glossary)), key=itemgetter(2))
    }


def _packed(article: Opening, dictionary: Dictionary) -> bytes:
    counts: dict[int, float] = {}
    is_name: dict[int, bool] = {}
    for word, term, share in _meanings(article, dictionary):
        counts[term] = counts.get(term, 0) + share
        is_name[term] = is_name.get(term, True) and not word.islower()
    terms = np.fromiter(counts, np.int64, len(counts)) ^ bilingual_salt(article.lang)
    shares = np.rint(np.fromiter(counts.values(), float, len(counts)) * SHARES).astype(np.int64)
    return pack_entries(terms, shares, np.fromiter(is_name.values(), bool, len(counts)))


def _meanings(article: Opening, dictionary: Dictionary) -> list[tuple[str, int, float]]:
    return [
        (word, zlib.crc32(term.encode()), count * share)
        for text, count in [(article.title or "", _TITLE_COUNT), (article.text, 1)]
        for word, terms in dictionary.read(start_of(text, _CHARS[article.lang]))
        for term, share in terms.items()
    ]
