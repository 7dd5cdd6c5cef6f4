"""A document's term counts in a few bytes: all that term weights and clustering need to know of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from graphsum.arrays import Ints, offsets_of, owners_of
from graphsum.text.tokens import tokenise
from graphsum.text.words import Segmenter

# An entry is a term's hash, a byte for its occurrences and a byte for the sentences that hold it.
# Larger counts take several entries, which add up.
_ENTRY = np.dtype("<u8")
_BYTE = 255


@dataclass(frozen=True)
class Profiles:
    """Document `i` has the entries `offsets[i]:offsets[i + 1]`."""

    entries: Ints
    offsets: Ints

    @classmethod
    def of(cls, profiles: Sequence[bytes]) -> "Profiles":
        sizes = np.fromiter(map(len, profiles), np.int64, len(profiles)) // _ENTRY.itemsize
        return cls(np.frombuffer(b"".join(profiles), _ENTRY), offsets_of(sizes))

    @property
    def terms(self) -> Ints:
        return (self.entries >> 16).view(np.int64)

    @property
    def occurrences(self) -> Ints:
        return self.entries.view(np.uint8)[1 :: _ENTRY.itemsize]

    @property
    def sentences(self) -> Ints:
        return self.entries.view(np.uint8)[:: _ENTRY.itemsize]


def profile_documents(segmenter: Segmenter, documents: Sequence[tuple[str, Sequence[str]]]) -> list[bytes]:
    """The profile of each (title, sentences). A title adds occurrences, but it is no sentence."""
    offsets = offsets_of([1 + len(sentences) for _, sentences in documents])
    tokens = tokenise([text for title, sentences in documents for text in (title, *sentences)], segmenter)
    texts, columns, counts = tokens.term_counts()
    owners = owners_of(offsets)[texts]
    width = max(len(tokens.vocabulary.terms), 1)
    cells, cell_of = np.unique(owners * width + columns, return_inverse=True)
    occurrences = np.bincount(cell_of, counts).astype(np.int64)
    sentences = np.bincount(cell_of, texts != offsets[owners]).astype(np.int64)

    pieces = offsets_of(-(-occurrences // _BYTE))
    cell = owners_of(pieces)
    spent = (np.arange(len(cell)) - pieces[cell]) * _BYTE
    entries = (
        tokens.vocabulary.terms[cells[cell] % width] << 16
        | np.clip(occurrences[cell] - spent, 0, _BYTE) << 8
        | np.clip(sentences[cell] - spent, 0, _BYTE)
    ).astype(_ENTRY)
    bounds = np.searchsorted(cells[cell] // width, np.arange(len(documents) + 1))
    return [entries[start:stop].tobytes() for start, stop in pairwise(bounds.tolist())]
