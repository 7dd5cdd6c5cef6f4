"""The sentence with the figure, date, name or place that a question wants: the latest, where that changed."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from graphsum.methods.answer.passages import Passages
from graphsum.model.arrays import Bools
from graphsum.model.dates import instant
from graphsum.text.characters import has_han, normalise
from graphsum.text.claims import claim_of
from graphsum.text.figures import find_figures
from graphsum.text.names import capitalised_runs
from graphsum.text.prose import Kind
from graphsum.text.questions import TOLLS, Question, is_name
from graphsum.text.words import Segmenter, is_stop_word, term_of

_LEAST_FIT = 0.68
_UNSAID, _ASIDE, _RAMBLING = 0.2, 0.35, 30
_MOST_CANDIDATES = 120
_LEAD_BONUS, _AWKWARD_MALUS, _TOTAL_BONUS, _AGREEMENT_BONUS = 1.08, 0.9, 1.1, 0.15
# For each power of ten: of several tolls, the whole is the largest.
_SIZE_BONUS = 0.03
# A sentence that may or may not have what is wanted counts this much.
_PERHAPS = 0.75
# A later sentence takes the best one's place if it is nearly as good.
_RIVAL = {"figure": 0.8, "date": 0.85, "name": 0.95, "place": 0.97}
_ONE_HAPPENING = timedelta(days=60)
_A_DAY = timedelta(days=1)
_COUNTED_REACH = 30
_TOTAL = re.compile(r"\b(?:toll|total|revis|lower|correct)|人数|共|累计|下调|修正|更正", re.IGNORECASE)
_CORRECTS = re.compile(r"\b(?:revis|lower|correct)|下调|修正|更正", re.IGNORECASE)
_ONE_UNIT = re.compile(r"一(?:年|天|个月|小时)|\b(?:one|an?)[- ](?:year|month|week|day|hour)\b")
_PLACE = re.compile(r"\b(?:in|at|near|off|to|from|outside) (?:the )?(?:\w+ of )?[A-Z]|[在于]")
_YEAR = re.compile(r"\b(?:19|20)\d\d(?!\d)")
_STILL_OPEN = re.compile(r"\b(?:will|is|are|does|do|due|expected)\b|将|会|预计", re.IGNORECASE)


@dataclass(frozen=True)
class Fact:
    row: int
    is_revised: bool
    """Whether an earlier report says otherwise."""
    outdated: list[int]
    """The rows that give another figure or date."""
    articles: Bools
    """Those that report the same happening."""


def find_fact(passages: Passages, articles: Bools) -> Fact | None:
    """None if no sentence of these articles has both the subject and a thing of the wanted kind."""
    question = passages.question
    scores, values = _candidates(passages, articles)
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    rivals = _rivals(passages, scores, values, best)
    # Who did a thing, and when, stays as it was.
    may_change = question.kind == "figure" or (question.kind == "name" and question.deed is None)
    if rivals and (may_change or _STILL_OPEN.search(question.text)):
        latest = max(rivals, key=lambda row: (instant(passages.article_of(row).date), scores[row]))
        best = latest if values[latest] != values[best] else best
    differing = [
        r for r in scores if question.kind in ("figure", "date") and values[r].isdisjoint(values[best])
    ]
    date = instant(passages.article_of(best).date)
    is_revised = any(row in rivals and instant(passages.article_of(row).date) < date for row in differing)
    return Fact(best, is_revised, differing, _same_happening(passages, best) & articles)


def _candidates(passages: Passages, articles: Bools) -> tuple[dict[int, float], dict[int, frozenset[str]]]:
    """By row, how well it answers, and the things of the wanted kind that it has."""
    question, weights = passages.question, passages.weights / passages.weights.sum()
    fits = passages.fits * articles[passages.owners] * (passages.kinds < Kind.FRAGMENT)
    in_title = (weights @ passages.in_titles)[passages.owners]
    # The article may supply the names, but "who was arrested" needs the arrest in the sentence itself.
    if question.deed is not None and question.measure not in TOLLS:
        is_headlined = (in_title >= _LEAST_FIT) & (passages.in_titles[question.deed] > 0)[passages.owners]
        fits *= (passages.held[question.deed] > 0) | (passages.is_lead & is_headlined)
    rarest = int(weights.argmax())
    fits *= (
        passages.held[rarest] + passages.before[rarest] + passages.in_headings[rarest, passages.owners]
    ) > 0
    plain = weights * [asked.name is None and asked.weight == 1 for asked in question.words]
    unsaid = plain @ (passages.held == 0) / max(plain.sum(), 1e-9)
    # An article on the subject is a better witness than one that mentions it in passing.
    aside = 1 - ((weights @ passages.in_headings)[passages.owners] + in_title) / 2
    merits = fits * (1 - _UNSAID * unsaid) * (1 - _ASIDE * aside)
    scores: dict[int, float] = {}
    values: dict[int, frozenset[str]] = {}
    for row in np.argsort(-fits, kind="stable")[:_MOST_CANDIDATES].tolist():
        if fits[row] >= _LEAST_FIT:
            certainty, found = _wanted_in(passages, row)
            if certainty and not _is_denied(question, passages.texts[row]):
                scores[row], values[row] = merits[row] * certainty * _form(passages, row), found
    votes = Counter(value for _, value in {(passages.owners[r], v) for r in values for v in values[r]})
    for row in scores:
        if question.kind != "figure":
            scores[row] *= 1 + _AGREEMENT_BONUS * max(votes[v] for v in values[row]) / max(votes.values())
        elif question.measure in TOLLS:
            scores[row] *= 1 + _SIZE_BONUS * math.log10(1 + max(map(float, values[row])))
    return scores, values


def _rivals(
    passages: Passages, scores: dict[int, float], values: dict[int, frozenset[str]], best: int
) -> list[int]:
    """The dated rows that answer nearly as well, on the same happening, and so may bring it up to date."""
    question, together, fits = passages.question, _same_happening(passages, best), passages.fits
    dates = {row: instant(passages.article_of(row).date) for row in scores}
    # A report that gives again what the best one had already overtaken is late, and no correction.
    overtaken = {values[row] for row in scores if dates[row] < dates[best]} - {values[best]}
    return [
        row
        for row in scores
        if scores[row] >= _RIVAL[str(question.kind)] * scores[best]
        and (together[passages.owners[row]] or fits[row] >= max(fits[best], 0.95))
        and passages.article_of(row).date
        and not (
            dates[row] > dates[best]
            and values[row] in overtaken
            and not _CORRECTS.search(passages.texts[row])
        )
        and (row == best or not _is_a_part(question, passages.texts[row], values[row], values[best]))
    ]


def _form(passages: Passages, row: int) -> float:
    is_awkward = passages.kinds[row] != Kind.PROSE or passages.terms[row] > _RAMBLING
    is_total = passages.question.kind == "figure" and _TOTAL.search(passages.texts[row]) is not None
    return float(_LEAD_BONUS ** passages.is_lead[row] * _AWKWARD_MALUS**is_awkward * _TOTAL_BONUS**is_total)


def _is_denied(question: Question, text: str) -> bool:
    """That someone is "yet to be arrested" does not say when they were."""
    is_denial = any(question.terms.intersection(denial[:1]) for denial in claim_of(text).denials)
    return is_denial and not claim_of(question.text).denials


def _wanted_in(passages: Passages, row: int) -> tuple[float, frozenset[str]]:
    """How surely the sentence has a thing of the wanted kind, from 0 to 1, and those things."""
    question, text, article = passages.question, normalise(passages.texts[row]), passages.article_of(row)
    if question.kind == "figure":
        certainty, found = _figures(question, text)
        # A sentence that looks back to another year is usually about another happening.
        is_aside = any(year not in f"{article.date} {question.text}" for year in _YEAR.findall(text))
        return certainty * (_PERHAPS if is_aside and article.date else 1), found
    if question.kind == "date":
        days = {day.date for day in article.dates.get(article.sentence_ids[passages.positions[row]], ())}
        is_resolved = bool(days)
        if days := days or {a.value for a in claim_of(text).amounts if a.unit == "date"}:
            is_plan = (
                article.date is not None
                and is_resolved
                and instant(min(days)) - instant(article.date) > _A_DAY
            )
            return _PERHAPS if is_plan and not _STILL_OPEN.search(question.text) else 1, frozenset(days)
        return (_PERHAPS if passages.is_lead[row] and article.date else 0), frozenset(
            [(article.date or "")[:10]]
        )
    if has_han(text):
        names = {word for word in Segmenter().words(text) if is_name(word) and word not in question.text}
    else:
        runs = (run.split(" ")[-1] for run in capitalised_runs([text]) if not is_stop_word(run))
        names = {name for name in map(term_of, runs) if name not in question.terms}
    is_placed = question.kind != "place" or _PLACE.search(text)
    return (1 if is_placed else _PERHAPS) * bool(names), frozenset(names)


def _figures(question: Question, text: str) -> tuple[float, frozenset[str]]:
    amounts = [amount for amount in claim_of(text).amounts if amount.unit != "date"]
    amounts = [amount for amount in amounts if term_of(amount.value) not in question.terms]
    if measured := frozenset(amount.value for amount in amounts if amount.measure == question.measure):
        return 1, measured
    if question.measure == "duration" and _ONE_UNIT.search(text):
        return 1, frozenset("1")
    values = {amount.value for amount in amounts if question.measure is None or not amount.unit}
    forms = (
        [term_of(form) for form in question.words[question.counted].forms]
        if question.counted is not None
        else []
    )
    beside = frozenset(
        figure.value
        for figure in find_figures(text)
        if figure.value in values
        and any(form in text[figure.end : figure.end + _COUNTED_REACH].lower() for form in forms)
    )
    if beside and question.measure is None:
        return 1, beside
    return _PERHAPS * bool(values) * (question.measure in (None, *TOLLS)), frozenset(values)


def _is_a_part(question: Question, text: str, values: frozenset[str], whole: frozenset[str]) -> bool:
    """Two Britons among the dead do not bring a toll of 200 down."""
    if question.kind != "figure" or _TOTAL.search(text):
        return False
    return max(map(float, values)) < max(map(float, whole)) / 2


def _same_happening(passages: Passages, row: int) -> Bools:
    """Per article: whether it is in the same story, or from about the same time."""
    own = passages.article_of(row)
    is_close = [
        not (own.date and other.date) or abs(instant(own.date) - instant(other.date)) <= _ONE_HAPPENING
        for other in passages.articles
    ]
    together: Bools = np.array(is_close) | (passages.stories == passages.stories[passages.owners[row]])
    return together
