"""The languages of `others.toml`: a Snowball stemmer where there is one, and Stopwords ISO."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from graphsum.text.languages.language import Abbreviations, Language, WordClass, stop_list, word_set

UNDETERMINED = "und"

_TITLES = "dr prof mr mrs ms st vs"
_ANYWHERE = "etc inc ltd"
_BEFORE_NUMBER = word_set("nr no art fig vol p pp tel")
# Stop words in several languages, but for their capitals.
_ACRONYMS = word_set("EU UE UN US USA AI IT")


def _language(code: str, entry: dict[str, Any]) -> Language:
    stop_words = stop_list(code, plus=entry.get("stop_words", ""), less=entry.get("content_words", ""))
    lower = _lower_with_dotless_i if entry.get("has_dotless_i") else str.lower

    @cache
    def abbreviations() -> Abbreviations:
        return Abbreviations(
            anywhere=word_set(f"{_ANYWHERE} {entry.get('abbreviations', '')}"),
            before_name=word_set(f"{_TITLES} {entry.get('before_name', '')}"),
            before_number=_BEFORE_NUMBER,
            openers=frozenset(map(str.capitalize, stop_words())),
            has_ordinals=entry.get("has_ordinals", False),
        )

    return Language(
        code=code,
        name=entry["name"],
        other_names=entry.get("other_names", ""),
        stemmer=entry["name"].lower() if entry.get("stemmed", True) else None,
        is_stop_word=lambda word: lower(word) in stop_words() and word not in _ACRONYMS,
        abbreviations=abbreviations,
        word_lists={WordClass.WEAK: entry.get("weak_words", "")},
        clitics=entry.get("clitics"),
        stops=entry.get("stops", ""),
        lower=lower,
    )


def _lower_with_dotless_i(word: str) -> str:
    return word.replace("İ", "i").replace("I", "ı").lower()


_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
OTHERS = [_language(code, entry) for code, entry in _TABLE.items()]
