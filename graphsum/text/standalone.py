"""Whether a sentence can stand alone, and whether it is news at all: a linear model over its tokens.

`scripts/fit_standalone.py` fits and scores it. `ingest` stores the results, which `Sentences` gives.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphsum.model.arrays import Bools, Floats, Ints, offsets_of, owners_of, sizes_of, sums
from graphsum.text.cues import CUES
from graphsum.text.languages import WordClass
from graphsum.text.prose import DATELINE, Kind
from graphsum.text.tokens import Tokens, term_hash
from graphsum.text.words import is_stop_word, term_of

WEIGHTS = Path(__file__).with_suffix(".npy")
OUTPUTS = ("leans", "context", "residue", "preview")
"""The first three are logits against "stands alone", and the last is one of its own."""
SLOTS = ("other", "before any name", "after the or of", "last but one", "last", "second", "first")
"""A word has a weight for each of these places. Where several apply, the last one counts."""
UNIT = 1 / 25
"""Of the weights of words, which are kept in a byte each."""
FACTS = [("chances", "u1", 5), ("mentions", "u1", 8)]
"""What is stored of a sentence: its `Chances`, and its `Reading.mentions`."""
LIKELY = 0.5
SURE = 0.85
_LEANS, _PREVIEW, _SHORT = 0.5, 0.3, 7

# A word without weights of its own has those of its shape, which is its first two bits of `WordClass`.
SHAPES = 4
_DEFINITE, _INDEFINITE, _PARTITIVE = 1, 2, 3
_CAPITAL, _REPORTING = WordClass.CAPITAL.value, WordClass.REPORTING.value
_BUCKETS = 2**18
_ENDINGS = {
    mark: 1 << bit for bit, marks in enumerate((".", "。", "\"”'’", "!！", "?？", ")）]")) for mark in marks
}
_FORM_BITS = np.arange(10)[:, None]
_FEATURES = 16 + len(_FORM_BITS)
_REACH = 255


class Lexicon:
    """The terms that have weights. Each has a bucket to itself, so finding it takes no search."""

    def __init__(self, keys: Ints) -> None:
        self.keys = np.concatenate([np.full(SHAPES, -1), keys])
        self._numbers = np.zeros(_BUCKETS, np.int16)
        self._numbers[keys % _BUCKETS] = np.arange(SHAPES, len(self.keys))
        self.articles = np.zeros(len(self.keys), np.uint8)
        for bit, words in (
            (_DEFINITE, " ".join(cues.definite for cues in CUES)),
            (_INDEFINITE, " ".join(cues.indefinite for cues in CUES)),
            (_PARTITIVE, " ".join(cues.partitive for cues in CUES)),
        ):
            own = keys_of(words)
            self.articles[self.find(own, np.zeros(len(own), np.uint8))] = bit
        self.articles[:SHAPES] = 0

    def find(self, keys: Ints, classes: Ints) -> Ints:
        numbers = self._numbers[keys & (_BUCKETS - 1)].astype(np.intp)
        return np.where(self.keys[numbers] == keys, numbers, classes & (SHAPES - 1))


class Model(NamedTuple):
    lexicon: Lexicon
    words: Floats
    """By slot and term, and then by output, in `UNIT`s. As bytes they stay in the processor's cache."""
    features: Floats
    """By output and feature."""


class Reading:
    """The features of each sentence. Each document has words of its own, as in `Sentences`."""

    def __init__(self, tokens: Tokens, texts: Sequence[str], positions: Ints, lexicon: Lexicon) -> None:
        self._tokens, self._texts, self._positions = tokens, texts, positions
        vocabulary, words, rows = tokens.vocabulary, tokens.word_ids, tokens.rows
        numbers = lexicon.find(vocabulary.keys, vocabulary.classes)[words]
        self._filled = tokens.lengths.nonzero()[0]
        self._starts, lasts = tokens.offsets[self._filled], tokens.offsets[self._filled + 1] - 1

        self._is_content = (~vocabulary.is_stop)[words]
        classes, articles = vocabulary.classes[words], lexicon.articles[numbers]
        self._is_reporting = classes & _REPORTING > 0
        self._is_name = name = (classes & (_CAPITAL | _REPORTING) == _CAPITAL) & self._is_content
        self._after_name, after_the = self._after(name), self._after(articles == _DEFINITE)
        self._before_name = np.append(name[1:], False)
        self._before_name[lasts] = False

        firsts = np.empty(len(vocabulary.codes), np.intp)
        firsts[words[::-1]] = np.arange(len(words) - 1, -1, -1)
        self._firsts = firsts[words]
        self._is_given = (self._firsts < tokens.offsets[rows]) & self._is_content
        self._lone = (name & ~self._after_name & ~self._before_name & ~after_the).nonzero()[0]
        surnames = self._lone[self._is_given[self._lone]]
        self.surnames = surnames[self._after_name[self._firsts[surnames]]]
        """The tokens that are a name alone, where an earlier sentence has the whole name."""
        self._definite = (after_the & ~name).nonzero()[0]
        self.known = self._definite[self._is_given[self._definite]]
        """Those that follow "the" and that an earlier sentence has."""
        follows_a = self._after(articles == _INDEFINITE)
        follows_a |= self._after(follows_a & self._is_content)
        follows_a |= self._after(follows_a & self._is_content)
        self.things = self.known[follows_a[self._firsts[self.known]]]
        """Those that are "the package", where an earlier sentence has "a package"."""

        # The first word has a capital whether it is a name or not.
        named = name.copy()
        named[self._starts] &= numbers[self._starts] < SHAPES
        seen = named.cumsum(dtype=np.int32)
        before = seen[self._starts] - named[self._starts]
        slots = (seen == before.repeat(tokens.lengths[self._filled])).astype(np.intp)
        slots[after_the | (self._after(articles == _PARTITIVE) & ~self._is_content)] = 2
        slots[np.maximum(lasts - 1, self._starts)] = 3
        slots[lasts] = 4
        openers = self._starts.copy()
        for index in (positions[self._filled] == 0).nonzero()[0].tolist():
            if dateline := DATELINE.match(texts[self._filled[index]]):
                openers[index] = min(openers[index] + len(dateline[0].rstrip(" —–-").split()), lasts[index])
        slots[np.minimum(openers + 1, lasts)] = 5
        slots[openers] = 6
        self.cells = slots * len(lexicon.keys) + numbers
        """Per token, its slot and term."""

    def _after(self, marked: Bools) -> Bools:
        shifted = np.empty(len(marked), bool)
        shifted[1:] = marked[:-1]
        shifted[self._starts] = False
        return shifted

    def totals(self, values: Floats) -> Floats:
        """The sums over each sentence's tokens, which are the last axis."""
        filled: Floats = np.add.reduceat(values, self._starts, axis=1, dtype=np.float32)
        if len(self._filled) == len(self._positions):
            return filled
        totals = np.zeros((len(values), len(self._positions)), np.float32)
        totals[:, self._filled] = filled
        return totals

    def features(self, has_quote: Bools) -> Floats:
        tokens, size, lone = self._tokens, len(self._texts), self._lone
        ends_name = self._after_name & self._is_name & ~self._before_name
        counts = self.totals(np.array([self._is_content, self._is_given, self._is_name, ends_name]))
        content = counts[0] + 1
        speakers = lone[self._is_reporting.take(lone + 1, mode="clip") | self._is_reporting[lone - 1]]
        marked = self.surnames, self.things, self.known, self._definite, lone, speakers
        features = np.zeros((_FEATURES, size), np.float32)
        for row, own in zip(features, marked, strict=False):
            row[tokens.rows[own]] = 1
        features[6:8] = counts[1:3] / content
        features[8] = 1
        features[9:14] = counts[3] > 0, counts[3] > 1, content < 5, self._positions == 0, has_quote
        features[14:16] = np.log(content), 1 / (self._positions + 1)
        forms = [
            _ENDINGS.get(text[-1:], 0)
            | (text[:1] in "\"“`'") << 6
            | (":" in text or "：" in text) << 7
            | ("/" in text or "|" in text or "@" in text or ".." in text) << 8
            | (not text.isascii() and "，" in text) << 9
            for text in self._texts
        ]
        features[16:] = np.array(forms, np.int64) >> _FORM_BITS & 1
        return features

    def opens_on_a_thing(self) -> Bools:
        """Which sentences but the first start like "The company" or 该公司."""
        tokens, opens = self._tokens, np.zeros(len(self._texts), bool)
        rows = tokens.rows[self._definite]
        opens[rows[self._definite == tokens.offsets[rows] + 1]] = True
        opens &= self._positions > 0
        return opens

    def mentions(self) -> Ints:
        """Per sentence, for its first and last surname, its first thing and its first known word.

        Each is the token's place, and how many sentences back its word first is; 0 and 0 if none is in reach.
        """
        tokens, marked = (
            self._tokens,
            (self.surnames[::-1], self.surnames, self.things[::-1], self.known[::-1]),
        )
        every = np.concatenate(marked)
        rows = tokens.rows[every]
        pairs = np.array([every - tokens.offsets[rows], rows - tokens.rows[self._firsts[every]]])
        found = np.zeros((len(self._texts), len(marked), 2), np.uint8)
        # Of several values for one cell, the last is kept.
        found[rows, np.arange(len(marked)).repeat(list(map(len, marked)))] = (
            pairs * (pairs.max(axis=0) <= _REACH)
        ).T
        return found.reshape(len(found), 2 * len(marked))


class Chances(NamedTuple):
    """Per sentence. The first four sum to 1."""

    alone: Floats
    leans: Floats
    """It needs the sentence before: "He", "However", 这."""
    context: Floats
    """It needs the story's people and things to have been introduced: a surname, "the attack"."""
    residue: Floats
    """It is a caption, a notice or other residue of the page, or it has no news."""
    preview: Floats
    """Its point is something that has not happened yet."""


def judge(reading: Reading, has_quote: Bools, model: Model) -> Chances:
    logits = reading.totals(model.words.take(reading.cells, axis=0).T) * np.float32(UNIT)
    # Not a matrix product, whose rounding would depend on the size of the batch.
    logits += (model.features.T[:, :, None] * reading.features(has_quote)[:, None]).sum(axis=0)
    odds = np.exp(np.minimum(logits, 30))
    alone = 1 / (1 + odds[:3].sum(axis=0))
    leans, context, residue = odds[:3] * alone
    return Chances(alone, leans, context, residue, odds[3] / (1 + odds[3]))


def add_facts(
    facts: "np.ndarray[tuple[int], np.dtype[np.void]]",
    tokens: Tokens,
    texts: Sequence[str],
    offsets: Ints,
    is_judged: Bools,
    is_news: Bools,
) -> None:
    """Fills in `FACTS`, and lowers the kinds that the sentences have by their form.

    The last three are per document. One in a language without weights is not judged, and stands alone.
    """
    owners, model, kinds = owners_of(offsets), fitted_model(), facts["kind"]
    is_prose = kinds < Kind.FRAGMENT.value
    reading = Reading(tokens, texts, places_of(is_prose, offsets), model.lexicon)
    chances, judged = np.array(judge(reading, facts["has_quote"], model)), is_judged[owners]
    chances *= judged
    chances[0] += ~judged
    facts["chances"] = (chances * 255 + 0.5).T
    facts["mentions"] = reading.mentions() * judged[:, None]

    # Where half of a text looks like residue, it is no news article: a notice or a manual, perhaps.
    residue = chances[3] * is_prose
    is_news = is_news & (sums(owners, (residue > LIKELY) - is_prose / 2, len(is_news)) < 0)
    residue *= is_news[owners]
    judged_as = Chances(*chances)
    leans = is_leaning(judged_as) | (reading.opens_on_a_thing() & (judged_as.alone < 1 - SURE))
    found = np.where(residue > SURE, Kind.CREDIT.value, leans)
    is_doubtful = is_news[owners] & is_residue(judged_as, tokens.lengths) & is_prose
    facts["kind"] = np.maximum(np.maximum(kinds, found), is_doubtful * Kind.AWKWARD.value)


def stands_alone(chances: Chances) -> Bools:
    """Whether each sentence needs nothing before it, supposing that it is no residue."""
    alone: Bools = chances.alone >= chances.leans + chances.context
    return alone


def is_residue(chances: Chances, lengths: Ints) -> Bools:
    """Takes each sentence's number of tokens: a short one is too easily taken for residue."""
    residue: Bools = chances.residue > np.where(lengths > _SHORT, LIKELY, SURE)
    return residue


def is_preview(chances: Chances) -> Bools:
    preview: Bools = chances.preview > _PREVIEW
    return preview


def is_leaning(chances: Chances) -> Bools:
    """Whether each sentence needs the one before it."""
    leaning: Bools = chances.leans > np.maximum(_LEANS * (1 - chances.residue), chances.alone)
    return leaning


def places_of(is_prose: Bools, offsets: Ints) -> Ints:
    """How many sentences of prose stand before each sentence in its document."""
    before = offsets_of(is_prose)
    places: Ints = before[:-1] - before[offsets[:-1]].repeat(sizes_of(offsets))
    return places


def stored_chances(facts: "np.ndarray[tuple[int], np.dtype[np.void]]") -> Chances:
    return Chances(*facts["chances"].T / 255)


@cache
def fitted_model() -> Model:
    with WEIGHTS.open("rb") as file:
        keys, words, features = (np.load(file) for _ in range(3))
    # A word's weights stand side by side, to be fetched together.
    return Model(Lexicon(keys), np.ascontiguousarray(words.T), features)


def save_model(model: Model) -> None:
    words = model.words.T.round().clip(-127, 127).astype(np.int8)
    with WEIGHTS.open("wb") as file:
        for array in (model.lexicon.keys[SHAPES:], words, model.features.astype(np.float32)):
            np.save(file, array)


def keys_of(words: str) -> Ints:
    """Of words between spaces, as `Vocabulary.keys` has them."""
    return np.array([term_hash(term_of(word)) << 1 | is_stop_word(word) for word in words.split()])


def apart(keys: Ints) -> Ints:
    """Of terms that would share a bucket, the first."""
    return keys[np.sort(np.unique(keys % _BUCKETS, return_index=True)[1])]
