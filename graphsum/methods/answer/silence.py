"""Whether any article is on a question at all. Having its words here and there is not enough."""

import math

import numpy as np

from graphsum.methods.answer.passages import Passages
from graphsum.methods.answer.subjects import has_namesake
from graphsum.model.arrays import Bools, Floats

# The presence at which a passage dwells on a word: two mentions close together, or one and the headline.
_DWELLING = 0.7
# The share of a question that a passage must dwell on, or else that one sentence must have.
_DWELT_ON, _IN_ONE_SENTENCE = 0.65, 0.85
# News seldom gives advice, so "How do I...?" is held to more.
_FOR_ADVICE = 1.4
# A long question is held to the weight of this many of its words, and no passage need have them all.
_TELLING_WORDS, _FOR_MANY_SIDES = 4, 0.85
# Once one article is enough, this much is asked of the others.
_NEARLY = 0.85


def on_the_question(passages: Passages, *, is_sure: bool) -> Bools:
    """Per article. With `is_sure` the asker has named them, and one word of the question will do."""
    question, everything = passages.question, np.ones(len(passages.articles), bool)
    if not question.is_telling:
        return everything
    cover = _cover(passages, passages.weights)
    if not question.is_short and passages.is_telling[: question.opening].any():
        opening = passages.weights * (np.arange(len(question.words)) < question.opening)
        cover = np.maximum(cover, _cover(passages, opening))
    if cover.max() < (_FOR_ADVICE if question.is_personal else 1 if question.is_short else _FOR_MANY_SIDES):
        return everything & (is_sure and passages.held[passages.is_telling].any())
    # A long question has many sides, and no article need have them all.
    return cover >= _NEARLY if question.is_short else everything


def _cover(passages: Passages, weights: Floats) -> Floats:
    """Per article, how much of the question its best passage has, where 1 is enough."""
    need = np.sort(weights)[-_TELLING_WORDS:].sum()
    dwelt_on = weights @ np.minimum(passages.near / _DWELLING, 1) ** 2 / (_DWELT_ON * need)
    had = passages.fits * passages.weights.sum()
    # In a large store, some sentence has any two common words by chance.
    is_no_chance = had >= 1.5 * math.log(passages.store_size) - 1
    in_one_sentence = is_no_chance * passages.fits / _IN_ONE_SENTENCE
    return passages.best_of_articles(np.maximum(dwelt_on, in_one_sentence)) * _has_names(passages)


def _has_names(passages: Passages) -> Bools:
    """Per article, whether it has the rarest word of each name in a short question."""
    question, found = passages.question, np.ones(len(passages.articles), bool)
    in_articles = np.maximum(passages.best_of_articles(passages.held), passages.in_headings)
    names = np.array([-1 if asked.name is None else asked.name for asked in question.words])
    for name in set(names.tolist()) - {-1} if question.is_short else ():
        found &= in_articles[np.where(names == name, passages.weights, 0).argmax()] > 0
        words = [asked.word for asked in question.words if asked.name == name]
        if len(words) > 1 and words[-1].istitle():
            found &= [not has_namesake(article.sentences, words) for article in passages.articles]
    return found
