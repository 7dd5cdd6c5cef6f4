"""Of the sentences that answer about equally well, the latest: a toll rises, and a planned date moves."""

import re
from datetime import timedelta

from graphsum.claims.judgement import LIKELY, relate
from graphsum.claims.reading import claim_of
from graphsum.model.dates import instant
from graphsum.retrieval.passages import Passages
from graphsum.retrieval.ranker import Ranking
from graphsum.text.questions import TOLLS, Question
from graphsum.text.words import term_of

# In log-odds, how far behind the best a later report may be. A toll is surer to be the same figure.
_RIVAL, _RIVAL_TOLL = 1.0, 3.0
_ONE_HAPPENING, _ONE_PLAN = timedelta(days=60), timedelta(days=365)
_STILL_OPEN = re.compile(r"\b(?:will|is|are|does|do|due|expected)\b|将|会|预计", re.IGNORECASE)
_ASKS_OUTCOME = re.compile(r"\bdid\b|最终|最后|实际")
_FORECAST = re.compile(r"\b(?:will|would|could|expected to)\b|将|预计")
_OUTCOME_BEHIND = 2.5


def latest_report(passages: Passages, ranking: Ranking) -> tuple[int, list[int]]:
    """The row to answer with, and the rows of the shortlist that give another figure or date."""
    question, rows, best = passages.question, ranking.rows.tolist(), int(ranking.rows[0])
    if question.kind not in ("figure", "date"):
        return best, []
    least = ranking.scores[0] - (_RIVAL_TOLL if question.measure in TOLLS else _RIVAL)
    values = {row: _values(question, passages.texts[row]) for row in rows}
    dates = {row: instant(passages.article_of(row).date) for row in rows}
    # When a thing happened stays as it was. Figures of no known measure may count different things.
    may_change = question.measure is not None or _STILL_OPEN.search(question.text)
    if may_change and values[best] and passages.article_of(best).date:
        rivals = [
            row
            for row in ranking.rows[ranking.scores >= least].tolist()
            if values[row]
            and _same_happening(passages, row, best)
            and (question.measure not in TOLLS or values[row] & values[best] or _revises(passages, row, best))
        ]
        # A report that gives an old figure again is late, and no correction, unless it says so.
        since = {values[row]: dates[row] for row in sorted(rivals, key=dates.__getitem__, reverse=True)}
        news = {
            row: dates[row] if claim_of(passages.texts[row]).corrects else since[values[row]]
            for row in rivals
        }
        latest = max(rivals, key=news.__getitem__)
        best = latest if any(values[row].isdisjoint(values[latest]) for row in rivals) else best
    if question.measure and _ASKS_OUTCOME.search(question.text) and _FORECAST.search(passages.texts[best]):
        # What a thing did cost is in a later report than what it will.
        outcomes = (
            row
            for row in ranking.rows[ranking.scores >= ranking.scores[0] - _OUTCOME_BEHIND].tolist()
            if values[row]
            and dates[row] > dates[best]
            and not _FORECAST.search(passages.texts[row])
            and _same_happening(passages, row, best, _ONE_PLAN)
            and _has_its_words(passages, row, best)
        )
        best = next(outcomes, best)
    return best, [row for row in rows if values[row] and values[row].isdisjoint(values[best]) and row != best]


def counts_something_else(question: Question, text: str) -> bool:
    """Whether a sum is asked for and the sentence has only tolls, or the reverse."""
    measures = {amount.measure for amount in claim_of(text).amounts} - {"date", "clock"}
    others = set(TOLLS) if question.measure == "money" else {"money"} if question.measure in TOLLS else set()
    return bool(measures) and measures <= others


def lacks_toll(passages: Passages, row: int) -> bool:
    """Whether a toll is asked for, and the sentence has neither one nor a word like "died"."""
    question = passages.question
    if question.measure not in TOLLS:
        return False
    is_toll = [not TOLLS[question.measure].isdisjoint(map(term_of, asked.forms)) for asked in question.words]
    has_toll = any(amount.measure in TOLLS for amount in claim_of(passages.texts[row]).amounts)
    return not (has_toll or passages.held[is_toll, row].any())


def _values(question: Question, text: str) -> frozenset[str]:
    amounts = claim_of(text).amounts - claim_of(question.text).amounts
    measure = "date" if question.kind == "date" else question.measure
    return frozenset(a.value for a in amounts if a.measure == measure or (not measure and not a.is_time))


def _revises(passages: Passages, row: int, best: int) -> bool:
    """Whether the later of the two does. Two Britons among the dead do not bring a toll of 200 down."""
    old, new = sorted((row, best), key=lambda each: instant(passages.article_of(each).date))
    return relate(passages.texts[new], passages.texts[old]).overturns >= LIKELY


def _has_its_words(passages: Passages, row: int, best: int) -> bool:
    """Whether the row, or the heading of its article, has all that the best has of the question."""
    read = passages.held[:, row] + passages.in_headings[:, passages.owners[row]]
    return bool(((read > 0) >= (passages.held[:, best] > 0))[passages.is_telling].all())


def _same_happening(passages: Passages, row: int, best: int, within: timedelta = _ONE_HAPPENING) -> bool:
    """In the same story, or from about the same time with as much of the question."""
    own, other = passages.owners[row], passages.owners[best]
    gap = abs(instant(passages.articles[own].date) - instant(passages.articles[other].date))
    has_as_much = (passages.in_articles[passages.is_name, own] > 0) >= (
        passages.in_articles[passages.is_name, other] > 0
    )
    return bool(passages.stories[own] == passages.stories[other] or (gap <= within and has_as_much.all()))
