"""Many texts as flat arrays of words and terms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import chain, count

import numpy as np

from graphsum.model.arrays import Bools, Ints, offsets_of, owners_of
from graphsum.text.languages import language_of_word
from graphsum.text.words import Segmenter, term_of

TERM_BYTES = 6


@dataclass(frozen=True)
class Vocabulary:
    """The distinct words of a batch of texts, and the terms that they reduce to."""

    words: list[str]
    is_stop: Bools
    classes: Ints
    """Per word, the bits of `WordClass`."""
    columns: Ints
    """Per word, the index of its term in `terms`."""
    terms: Ints
    """Sorted hashes of the terms. Hashes let workers agree on a term without sharing a table."""


@dataclass(frozen=True)
class Tokens:
    """Text `i` is the words `word_ids[offsets[i]:offsets[i + 1]]` of the vocabulary, stop words included."""

    vocabulary: Vocabulary
    word_ids: Ints
    offsets: Ints

    def rows(self, start: int, stop: int) -> "Tokens":
        offsets = self.offsets[start : stop + 1]
        return Tokens(self.vocabulary, self.word_ids[offsets[0] : offsets[-1]], offsets - offsets[0])

    def where(self, kept: Bools) -> "Tokens":
        lengths = np.diff(self.offsets)
        return Tokens(self.vocabulary, self.word_ids[kept.repeat(lengths)], offsets_of(lengths[kept]))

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


def tokenise(texts: Sequence[str], langs: Iterable[str], segmenter: Segmenter) -> Tokens:
    """`langs` has each text's language. One spelling in two languages is two words."""
    next_id = count().__next__
    ids: defaultdict[str, defaultdict[str, int]] = defaultdict(lambda: defaultdict(next_id))
    found: list[int] = []
    ends = [0]
    # Numbering each text's words at once, while they are in the processor's cache, is twice as fast.
    for text, lang in zip(texts, langs, strict=True):
        found += map(ids[lang].__getitem__, segmenter.words(text, lang))
        ends.append(len(found))
    # The words were numbered as they came, and are listed a language at a time.
    places = np.argsort(np.fromiter(chain.from_iterable(map(dict.values, ids.values())), np.int32))
    word_ids = places.astype(np.int32)[np.fromiter(found, np.int32, len(found))]
    codes = np.fromiter(
        chain.from_iterable(map(_coder(lang), words) for lang, words in ids.items()), np.int64
    )
    terms, columns = np.unique(codes >> 8, return_inverse=True)
    is_stop, classes = (codes & 1).astype(bool), (codes >> 1 & 127).astype(np.int8)
    vocabulary = Vocabulary(list(chain.from_iterable(ids.values())), is_stop, classes, columns, terms)
    return Tokens(vocabulary, word_ids, np.array(ends))


def term_hash(term: str) -> int:
    return int.from_bytes(blake2b(term.encode(), digest_size=TERM_BYTES).digest())


@cache
def _coder(lang: str) -> Callable[[str], int]:
    @lru_cache(maxsize=2**18)
    def code(word: str) -> int:
        """The hash of a word's term, then seven bits for its classes and one for being a stop word."""
        language = language_of_word(word, lang)
        return (
            term_hash(term_of(word, lang)) << 8 | language.classes_of(word) << 1 | language.is_stop_word(word)
        )

    return code
