"""Where a question's words stand in tokenised texts: as written, in another form, or translated."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from graphsum.claims.reading import synonyms_of
from graphsum.model.arrays import Bools, Floats, Ints, offsets_of
from graphsum.retrieval.word_vectors import NEAR, SAME, closeness, vectors_of
from graphsum.text.characters import has_han
from graphsum.text.questions import Asked, Question
from graphsum.text.tokens import Tokens, term_hash, tokenise
from graphsum.text.words import Segmenter, is_stop_word, term_of
from graphsum.translation.dictionary import Dictionary

# How much of a match these are: another form or a translation, part of a longer word, and part of the word or
# one of like meaning. The ranker tells the last from the others, and weighs them for itself.
_OTHER_FORM, _INSIDE, _PART = 0.9, 0.8, 0.5
LOOSE = _PART
# From this closeness, a word counts in full as one of like meaning.
_CLOSE = 0.75
_PREFIX = 6


class Places(NamedTuple):
    """Of one word: the tokens that match it, and how well, up to 1."""

    tokens: Ints
    strengths: Floats


class Matcher:
    def __init__(self, tokens: Tokens, langs: Sequence[str]) -> None:
        self._tokens, self._langs, self._vocabulary = tokens, set(langs), tokens.vocabulary
        self._keys = _keys(tokens)

    def places(self, asked: Asked, *, loosely: bool = False) -> Places:
        """`loosely` also takes the same first letters, part of a Chinese word, or a like meaning."""
        found = np.zeros(len(self._keys), np.float32)
        forms = [(form, 1.0 if form == asked.word else _OTHER_FORM) for form in asked.forms]
        is_loose = loosely and asked.name is None and not asked.is_framing
        forms += [(piece, _PART) for piece in asked.pieces if loosely]
        synonyms = [word for word in synonyms_of(asked.word) if len(word) > 1] if is_loose else []
        if has_han(asked.word):
            forms += [(word, _PART) for word in synonyms if has_han(word)]
        elif synonyms:
            hashes = np.array([term_hash(term_of(word)) for word in synonyms if not is_stop_word(word)], int)
            found[(self._vocabulary.hashes == hashes[:, None]).any(axis=0)[self._tokens.word_ids]] = _PART
        for form, strength in forms:
            for starts, share in self._find_chinese(form) if has_han(form) else self._find_spaced(form):
                found[starts] = np.maximum(found[starts], strength * share)
        if loosely and len(asked.word) >= _PREFIX and asked.word.isalpha():
            is_akin = self._starting_with(asked.word[:_PREFIX].lower())[self._tokens.word_ids]
            found[is_akin & (found < _PART)] = _PART
        tokens = found.nonzero()[0]
        return Places(tokens, found[tokens])

    def with_meanings(
        self, question: Question, places: Sequence[Places], words: Ints, dictionary: Dictionary
    ) -> list[Places]:
        """With those of these words of the vocabulary that share a meaning or a sound with the question's."""
        senses: dict[str, list[tuple[int, float]]] = {}
        for index, asked in enumerate(question.words):
            for term, weight in _meanings(asked.word, dictionary):
                senses.setdefault(term, []).append((index, weight))
        shared = np.zeros((len(places), len(self._vocabulary.codes)), np.float32)
        for word, spelling in zip(words.tolist(), self._vocabulary.spell(words), strict=True):
            for term, own in _meanings(spelling, dictionary):
                for index, weight in senses.get(term, ()):
                    shared[index, word] = max(shared[index, word], _OTHER_FORM * own * weight)
        return self._widened(places, shared)

    @cached_property
    def vectors(self) -> Floats:
        """Per word of the vocabulary."""
        return vectors_of(np.where(self._vocabulary.is_stop, 0, self._vocabulary.hashes))

    def cosines(self, question: Question) -> Floats:
        """By word of the question and word of the vocabulary."""
        return np.array([closeness(asked.word, self.vectors) for asked in question.words])

    def with_near_words(
        self, question: Question, places: Sequence[Places], cosines: Floats, is_foreign: Bools
    ) -> list[Places]:
        """In the other language they are translations. Names of like meaning are seldom of the same thing."""
        is_name = np.array([[asked.name is not None] for asked in question.words])
        is_near = cosines >= np.where(is_name, SAME, NEAR)
        is_near[[asked.is_framing for asked in question.words]] = False
        strengths = np.minimum(cosines / _CLOSE, 1) * np.where(is_foreign, _INSIDE, _PART)
        return self._widened(places, (is_near * strengths).astype(np.float32))

    def _widened(self, places: Sequence[Places], strengths: Floats) -> list[Places]:
        widened = []
        for known, by_word in zip(places, strengths, strict=True):
            found = by_word[self._tokens.word_ids]
            found[known.tokens] = np.maximum(found[known.tokens], known.strengths)
            widened.append(Places(tokens := found.nonzero()[0], found[tokens]))
        return widened

    def by_text(self, places: Sequence[Places]) -> Floats:
        """By word and text, the best match."""
        held = np.zeros((len(places), len(self._tokens.lengths)))
        for own, (tokens, strengths) in zip(held, places, strict=True):
            np.maximum.at(own, self._tokens.rows[tokens], strengths.astype(float))
        return held

    def _find_spaced(self, form: str) -> Iterator[tuple[Ints, float]]:
        keys = self._keys
        for sought in {_keys_of(form, lang) for lang in self._langs} - {()}:
            starts = np.flatnonzero(keys[: max(len(keys) - len(sought) + 1, 0)] == sought[0])
            for step, key in enumerate(sought[1:], 1):
                starts = starts[keys[starts + step] == key]
            yield starts, 1.0

    def _find_chinese(self, form: str) -> Iterator[tuple[Ints, Floats]]:
        """As characters, so that a word is found however its sentence was segmented."""
        text, bounds = self._characters
        if form not in text:
            return
        starts = np.array([found.start() for found in re.finditer(re.escape(form), text)])
        firsts, lasts = (bounds.searchsorted(at, "right") - 1 for at in (starts, starts + len(form) - 1))
        opens, closes = bounds[firsts] == starts, bounds[lasts + 1] == starts + len(form)
        # 1月 is not in 11月.
        is_found = (self._tokens.rows[firsts] == self._tokens.rows[lasts]) & (opens | (not form[0].isdigit()))
        yield firsts[is_found], np.where(opens & closes, 1, _INSIDE)[is_found]

    @cached_property
    def _characters(self) -> tuple[str, Ints]:
        """All the tokens end to end, and where each starts. Empty where none is Chinese."""
        if not any(map(has_han, self._vocabulary.spellings)):
            return "", np.zeros(1, np.int64)
        words, ids = self._vocabulary.words, self._tokens.word_ids
        sizes = np.fromiter(map(len, words), np.int64, len(words))
        return "".join(np.array(words, object)[ids].tolist()), offsets_of(sizes[ids])

    def _starting_with(self, prefix: str) -> Bools:
        """Per word of the vocabulary."""
        text, spaces = self._in_lower_case
        starts = [found.start() for found in re.finditer(f" {prefix}".encode(), text)]
        has_prefix = np.zeros(len(self._vocabulary.codes), bool)
        has_prefix[spaces.searchsorted(starts)] = True
        return has_prefix

    @cached_property
    def _in_lower_case(self) -> tuple[bytes, Ints]:
        text = f" {' '.join(filter(None, self._vocabulary.spellings))}".encode().lower()
        return text, np.flatnonzero(np.frombuffer(text, np.uint8) == ord(" "))


def find_words(question: Question, tokens: Tokens, langs: Sequence[str]) -> Floats:
    """By word of the question and by text: 1 where it stands, a little less for another form of it."""
    matcher = Matcher(tokens, langs)
    return matcher.by_text([matcher.places(asked) for asked in question.words])


@lru_cache(maxsize=2**16)
def _meanings(word: str, dictionary: Dictionary) -> tuple[tuple[str, float], ...]:
    return tuple((term, min(weight, 1)) for term, weight in dictionary.terms(word).items())


@lru_cache(maxsize=4096)
def _keys_of(form: str, lang: str) -> tuple[int, ...]:
    return tuple(_keys(tokenise([form], [lang], Segmenter())).tolist())


def _keys(tokens: Tokens) -> Ints:
    """Per token. Odd for a stop word, so that `us` is not `US`."""
    keys: Ints = (2 * tokens.vocabulary.hashes + tokens.vocabulary.is_stop)[tokens.word_ids]
    return keys
