"""The fitted judgements of a story's sentences. `scripts/fit_developments.py` fits and scores them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphsum.model.arrays import Floats

MODELS = Path(__file__).with_suffix(".json")
UNIT = 0.001
Features = dict[str, Floats]


class Tree(NamedTuple):
    """All nodes of a level have the same test, so the answers are the bits of a leaf's number."""

    features: list[str]
    thresholds: list[float]
    leaves: list[int]
    """In units of log-odds."""


class Model(NamedTuple):
    """The mean of a logistic model and boosted trees, which err in different ways."""

    weights: dict[str, list[float]]
    """Per feature and for `bias`: in other languages, and in Chinese."""
    trees: list[Tree]


@cache
def fitted_models() -> dict[str, Model]:
    return {name: Model(*own) for name, own in json.loads(MODELS.read_text("utf-8")).items()}


def logits_of(judgement: str, features: Mapping[str, Floats]) -> Floats:
    weights, trees = fitted_models()[judgement]
    places, table = {name: place for place, name in enumerate(features)}, np.array([*features.values()], "f4")
    other, chinese = (table.T @ np.array([weights[name] for name in features], "f4") + weights["bias"]).T
    names, thresholds, leaves = zip(*trees, strict=True)
    numbers = np.zeros((len(trees), table.shape[1]), np.uint8)
    for own, limits in zip(zip(*names, strict=True), np.array(thresholds, "f4").T, strict=True):
        numbers = 2 * numbers + (table[[places[name] for name in own]] > limits[:, None])
    of_trees = UNIT * sum(map(np.take, np.array(leaves), numbers))
    logits: Floats = (np.where(features["chinese"], chinese, other) + of_trees) / 2
    return logits


def chances_of(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    return chances
