"""Orders the shortlist, and says how likely its first is to answer. `scripts/fit_answers.py` fits it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

import numpy as np
import orjson
from scipy.special import expit, log_softmax, logsumexp, softmax

from graphsum.model.arrays import Floats, Ints
from graphsum.retrieval.features import features_of, rough_features
from graphsum.retrieval.namesakes import of_another
from graphsum.retrieval.passages import Passages

Features = Mapping[str, Floats]

SHORTLIST = 30
# In standard deviations. No store, however unlike those fitted on, takes a feature further than this.
_FURTHEST = 4
# The models take most of the time, so they see no sentence that is this far behind the best, in log-odds.
_LEAST_JUDGED, _MOST_JUDGED, _HOPELESS = 3, 12, 4.0
_KEPT_FEATURES = (
    "is_foreign",
    "lacks_wanted",
    "article",
    "alike_article",
    "article_name_gap",
    "length",
    "has_pronoun",
    "question_words",
    "question_chinese",
)


@dataclass(frozen=True)
class Network:
    """Log-odds from named features: a linear model, plus one hidden layer of any width, or none."""

    names: list[str]
    means: Floats
    scales: Floats
    linear: Floats
    hidden: Floats
    output: Floats

    def inputs(self, features: Features) -> Floats:
        """Standardised, with a last column of ones."""
        values = (np.column_stack([features[name] for name in self.names]) - self.means) / self.scales
        return np.column_stack([values.clip(-_FURTHEST, _FURTHEST), np.ones(len(values))])

    def __call__(self, features: Features) -> Floats:
        inputs = self.inputs(features)
        odds: Floats = inputs @ self.linear + np.maximum(inputs @ self.hidden, 0) @ self.output
        return odds


@dataclass(frozen=True)
class Ranking:
    rows: Ints
    """Of the passages, the best first."""
    scores: Floats
    """The log-odds of each against there being no answer."""
    confidence: float


class Judge(Protocol):
    """The pretrained models, for one question. Both take rows of the passages."""

    def rerank(self, rows: Ints) -> Floats:
        """The reranker's log-odds that each answers."""

    def cosines(self, rows: Ints) -> Floats:
        """Of each one's vector with the question's."""


def shortlist(passages: Passages) -> Ints:
    """The rows that are worth all the features, the best first."""
    weights, features = _stored("shortlist"), rough_features(passages)
    scores = np.array(list(weights.values())) @ [features[name] for name in weights]
    return np.argsort(-scores, kind="stable")[:SHORTLIST]


def rank(passages: Passages, judge: Judge | None, *, for_summary: bool) -> Ranking:
    rows = shortlist(passages)
    features: Features = features_of(passages, rows)
    is_other = of_another(passages.question, [passages.texts[row] for row in rows], features)
    if is_other.all():
        return Ranking(rows, np.zeros(len(rows)), 0)
    rows, features = rows[~is_other], {name: values[~is_other] for name, values in features.items()}
    scores = network("ranker")(features)
    if for_summary:
        odds = network("broad_confidence")(best_of_each(features))
    else:
        odds = network("confidence")(of_the_first(features, scores))
    if judge is not None and (passages.question.is_short or not for_summary):
        rows, features = judged(judge, rows, features, scores, float(odds[0]))
        scores = network("ranker_with_models")(features)
        if not for_summary:
            odds = network("confidence_with_models")(of_the_first(features, scores))
    order = np.argsort(-scores, kind="stable")
    return Ranking(rows[order], scores[order], float(expit(odds[0])))


def judged(
    judge: Judge, rows: Ints, features: Features, scores: Floats, odds: float
) -> tuple[Ints, Features]:
    """The few rows that still have a chance, with what is known of them so far and what the models say."""
    kept = np.argsort(-scores, kind="stable")[:_MOST_JUDGED]
    kept = kept[(scores[kept] >= scores.max() - _HOPELESS) | (np.arange(len(kept)) < _LEAST_JUDGED)]
    reranked, is_foreign = judge.rerank(rows[kept]), features["is_foreign"][kept] > 0
    # Within one language the encoder adds too little to the reranker for its time.
    cosines = np.zeros(len(kept))
    if is_foreign.any():
        cosines[is_foreign] = judge.cosines(rows[kept][is_foreign])
    owners = features["article_rank"][kept]
    return rows[kept], {
        "own_score": scores[kept],
        "own_share": log_softmax(scores)[kept],
        "own_confidence": np.full(len(kept), odds),
        "reranker": reranked,
        "reranker_behind": reranked.max() - reranked,
        "reranker_share": log_softmax(reranked),
        "reranker_of_article": np.where(owners[:, None] == owners, reranked, -np.inf).max(axis=1),
        "reranker_doubt": reranked.clip(max=0),
        "reranker_across": reranked * is_foreign,
        "cosine": (cosines - 0.5) * is_foreign,
        "cosine_behind": (cosines.max() - cosines) * is_foreign,
        **{name: features[name][kept] for name in _KEPT_FEATURES},
    }


def of_the_first(features: Features, scores: Floats) -> Features:
    """How the best sentence stands among the others, and their features, weighted by their chances."""
    best, chances = int(scores.argmax()), softmax(scores)
    own = {
        "score": scores[best],
        "share": log_softmax(scores)[best],
        "any": logsumexp(scores),
        "margin": min(scores[best] - np.delete(scores, best).max(initial=-np.inf), 6),
    }
    return {name: np.array([value]) for name, value in own.items()} | {
        name: (values @ chances)[None] for name, values in features.items()
    }


def best_of_each(features: Features) -> Features:
    """A summary draws on many sentences, so it is judged by the most that any has, and the least it lacks."""
    return {
        name: (values.min if name.endswith("_gap") else values.max)(keepdims=True)
        for name, values in features.items()
    }


@cache
def network(name: str) -> Network:
    parts = _stored(name)
    return Network(parts["names"], **{k: np.array(values) for k, values in parts.items() if k != "names"})


@cache
def _stored(name: str) -> dict[str, Any]:
    return orjson.loads((files(__package__) / "weights" / f"{name}.json").read_bytes())  # type: ignore[no-any-return]
