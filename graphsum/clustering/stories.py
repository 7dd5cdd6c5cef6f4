"""The chance that two groups of articles tell one story: logistic models from `scripts/fit_stories.py`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from graphsum.clustering.linkage import Pairs
from graphsum.clustering.similarity import cells, shared_terms, with_breadth
from graphsum.clustering.vectors import cluster_sums, squared_lengths
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, sums

WEIGHTS = Path(__file__).with_suffix(".toml")
TERM_WEIGHTS = Path(__file__).with_name("story_terms.npy")
TERM_WEIGHT = np.dtype([("term", "<u4"), ("events", "<f2"), ("stories", "<f2")])
VOLUMES = (10, 300)
"""Articles a day. The models have seen nothing outside this range."""
UNDATED_DAYS = 30
"""Undated articles count as spread over so many days."""
NEARBY_DAYS = 3

_SMALL_STORE, _SMALL_STORE_DISCOUNT = 60, 0.35
# In log-odds. Not fitted, since the labelled Chinese stories have no near misses to learn from.
_CHINESE = {"events": 0.0, "stories": 2.0}


@dataclass(frozen=True)
class Articles:
    """What the models know of articles beside their vectors."""

    volumes: Floats
    """For each, the articles of the busiest day nearby. The more there are, the more are alike by chance."""
    is_english: Bools
    is_chinese: Bools
    holders: Sparse
    """A 1 for each of its terms."""
    headings: Sparse
    """Its heading's terms, as a unit row."""
    terms: Ints
    in_store: Ints
    """Per column: its term, and how many of the store's articles have it."""
    store_size: int

    @property
    def usual_share(self) -> float:
        """Among few articles a story's names look common, so it shows only this share of its likeness."""
        return 1 - _SMALL_STORE_DISCOUNT * _SMALL_STORE / (_SMALL_STORE + self.store_size)


class Evidence(NamedTuple):
    """A row for each pair of groups."""

    features: dict[str, Floats]
    wording: Sparse
    """Each word's part in their likeness. A shared "strike" tells of one story, and "qtr" of one form."""
    terms: Ints
    """Of each column."""
    is_english: Floats
    is_chinese: Floats


class Model(NamedTuple):
    english: dict[str, float]
    plain: dict[str, float]
    """A few of the features, for other languages and across two, which have no labels of their own."""
    terms: Ints
    term_weights: Floats
    chinese: float = 0

    def chances(self, found: Evidence) -> Floats:
        english, plain = (
            sum(weight * found.features[name] for name, weight in weights.items()) for weights in self[:2]
        )
        wording = found.wording.tocoo()
        terms = found.terms[wording.col]
        places = self.terms.searchsorted(terms).clip(max=len(self.terms) - 1)
        weights = self.term_weights[places] * (self.terms[places] == terms)
        english = english + sums(wording.row, wording.data * weights, len(found.is_english))
        odds = plain + found.is_english * (english - plain) + self.chinese * found.is_chinese
        return np.asarray(1 / (1 + np.exp(-odds)))


@cache
def fitted(level: str) -> Model:
    """For `events`, whose rows are articles, or for `stories`, whose rows are events."""
    weights, table = tomllib.loads(WEIGHTS.read_text("utf-8"))[level], np.load(TERM_WEIGHTS)
    return Model(
        weights["english"], weights["plain"], table["term"], table[level].astype(float), _CHINESE[level]
    )


def evidence(pairs: Pairs, articles: Articles, groups: Ints) -> Evidence:
    """`groups` has each article's group among those of `pairs`, or -1."""
    ends, count, sizes = (pairs.left, pairs.right), len(pairs.left), pairs.sizes
    members = np.flatnonzero(np.isin(groups, np.concatenate(ends)))
    groups = groups[members]
    documents = np.maximum(np.bincount(groups, minlength=len(sizes)), 1)
    holders, headings = (
        cluster_sums(rows[members], groups, len(sizes)) for rows in (articles.holders, articles.headings)
    )
    words, is_name = pairs.sums.words, pairs.sums.is_name
    owners, columns, products = shared_terms(words, *ends)
    is_word = ~is_name[columns]

    def mean(values: Floats | Bools | Ints) -> Floats:
        return sums(groups, values[members], len(sizes)) / documents

    def total(values: Floats) -> Floats:
        return sums(owners, values, count)

    scale = sizes[ends[0]] * sizes[ends[1]] * articles.usual_share
    likeness, breadth = (x / scale for x in with_breadth(pairs.sums, *ends, owners, products))
    in_words = products * is_word / scale[owners]
    held = [cells(holders, end[owners], columns) for end in ends]
    # A term that few other articles have ties these two together. A form's terms are all over the store.
    own = (held[0] + held[1]) / np.maximum(articles.in_store[columns], held[0] + held[1])
    spread = [having / documents[end[owners]] for having, end in zip(held, ends, strict=True)]
    titled = np.maximum(squared_lengths(headings), 1e-6)
    squares = np.maximum(squared_lengths(words), 1e-6)
    unnamed = squared_lengths(
        csr_array((words.data * ~is_name[words.indices], words.indices, words.indptr), words.shape)
    )
    lengths, volumes = np.log1p(mean(np.diff(articles.holders.indptr))), mean(articles.volumes)
    busy = np.log(volumes.clip(*VOLUMES))[np.array(ends)].mean(axis=0)
    apart = np.nan_to_num(pairs.apart, nan=UNDATED_DAYS)
    sides = {
        "heading in the other": [
            total(cells(headings, end[owners], columns) ** 2 * other) / titled[end]
            for end, other in zip(ends, spread[::-1], strict=True)
        ],
        "share of names": [1 - (unnamed / squares)[end] for end in ends],
        "size": [np.log(sizes[end]) for end in ends],
        "length": [lengths[end] for end in ends],
    }
    features = {
        "base": np.ones(count),
        "likeness": np.log(likeness + 0.01),
        "breadth": np.log(breadth.clip(0) + 0.01),
        "likeness less names": np.log(total(in_words) + 0.01),
        "likeness in their own words": np.log(total(in_words * own) + 0.003),
        "cosine": np.log(total(products) / np.sqrt(squares[ends[0]] * squares[ends[1]]) + 0.01),
        "cosine less names": total(products * is_word) / np.sqrt(unnamed[ends[0]] * unnamed[ends[1]] + 1e-6),
        "words throughout both": np.log(total(spread[0] * spread[1] * is_word) + 0.5),
        "own terms throughout both": np.log(total(spread[0] * spread[1] * own) + 0.1),
        **{f"{name}, lesser": np.minimum(*both) for name, both in sides.items()},
        **{f"{name}, greater": np.maximum(*both) for name, both in sides.items()},
        "articles a day": busy,
        "days apart": np.log(apart + 2),
        "the same day": 1 / (apart + 1),
        "articles between": (np.log1p(apart) + busy) ** 2 / 20,
    }
    shares = np.sqrt(in_words / (likeness[owners] + 1e-6))
    wording = csr_array((shares[is_word], (owners[is_word], columns[is_word])), (count, words.shape[1]))
    english, chinese = (
        mean(own)[np.array(ends)].prod(axis=0) for own in (articles.is_english, articles.is_chinese)
    )
    return Evidence(features, wording, articles.terms, english, chinese)
