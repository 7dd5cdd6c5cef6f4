"""The languages, by the code that a document's `lang` holds."""

from graphsum.text.characters import has_han
from graphsum.text.languages.chinese import CHINESE
from graphsum.text.languages.english import ENGLISH
from graphsum.text.languages.language import Language, WordClass

__all__ = ["LANGUAGES", "PAIRED", "Language", "WordClass", "language_of_word"]

LANGUAGES = {language.code: language for language in (ENGLISH, CHINESE)}
PAIRED = {"en": "zh", "zh": "en"}
"""The languages that are linked and translated, each with the other. They share their rules for text."""


def language_of_word(word: str, lang: str) -> Language:
    """English and Chinese texts quote each other, so in them a word goes by its script."""
    if lang in PAIRED:
        return CHINESE if has_han(word) else ENGLISH
    return LANGUAGES[lang]
