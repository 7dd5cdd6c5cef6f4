"""What may be cited beside a fact: the other outlets that report it, and its background."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from graphsum.claims.judgement import LIKELY, SURE
from graphsum.claims.reports import Reports, Search

_JUDGED_WORDINGS, _MOST_CITED = 6, 20


def corroborations(reports: Reports, picks: Iterable[int], rows: Sequence[int]) -> Iterator[list[int]]:
    """For each pick, one of the rows from each further outlet that surely reports its fact."""
    search, copies = Search(reports, rows), defaultdict(list)
    for row in rows:
        copies[reports.texts[row]].append(row)

    def outlet(row: int) -> str | int:
        return reports.articles[reports.owners[row]].outlet or reports.owners[row]

    for pick in picks:
        outlets = {outlet(pick): pick}
        for first in dict.fromkeys([pick, *search.nearest(pick, _JUDGED_WORDINGS)]):
            own = {outlet(row): row for row in reversed(copies[reports.texts[first]])}
            if own.keys() - outlets.keys():
                judgement = reports.judge(pick, first)
                if judgement.is_repeat and judgement.retells >= SURE:
                    outlets = own | outlets
        yield sorted(row for row in outlets.values() if row != pick)[:_MOST_CITED]


def background(reports: Reports, picks: Sequence[int], candidates: Iterable[int]) -> int | None:
    """The first that still stands, unless the picks recall it anyway."""
    for row in candidates:
        judged = [reports.judge(new, row) for new in picks]
        if any(each.retells + each.overturns >= LIKELY for each in judged):
            return None
        if reports.dispute(row).later is None:
            return row
    return None
