"""Fits boosted trees, and chooses their cut-off on rows that are held out in turn."""

from typing import NamedTuple

import lightgbm
import numpy as np
from trees import tree_of

FOLDS = 5
_SETTINGS = {
    "objective": "binary",
    "num_leaves": 10,
    "learning_rate": 0.08,
    "feature_fraction": 0.3,
    "min_data_in_leaf": 10,
    "lambda_l2": 3,
    "max_bin": 31,
    "num_threads": 1,
    "deterministic": True,
    "verbose": -1,
}
_ROUNDS = 250


class Row(NamedTuple):
    features: dict[str, float]
    label: bool
    group: int
    """The rows of a group are held out together."""
    weight: float
    kind: str


def fit_trees(rows, sign_of=lambda _: 0):
    """The trees, and each row's chance while it is held out. A feature with a sign may act only that way."""
    names = list(rows[0].features)
    values = np.array([[row.features[name] for name in names] for row in rows], float)
    labels, groups, weights = (np.array(column) for column in list(zip(*rows, strict=True))[1:4])
    settings = _SETTINGS | {"monotone_constraints": list(map(sign_of, names))}

    def fitted(kept):
        return lightgbm.train(
            settings, lightgbm.Dataset(values[kept], labels[kept], weight=weights[kept]), _ROUNDS
        )

    def nested(node):
        if "leaf_value" in node:
            return round(node["leaf_value"], 3)
        children = nested(node["left_child"]), nested(node["right_child"])
        return [names[node["split_feature"]], round(node["threshold"], 4), *children]

    chances = np.zeros(len(rows))
    for fold in range(FOLDS):
        is_held_out = groups % FOLDS == fold
        chances[is_held_out] = fitted(~is_held_out).predict(values[is_held_out])
    return [
        tree_of(nested(tree["tree_structure"])) for tree in fitted(groups == groups).dump_model()["tree_info"]
    ], chances


def cut_off_for(precision, chances, labels):
    """The lowest from which so large a share is right."""
    order = np.argsort(-chances)
    shares = np.cumsum(labels[order]) / np.arange(1, len(order) + 1)
    return round(float(chances[order][np.flatnonzero(shares >= precision)[-1]]), 3)
