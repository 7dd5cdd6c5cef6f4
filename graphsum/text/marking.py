"""Where in a sentence the words of a search are, so that a page can mark them."""

import re
import unicodedata
from collections.abc import Iterable

from graphsum.text.characters import HAN, KANA, normalise
from graphsum.text.words import term_of

# As in the search index, each character of Chinese, Japanese and Korean is a token.
_ALONE = f"{HAN}{KANA}々가-힣"
_TOKEN = re.compile(rf"[{_ALONE}]|(?:[^\W_{_ALONE}]|[\u0300-\u036f\u0900-\u0963\u0b82-\u0bd7])+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def marked_pieces(text: str, phrases: Iterable[str], lang: str = "en") -> list[tuple[str, bool]]:
    """The whole text in pieces, each with whether it is one of the phrases, in any form of its words."""
    tokens = list(_TOKEN.finditer(text))
    terms = [_term(token[0], lang) for token in tokens]
    spans = []
    for phrase in phrases:
        wanted = [_term(word, lang) for word in _TOKEN.findall(phrase)]
        starts = (at for at in range(len(terms)) if wanted and terms[at : at + len(wanted)] == wanted)
        spans += [(tokens[at].start(), tokens[at + len(wanted) - 1].end()) for at in starts]
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            pieces += [(text[done:start], False), (text[max(start, done) : end], True)]
            done = end
    return [piece for piece in (*pieces, (text[done:], False)) if piece[0]]


def _term(word: str, lang: str) -> str:
    term = term_of(normalise(word), lang)
    return term if term.isascii() else term_of(_ACCENTS.sub("", unicodedata.normalize("NFD", term)), lang)
