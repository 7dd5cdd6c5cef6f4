"""Text as the search index holds it, and questions as it is asked them."""

import re
import unicodedata

from graphsum.text.characters import HAN, HAN_RUN, has_han, normalise
from graphsum.text.words import Segmenter

_QUOTED_OR_BARE = re.compile(r'["“]([^"“”]*)["”]|([^\s"“”]+)')
# FTS5 would cut a word at an invisible character, and glue to it any symbol newer than its Unicode 6.1.
_MISREAD = re.compile(
    "[\u00ad\u200b-\u200f\u2060-\u2069\u20ba-\u20cf\ufe00-\ufe0f\ufeff\U0001f000-\U0001faff]"
)
_PUNCTUATION_IN_HAN = re.compile(rf"(?<=[{HAN}])\W+(?=[{HAN}])")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\W*$", re.IGNORECASE)
_BREAK = "\ue000"  # A token to FTS5, so that no word is found across a comma.


def search_form(text: str) -> str | None:
    """The text to index, where that is not the text itself.

    Each Chinese character is a token, so a word is found as a phrase however the sentence would be segmented.
    """
    if text.isascii() or (
        unicodedata.is_normalized("NFKC", text) and not has_han(text) and not _MISREAD.search(text)
    ):
        return None
    folded = _PUNCTUATION_IN_HAN.sub(_BREAK, _MISREAD.sub(" ", normalise(text)))
    return HAN_RUN.sub(lambda run: f" {' '.join(run[0])} ", folded)


def search_phrases(query: str) -> list[str]:
    """What a match must hold: each word, and each stretch in double quotes as it stands."""
    phrases: list[str] = []
    for quoted, bare in _QUOTED_OR_BARE.findall(query.encode(errors="replace").decode().replace("\0", " ")):
        phrases += (
            Segmenter().words(bare) if has_han(normalise(bare)) else [quoted or _POSSESSIVE.sub("", bare)]
        )
    forms = (search_form(phrase) or phrase for phrase in phrases)
    return list(dict.fromkeys(form for form in forms if any(map(str.isalnum, form))))
