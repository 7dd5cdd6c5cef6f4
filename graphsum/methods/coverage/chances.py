"""Each concept's chance of being in a summary that a person would write: logistic models.

Their features come one at a time, so that a large cluster never holds them all. `docs/coverage.md` says
what each means. None needs a background corpus or a particular language.
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from graphsum.methods.coverage.evidence import Evidence, Mentions
from graphsum.methods.coverage.genres import Genre
from graphsum.methods.coverage.habits import Habits, fitted_habits
from graphsum.model.arrays import Bools, Floats, Ints
from graphsum.text.languages import WordClass

Features = Iterator[tuple[str, Floats | Bools | float]]

POSITION = "position: "
"""Starts the names of the features that have no weight at `--position-bias 0`."""

_OF_BEST_SENTENCE = ("within score", "cross score", "within degree", "introduces", "capitals", "impersonal")
_OF_MEAN_SENTENCE = ("cross degree", "title words", "unquoted")


def word_features(evidence: Evidence, habits: Floats | None) -> Features:
    """Per entry: one word in one article."""
    words = evidence.words
    yield from _in_article(evidence, words, evidence.words_in_title)
    yield from _word_classes(evidence, words.tokens[words.starts])
    if habits is not None:
        yield "habit", habits


def pair_features(evidence: Evidence, word_chances: Floats) -> Features:
    pairs, (left, right) = evidence.pairs, evidence.halves
    yield from _in_article(evidence, pairs, evidence.pairs_in_title)
    yield from _stop_halves(evidence, pairs.tokens[pairs.starts])
    counts = evidence.words.counts
    yield "cohesion", np.log(pairs.counts / np.minimum(counts[left], counts[right]))
    yield "weaker word", np.log(np.minimum(word_chances[left], word_chances[right]))
    yield "stronger word", np.log(np.maximum(word_chances[left], word_chances[right]))


def story_features(evidence: Evidence, mentions: Mentions, chances: Floats) -> Features:
    """Per concept of a whole cluster, from its chances in each article. Of copies, the highest counts."""
    concepts, highest = mentions.concepts, chances
    if evidence.sources < len(evidence.families):
        groups = evidence.family_entries(mentions)
        concepts, highest = np.zeros(groups.max() + 1, np.int64), np.zeros(groups.max() + 1)
        concepts[groups] = mentions.concepts
        np.maximum.at(highest, groups, chances)
    holders = np.bincount(concepts)
    yield "base", 1.0
    yield "mean chance", np.log(np.bincount(concepts, highest) / evidence.sources)
    yield "share of articles", np.log(holders / evidence.sources)
    yield "one article", holders == 1
    shares = 1 / evidence.copies[mentions.articles]
    cross = shares * mentions.best(evidence.sentences["cross score"][mentions.rows])
    yield "cross score", np.bincount(mentions.concepts, cross) / np.bincount(mentions.concepts, shares)
    firsts = mentions.tokens[mentions.starts[mentions.concepts.searchsorted(np.arange(len(holders)))]]
    yield from (_word_classes if mentions is evidence.words else _stop_halves)(evidence, firsts)


def _in_article(evidence: Evidence, mentions: Mentions, in_title: Bools) -> Features:
    articles, rows = mentions.articles, mentions.rows
    frequency, length = np.log(mentions.counts), evidence.log_lengths[articles]
    yield "base", 1.0
    yield "frequency", frequency
    yield "frequency squared", frequency**2
    yield "length", length
    yield "frequency by length", frequency * length
    yield "in title", in_title
    for name in _OF_BEST_SENTENCE:
        yield name, mentions.best(evidence.sentences[name][rows])
    for name in _OF_MEAN_SENTENCE:
        yield name, mentions.mean(evidence.sentences[name][rows])
    for name, values in evidence.cues.items():
        yield name, (mentions.mean if name == "fillers" else mentions.best)(values[rows])

    nearness = evidence.nearness[rows]
    nearest, lead = mentions.best(nearness), evidence.lead_quality[articles]
    words_before = mentions.tokens[mentions.starts] - evidence.first_tokens[articles]
    yield POSITION + "words before", np.log(words_before + 20) - 5
    yield POSITION + "nearness", nearest
    yield POSITION + "first sentence", nearest == 1
    yield POSITION + "all mentions", np.log(mentions.total(np.sqrt(nearness)) + 0.1)
    yield POSITION + "lead quality", lead
    yield POSITION + "by lead quality", lead * np.log(nearest + 0.02)

    if evidence.sources > 1:
        agreement = np.sqrt(evidence.among_others(mentions, np.ones(len(articles))))
        yield "other articles", 1 - 1 / evidence.sources
        yield "agreement", agreement
        yield "agreement by frequency", agreement * frequency
        yield "frequency elsewhere", evidence.among_others(mentions, frequency)
        yield "in other titles", np.sqrt(evidence.among_others(mentions, 1.0 * in_title))
        yield POSITION + "in other leads", np.sqrt(evidence.among_others(mentions, nearest))


def _word_classes(evidence: Evidence, tokens: Ints) -> Features:
    yield "stop word", evidence.is_stop[tokens]
    for word_class in (WordClass.FIGURE, WordClass.REPORTING, WordClass.PERSONAL, WordClass.DAY):
        yield f"{word_class.name.lower()} word", evidence.has(word_class)[tokens]


def _stop_halves(evidence: Evidence, tokens: Ints) -> Features:
    yield "stop word first", evidence.is_stop[tokens]
    yield "stop word second", evidence.is_stop[tokens + 1]


@dataclass(frozen=True)
class Model:
    weights: Mapping[str, Mapping[str, float]]
    """Of each feature, for `news-word`, `news-pair` and so on by genre, and `story-word` and `story-pair`."""
    habits: Habits | None = None
    """In place of the fitted ones."""


_SUREST_LOGIT = 30


@cache
def fitted_model(position_bias: float) -> Model:
    """Between the weights that were fitted without position (0) and with it (1 or more)."""
    tables = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
    share = min(position_bias, 1)
    weights = {
        part: {name: without + share * (fitted - without) for name, (without, fitted) in table.items()}
        for part, table in tables.items()
    }
    return Model(weights)


def article_chances(evidence: Evidence, model: Model) -> tuple[Floats, Floats]:
    """For the summary of its own article: of each entry of a word, and of a pair."""

    def by_genre(kind: str, features: Features, mentions: Mentions) -> Floats:
        genres = evidence.genres[mentions.articles]
        tables = {g: model.weights[f"{Genre(g).name.lower()}-{kind}"] for g in set(evidence.genres.tolist())}
        if len(tables) == 1:
            return predict(features, *tables.values())
        known, chances = list(features), np.empty(len(genres))
        for genre, table in tables.items():
            chances[genres == genre] = predict(iter(known), table)[genres == genre]
        return chances

    words, habits = evidence.words, None
    if evidence.genres.any():
        terms = evidence.tokens.vocabulary.terms[words.keys // 2]
        habits = (model.habits or fitted_habits()).of(terms, evidence.genres[words.articles])
    word_chances = by_genre("word", word_features(evidence, habits), words)
    return word_chances, by_genre("pair", pair_features(evidence, word_chances), evidence.pairs)


def story_chances(evidence: Evidence, model: Model) -> tuple[Floats, Floats]:
    """For the summary of the whole cluster: of each word, and of each pair."""
    words, pairs = article_chances(evidence, model)
    return (
        predict(story_features(evidence, evidence.words, words), model.weights["story-word"]),
        predict(story_features(evidence, evidence.pairs, pairs), model.weights["story-pair"]),
    )


def predict(features: Features, weights: Mapping[str, float]) -> Floats:
    """A feature that a genre has no weight for does not count in it."""
    logits = sum(weights[name] * values for name, values in features if name in weights)
    chances: Floats = 1 / (1 + np.exp(-np.maximum(logits, -_SUREST_LOGIT)))
    return chances
