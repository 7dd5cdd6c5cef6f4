"""Telling English from Chinese, and both from any other language."""

import re

from graphsum.text.characters import HAN, HAN_RUN, has_han
from graphsum.text.languages.english import STOP_WORDS as ENGLISH_STOP_WORDS

_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")
_ADDRESS = re.compile(r"https?://[!-~]+")
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_OTHER_SCRIPT = re.compile(f"[^\\W\\d_A-Za-zª-ɏḀ-ỿ{HAN}\ufb00-\ufb06\uff21-\uff5a]")
_SAMPLE_CHARS = 1500

# Frequent function words that are no English words or usual abbreviations.
_FOREIGN_WORD_LISTS = (
    "le la les des du de et est une un dans pour qui que sur avec pas au aux ce cette il elle sont ont été à",
    "der das und ist nicht ein eine einen mit von zu den dem des auf für im sich auch wird wurde nach bei am",
    "el la los las de del que en y una un por con para es se su al como más fue ha",
    "os da dos das de que em um uma não para com foi ao pelo pela se é na",
    "il di che è la le un una della del dei nel nella con non sono gli ha alla si",
    "het een de en van niet dat op voor zijn te aan ook bij naar wordt werd",
    "och og att är er det som på av af ett en för til inte ikke har",
    "się nie na że jest przez oraz od po dla je se ve že pro byl",
    "ve bir bu için ile olarak daha çok de da",
    "yang dan di ke dari untuk dengan ini itu tidak pada akan",
)
_FOREIGN_WORDS = [frozenset(words.split()) - ENGLISH_STOP_WORDS for words in _FOREIGN_WORD_LISTS]


def detect_language(text: str) -> str:
    """The language of a document. Names are capitalised, so they count for little on the English side."""
    if not has_han(text):
        return "en"
    sample = _ADDRESS.sub(" ", _sample(text))
    english = sum(
        2.5 if word.lower() in ENGLISH_STOP_WORDS else 1.5 if word.islower() else 0.5
        for word in _LATIN_WORD.findall(sample)
    )
    chinese = _count_han(sample) + 2 * sum(map(sample.count, "。，、"))
    return "zh" if chinese > english else "en"


def looks_foreign(text: str) -> bool:
    """Whether a sample of the text shows positive signs of a language other than English and Chinese."""
    sample = _sample(text)
    if sample.isascii() and sum(map(sample.count, (" the ", " and ", " said "))) > len(sample) / 200:
        return False  # Most English shows itself at a glance.
    words = _LATIN_WORD.findall(sample)
    if not sample.isascii():
        han = _count_han(sample)
        if len(_KANA.findall(sample)) > max(1, han / 4, len(words)):
            return True
        if len(_OTHER_SCRIPT.findall(sample)) > max(3, 2 * han + sum(map(len, words))):
            return True
        if han > len(words):
            return False
    english = sum(len(word) > 1 and word.lower() in ENGLISH_STOP_WORDS for word in words)
    if english > len(words) / 5:
        return False
    if sum(word.islower() and not word.isascii() for word in words) > max(2, english, len(words) / 10):
        return True
    for function_words in _FOREIGN_WORDS:
        found = [word for word in words if word in function_words]
        if len(set(found)) >= 3 and len(found) > max(1.5 * english, len(words) / 12):
            return True
    return False


def _sample(text: str) -> str:
    """A short text whole; of a long one, the start, the middle and the end."""
    if len(text) <= 3 * _SAMPLE_CHARS:
        return text
    middle = (len(text) - _SAMPLE_CHARS) // 2
    return " ".join((text[:_SAMPLE_CHARS], text[middle : middle + _SAMPLE_CHARS], text[-_SAMPLE_CHARS:]))


def _count_han(text: str) -> int:
    return sum(map(len, HAN_RUN.findall(text)))
