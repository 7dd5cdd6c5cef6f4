"""The fitted judgements of a story's sentences. `scripts/fit_developments.py` fits and scores them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphsum.model.arrays import Floats
from graphsum.model.trees import Trees

MODELS = Path(__file__).with_suffix(".json")
Features = dict[str, Floats]


class Model(NamedTuple):
    """The mean of a logistic model and boosted trees, which err in different ways."""

    weights: dict[str, list[float]]
    """Per feature and for `bias`: in other languages, and in Chinese."""
    trees: Trees


@cache
def fitted_models() -> dict[str, Model]:
    fitted = json.loads(MODELS.read_text("utf-8"))
    return {name: Model(weights, Trees(trees)) for name, (weights, trees) in fitted.items()}


def logits_of(judgement: str, features: Mapping[str, Floats]) -> Floats:
    weights, trees = fitted_models()[judgement]
    table = np.array([*features.values()], "f4")
    other, chinese = (table.T @ np.array([weights[name] for name in features], "f4") + weights["bias"]).T
    logits: Floats = (np.where(features["chinese"], chinese, other) + trees.logits(features, "f4")) / 2
    return logits


def chances_of(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    return chances
