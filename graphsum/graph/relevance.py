"""How near each sentence is to a question, by its own words and by those around it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from graphsum.model.arrays import Bools, Floats, Ints, owners_of
from graphsum.text.characters import has_han, normalise
from graphsum.text.questions import Question
from graphsum.text.tokens import Tokens, tokenise
from graphsum.text.words import Segmenter

_OTHER_FORM = 0.9
# A mention counts for the sentences around it, less by this much with every sentence between.
_FADING, _REACH = 0.9, 40
_HALF_SATURATION = 1.0
_TITLE_MENTIONS = 1.0
_OWN, _AROUND, _ARTICLE = 0.6, 3.0, 1.0
_LOCAL = 0.5


def find_words(question: Question, tokens: Tokens, texts: Sequence[str], langs: Sequence[str]) -> Floats:
    """By word of the question and by text: 1 where it stands, a little less for another form of it.

    Chinese is matched as characters, so that it does not matter how a sentence was segmented.
    """
    vocabulary, rows = tokens.vocabulary, owners_of(tokens.offsets)
    keys = 2 * vocabulary.terms[vocabulary.columns[tokens.word_ids]] + vocabulary.is_stop[tokens.word_ids]
    chinese = {row: normalise(text) for row, text in enumerate(texts) if has_han(text)}
    held = np.zeros((len(question.words), len(texts)))
    for index, asked in enumerate(question.words):
        for form in reversed(asked.forms):
            strength = 1.0 if form == asked.word else _OTHER_FORM
            if has_han(form):
                held[index, [row for row, text in chinese.items() if form in text]] = strength
                continue
            for sought in {_keys_of(form, lang) for lang in set(langs)} - {()}:
                starts = np.flatnonzero(keys[: max(len(keys) - len(sought) + 1, 0)] == sought[0])
                for step, key in enumerate(sought[1:], 1):
                    starts = starts[keys[starts + step] == key]
                held[index, rows[starts]] = strength
    return held


@lru_cache(maxsize=4096)
def _keys_of(form: str, lang: str) -> tuple[int, ...]:
    """Odd for a stop word, so that `us` is not `US`."""
    tokens = tokenise([form], [lang], Segmenter())
    vocabulary = tokens.vocabulary
    keys = 2 * vocabulary.terms[vocabulary.columns] + vocabulary.is_stop
    return tuple(keys[tokens.word_ids].tolist())


def presence(held: Floats, in_titles: Floats, owners: Ints) -> Floats:
    """By word and sentence, from 0 to 1: how much the passage around the sentence dwells on the word."""
    places = np.arange(len(owners)) + _REACH * (owners + 1)
    kernel = _FADING ** np.abs(np.arange(-_REACH, _REACH + 1))
    mentions = _TITLE_MENTIONS * in_titles[:, owners]
    for index in np.flatnonzero(held.any(axis=1)):
        spaced = np.bincount(places, held[index], places[-1] + _REACH + 1)
        mentions[index] += np.convolve(spaced, kernel, "same")[places]
    near: Floats = mentions / (mentions + _HALF_SATURATION)
    return near


def named_speakers(question: Question, speakers: Sequence[str | None]) -> tuple[Bools, Bools]:
    """Which sentences are by a speaker whom the question names, and which of its words do the naming."""
    asked = [word.lower() for word in Segmenter().words(normalise(question.text))]
    named, naming = set(), set()
    for speaker in filter(None, set(speakers)):
        words = Segmenter().words(speaker.partition("(")[0])
        own = " ".join(words).lower()
        is_by_surname = len(words) > 1 and len(words[-1]) > 1 and _stands_alone(words[-1], question)
        if own and (f" {own} " in f" {' '.join(asked)} ".replace("'s ", " ") or is_by_surname):
            named.add(speaker)
            naming.update(own.split())
    is_naming = [asked.word.lower() in naming for asked in question.words]
    return np.array([speaker in named for speaker in speakers], bool), np.array(is_naming, bool)


def _stands_alone(surname: str, question: Question) -> bool:
    names = [asked.name for asked in question.words]
    return any(a.word == surname and a.name is not None and names.count(a.name) == 1 for a in question.words)


def nearness(question: Question, held: Floats, near: Floats, weights: Floats, offsets: Ints) -> Floats:
    """Per sentence, from 0 to 1. A word that all these sentences have tells none apart, however it weighs."""
    rarity = np.log((held.shape[1] + 1) / (np.count_nonzero(held, axis=1) + 0.5))
    weights = weights ** (1 - _LOCAL) * (rarity * [asked.weight for asked in question.words]) ** _LOCAL
    own, around = weights @ held, weights @ near
    best = np.maximum.reduceat(around, offsets[:-1])[owners_of(offsets)].clip(1e-9)
    scores: Floats = (
        (best / best.max()) ** _ARTICLE * (around / best) ** _AROUND * (1 - _OWN + _OWN * own / own.max())
    )
    return scores
