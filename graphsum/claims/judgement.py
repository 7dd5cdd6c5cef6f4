"""The chance of each way in which a sentence may relate to another, by a small fitted network."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from graphsum.claims.features import Contrast, Statement, contrast
from graphsum.claims.reading import is_chinese, wording_of
from graphsum.claims.revisions import Revision
from graphsum.model.arrays import Bools, Floats
from graphsum.pretrained import Models
from graphsum.translation.dictionary import Dictionary

LIKELY = 0.5
"""The chance from which a judgement may decide what is picked."""
SURE = 0.75
"""The chance from which it may be printed, or keep a sentence from the reader as known."""


class Judgement(NamedTuple):
    """Of a new sentence beside an old one. The six chances add up to 1."""

    same: float
    """The old one says all that it does."""
    adds: float
    """It tells the same fact, with more."""
    revises: float
    reverses: float
    """By a denial, an opposite or another name."""
    follows: float
    """It tells another fact of the same matter."""
    unrelated: float
    revision: Revision | None = None
    """The two figures that are likeliest to be at odds."""
    renames: bool = False
    """The two differ in a name, and in little else."""
    is_another_step: bool = False
    """They tell the same of different times, as a plan and its outcome do."""

    @property
    def retells(self) -> float:
        return self.same + self.adds

    @property
    def is_repeat(self) -> bool:
        """Whether a reader of both is likely to be told one fact twice. Another figure is no repeat."""
        return self.retells >= LIKELY and self.revision is None and not self.is_another_step

    @property
    def overturns(self) -> float:
        return self.revises + self.reverses


_IDENTICAL = Judgement(1, 0, 0, 0, 0, 0)
DICTIONARY = Dictionary()
_ENCODE = ContextVar[Callable[[str], Floats] | None]("encode", default=None)
_DOUBT = 0.03  # The encoder is slow, so it sees only the pairs that the words leave open.


class Network(NamedTuple):
    """One hidden layer. The last row of each matrix holds the biases."""

    features: Sequence[str]
    hidden: Floats
    output: Floats

    def row(self, features: Mapping[str, float]) -> Floats:
        return np.array([[features[name] for name in self.features]], float)

    def chances(self, values: Floats, possible: Bools) -> Floats:
        units = np.tanh(values @ self.hidden[:-1] + self.hidden[-1])
        odds = np.exp(units @ self.output[:-1] + self.output[-1]) * possible
        chances: Floats = odds / odds.sum(axis=1, keepdims=True)
        return chances


@contextmanager
def judging_with(models: Models | None) -> Iterator[None]:
    """Meanwhile, every judgement of this thread also goes by the pretrained encoder."""
    token = _ENCODE.set(lru_cache(2**14)(lambda text: models.encode([text])[0]) if models else None)
    try:
        yield
    finally:
        _ENCODE.reset(token)


def judge(new: Statement, old: Statement, dictionary: Dictionary | None = None) -> Judgement:
    """The dictionary is for a pair in two languages.

    An encoder takes "arrested" for "released", so it has no say in whether one overturns the other.
    """
    by_words, encode = judge_by_words(new, old, dictionary), _ENCODE.get()
    if encode is None or not is_open(by_words):
        return by_words
    network = network_of("encoder.json")
    features = network.row(encoder_features(new, old, by_words, encode))
    [[retells, parts]] = (network.chances(features, np.ones(2, bool)) * (1 - by_words.overturns)).tolist()
    rise, fall = retells / by_words.retells, parts / (by_words.follows + by_words.unrelated)
    return by_words._replace(
        same=by_words.same * rise,
        adds=by_words.adds * rise,
        follows=by_words.follows * fall,
        unrelated=by_words.unrelated * fall,
    )


def is_open(judgement: Judgement) -> bool:
    return min(judgement.retells, judgement.follows + judgement.unrelated) > _DOUBT


def encoder_features(
    new: Statement, old: Statement, by_words: Judgement, encode: Callable[[str], Floats]
) -> dict[str, float]:
    return {
        "odds_by_words": np.log(by_words.retells / (by_words.follows + by_words.unrelated)),
        "cosine": 10 * float(encode(new.text) @ encode(f"{old.text} {old.sequel}".strip())),
        "across_languages": is_chinese(new.text) != is_chinese(old.text),
    }


@lru_cache(maxsize=2**13)
def judge_by_words(new: Statement, old: Statement, dictionary: Dictionary | None) -> Judgement:
    if wording_of(new.text) == wording_of(old.text):
        return _IDENTICAL
    network, pair = network_of("relations.json"), contrast(new, old, dictionary or DICTIONARY)
    [chances] = network.chances(network.row(pair.features), np.array(possible_relations(pair))).tolist()
    return Judgement._make(
        [*chances, pair.revision, bool(pair.features["name_swapped"]), pair.is_another_step]
    )


def relate(new: str, old: str) -> Judgement:
    """Of two sentences of which nothing else is known."""
    return judge(Statement(new), Statement(old))


def possible_relations(pair: Contrast) -> tuple[bool, ...]:
    """Whatever the weights, a changed figure is no repeat, and nothing is overturned without a cause."""
    return pair.may_repeat, True, pair.may_revise, pair.may_reverse, True, True


@cache
def network_of(name: str) -> Network:
    weights = json.loads(files(__package__).joinpath(name).read_text("utf-8"))
    hidden = weights["hidden"]
    return Network(
        list(hidden)[:-1], np.array(list(hidden.values())), np.array(list(weights["output"].values())).T
    )
