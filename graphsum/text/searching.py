"""Text as the search index holds it, and questions as it is asked them."""

import re
import unicodedata

from graphsum.text.characters import HAN, HAN_RUN, KANA, has_han, lazy_pattern, normalise
from graphsum.text.languages import LANGUAGES, PAIRED
from graphsum.text.words import Segmenter, is_stop_word, term_of

_QUOTED_OR_BARE = lazy_pattern(r'["“]([^"“”]*)["”]|([^\s"“”]+)')
# FTS5 would cut a word at an invisible character, and glue to it any symbol newer than its Unicode 6.1.
_MISREAD = lazy_pattern(
    "[\u00ad\u200b-\u200f\u2060-\u2069\u20ba-\u20cf\ufe00-\ufe0f\ufeff\U0001f000-\U0001faff]"
)
_PUNCTUATION_IN_HAN = lazy_pattern(rf"(?<=[{HAN}])\W+(?=[{HAN}])")
_CHARACTER = lazy_pattern(f"[{HAN}{KANA}々가-힣]")
_BETWEEN_CHARACTERS = lazy_pattern(rf"(?<={_CHARACTER.pattern})\W+(?={_CHARACTER.pattern})")
# The segmenter cuts a name that it does not know into characters. `matching.js` has the same particles.
_LOOSE = f"(?![的了和与在是])[{HAN}]"
_LOOSE_CHARACTERS = lazy_pattern(rf"(?<!\S){_LOOSE}(?: {_LOOSE})+(?!\S)")
_POSSESSIVE = lazy_pattern(r"(?<=\w)['’]s\W*$", re.IGNORECASE)
_BREAK = "\ue000"  # A token to FTS5, so that no word is found across a comma.


def search_form(text: str, lang: str = "en") -> str | None:
    """The text to index, where that is not the text itself.

    Each Chinese character is a token, so a word is found as a phrase however the sentence would be segmented.
    So is each of Japanese and Korean. FTS5 stems only English, so another language's stems follow its words.
    """
    if LANGUAGES[lang].cut:
        return _by_character(text)
    if lang not in PAIRED:
        words = Segmenter().words(text, lang)
        whole = [word for word in words if word.replace("'", "").isalnum() or word.isascii()]
        return " ".join([*whole, _BREAK, *(_stem_token(word, lang) for word in words)])
    if text.isascii() or (
        unicodedata.is_normalized("NFKC", text) and not has_han(text) and not _MISREAD.search(text)
    ):
        return None
    folded = _PUNCTUATION_IN_HAN.sub(_BREAK, _MISREAD.sub(" ", normalise(text)))
    return HAN_RUN.sub(lambda run: f" {' '.join(run[0])} ", folded)


def search_forms(text: str, spans: list[tuple[int, int]], lang: str) -> list[str | None]:
    if lang in PAIRED and text.isascii():
        return [None] * len(spans)
    return [search_form(text[start:end], lang) for start, end in spans]


def search_phrases(query: str, lang: str = "en") -> dict[str, str]:
    """What a match in this language must hold, each with the word or quoted stretch that it was typed as."""
    forms = {phrase_form(part, lang): part for part in query_parts(query, lang)}
    return {form: part for form, part in forms.items() if any(map(str.isalnum, form))}


def query_parts(query: str, lang: str = "en") -> list[str]:
    """The words of a query, and its stretches in double quotes."""
    parts: list[str] = []
    for quoted, bare in _QUOTED_OR_BARE.findall(query.encode(errors="replace").decode().replace("\0", " ")):
        if LANGUAGES[lang].cut and not bare.isascii():
            words = Segmenter().words(bare, lang)
            parts += [word for word in words if len(word) > 2 or not is_stop_word(word, lang)] or words
        elif has_han(normalise(bare)):
            # No name runs across a comma.
            for clause in _PUNCTUATION_IN_HAN.split(bare):
                parts += _LOOSE_CHARACTERS.sub(_joined, " ".join(Segmenter().words(clause, lang))).split()
        else:
            parts.append(quoted or _POSSESSIVE.sub("", bare))
    return parts


def phrase_form(phrase: str, lang: str = "en") -> str:
    """The tokens that the index holds for a phrase in this language."""
    if lang in PAIRED or LANGUAGES[lang].cut:
        return search_form(phrase, lang) or phrase
    return " ".join(_stem_token(word, lang) for word in Segmenter().words(phrase, lang))


def _joined(characters: re.Match[str]) -> str:
    return characters[0].replace(" ", "")


def _by_character(text: str) -> str:
    folded = _BETWEEN_CHARACTERS.sub(_BREAK, _MISREAD.sub(" ", normalise(text)))
    return _CHARACTER.sub(r" \g<0> ", folded)


def _stem_token(word: str, lang: str) -> str:
    """One token to FTS5, combining marks and all, that its stemmer leaves alone and no other language has."""
    stem = "".join(char if char.isalnum() else f"{ord(char):x}" for char in term_of(word, lang))
    return f"{stem}0{lang}0"
