"""A search in English as a search in Chinese, and the other way round."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, starmap

from graphsum.model.errors import OptionError
from graphsum.text.characters import has_han, normalise
from graphsum.text.figures import find_figures
from graphsum.text.forms import forms_of
from graphsum.text.searching import query_parts
from graphsum.text.words import Segmenter, is_stop_word
from graphsum.translation.dictionary import Dictionary

MOST_WORDS = 30
_LONGEST_PHRASE = 4
_SCALES = {
    "en": {"trillion": 10**12, "billion": 10**9, "million": 10**6},
    "zh": {"万亿": 10**12, "亿": 10**8, "万": 10**4},
}


def translations_of_query(query: str, dictionary: Dictionary) -> list[list[tuple[str, ...]]]:
    """The query in each language that it is not wholly in: for each of its parts, the ways to write that.

    A part that the dictionary lacks, such as a Latin name, stands for itself.
    """
    text = normalise(query.encode(errors="replace").decode().replace("\0", " "))
    if len(Segmenter().words(text)) > MOST_WORDS:
        raise OptionError(f"--across-languages takes a text of at most {MOST_WORDS} words")
    langs = ["en"] * has_han(text) + ["zh"] * (not all(map(has_han, Segmenter().words(text))))
    return [parts for lang in langs if (parts := list(_parts_in(lang, text, dictionary)))]


def holds_words(sentence: str, parts: Sequence[Sequence[str]]) -> bool:
    """Whether a sentence that the index found has each part as a word: 外地动身 does not have 地动."""
    words = Segmenter().words(sentence)
    text, bounds = "".join(words), {0, *accumulate(map(len, words))}

    def is_word(start: int, end: int) -> bool:
        return {start, end} <= bounds or bounds.isdisjoint(range(start + 1, end))

    def holds(ways: Sequence[str]) -> bool:
        spans = [found.span() for way in filter(has_han, ways) for found in re.finditer(re.escape(way), text)]
        return not spans or any(starmap(is_word, spans))

    return all(map(holds, parts))


def _parts_in(lang: str, text: str, dictionary: Dictionary) -> Iterator[tuple[str, ...]]:
    done = 0
    for figure in find_figures(text):
        yield from _words_in(lang, text[done : figure.start], dictionary)
        written = text[figure.start : figure.end]
        if figure.value.isalpha():
            yield written, figure.value, *dictionary.to_chinese(figure.value), *_month_in_digits(figure.value)
        else:
            yield written, *_spellings(Decimal(figure.value), lang)
        done = figure.end
    yield from _words_in(lang, text[done:], dictionary)


def _words_in(lang: str, text: str, dictionary: Dictionary) -> Iterator[tuple[str, ...]]:
    if lang == "en":
        for reading in dictionary.read(text):
            meanings = dictionary.to_english(reading.word) if has_han(reading.word) else []
            yield reading.word, *(form for meaning in meanings for form in (meaning, *forms_of(meaning)))
        return
    words = [word for part in query_parts(text) for word in Segmenter().words(part)]
    while words:
        size, ways = _longest_phrase(words, dictionary)
        yield from [ways] if ways else []
        words = words[size:]


def _longest_phrase(words: Sequence[str], dictionary: Dictionary) -> tuple[int, tuple[str, ...]]:
    """How many of the first words make one Chinese word, as "White House" does, and the ways to write it."""
    for size in range(min(len(words), _LONGEST_PHRASE), 1, -1):
        phrase = " ".join(words[:size])
        if has_han(phrase) or is_stop_word(words[0]) or is_stop_word(words[size - 1]):
            continue
        if chinese := dictionary.to_chinese(phrase):
            return size, (phrase, *chinese)
    word = words[0]
    if is_stop_word(word):
        return 1, ()
    return 1, (word, *(() if has_han(word) else dictionary.to_chinese(word)))


def _spellings(value: Decimal, lang: str) -> Iterator[str]:
    yield from (f"{value:f}", f"{value:,f}")
    for name, scale in _SCALES[lang].items():
        if value >= scale:
            yield f"{(value / scale).normalize():f} {name}"


def _month_in_digits(month: str) -> Iterator[str]:
    return (f"{n}月" for n in range(1, 13) if next(find_figures(f"{n}月")).value == month)
