"""Documents' term profiles as one matrix."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from graphsum.arrays import Ints, Sparse
from graphsum.text.tokens import TERM_BYTES
from graphsum.text.weights import Profiles

_SLOTS_PER_TERM_BITS = 3


def count_matrix(profiles: Sequence[bytes]) -> Sparse:
    """A row per document and a column per term, in the order of the terms' hashes."""
    packed = Profiles.of(profiles)
    terms = packed.terms
    vocabulary = np.sort(terms)
    vocabulary = vocabulary[np.diff(vocabulary, prepend=-1) > 0]
    counts = csr_array(
        (packed.occurrences.astype(np.int32), _places(vocabulary, terms), packed.offsets.astype(np.int32)),
        shape=(len(profiles), max(len(vocabulary), 1)),
    )
    counts.sum_duplicates()
    return counts


def _places(vocabulary: Ints, terms: Ints) -> Ints:
    """A quicker `searchsorted`: hashes are spread evenly, so their first bits nearly tell their place."""
    bits = len(vocabulary).bit_length() + _SLOTS_PER_TERM_BITS
    shift = 8 * TERM_BYTES - bits
    slots = np.bincount((vocabulary >> shift) + 1, minlength=2**bits + 1).cumsum(dtype=np.int32)
    places: Ints = slots[terms >> shift]
    short = np.flatnonzero(vocabulary[places] != terms)
    places[short] = np.searchsorted(vocabulary, terms[short])
    return places
