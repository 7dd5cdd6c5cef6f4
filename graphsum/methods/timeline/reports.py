"""Who else tells an entry's fact, and who told it first."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graphsum.claims.judgement import LIKELY, SURE, Judgement, judge
from graphsum.methods.timeline.evidence import NEWS_DAYS, Evidence
from graphsum.methods.timeline.happenings import Pairs
from graphsum.model.arrays import Bools, Ints

# The chances of telling an entry's happening from which an article is counted, and may have been first.
_TELLS, _MAY_TELL = 0.6, 0.25
# Cosines: from which a pair is judged, and of a title that may state the entry's fact.
_WORTH_JUDGING, _HEADED = 0.15, 0.3
_SAME, _WEEK = 0.6, 7
# These bound the work.
_JUDGED, _COMPARED = 3, 100


class Reports(NamedTuple):
    articles: list[int]
    """Those that tell the fact, the earliest first."""
    is_first_sure: bool


def repeats_any(evidence: Evidence, tie: int, picks: Ints) -> bool:
    """Whether `claims` finds its fact in one of them. Another figure is another fact.

    The sentences of one story share its names, so a new turn often seems only to add to an earlier one.
    """
    row, day = evidence.rows[tie], evidence.days[tie]
    cosines = evidence.cosines(row)[evidence.rows[picks]]
    nearest = np.argsort(-cosines, kind="stable")[:_JUDGED]
    for pick in picks[nearest[cosines[nearest] >= _WORTH_JUDGING]].tolist():
        rows = row, evidence.rows[pick]
        judgement = _judge(evidence, *(rows if day >= evidence.days[pick] else rows[::-1]))
        if judgement.is_repeat and judgement.same >= _SAME:
            return True
    return False


def are_different(evidence: Evidence, tie: int, other: int) -> bool:
    """Whether each has a day or a headline's deed of its own, and neither tells the other's fact."""
    rows, pair = evidence.rows[[tie, other]].tolist(), Pairs(evidence, *np.array([[tie], [other]])).features()
    is_apart = (pair["other_named_days"] + pair["other_deeds_in_titles"]).any()
    return bool(is_apart) and all(_judge(evidence, *pair).retells < LIKELY for pair in (rows, rows[::-1]))


def find_reports(evidence: Evidence, ties: Ints) -> Iterator[Reports]:
    """For each entry. The first report is sure only where no earlier article comes near to telling it."""
    rows, days = evidence.rows[ties], evidence.days[ties]
    told = np.flatnonzero(evidence.is_main & (evidence.delays >= 0))
    owners, compared = evidence.owners[evidence.rows[told]], []
    for row, day in zip(rows, days, strict=True):
        is_timely = np.abs(evidence.published[owners] - day - 1) <= 1
        cosines = evidence.cosines(row)[evidence.rows[told]] * (1 + is_timely + (evidence.days[told] == day))
        compared.append(told[np.argsort(-cosines, kind="stable")[:_COMPARED]])
    others = np.unique(np.concatenate(compared))
    pairs, owners = Pairs(evidence, ties, others), evidence.owners[evidence.rows[others]]
    titles = (evidence.facts[rows] @ evidence.title_vectors.T).toarray()
    for row, day, chances, in_titles in zip(rows, days, pairs.chances, titles, strict=True):
        tells = np.zeros(len(evidence.articles))
        np.maximum.at(tells, owners, chances)
        tells[evidence.owners[row]] = 1
        waits = evidence.published - day
        articles = np.flatnonzero((tells >= _TELLS) & (waits >= min(0, waits[evidence.owners[row]])))
        first = articles[0]
        is_earlier = (np.arange(len(tells)) < first) & (waits >= -_WEEK) & _are_before(evidence, first)
        is_doubtful = is_earlier & ((tells >= _MAY_TELL) | ((in_titles >= _HEADED) & (waits >= 0)))
        # A look back is the first report only if the store has nothing from nearer the day.
        is_late = waits[first] > NEWS_DAYS and (is_earlier & (waits >= 0) & evidence.is_about).any()
        is_borne_out = first == evidence.owners[row] or _bears_out(
            evidence, row, pairs.other_rows[(chances * (owners == first)).argmax()], tells[first]
        )
        yield Reports(articles.tolist(), is_borne_out and not is_late and not is_doubtful.any())


def _are_before(evidence: Evidence, owner: int) -> Bools:
    """Per earlier article. A date without a time is level with every time of that day."""
    has_time = np.array([len(article.date or "") > len("2025-01-31") for article in evidence.articles])
    before: Bools = (evidence.published < evidence.published[owner]) | (has_time & has_time[owner])
    return before


def _bears_out(evidence: Evidence, row: int, other: int, chance: float) -> bool:
    judgement = _judge(evidence, row, other)
    return (
        judgement.revision is None and judgement.overturns < SURE and max(chance, judgement.retells) >= SURE
    )


def _judge(evidence: Evidence, new: int, old: int) -> Judgement:
    return judge(evidence.statement(new), evidence.statement(old))
