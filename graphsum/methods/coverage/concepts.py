"""Concepts, which are words and pairs of neighbouring words: where they stand, and what they gain."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphsum.graph.vectors import SentenceVectors
from graphsum.model.arrays import Bools, Floats, Ints, changes, offsets_of, sizes_of, sort_keys, sums
from graphsum.text.tokens import Tokens


class Mentions:
    """The mentions of words, or of pairs, sorted by concept and then by place in the text.

    A concept belongs to one cluster. An entry is one concept in one article: a run of mentions.
    """

    def __init__(self, side: SentenceVectors, keys: Ints, tokens: Ints | None = None) -> None:
        """Takes each mention's concept as a number, and its first token unless every token is one."""
        keys, order = sort_keys(keys)
        self.tokens = order if tokens is None else tokens[order]
        self.rows = side.tokens.rows[self.tokens]
        articles, new_concept = side.sentences.owners[self.rows], changes(keys)
        self.starts = (new_concept | changes(articles)).nonzero()[0]
        """Per entry, as are those below: its first mention."""
        self.counts = sizes_of(np.append(self.starts, len(keys)))
        self.articles, self.keys = articles[self.starts], keys[self.starts]
        self.first_tokens, self.opens_concept = self.tokens[self.starts], new_concept[self.starts]

        # Most entries stand in one row, and have its features. Only the others need working out.
        self.repeated = (self.counts > 1).nonzero()[0]
        self.contexts = self.rows[self.starts]
        """Per entry, its place in what `best` and `total` give: after the rows, the repeated entries."""
        self.contexts[self.repeated] = np.arange(len(side.texts), len(side.texts) + len(self.repeated))
        counts = self.counts[self.repeated]
        self._repeated_rows = self.rows[(self.counts > 1).repeat(self.counts)]
        self._repeated_contexts = self.contexts[self.repeated].repeat(counts)
        self.context_counts: Floats = np.concatenate([np.ones(len(side.texts)), counts])
        self.context_articles = np.concatenate([side.sentences.owners, self.articles[self.repeated]])

    @cached_property
    def concepts(self) -> Ints:
        """Per entry, numbered from 0."""
        numbers: Ints = self.opens_concept.cumsum() - 1
        return numbers

    def per_token(self, per_entry: Ints, tokens: int) -> Ints:
        spread = np.empty(tokens, per_entry.dtype)
        spread[self.tokens] = per_entry.repeat(self.counts)
        return spread

    def total(self, per_row: Floats) -> Floats:
        totals = sums(self._repeated_contexts, per_row[self._repeated_rows], len(per_row))
        totals[: len(per_row)] = per_row
        return totals

    def mean(self, per_row: Floats) -> Floats:
        means = self.total(per_row)
        means /= self.context_counts
        return means

    def best(self, per_row: Floats) -> Floats:
        highest = np.full(len(self.context_counts), -np.inf)
        highest[: len(per_row)] = per_row
        np.maximum.at(highest, self._repeated_contexts, per_row[self._repeated_rows])
        return highest

    def among(self, keys: Ints, articles: Ints, count: int) -> Bools:
        """Which entries are among these concepts of these articles, of so many."""
        held = np.zeros(len(self.keys), bool)
        if len(keys) and len(held):
            cells, wanted = self.keys * count + self.articles, np.sort(keys * count + articles)
            places = np.minimum(cells.searchsorted(wanted), len(cells) - 1)
            held[places[cells[places] == wanted]] = True
        return held


def concept_keys(side: SentenceVectors, tokens: Tokens) -> tuple[Ints, Ints, Ints]:
    """A number for each token's word; one for each pair within a text, and the first token of each pair."""
    # Odd for a stop word, so that `us` is not `US`.
    keys = (2 * side.terms.columns[side.terms.entries] + tokens.vocabulary.is_stop)[tokens.word_ids]
    firsts = (tokens.rows[:-1] == tokens.rows[1:]).nonzero()[0]
    return keys, (keys[:-1] * (2 * len(side.terms.hashes)) + keys[1:])[firsts], firsts


def find_mentions(side: SentenceVectors) -> tuple[Mentions, Mentions]:
    """Of words and of pairs."""
    words, pairs, firsts = concept_keys(side, side.tokens)
    return Mentions(side, words), Mentions(side, pairs, firsts)


class Weighted(NamedTuple):
    """Words or pairs, with what each is worth to a summary."""

    rows: Ints
    """Per mention, sorted by concept and then by row."""
    counts: Ints
    """Per concept, as are the others: how many mentions it has."""
    weights: Floats
    remains: Floats
    """The share of its weight that is left after each mention in the summary."""


class Cover:
    """The weight of each row's concepts that its summary does not have yet. Gains only ever fall."""

    def __init__(self, size: int, parts: Sequence[Weighted]) -> None:
        self._lasting, shared = np.zeros(size), []
        for rows, counts, weights, remains in parts:
            # No pick takes anything from a concept that stands once.
            is_shared = counts > 1
            self._lasting += sums(rows[offsets_of(counts)[:-1]], weights * ~is_shared, size)
            kept = is_shared.nonzero()[0]
            shared.append((rows[is_shared.repeat(counts)], counts[kept], weights[kept], remains[kept]))
        rows, counts, self._weights, remains = map(np.concatenate, zip(*shared, strict=True))
        concepts = np.arange(len(counts)).repeat(counts)
        starts = (changes(concepts) | changes(rows)).nonzero()[0]
        self._rows, self._concepts = rows[starts], concepts[starts]
        mentions, again = sizes_of(np.append(starts, len(rows))), remains[self._concepts]
        self._remains, self._multiples = again.copy(), np.ones(len(again))
        several = (mentions > 1).nonzero()[0]
        self._remains[several] **= mentions[several]
        self._multiples[several] = (1 - self._remains[several]) / (1 - again[several])

    def gains(self, taken: Sequence[int] = ()) -> Floats:
        """Once these rows are in their summaries too."""
        if taken:
            is_taken = np.zeros(len(self._lasting), bool)
            is_taken[list(taken)] = True
            cells = is_taken[self._rows].nonzero()[0]
            np.multiply.at(self._weights, self._concepts[cells], self._remains[cells])
        return self._lasting + sums(
            self._rows, self._weights[self._concepts] * self._multiples, len(self._lasting)
        )
