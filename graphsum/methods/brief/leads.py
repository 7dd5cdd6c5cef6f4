"""What a story's entry is about: its happenings, and for each the article and the sentence that state it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from graphsum.claims.judgement import SURE, Judgement
from graphsum.claims.novelty import MAY_OVERTURN, Novelty
from graphsum.clustering.vectors import unit_rows
from graphsum.graph.batch import Cluster
from graphsum.methods.brief.features import Features, Page, chance, share, terms_of
from graphsum.model.arrays import Floats, Sparse, offsets_of
from graphsum.model.dates import instant
from graphsum.text.standalone import is_preview

# Cosines of two articles' openings. An event may be as loose as "Ford's news of the day".
_SAME_IN_EVENT, _SAME_IN_STORY = 0.25, 0.45
_LESSER = 2.0
"""In log-odds of importance, how far a further happening may be below the main one."""
RIVALS, _COMPARED = 8, 4
"""So many reports of a happening are weighed as its head, and each is compared with so many known ones."""
_SAME_MATTER, _MAY_RETELL, _SOUND = 0.85, 0.35, 0.6
"""The chances that bound what is shown of another article: surely related, hardly a repeat, and well put."""
_LIKELY_RETOLD, _MOSTLY, _UNTITLED = 0.5, 0.6, 5.0
_LATEST, _OUTDATED, _OVERTURNED = 1.5, 3.0, 20.0
"""In log-odds: for the latest report, against a preview, and against an opening that has been overturned."""


class Standing(NamedTuple):
    """Of a new article, in log-odds."""

    importance: float
    headline: float
    is_news: bool
    """It is neither opinion nor a routine item."""


class Happening(NamedTuple):
    head: int
    """The article that gives the headline."""
    lead: int | None
    """The row that gives its main fact, unless the reader has had that."""
    articles: list[int]


class Leads:
    """Articles go by their places in the story's cluster."""

    def __init__(
        self,
        cluster: Cluster,
        events: Sequence[int | None],
        standings: dict[int, Standing],
        novelty: Callable[[int], Novelty],
    ) -> None:
        self.cluster, self.reports, self.events = cluster, cluster.reports, np.array(events)
        self.standings, self.novelty = standings, novelty
        self.sentences = cluster.original.sentences
        self.is_preview = is_preview(self.sentences.chances)
        self.page = cache(lambda index: Page(self.sentences, index, cluster.articles[index]))
        self.known = [index for index in range(len(events)) if index not in standings]
        self._retold = cache(self._retelling)

    def happenings(self, articles: Sequence[int], has_news: Callable[[int], bool]) -> Iterator[Happening]:
        """The most important first, each with those of the articles that report it."""
        left = sorted(articles, key=lambda i: (not self.standings[i].is_news, -self.standings[i].importance))
        while (first := next(filter(has_news, left), None)) is not None:
            left = left[left.index(first) :]
            least = np.where(self.events == self.events[first], _SAME_IN_EVENT, _SAME_IN_STORY)
            is_same = self.likeness(first) >= least
            is_same[self._overturning(first)] = True
            own = [index for index in left if index == first or is_same[index]]
            left = [index for index in left[1:] if not is_same[index]]
            head = self.head(list(filter(has_news, own)))
            yield Happening(head, self.lead(head), own)

    def beside(self, main: Happening, others: Sequence[Happening]) -> Iterator[int]:
        """The leads of those that bear on the main happening, matter beside it, and can be read after it."""
        least = self.standings[main.head].importance - _LESSER
        for head, lead, _ in others:
            importance, _, is_news = self.standings[head]
            if lead is None or not is_news or importance <= least or self.soundness(head) < _SOUND:
                continue
            is_stale = self.novelty(lead).is_familiar or (self.is_preview[lead] and head < main.head)
            if not (is_stale or self.may_be_retold(head)) and self._is_other_step(head, main.head):
                yield lead

    def backgrounds(self, head: int, known: Sequence[int], picks: Sequence[int]) -> Iterator[int]:
        """The leads of the articles that surely tell an earlier step of the same matter, the latest first.
        They end at one that the picks recall, or that tells of the head's own day."""
        said = [terms_of(self.reports.texts[row]) for row in picks]
        for index in sorted(self._nearest(head, known), reverse=True):
            row, is_sound = self.page(index).lead, self.soundness(index) >= _SOUND
            if row is not None and is_sound and not self.is_preview[row] and self._is_other_step(head, index):
                terms = terms_of(self.reports.texts[row])
                is_recalled = max(share(terms, *said), *(share(each, terms) for each in said)) > _MOSTLY
                if is_recalled or self._names_day_of(row, head):
                    return
                yield row

    def likeness(self, article: int) -> Floats:
        """Of each article's opening to this one's."""
        cosines: Floats = self._openings @ self._openings[[article]].toarray().ravel()
        return cosines

    def head(self, articles: Sequence[int]) -> int:
        def appeal(index: int) -> float:
            importance, headline, is_news = self.standings[index]
            lateness = bisect_left(moments, self._moment(index)) / max(len(moments) - 1, 1)
            lateness *= not self._is_copy(index)
            is_titled = bool(self.cluster.articles[index].title)
            return importance / 2 + headline + is_news + _LATEST * lateness + _UNTITLED * is_titled

        def whole(index: int) -> float:
            row = self.lead(index)
            is_ahead = row is not None and self.is_preview[row] and self._moment(index) < moments[-1]
            against = _OUTDATED * is_ahead + _OVERTURNED * bool(self._overturning(index))
            value = 0 if row is None else self.soundness(index) * (1 - self._retold(index)[0] / 2)
            return with_value(index, value, against)

        def with_value(index: int, value: float, against: float = 0) -> float:
            return round(appeal(index) + 3 * float(np.log(value + 0.02)) - against, 6)

        if len(articles) == 1:
            return articles[0]
        moments = sorted(set(map(self._moment, articles)))
        rivals = {*sorted(articles, key=appeal, reverse=True)[:RIVALS], max(articles)}
        rivals |= set(articles).intersection(self._overturning(articles[0]))
        # Of equals, such as wire copies, the earliest. One that cannot win is neither read nor judged.
        best = -np.inf, 0
        for index in sorted(rivals, key=appeal, reverse=True):
            if with_value(index, 1) >= best[0] and with_value(index, self.soundness(index)) >= best[0]:
                best = max(best, (whole(index), -index))
        return -best[1]

    def lead(self, article: int) -> int | None:
        """The row likeliest to open its entry well; none if the reader has had its fact."""
        row = self.page(article).lead
        return row if row is not None and self.novelty(row).is_fresh and not self.is_retold(article) else None

    def chance(self, row: int) -> float:
        """As a lead. A change is told whatever its place."""
        return self.page(self.reports.owners[row]).leads.get(row, 1.0)

    def is_updated(self, article: int) -> bool:
        """The reader has had its lead, but it is no mere retelling: its news is further down."""
        page = self.page(article)
        if page.lead is None or self.novelty(page.lead).is_fresh:
            return False
        is_copy = self._is_copy(article) or 2 * sum(self.novelty(r).is_fresh for r in page.rows) <= len(
            page.rows
        )
        return is_copy or not (page.is_titled and self.may_be_retold(article))

    def is_retold(self, article: int) -> bool:
        return self._retold(article)[1] >= SURE

    def may_be_retold(self, article: int) -> bool:
        return self._retold(article)[0] >= _LIKELY_RETOLD

    def soundness(self, article: int) -> float:
        """The chance that its title and its lead are both fit to print."""
        page = self.page(article)
        return 0.0 if page.lead is None else page.headline * page.leads[page.lead]

    def _retelling(self, article: int) -> tuple[float, float]:
        """The chance that its main fact is a known article's, in other words; and the same, counting only
        those whose leads are judged to agree. One that may change something retells nothing."""
        row = self.page(article).lead
        if row is None or not self.known or self.novelty(row).overturns is not None:
            return 0, 0
        found = [
            (chance("retold", pair), judged.is_repeat)
            for judged, pair in self._pairs(article, self._nearest(article, self.known))
            if not (judged.revision or judged.is_another_step or judged.overturns >= MAY_OVERTURN)
        ]
        return max((own for own, _ in found), default=0), max(
            (own * agrees for own, agrees in found), default=0
        )

    def _is_other_step(self, article: int, other: int) -> bool:
        """Of one matter. Two reports from one country may have little in common but its names."""
        return any(
            chance("matter", pair) >= _SAME_MATTER
            and (chance("retold", pair) + judged.retells) / 2 < _MAY_RETELL
            and not pair["no deed in common"]
            for judged, pair in self._pairs(article, [other])
        )

    def _pairs(self, article: int, others: Sequence[int]) -> Iterator[tuple[Judgement, Features]]:
        page = self.page(article)
        for other in map(self.page, others):
            if page.lead is not None and other.lead is not None:
                judged = self.reports.judge(page.lead, other.lead)
                yield judged, page.beside(other, judged)

    def _nearest(self, article: int, among: Sequence[int]) -> list[int]:
        likeness = self.likeness(article).round(6)
        return sorted((i for i in among if likeness[i]), key=lambda i: (-likeness[i], -i))[:_COMPARED]

    def _overturning(self, article: int) -> list[int]:
        """The later article that overturns its first sentence, if any."""
        rows = self.reports.opening(article)[: len(self.cluster.articles) > 1]
        found = (self.reports.dispute(row).later for row in rows)
        return [self.reports.owners[row] for row in found if row is not None]

    def _names_day_of(self, row: int, other: int) -> bool:
        article, day = (
            self.cluster.articles[self.reports.owners[row]],
            self.cluster.articles[other].date or "",
        )
        named = article.dates.get(article.sentence_ids[self.cluster.positions[row]], ())
        return any(each.date == day[:10] != (article.date or "")[:10] for each in named)

    def _is_copy(self, article: int) -> bool:
        return any(self.reports.everything.first_use(row) != row for row in self.reports.opening(article)[:1])

    def _moment(self, article: int) -> float:
        return (instant(self.cluster.articles[article].date) - instant(None)).total_seconds()

    @cached_property
    def _openings(self) -> Sparse:
        rows = [self.reports.opening(article) for article in range(len(self.cluster.articles))]
        columns = np.fromiter(chain.from_iterable(rows), np.int64)
        parts = np.ones(len(columns)), columns, offsets_of(list(map(len, rows)))
        return unit_rows(csr_array(parts, shape=(len(rows), self.cluster.size)) @ self.reports.vectors)
