"""One side of a cluster, the originals or their translations, as words and unit vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from graphsum.arrays import Bools, Floats, Ints, Sparse, owners_of
from graphsum.text.tokens import Tokens, tokenise
from graphsum.text.weights import Background
from graphsum.text.words import Segmenter


@dataclass(frozen=True)
class Side:
    texts: Sequence[str]
    chinese: Bools
    """Per sentence."""
    tokens: Tokens
    titles: Tokens
    """A text per document, in the same vocabulary."""
    rarity: Floats
    """`1 + ln(N / n_t)` by language (English, Chinese) and term column."""
    entries: tuple[Floats, Ints, Ints]
    """The weights, columns and row offsets of `vectors`."""

    @classmethod
    def of(
        cls,
        texts: Sequence[str],
        titles: Sequence[str],
        chinese: Bools,
        backgrounds: tuple[Background, Background],
        segmenter: Segmenter,
    ) -> "Side":
        both = tokenise([*texts, *titles], segmenter)
        tokens = both.rows(0, len(texts))
        rarity = np.stack([background.rarity(both.vocabulary.terms) for background in backgrounds])
        rows, columns, counts = tokens.term_counts()
        weights = counts * rarity[chinese[rows].astype(int), columns]
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        offsets = np.searchsorted(rows, np.arange(len(texts) + 1))
        entries = weights, columns.astype(np.int32), offsets.astype(np.int32)
        return cls(texts, chinese, tokens, both.rows(len(texts), len(texts) + len(titles)), rarity, entries)

    def part(self, sentences: slice, documents: slice) -> "Side":
        """Sides are analysed a batch at a time, because most clusters are too small to be worth an array."""
        weights, columns, offsets = self.entries
        offsets = offsets[sentences.start : sentences.stop + 1]
        held = slice(offsets[0], offsets[-1])
        return Side(
            self.texts[sentences],
            self.chinese[sentences],
            self.tokens.rows(sentences.start, sentences.stop),
            self.titles.rows(documents.start, documents.stop),
            self.rarity,
            (weights[held], columns[held], offsets - offsets[0]),
        )

    @cached_property
    def vectors(self) -> Sparse:
        return csr_array(self.entries, shape=(len(self.texts), max(self.rarity.shape[1], 1)))

    def relevance(self, terms: Ints) -> Floats:
        """Each sentence's cosine with a question that has these terms, up to a common factor."""
        weights, columns, offsets = self.entries
        asked = np.isin(self.tokens.vocabulary.terms[columns], terms)
        rows = owners_of(offsets)[asked]
        overlap = weights[asked] * self.rarity[self.chinese[rows].astype(int), columns[asked]]
        return np.bincount(rows, overlap, len(self.texts)).astype(float)
