"""What a new sentence is to a reader who has had some others: known, familiar, news, or a change."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from graphsum.claims.changes import alters, is_plain_change
from graphsum.claims.features import Statement
from graphsum.claims.judgement import LIKELY, SURE, Judgement, judge
from graphsum.claims.reading import claim_of
from graphsum.claims.reports import Reports, Search
from graphsum.text.prose import Kind

_WORTH_A_SECOND_LOOK, _LINE_WORDS = 0.3, 5
MAY_OVERTURN, _HARDLY, _PLAINLY = 0.2, 0.1, 0.95


class Novelty(NamedTuple):
    known: float = 0.0
    """The chance that the reader has had all that it says."""
    is_familiar: bool = False
    """It is likely to tell a fact that the reader has had, though perhaps with more."""
    overturns: int | None = None
    """The latest row that it is likely to overturn."""
    is_sure: bool = False
    """Of that."""
    alters: int | None = None
    """The row that it is an altered copy of. That is news, however the two are judged."""

    @property
    def is_fresh(self) -> bool:
        return self.known < SURE

    @property
    def changes(self) -> int | None:
        return self.alters if self.overturns is None else self.overturns

    @property
    def doubt(self) -> int:
        """Orders changes, the surest first."""
        return (not self.is_sure) + (self.overturns is None)


_KNOWN = Novelty(1.0, is_familiar=True)


def novelty_of(reports: Reports, row: int, had: Search) -> Novelty:
    if had.has_wording(row):
        return _KNOWN
    judged: dict[int, Judgement] = {}
    for old in had.nearest(row, 2):
        # Where the nearest has nothing of it, the next of that language has no more.
        if any(
            each.retells + each.overturns < _HARDLY and _is_one_language(reports, old, o)
            for o, each in judged.items()
        ):
            continue
        judged[old] = reports.judge(row, old)
        if judged[old].same >= SURE:
            if not _alters(reports, row, next(iter(judged)), had):
                return _KNOWN
            break
    near = list(judged)
    judged |= {old: reports.judge(row, old) for old in had.same_toll(row)}
    change = _change(reports, row, judged, had)
    for old in near[:1]:
        is_old_figure = change and change.is_familiar and judged[old].revision
        if not is_old_figure and _alters(reports, row, old, had):
            return (change or Novelty())._replace(known=0, is_familiar=False, alters=old)
    if change:
        return change
    if not judged:
        return Novelty()
    best = max(judged.values(), key=lambda each: each.retells)
    known = max(each.same for each in judged.values())
    is_repeat = best.is_repeat or _only_looks_ahead(reports.texts[row], best)
    is_doubtful = not is_repeat or any(each.overturns >= MAY_OVERTURN for each in judged.values())
    if len(near) > 1 and best.retells >= _WORTH_A_SECOND_LOOK and best.same < SURE:
        # Two older sentences may hold between them what it says.
        first, second = near[:2]
        if (
            _is_one_language(reports, first, second)
            and judged[first].overturns < MAY_OVERTURN
            and judged[first].adds < 0.9
        ):
            known = max(known, reports.judge(row, first, second).same)
    return Novelty(known, max(known, best.retells * (not is_doubtful)) >= LIKELY)


def _alters(reports: Reports, row: int, old: int, had: Search) -> bool:
    """Outlets reword what they copy, so any other word counts only if nothing else has been touched."""
    article = reports.owners[row]
    others = (other for other in range(*reports.offsets[article : article + 2]) if other != row)
    is_alone = all(had.has_wording(other) for other in others if reports.is_prose[other])
    new = reports.statement(row)
    return not reports.is_later(old, row) and alters(new, reports.statement(old), in_any_word=is_alone)


def altered_lines(
    reports: Reports, rows: Iterable[int], had: Search, novelty: Callable[[int], Novelty]
) -> Iterator[int]:
    """Scraps may be sentences after all. Another byline, counter or time stamp is no news."""
    for row in rows:
        text = reports.texts[row]
        if reports.is_prose[row] or had.has_wording(row) or len(claim_of(text).words) < _LINE_WORDS:
            continue
        if (old := novelty(row).alters) is not None:
            revision = reports.judge(row, old).revision
            is_measured = revision and revision.new.unit and not revision.new.is_time
            if is_measured or reports.kinds[row] == Kind.FRAGMENT or text.endswith(tuple(".?!。？！")):
                yield row


def _only_looks_ahead(text: str, judgement: Judgement) -> bool:
    """An outcome is news after its plan, but a known fact is none for a word on what will follow."""
    return judgement.retells >= _PLAINLY and judgement.revision is None and claim_of(text).cues[1]


def _is_one_language(reports: Reports, row: int, other: int) -> bool:
    return reports.articles[reports.owners[row]].lang == reports.articles[reports.owners[other]].lang


def _change(reports: Reports, row: int, judged: dict[int, Judgement], had: Search) -> Novelty | None:
    """An article that comes late overturns nothing that was written after it."""
    against = [
        old for old, each in judged.items() if each.overturns >= LIKELY and not reports.is_later(old, row)
    ]
    if not against:
        return None
    sure = {
        old
        for old in against
        if is_plain_change(reports.statement(row), reports.statement(old), reports.dictionary)
    }
    old = max(against, key=lambda old: (old in sure, reports.statement(old).day or 0, judged[old].overturns))
    revision = judged[old].revision
    others = [*judged, *(had.has_toll(row, revision.new) if revision else ())]
    if reports.is_stale(row, judged[old], old, others):
        return Novelty(max(each.same for each in judged.values()), is_familiar=True)
    return Novelty(overturns=old, is_sure=old in sure)


def is_retold(new: Statement, said: Iterable[Statement]) -> bool:
    """Whether it surely has the fact of one of a few others, which need not be of its story."""
    terms = claim_of(new.text).terms
    judged = (judge(new, old) for old in said if 3 * len(terms & claim_of(old.text).terms) > len(terms))
    return any(each.is_repeat and each.retells >= SURE for each in judged)
