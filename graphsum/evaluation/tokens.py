"""Turns sentences into the tokens that ROUGE counts, cut at a length limit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from graphsum.evaluation.stemming import stem

Tokens: TypeAlias = tuple[str, ...]

_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")


def english_tokens(sentences: Sequence[str], limit: int | None) -> list[Tokens]:
    """Runs of ASCII letters and digits. The limit counts what stands between spaces, so `U.S.` is one."""
    kept = _cut((sentence.split() for sentence in sentences), limit)
    return [tuple(map(str.lower, _ASCII_WORD.findall(" ".join(words)))) for words in kept]


def stemmed(tokens: Tokens) -> Tokens:
    return tuple(map(stem, tokens))


def _cut(sentences: Iterable[Sequence[str]], limit: int | None) -> Iterator[Sequence[str]]:
    for words in sentences:
        yield words[:limit]
        if limit is not None:
            limit -= len(words)
            if limit <= 0:
                return
