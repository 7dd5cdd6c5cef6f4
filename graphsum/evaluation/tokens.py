"""Turns sentences into the tokens that ROUGE counts, cut at a length limit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from graphsum.evaluation.stemming import stem
from graphsum.text.characters import has_han
from graphsum.text.words import Segmenter

Tokens: TypeAlias = tuple[str, ...]

_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")


def english_tokens(sentences: Sequence[str], limit: int | None) -> list[Tokens]:
    """Runs of ASCII letters and digits. The limit counts what stands between spaces, so `U.S.` is one."""
    kept = _cut((sentence.split() for sentence in sentences), limit)
    return [tuple(map(str.lower, _ASCII_WORD.findall(" ".join(words)))) for words in kept]


def chinese_tokens(
    sentences: Sequence[str], limit: int | None, unit: Literal["word", "char"]
) -> list[Tokens]:
    """Segmented words or characters, with Latin words and numbers whole. The limit counts these tokens."""
    tokens = map(Segmenter().words, sentences)
    kept = _cut(map(_characters, tokens) if unit == "char" else tokens, limit)
    return [tuple(map(str.lower, sentence)) for sentence in kept]


def stemmed(tokens: Tokens) -> Tokens:
    return tuple(map(stem, tokens))


def _characters(words: list[str]) -> list[str]:
    return [token for word in words for token in (word if has_han(word) else [word])]


def _cut(sentences: Iterable[Sequence[str]], limit: int | None) -> Iterator[Sequence[str]]:
    for words in sentences:
        yield words[:limit]
        if limit is not None:
            limit -= len(words)
            if limit <= 0:
                return
