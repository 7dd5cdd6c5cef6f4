"""Tells whoever a question names from others: those of the same surname, and those in the same sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from graphsum.claims.reading import claim_of
from graphsum.model.arrays import Bools, Floats
from graphsum.retrieval.matching import LOOSE
from graphsum.text.questions import TOLLS, Question

_TITLES = "Mr|Mrs|Ms|Dr|Sir|President|Minister|Chancellor|Senator|Governor|Secretary|General|Judge|But|And"
GIVEN_NAME = re.compile(rf"\b(?!(?:{_TITLES})\b)[A-Z][a-z]+ $")
_REACH = 30
_SUM = r"(?:US)?[$€£] ?\d[\d.,]*|\d[\d.,]* (?:mln |billion |million )?(?:dlrs|dollars)"
_PRICE = re.compile(rf"(?:((?:[A-Z][\w-]+ )+)for (?:[a-z]+ )?)?(?:{_SUM})((?: [A-Z]{{3}})? (?:per|a) share)?")
_HE_OR_SHE = re.compile(r"\b(?:s?he|his|her|it|they)\b", re.IGNORECASE)
_LOOKING_BACK = re.compile(
    r"\bsince (?:\w+ )?\d{4},? when\b|\b[Aa] (?:similar|previous)\b|\d{4}年以来.{0,20}当[时年]"
)
_ASKING_BACK = re.compile(r"\d{4}|\b(?:previous|earlier|before|last|similar)\b|上一?次|[此之]前|当[时年]")
_ASKS_THE_PAST = re.compile(r"\b(?:[Ww]hen|year|date|day|month) (?:did|was|were)\b")
_PAST_TIME = re.compile(r"\d{4}|\b(?:\w+ed|was|were|had|said|since|ago|last)\b")
# Of `deed_apart`: more than about six words from the name.
_APART = 0.9


def full_names(question: Question) -> Iterator[list[int]]:
    """For each name of several words in Latin letters, which of the question's words it is."""
    for name in {asked.name for asked in question.words} - {None}:
        words = [at for at, asked in enumerate(question.words) if asked.name == name]
        if len(words) > 1 and question.words[words[-1]].word.istitle():
            yield words


def has_namesake(texts: Sequence[str], words: Sequence[str]) -> bool:
    """Whether an article has Linda Jackson, and nowhere Michael Jackson."""
    text, given, surname = " ".join(texts), *map(re.escape, words[-2:])
    before = (
        GIVEN_NAME.search(text, max(found.start() - _REACH, 0), found.start())
        for found in re.finditer(rf"{surname}\b", text)
    )
    # "Ken" is no namesake of "Kenneth".
    others = {found[0][:3] for found in before if found} - {"The"}
    if not others or words[-2][:3] in others:
        return False
    return not re.search(rf"{given}\W+(?:\w+\W+)?{surname}", text, re.IGNORECASE)


def of_another(question: Question, texts: Sequence[str], features: Mapping[str, Floats]) -> Bools:
    """Which sentences have the question's words, but give the deed, price or toll of another.

    Too few labelled questions turn on this for the ranker to learn it.
    """
    words, is_other = question.words, np.zeros(len(texts), bool)
    # A word that is only somewhat like the deed, as "demise" is like "die", may tell of anything.
    lacks_deed = features["lacks_deed"] > 1 - LOOSE
    if question.measure in TOLLS and not _ASKING_BACK.search(question.text):
        is_other |= [_counts_an_earlier_one(question, text) for text in texts]
    if question.kind == "date" and question.deed is not None and _ASKS_THE_PAST.search(question.text):
        # The day on which something else will happen.
        is_plan = np.array([" will " in text and not _PAST_TIME.search(text) for text in texts])
        is_other |= is_plan & lacks_deed
    if question.lang != "en" or not any(asked.name is not None for asked in words):
        return is_other
    if question.measure == "money" and "share" not in question.text:
        is_other |= [_prices_another(question, text) for text in texts]
    # "When did Ilse Varga resign?"
    if question.deed == len(words) - 1 and all(asked.name is not None for asked in words[:-1]):
        has_pronoun = np.array([_HE_OR_SHE.search(text) is not None for text in texts])
        is_other |= lacks_deed | (features["deed_apart"] > _APART) & ~has_pronoun
        if len(words) > 1 and " the " not in question.text:
            is_other |= [_only_qualifies(words[-2].word, text) for text in texts]
    return np.where(features["is_foreign"], False, is_other)


def _only_qualifies(name: str, text: str) -> bool:
    """Whether it stands only as in "the Varga government"."""
    return 0 < text.count(name) == len(re.findall(rf"\b[Tt]he {re.escape(name)} (?!\w+ed\b)[a-z]", text))


def _counts_an_earlier_one(question: Question, text: str) -> bool:
    """Whether its only toll is that of a comparison: "the worst since 1998, when 112 died"."""
    found = _LOOKING_BACK.search(text)
    if found is None or any(a.name is not None and a.word in text[found.start() :] for a in question.words):
        return False
    return all(amount.measure != question.measure for amount in claim_of(text[: found.start()]).amounts)


def _prices_another(question: Question, text: str) -> bool:
    """Whether each of its sums is that of one share, or of something that the question does not name."""
    prices = _PRICE.findall(text)
    return bool(prices) and all(
        per_share or (bought and not any(word in question.text for word in bought.split()))
        for bought, per_share in prices
    )
