"""A question's words in the other language."""

from dataclasses import replace
from functools import lru_cache

from graphsum.text.characters import has_han
from graphsum.text.questions import Asked, Question, read_question
from graphsum.translation.dictionary import Dictionary

_MOST_GLOSSES, _MOST_WORDS = 6, 12
_LONGEST_GLOSS = 3


def in_both_languages(question: Question, dictionary: Dictionary) -> Question:
    """With each word's English or Chinese equivalents among the words that may stand for it."""
    return replace(question, words=tuple(_widened(asked, dictionary) for asked in question.words))


@lru_cache(maxsize=1024)
def _widened(asked: Asked, dictionary: Dictionary) -> Asked:
    if asked.is_framing or asked.word.isdigit():
        return asked
    if has_han(asked.word):
        glosses = [gloss for gloss in dictionary.to_english(asked.word) if _is_telling(gloss)][:_MOST_GLOSSES]
        meanings = [*glosses, *(word for gloss in glosses[:2] for word in _heads(gloss, asked, dictionary))]
    else:
        meanings = [word for word in dictionary.to_chinese(asked.word) if len(word) > 1][:_MOST_WORDS]
    forms = list(asked.others)
    for meaning in meanings:
        words = read_question(meaning).words
        forms += words[0].forms if len(words) == 1 else [meaning]
    return replace(asked, others=tuple(dict.fromkeys(forms)))


def _heads(gloss: str, asked: Asked, dictionary: Dictionary) -> list[str]:
    """The words that carry a gloss: of "serious fire" for 火灾, the one that is written with 火 too."""
    words = gloss.split() if gloss.count(" ") == 1 and gloss.islower() and len(asked.word) == 2 else []
    return [
        w for w in words if not set(asked.word).isdisjoint("".join(dictionary.to_chinese(w)[:_MOST_WORDS]))
    ]


def _is_telling(gloss: str) -> bool:
    return len(gloss.split()) <= _LONGEST_GLOSS and read_question(gloss).is_telling
