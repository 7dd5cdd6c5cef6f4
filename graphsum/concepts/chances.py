"""Each concept's chance of being in a summary that a person would write: four logistic models."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from graphsum.arrays import Floats
from graphsum.concepts.evidence import Evidence
from graphsum.concepts.features import Features, pair_features, story_features, word_features

Model = Mapping[str, Mapping[str, float]]
"""The weight of each feature, for `word`, `pair`, `story-word` and `story-pair`."""

_SUREST_LOGIT = 30


@cache
def fitted_model(position_bias: float) -> Model:
    """Between the weights that were fitted without position (0) and with it (1 or more)."""
    tables = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
    share = min(position_bias, 1)
    return {
        part: {name: without + share * (fitted - without) for name, (without, fitted) in table.items()}
        for part, table in tables.items()
    }


def article_chances(evidence: Evidence, model: Model) -> tuple[Floats, Floats]:
    """For the summary of its own article: of each entry of a word, and of a pair."""
    words = predict(word_features(evidence), model["word"])
    return words, predict(pair_features(evidence, words), model["pair"])


def story_chances(evidence: Evidence, model: Model) -> tuple[Floats, Floats]:
    """For the summary of the whole cluster: of each word, and of each pair."""
    words, pairs = article_chances(evidence, model)
    return (
        predict(story_features(evidence, evidence.words, words), model["story-word"]),
        predict(story_features(evidence, evidence.pairs, pairs), model["story-pair"]),
    )


def predict(features: Features, weights: Mapping[str, float]) -> Floats:
    logits = sum(weights[name] * values for name, values in features)
    chances: Floats = 1 / (1 + np.exp(-np.maximum(logits, -_SUREST_LOGIT)))
    return chances
