"""Many texts as flat arrays of words and terms."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import count

import numpy as np

from graphsum.arrays import Bools, Ints, owners_of
from graphsum.text.traits import traits_of
from graphsum.text.words import Segmenter, is_stop_word, term_of

TERM_BYTES = 6


@dataclass(frozen=True)
class Vocabulary:
    """The distinct words of a batch of texts, and the terms that they reduce to."""

    words: list[str]
    is_stop: Bools
    """Per word."""
    columns: Ints
    """Per word, the index of its term in `terms`."""
    terms: Ints
    """Sorted hashes of the terms. Hashes let workers agree on a term without sharing a table."""

    @cached_property
    def traits(self) -> Ints:
        """Per word, the bits of `Trait`."""
        return np.fromiter(map(traits_of, self.words), np.int8, len(self.words))


@dataclass(frozen=True)
class Tokens:
    """Text `i` is the words `word_ids[offsets[i]:offsets[i + 1]]` of the vocabulary, stop words included."""

    vocabulary: Vocabulary
    word_ids: Ints
    offsets: Ints

    def rows(self, start: int, stop: int) -> "Tokens":
        offsets = self.offsets[start : stop + 1]
        return Tokens(self.vocabulary, self.word_ids[offsets[0] : offsets[-1]], offsets - offsets[0])

    def content(self) -> tuple[Ints, Ints]:
        """The text and the word of every token that is no stop word."""
        kept = ~self.vocabulary.is_stop[self.word_ids]
        return owners_of(self.offsets)[kept], self.word_ids[kept]

    def term_counts(self) -> tuple[Ints, Ints, Ints]:
        """Text, term column and count for every term that a text holds, sorted in that order."""
        texts, words = self.content()
        width = max(len(self.vocabulary.terms), 1)
        cells, counts = np.unique(texts * width + self.vocabulary.columns[words], return_counts=True)
        return cells // width, cells % width, counts


def tokenise(texts: Sequence[str], segmenter: Segmenter) -> Tokens:
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    found: list[int] = []
    ends = [0]
    # Numbering each text's words at once, while they are in the processor's cache, is twice as fast.
    for text in texts:
        found += map(ids.__getitem__, segmenter.words(text))
        ends.append(len(found))
    word_ids, offsets = np.fromiter(found, np.int32, len(found)), np.array(ends)
    codes = np.fromiter(map(_code, ids), np.int64, len(ids))
    terms, columns = np.unique(codes >> 1, return_inverse=True)
    return Tokens(Vocabulary(list(ids), (codes & 1).astype(bool), columns, terms), word_ids, offsets)


@lru_cache(maxsize=2**18)
def _code(word: str) -> int:
    """The hash of a word's term, and in the lowest bit whether it is a stop word."""
    term = blake2b(term_of(word).encode(), digest_size=TERM_BYTES).digest()
    return int.from_bytes(term) << 1 | is_stop_word(word)
