"""Whether a label is sure enough to be printed. `scripts/fit_claims.py` fits the trees that decide it."""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from graphsum.model.trees import Trees


class Label(NamedTuple):
    cut_off: float
    """The chance from which it is printed. It was chosen on pairs that were held out in turn."""
    trees: Trees

    def chance(self, features: Mapping[str, float]) -> float:
        return 1 / (1 + math.exp(-self.trees.logits(features)[0]))

    def sure_chance(self, features: Mapping[str, float]) -> float:
        """0 if it is below the cut-off."""
        chance = self.chance(features)
        return chance if chance >= self.cut_off else 0


@cache
def label_of(name: str) -> Label:
    fitted = json.loads(files(__package__).joinpath(f"{name}.json").read_text("utf-8"))
    return Label(fitted["cut_off"], Trees(fitted["trees"]))
