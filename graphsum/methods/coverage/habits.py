"""How much more often than their sources the writers of summaries use each common word.

It is how "uh", "figure" and 这个 come to count against a sentence without being on any list of ours.
In news it gains nothing, so only papers and speech have habits. `scripts/fit_coverage.py` writes the table.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from graphsum.model.arrays import Floats, Ints
from graphsum.text.tokens import term_hash


class Habits:
    def __init__(self, table: Mapping[str, Sequence[float]]) -> None:
        """For each term, the log of that ratio in papers and in speech."""
        hashes = np.fromiter(map(term_hash, table), np.int64, len(table))
        order = hashes.argsort()
        self._hashes, self._ratios = hashes[order], np.array(list(table.values()), float)[order]

    def of(self, hashes: Ints, genres: Ints) -> Floats:
        """Of each term in the genre beside it; 0 for one that is not common."""
        places = np.minimum(self._hashes.searchsorted(hashes), len(self._hashes) - 1)
        ratios: Floats = self._ratios[places, genres - 1] * ((self._hashes[places] == hashes) & (genres > 0))
        return ratios


@cache
def fitted_habits() -> Habits:
    lines = files(__package__).joinpath("habits.tsv").read_text("utf-8").splitlines()[1:]
    return Habits({term: list(map(float, ratios)) for term, *ratios in map(str.split, lines)})
