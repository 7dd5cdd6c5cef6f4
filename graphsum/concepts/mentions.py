"""Where each concept is mentioned in one side of a cluster."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphsum.arrays import Bools, Floats, Ints, owners_of
from graphsum.text.tokens import Tokens


@dataclass(frozen=True)
class Mentions:
    """The mentions of words, or of pairs, sorted by concept and then by place in the text.

    An entry is one concept in one article: a run of mentions. Concepts are numbered from 0 in the order
    of their terms' hashes, which does not depend on what else was analysed in the same batch.
    """

    tokens: Ints
    """Per mention, the index of its (first) token."""
    rows: Ints
    entries: Ints
    """Per mention."""
    starts: Ints
    """Per entry, its first mention."""
    articles: Ints
    concepts: Ints
    keys: Ints
    """Per entry."""

    @classmethod
    def of(cls, keys: Ints, tokens: Ints, token_rows: Ints, owners: Ints) -> "Mentions":
        order = np.argsort(keys, kind="stable")
        keys, tokens = keys[order], tokens[order]
        rows = token_rows[tokens]
        articles = owners[rows]
        new_concept = changes(keys)
        new_entry = new_concept | changes(articles)
        starts = new_entry.nonzero()[0]
        concepts = new_concept[starts].cumsum() - 1
        return cls(tokens, rows, new_entry.cumsum() - 1, starts, articles[starts], concepts, keys[starts])

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.entries)

    def total(self, per_mention: Floats) -> Floats:
        return np.bincount(self.entries, per_mention, len(self.starts)).astype(float, copy=False)

    def mean(self, per_mention: Floats) -> Floats:
        return self.total(per_mention) / self.counts

    def best(self, per_mention: Floats) -> Floats:
        highest: Floats = np.maximum.reduceat(per_mention, self.starts)
        return highest


def word_keys(tokens: Tokens) -> Ints:
    """A number for each token's term. It is odd for a stop word, so that `us` is not `US`."""
    vocabulary = tokens.vocabulary
    keys: Ints = 2 * vocabulary.columns[tokens.word_ids] + vocabulary.is_stop[tokens.word_ids]
    return keys


def pair_keys(tokens: Tokens) -> tuple[Ints, Ints]:
    """A number for each two neighbouring tokens of a text, and the index of the first."""
    keys, rows = word_keys(tokens), owners_of(tokens.offsets)
    firsts = (rows[:-1] == rows[1:]).nonzero()[0]
    return keys[firsts] * 2 * len(tokens.vocabulary.terms) + keys[firsts + 1], firsts


def find_mentions(tokens: Tokens, owners: Ints) -> tuple[Mentions, Mentions]:
    """Of words and of pairs."""
    rows = owners_of(tokens.offsets)
    words = Mentions.of(word_keys(tokens), np.arange(len(rows)), rows, owners)
    return words, Mentions.of(*pair_keys(tokens), rows, owners)


def changes(values: Ints) -> Bools:
    """Which values differ from the one before."""
    changed = np.ones(len(values), bool)
    changed[1:] = values[1:] != values[:-1]
    return changed
