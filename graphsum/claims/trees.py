"""The boosted trees that decide whether a label is printed. `scripts/fit_claims.py` fits them."""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple


class Trees(NamedTuple):
    cut_off: float
    """The chance from which the label is printed. It was chosen on pairs that were held out in turn."""
    trees: list[Any]
    """Each is a leaf's log-odds, or a feature, a threshold, and the trees for at most that and for more."""

    def chance(self, features: Mapping[str, float]) -> float:
        odds = 0.0
        for node in self.trees:
            while type(node) is list:
                node = node[2] if features[node[0]] <= node[1] else node[3]
            odds += node
        return 1 / (1 + math.exp(-odds))

    def sure_chance(self, features: Mapping[str, float]) -> float:
        """0 if it is below the cut-off."""
        chance = self.chance(features)
        return chance if chance >= self.cut_off else 0


@cache
def trees_of(name: str) -> Trees:
    return Trees(**json.loads(files(__package__).joinpath(f"{name}.json").read_text("utf-8")))
