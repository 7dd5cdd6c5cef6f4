"""Term weights: how rare each term is among the sentences of a background corpus."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphsum.arrays import Floats, Ints
from graphsum.text.profiles import Profiles

_STORED = np.dtype("<i8")


@dataclass(frozen=True)
class Background:
    """Of `sentences` sentences, `holders[i]` hold `terms[i]`.

    A term that is not listed counts as held by one. That leaves out half of any vocabulary, and gives a
    weight to the words that new documents bring.
    """

    sentences: int
    terms: Ints
    holders: Ints

    @classmethod
    def count(cls, profiles: Sequence[bytes], sentences: int) -> "Background":
        # The term is an entry's high bits, so a plain sort brings equal terms together.
        whole = Profiles.of(profiles)
        merged = Profiles(np.sort(whole.entries), whole.offsets[[0, -1]])
        terms = merged.terms
        starts = np.flatnonzero(np.diff(terms, prepend=-1))
        holders = np.add.reduceat(merged.sentences, starts, dtype=np.int64)
        return cls(sentences, terms[starts][holders > 1], holders[holders > 1])

    def rarity(self, terms: Ints) -> Floats:
        """`1 + ln(N / n_t)` for each term."""
        holders = np.ones(len(terms))
        if len(self.terms):
            places = np.searchsorted(self.terms, terms).clip(max=len(self.terms) - 1)
            holders = np.where(self.terms[places] == terms, self.holders[places], holders)
        rarity: Floats = 1 + np.log(max(self.sentences, 1) / holders)
        return rarity

    def to_bytes(self) -> bytes:
        return np.concatenate([[self.sentences], self.terms, self.holders]).astype(_STORED).tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Background":
        numbers = np.frombuffer(data, _STORED)
        return cls(int(numbers[0]), *np.split(numbers[1:], 2))


@dataclass(frozen=True)
class TermWeights:
    english: Background
    chinese: Background
    translations: Background
