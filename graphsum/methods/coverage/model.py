"""Each concept's chance of being in a summary that a person would write: logistic models, by genre."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from graphsum.methods.coverage.concepts import Mentions, Weighted
from graphsum.methods.coverage.features import (
    Evidence,
    Features,
    pair_features,
    repeat_features,
    story_features,
    word_features,
)
from graphsum.model.arrays import Bools, Floats, Ints
from graphsum.text.genres import Genre
from graphsum.text.tokens import term_hash

Weights = Mapping[str, float]

_SUREST_LOGIT = 30
_WORD_WORTH, _STORY_WORD_WORTH, _PAIR_WORTH = 0.5, 1 / 3, 1.0
# An article's summary that has a concept of chance p has it again with a chance of about a + b p².
_AGAIN, _AGAIN_IF_SURE = 0.1, 0.7
# That is for news. Of a paper or of speech, it is this share of p.
_REPEAT_SHARE = 0.3


class WordOdds:
    """How much more often than their sources the writers of summaries use each common word.

    It is how "uh", "figure" and 这个 come to count against a sentence without being on any list of ours.
    In news it gains nothing, so only papers and speech have them.
    """

    def __init__(self, table: Mapping[str, Sequence[float]]) -> None:
        """For each term, the log of that ratio in papers and in speech."""
        hashes = np.fromiter(map(term_hash, table), np.int64, len(table))
        order = hashes.argsort()
        self._hashes, self._ratios = hashes[order], np.array(list(table.values()), float)[order]

    def of(self, hashes: Ints, genres: Ints) -> Floats:
        """Of each term in the genre beside it; 0 for one that is not common."""
        odds, own = np.zeros(len(hashes)), genres.nonzero()[0]
        places = np.minimum(self._hashes.searchsorted(hashes[own]), len(self._hashes) - 1)
        odds[own] = self._ratios[places, genres[own] - 1] * (self._hashes[places] == hashes[own])
        return odds


@dataclass(frozen=True)
class Model:
    weights: Mapping[str, Weights]
    """For `news-word`, `news-pair` and so on by genre, and likewise for `story-` and `repeat-`."""
    word_odds: WordOdds | None = None
    """In place of the fitted ones."""


@cache
def fitted_model(position_bias: float) -> Model:
    """Between the weights that were fitted without position (0) and with it (1 or more)."""
    tables = tomllib.loads(Path(__file__).with_name("weights.toml").read_text("utf-8"))
    share = min(position_bias, 1)
    weights = {
        part: {name: without + share * (fitted - without) for name, (without, fitted) in table.items()}
        for part, table in tables.items()
    }
    return Model(weights)


@cache
def _fitted_odds() -> WordOdds:
    lines = Path(__file__).with_name("word_odds.tsv").read_text("utf-8").splitlines()[1:]
    return WordOdds({term: list(map(float, ratios)) for term, *ratios in map(str.split, lines)})


def weigh_concepts(evidence: Evidence, model: Model, *, together: bool) -> list[Weighted]:
    """Words and pairs by their chances. Unless `together`, each article has concepts of its own."""
    parts = []
    word_worth = _STORY_WORD_WORTH if together else _WORD_WORTH
    kinds = (evidence.words, "word", word_worth), (evidence.pairs, "pair", _PAIR_WORTH)
    for (mentions, kind, worth), chances in zip(kinds, article_chances(evidence, model), strict=True):
        if together:
            counts = np.add.reduceat(mentions.counts, mentions.opens_concept.nonzero()[0])
            chances = story_chances(evidence, mentions, chances, model.weights[f"story-{kind}"])
            again = predict(repeat_features(evidence, mentions, chances), [model.weights[f"repeat-{kind}"]])
        else:
            counts, again = mentions.counts, _AGAIN + _AGAIN_IF_SURE * chances * chances
            if evidence.cues:
                again = np.where(evidence.genres[mentions.articles], _REPEAT_SHARE * chances, again)
        parts.append(Weighted(mentions.rows, counts, worth * chances, again))
    return parts


def story_chances(evidence: Evidence, mentions: Mentions, chances: Floats, weights: Weights) -> Floats:
    """Per concept, for the summary of its cluster. Takes those of `article_chances`."""
    firsts = mentions.opens_concept.nonzero()[0]
    highest: Floats = np.maximum.reduceat(chances, firsts)
    if not evidence.has_others:
        return highest
    in_story = predict(story_features(evidence, mentions, chances), [weights])
    return np.where(evidence.sources[mentions.articles[firsts]] > 1, in_story, highest)


def article_chances(evidence: Evidence, model: Model) -> tuple[Floats, Floats]:
    """For the summary of its own article: of each entry of a word, and of a pair."""

    def by_genre(kind: str, features: Iterable[Features], mentions: Mentions) -> Floats:
        tables = [model.weights[f"{genre.name.lower()}-{kind}"] for genre in Genre]
        return predict(features, tables, evidence.genres[mentions.articles] if evidence.cues else None)

    words, odds = evidence.words, None
    if evidence.cues:
        hashes = evidence.side.terms.hashes[words.keys >> 1]
        odds = (model.word_odds or _fitted_odds()).of(hashes, evidence.genres[words.articles])
    word_chances = by_genre("word", word_features(evidence, odds), words)
    return word_chances, by_genre("pair", pair_features(evidence, word_chances), evidence.pairs)


def predict(features: Iterable[Features], tables: Sequence[Weights], choices: Ints | None = None) -> Floats:
    """By the first table, or by the one that each sample chooses. A feature may have no weight."""
    others = (
        [] if choices is None else [np.flatnonzero(choices == number) for number in range(1, len(tables))]
    )
    logits: Floats = np.zeros(0)
    for values, places in features:
        own = _weighed(values, tables[0], slice(None))
        own = own if places is None else own[places]
        for table, samples in zip(tables[1:], others, strict=False):
            if len(samples):
                own[samples] = _weighed(values, table, samples if places is None else places[samples])
        logits = np.add(logits, own, out=logits) if len(logits) else own
    odds = np.exp(-np.maximum(logits, -_SUREST_LOGIT, out=logits), out=logits)
    odds += 1
    return np.reciprocal(odds, out=odds)


def _weighed(values: Mapping[str, Floats | Bools], weights: Weights, places: Ints | slice) -> Floats:
    table = np.array(list(values.values()), float)[:, places]
    total: Floats = np.array([weights.get(name, 0.0) for name in values]) @ table
    return total
