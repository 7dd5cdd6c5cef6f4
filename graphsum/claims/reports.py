"""The sentences of some articles, in rows: which are worth judging together, and which are overturned."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from graphsum.claims.amounts import Amount, may_give_toll
from graphsum.claims.changes import judge_reports
from graphsum.claims.features import Statement, may_clash
from graphsum.claims.judgement import LIKELY, Judgement
from graphsum.claims.reading import claim_of
from graphsum.model.arrays import Ints, Sparse, offsets_of, owners_of, ranges
from graphsum.model.dates import instant
from graphsum.model.documents import Article
from graphsum.text.prose import Kind
from graphsum.translation.dictionary import Dictionary

OPENING = 3
"""An article gives its own event's toll in so many sentences, and those of past disasters further down."""
_DAY = len("2024-05-06")
# These bound the work, and decide nothing. A term leads to its latest holders only, and only the nearest
# sentences are judged.
_HOLDERS, _JUDGED, _JUDGED_TOLLS = 200, 3, 3
_LEAST_COSINE, _DISPUTED_COSINE = 0.25, 0.4


class Dispute(NamedTuple):
    later: int | None = None
    """The row that has overturned this one."""
    rival: int | None = None
    """One that says otherwise, from the same time or from none."""


class Reports:
    """The articles of a cluster stand together, in date order. Clusters share no column of `vectors`."""

    def __init__(self, articles: Sequence[Article], vectors: Sparse, kinds: Ints, clusters: Ints) -> None:
        self.articles, self.vectors = articles, vectors
        self.texts = [text for article in articles for text in article.sentences]
        self.kinds, self.is_prose = kinds, kinds < Kind.FRAGMENT.value
        offsets = offsets_of([len(article.sentences) for article in articles])
        self.offsets: list[int] = offsets.tolist()
        self.owners: list[int] = owners_of(offsets).tolist()
        self.clusters: list[int] = clusters.tolist()
        self.dictionary: Dictionary | None = None
        self.across: Callable[[int], Mapping[int, float]] = lambda _: {}
        """Where both languages are to be compared: a row's cosines with the other's, the highest first."""
        self._openings: dict[int, list[int]] = {}
        self._statements: dict[int, Statement] = {}
        self._disputes: dict[tuple[int, bool], Dispute] = {}

    def opening(self, article: int) -> list[int]:
        if article not in self._openings:
            start, stop = self.offsets[article : article + 2]
            self._openings[article] = (start + self.is_prose[start:stop].nonzero()[0][:OPENING]).tolist()
        return self._openings[article]

    def statement(self, row: int) -> Statement:
        if row not in self._statements:
            article, opening = self.articles[self.owners[row]], self.opening(self.owners[row])
            setting = filter(None, [article.title, *(self.texts[other] for other in opening if other != row)])
            day = date.fromisoformat(article.date[:_DAY]).toordinal() if article.date else None
            self._statements[row] = Statement(
                self.texts[row], day, tuple(setting), row in opening, article.name
            )
        return self._statements[row]

    def judge(self, new: int, old: int, sequel: int | None = None) -> Judgement:
        """With a sequel, against two sentences together."""
        had = self.statement(old)
        had = had if sequel is None else had._replace(sequel=self.texts[sequel])
        return judge_reports(self.statement(new), had, self.dictionary)

    def repeats(self, row: int, other: int) -> bool:
        """Copies of one time that differ in a name, such as a byline's, correct nothing."""
        judgement = self.judge(row, other)
        if judgement.renames and not (self.is_later(row, other) or self.is_later(other, row)):
            return judgement.retells + judgement.reverses >= LIKELY and judgement.revision is None
        return judgement.is_repeat

    def is_later(self, row: int, other: int) -> bool:
        """A day without a time is neither before nor after any time of that day."""
        one, two = (self.articles[self.owners[each]].date for each in (row, other))
        if one is None or two is None:
            return False
        return one[:_DAY] > two[:_DAY] if _DAY in (len(one), len(two)) else instant(one) > instant(two)

    def tolls(self, row: int) -> list[Amount]:
        """Those that it gives, if it is in its article's opening."""
        if row not in self.opening(self.owners[row]) or not may_give_toll(self.texts[row]):
            return []
        return [a for a in claim_of(self.texts[row]).amounts if a.is_toll and not a.is_former]

    def is_stale(self, row: int, judgement: Judgement, old: int, earlier: Iterable[int]) -> bool:
        """Whether one of the earlier rows has already said what the row says against the old one.

        Only a correction goes back to what the old one had itself overturned.
        """
        corrects = claim_of(self.texts[row]).corrects
        earlier = [
            other for other in earlier if other != old and not (corrects and self.is_later(old, other))
        ]
        if judgement.revision and judgement.revises > judgement.reverses:
            figure = judgement.revision.new
            given = (amount for other in earlier for amount in claim_of(self.texts[other]).amounts)
            return any(figure[:2] == amount[:2] for amount in given)
        return any(self.repeats(row, other) for other in earlier[:_JUDGED])

    def dispute(self, row: int, *, in_its_language: bool = False) -> Dispute:
        """A wording is as old as its first use, so a late copy overturns nothing."""
        row = self.everything.first_use(row)
        if (key := (row, in_its_language)) not in self._disputes:
            own = self._dispute(*key)
            # A toll goes with the same toll in another report of its day, which may be the plainer.
            twins = (self._dispute(twin, in_its_language) for twin in self._twins(row))
            self._disputes[key] = next((d for d in chain([own], twins) if d.later is not None), own)
        return self._disputes[key]

    def _twins(self, row: int) -> Iterator[int]:
        day = self.statement(row).day if self.tolls(row) else None
        if day is not None:
            same = (o for toll in self.tolls(row) for o in self.everything.has_toll(row, toll) if o != row)
            yield from islice((o for o in same if self.statement(o).day == day), _JUDGED_TOLLS)

    def _dispute(self, row: int, in_its_language: bool) -> Dispute:
        search, own = self.everything, self.owners[row]

        def may_overturn(other: int) -> bool:
            is_foreign = in_its_language and self.articles[self.owners[other]].lang != self.articles[own].lang
            return self.owners[other] != own and not is_foreign and not self.is_later(row, other)

        alike = list(filter(may_overturn, search.alike(row, _DISPUTED_COSINE)[: 10 * _JUDGED]))
        others = {*alike[:_JUDGED], *sorted(alike)[-1:], *filter(may_overturn, search.same_toll(row))}
        rival = None
        for other in sorted(others, key=lambda other: (-self.owners[other], other)):
            if not may_clash(self.texts[other], self.texts[row]):
                continue
            if (judgement := self.judge(other, row)).overturns < LIKELY:
                continue
            if not self.is_later(other, row):
                rival = rival if judgement.renames else other
                continue
            earlier = [*search.alike(other)[: 10 * _JUDGED], *search.same_toll(other, before=row)]
            if not self.is_stale(other, judgement, row, (o for o in earlier if self.is_later(row, o))):
                return Dispute(later=other)
        return Dispute(rival=rival)

    @cached_property
    def everything(self) -> "Search":
        return Search(self, self.is_prose.nonzero()[0].tolist())


class Search:
    """Finds, among some rows, those that may bear on a row. Of the copies of a wording it has the first."""

    def __init__(self, reports: Reports, rows: Sequence[int]) -> None:
        self._reports, texts, owners, clusters = reports, reports.texts, reports.owners, reports.clusters
        self._first = {(clusters[owners[row]], texts[row]): row for row in reversed(rows)}
        self._rows = np.sort(np.fromiter(self._first.values(), np.int64))
        self._tolls: dict[int, dict[str, list[int]]] = {}

    def has_wording(self, row: int) -> bool:
        return self._wording(row) in self._first

    def first_use(self, row: int) -> int:
        return self._first.get(self._wording(row), row)

    def _wording(self, row: int) -> tuple[int, str]:
        return self._reports.clusters[self._reports.owners[row]], self._reports.texts[row]

    @cached_property
    def _postings(self) -> Sparse:
        return self._reports.vectors[self._rows].T.tocsr()

    def alike(self, row: int, least: float = _LEAST_COSINE) -> list[int]:
        """Those of its language that share some of its words, the nearest first."""
        vectors, postings = self._reports.vectors, self._postings
        own = slice(vectors.indptr[row], vectors.indptr[row + 1])
        ends = postings.indptr[vectors.indices[own] + 1]
        sizes = np.minimum(ends - postings.indptr[vectors.indices[own]], _HOLDERS)
        cells = ranges(ends - sizes, sizes)
        holders, places = np.unique(postings.indices[cells], return_inverse=True)
        cosines = np.bincount(places, postings.data[cells] * vectors.data[own].repeat(sizes)).round(6)
        near = (cosines >= least).nonzero()[0]
        found: list[int] = self._rows[holders[near[np.argsort(-cosines[near], kind="stable")]]].tolist()
        return found

    def nearest(self, row: int, most: int = _JUDGED) -> list[int]:
        """So many of each language."""
        across = [self.first_use(other) for other in self._reports.across(row) if self.has_wording(other)]
        return [*self.alike(row)[:most], *list(dict.fromkeys(across))[:most]]

    def same_toll(self, row: int, before: int | None = None) -> list[int]:
        """A toll is revised in any words, and in either language. These give one, the latest first."""
        reports, found = self._reports, set[int]()
        for toll in reports.tolls(row):
            rows = self._tolls_in(reports.clusters[reports.owners[row]]).get(toll.unit, [])
            stop = len(rows) if before is None else bisect_left(rows, before)
            # Those that stand beside it in time are the likeliest to be of the same happening.
            at = bisect_left(rows, row, hi=stop)
            found.update(
                rows[max(stop - _JUDGED_TOLLS, 0) : stop],
                rows[max(at - 1, 0) : min(at + _JUDGED_TOLLS, stop)],
            )
        return [
            other for other in sorted(found, reverse=True) if reports.owners[other] != reports.owners[row]
        ]

    def has_toll(self, row: int, toll: Amount) -> list[int]:
        """Those of the row's cluster that give this very toll."""
        reports = self._reports
        return self._tolls_in(reports.clusters[reports.owners[row]]).get(f"{toll.value} {toll.unit}", [])

    def _tolls_in(self, cluster: int) -> dict[str, list[int]]:
        """By unit, and by value and unit."""
        if cluster not in self._tolls:
            reports, tolls = self._reports, self._tolls.setdefault(cluster, defaultdict(list))
            bounds = [reports.offsets[bisect_left(reports.clusters, each)] for each in (cluster, cluster + 1)]
            for row in self._rows[slice(*self._rows.searchsorted(bounds))].tolist():
                for key in {key for a in reports.tolls(row) for key in (a.unit, f"{a.value} {a.unit}")}:
                    tolls[key].append(row)
        return self._tolls[cluster]
