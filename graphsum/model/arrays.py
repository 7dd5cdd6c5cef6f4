"""Names for the array types that the stages pass to each other, and the index arithmetic they share."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Strings: TypeAlias = NDArray[np.str_]
Sparse: TypeAlias = "csr_array[Any, tuple[int, int]]"


def offsets_of(sizes: Ints | list[int]) -> Ints:
    """Where each of several consecutive groups starts, with the total at the end."""
    offsets = np.zeros(len(sizes) + 1, dtype=np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def owners_of(offsets: Ints) -> Ints:
    """The group that each item belongs to."""
    return np.repeat(np.arange(len(offsets) - 1), offsets[1:] - offsets[:-1])
