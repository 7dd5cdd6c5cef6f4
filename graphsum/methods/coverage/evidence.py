"""Where each concept is mentioned in one side of a cluster, and what that side shows about its sentences.

A concept is a word, or a pair of neighbouring words.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.graph.sides import Side
from graphsum.methods.coverage.genres import Genre, with_cue
from graphsum.methods.coverage.scores import Standing
from graphsum.model.arrays import Bools, Floats, Ints, owners_of
from graphsum.text.languages import WordClass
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


_USUAL_LOG_LENGTH = 6.5
# A poor opening makes position count for less, and never for the end of the article.
_WORST_LEAD = 0.0


class Evidence:
    """`families` has the article that each article is a copy of, or itself. `is_prose` is per row."""

    def __init__(
        self, cluster: Cluster, side: Side, standing: Standing, families: Ints, is_prose: Bools, genres: Ints
    ) -> None:
        tokens, owners = side.tokens, cluster.owners
        self.families, self.genres, self.tokens = families, genres, tokens
        self.copies = np.bincount(families)[families]
        self.sources = len(set(families.tolist()))
        self.words, self.pairs = find_mentions(tokens, owners)
        self.classes = tokens.vocabulary.classes[tokens.word_ids]
        self.is_stop = tokens.vocabulary.is_stop[tokens.word_ids]
        self.word_entries = np.empty(len(tokens.word_ids), np.int64)
        """Per token, as are the two above."""
        self.word_entries[self.words.tokens] = self.words.entries
        firsts = self.pairs.tokens[self.pairs.starts]
        self.halves = self.word_entries[firsts], self.word_entries[firsts + 1]
        """Per entry of a pair, the entries of its two words."""

        titled = owners_of(side.titles.offsets)
        keys, starts = pair_keys(side.titles)
        self.words_in_title = self._held(self.words, word_keys(side.titles), titled)
        self.pairs_in_title = self._held(self.pairs, keys, titled[starts])
        # A headline is often only the text's first line.
        if (is_headline := (cluster.positions == 0) & ~is_prose).any():
            self.words_in_title[self.words.entries[is_headline[self.words.rows]]] = True
            self.pairs_in_title[self.pairs.entries[is_headline[self.pairs.rows]]] = True

        self._owners, self._sizes = owners, np.diff(cluster.offsets)
        self._token_rows = owners_of(tokens.offsets)
        self.first_tokens = tokens.offsets[cluster.offsets]
        self.log_lengths = np.log(np.diff(self.first_tokens) + 20) - _USUAL_LOG_LENGTH
        """Per article."""
        before = is_prose.cumsum() - is_prose
        self.places = before - before[cluster.offsets[owners]]
        """How many sentences of prose stand before each row in its article."""
        self.nearness = is_prose / (1 + self.places)
        """1 for an article's first sentence of prose, 1/2 for its second, and so on."""
        degrees = self._relative(standing.within_degree)
        lead_degrees = np.bincount(owners, self.nearness * degrees)
        quality = np.log((lead_degrees + 0.1) / (np.bincount(owners, self.nearness) + 0.1) + 0.2)
        self.lead_quality = np.maximum(quality, _WORST_LEAD)
        """Per article: above 0 where the opening has more in common with the rest than is usual."""
        self.sentences = self._sentence_features(side, standing, degrees)
        self.cues = self._cues(cluster, side) if genres.any() else {}
        """Per row, for papers and speech."""

    def among_others(self, mentions: Mentions, per_entry: Floats) -> Floats:
        """Per entry, the mean of the same concept's values in the other articles, copies counted once."""
        if self.sources == len(self.families):
            own = per_entry
        else:
            per_entry = per_entry / self.copies[mentions.articles]
            groups = self.family_entries(mentions)
            own = np.bincount(groups, per_entry).astype(float)[groups]
        total = np.bincount(mentions.concepts, per_entry)[mentions.concepts]
        return np.maximum(total - own, 0) / self.sources

    def family_entries(self, mentions: Mentions) -> Ints:
        """Numbers the entries so that those of one concept in copies of one article are equal."""
        cells = mentions.concepts * len(self.families) + self.families[mentions.articles]
        return np.unique(cells, return_inverse=True)[1]

    def has(self, word_class: WordClass) -> Bools:
        """Per token."""
        found: Bools = (self.classes & word_class.value) > 0
        return found

    def _sentence_features(self, side: Side, standing: Standing, degrees: Floats) -> dict[str, Floats]:
        size, words, is_content = len(side.texts), self.words, ~self.is_stop

        def per_row(values: Bools) -> Floats:
            return np.bincount(self._token_rows, values, size).astype(float, copy=False)

        content = np.maximum(per_row(is_content), 1)
        introduced = np.bincount(words.rows[words.starts], np.log(words.counts) * (1 - words.keys % 2), size)
        return {
            "within score": np.log(self._relative(standing.within)),
            "cross score": np.log(self._relative(standing.cross)) * (self.sources > 1),
            "within degree": np.log(degrees + 0.2),
            "cross degree": np.log(self._relative(standing.cross_degree) + 0.2) * (self.sources > 1),
            "title words": per_row(self.words_in_title[self.word_entries] & is_content) / content,
            "introduces": introduced / content,
            "capitals": per_row(self.has(WordClass.CAPITAL)) / np.maximum(np.diff(side.tokens.offsets), 1),
            "impersonal": 1.0 * (per_row(self.has(WordClass.PERSONAL)) == 0),
            "unquoted": np.array([not ('"' in t or "“" in t or "``" in t) for t in side.texts], float),
        }

    def _cues(self, cluster: Cluster, side: Side) -> dict[str, Floats]:
        genres, lengths = self.genres[self._owners], np.diff(side.tokens.offsets) + 1
        is_paper, is_talk = genres == Genre.PAPER, genres == Genre.TALK
        spoken = np.bincount(self._token_rows, self.has(WordClass.SPOKEN), len(lengths))
        return {
            "aim": with_cue("aim", side.texts, is_paper),
            "result": with_cue("result", side.texts, is_paper),
            "decision": with_cue("decision", side.texts, is_talk),
            "fillers": spoken / lengths,
            "sentence length": np.log(lengths) - 3,
            "closing": np.maximum(cluster.positions / self._sizes[self._owners] - 0.8, 0) * 5,
        }

    def _relative(self, values: Floats) -> Floats:
        """Each row's value over the mean of its article."""
        means = np.bincount(self._owners, values) / self._sizes
        relative: Floats = (values + 1e-12) / (means[self._owners] + 1e-12)
        return relative

    def _held(self, mentions: Mentions, keys: Ints, articles: Ints) -> Bools:
        """Which entries are among these concepts of these articles."""
        held = np.zeros(len(mentions.keys), bool)
        if len(keys) and len(held):
            count = len(self.families)
            cells, wanted = mentions.keys * count + mentions.articles, keys * count + articles
            places = np.minimum(cells.searchsorted(wanted), len(cells) - 1)
            held[places[cells[places] == wanted]] = True
        return held
