"""What a brief says of one story: its main happening, what is new in that, and what else has happened."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import accumulate, filterfalse, islice
from typing import NamedTuple

import numpy as np

from graphsum.claims.accounts import Accounts
from graphsum.claims.citations import background, corroborations
from graphsum.claims.features import Statement
from graphsum.claims.novelty import Novelty, altered_lines, novelty_of
from graphsum.claims.reading import claim_of
from graphsum.claims.reports import Search
from graphsum.graph.batch import Cluster
from graphsum.graph.crosslinks import link_languages
from graphsum.methods.brief.leads import RIVALS, Happening, Leads, Standing
from graphsum.methods.brief.sequels import Sequels
from graphsum.methods.coverage.copies import find_families
from graphsum.methods.options import RankOptions
from graphsum.model.arrays import Bools
from graphsum.model.briefs import ALSO, APART, BACKGROUND, NEW, NEWS, REPEAT, UPDATE, Entry, Told
from graphsum.model.dates import instant
from graphsum.text.languages import PAIRED
from graphsum.text.prose import Kind
from graphsum.text.standalone import is_residue

_MOST_CHANGES = 2
_TRIES = 4
_FURTHER = 4
"""So many of a story's other happenings are looked at."""
_SAID_ALREADY = 0.25
"""A cosine with a pick from another article."""
_DOUBTFUL, _HOPELESS, _ALONE = 0.5, 0.2, 0.7
"""The least chances of a trusted headline and lead, of any lead, and that a plain one stands alone."""
_ON_TITLE = 0.3
"""A short item is told if it opens with this share of its title, however it is written."""


@dataclass(frozen=True)
class StoryNews:
    """Articles go by their places in the story's cluster."""

    story: int
    events: Sequence[int | None]
    """None for a version that has been replaced."""
    standings: dict[int, Standing]
    """Of the new articles, that of the likeliest headline first."""
    edited: Mapping[int, int]
    """For a new article that the reader has had in another version, that version."""
    in_full: bool
    """Otherwise the story is only listed."""


class Worth(IntEnum):
    """What a story's sentences give the reader, the most first."""

    NEWS = 0
    DETAIL = 1
    """The reader has had the main fact, and nothing has changed."""
    DOUBTFUL = 2
    """No sentence seems to give what the headline promises, or that seems to be old news."""
    COMMENT = 3
    """It is no plain report of anything new, and its headline says enough."""


class ToldStory(NamedTuple):
    entry: Entry
    news: Sequence[Statement]
    """By pick."""
    worth: Worth = Worth.NEWS


def tell_story(cluster: Cluster, news: StoryNews, options: RankOptions) -> ToldStory | None:
    """None if its new articles are only edits that add nothing."""
    return _Teller(cluster, news, options).tell()


class _Teller:
    def __init__(self, cluster: Cluster, news: StoryNews, options: RankOptions) -> None:
        self.cluster, self.news, self.options, self.reports = cluster, news, options, cluster.reports
        self.is_known = ~self._among(list(news.standings))
        self.kinds, self.langs = cluster.original.sentences.kinds, cluster.original.langs
        self.is_prose = self.kinds < Kind.FRAGMENT
        if set(PAIRED) <= {article.lang for article in cluster.articles}:
            link_languages(cluster, options.glossary)
        self.had = Search(self.reports, np.flatnonzero(self.is_known[cluster.owners]).tolist())
        has_prose = np.bincount(cluster.owners, self.is_prose) > 0
        self.is_tellable = self.is_prose | ~has_prose[cluster.owners]
        self.scores: dict[int, float] = {}
        self.costs: list[int] = cluster.original.sentences.word_counts.tolist()
        self.novelty: dict[int, Novelty] = {}
        self._by_wording: dict[str, Novelty] = {}
        self.has_news = cache(self._has_news)
        self.leads = Leads(cluster, news.events, news.standings, self._novelty)

    def tell(self) -> ToldStory | None:
        cluster, news = self.cluster, self.news
        articles = [index for index in news.standings if index not in news.edited or self.has_news(index)]
        if not articles:
            return None
        head = next(filter(self.has_news, articles), None)
        status = REPEAT if head is None else UPDATE if self.is_known.any() else NEW
        rows, told = list[int](), list[Told]()
        if head is not None and news.in_full:
            langs = self._languages(articles)
            head, picks = self._picks(langs, articles)
            rows = [row for own in picks for row in own]
            told = self._told(langs, picks) + self._also(rows, self._among(articles))
            if told and status == UPDATE:
                told += self._background(langs[0], rows, head)
        articles.sort(key=lambda index: index != head)
        ids = [cluster.articles[index].id for index in articles]
        entry = Entry(news.events[articles[0]] or 0, news.story, status, self._sources(articles), ids, told)
        return ToldStory(entry, list(map(self.reports.statement, rows)), self._worth(articles[0], rows))

    def _worth(self, head: int, rows: list[int]) -> Worth:
        if not rows or any(self._novelty(row).overturns is not None for row in rows):
            return Worth.NEWS
        is_altered = any(self._novelty(row).alters is not None for row in rows)
        return min(self._worth_of_lead(head, rows), Worth.DETAIL if is_altered else Worth.COMMENT)

    def _worth_of_lead(self, head: int, rows: list[int]) -> Worth:
        leads, page, is_edit = self.leads, self.leads.page(head), head in self.news.edited
        is_small, chance = is_edit or page.is_short, self.scores.get(rows[0], 0)
        if leads.lead(head) is None and page.lead is not None:
            # What a copy alters may be a change, though it is not judged to be one.
            is_altered = sum(self._novelty(row).is_fresh for row in page.rows) <= _MOST_CHANGES
            if is_small or ((chance or is_altered) and leads.is_updated(head)):
                return Worth.DETAIL
            return Worth.DOUBTFUL if chance else Worth.COMMENT
        if page.headline < _HOPELESS and leads.known and not is_edit and len(page.rows) > 2:
            return Worth.COMMENT
        is_sound = leads.soundness(head) >= (_HOPELESS if is_small else _DOUBTFUL)
        is_on_title = is_small and page.stated.get(rows[0], 0) >= _ON_TITLE
        if is_edit or len(page.rows) < 3 or is_sound or is_on_title:
            return Worth.DOUBTFUL if leads.may_be_retold(head) and not is_small else Worth.NEWS
        # A plain report may have a title whose words its lead does not take up.
        is_plain = page.headline >= _DOUBTFUL and page.sentences.chances.alone[rows[0]] >= _ALONE
        return Worth.DOUBTFUL if is_small or (is_plain and chance >= _HOPELESS) else Worth.COMMENT

    def _among(self, articles: Sequence[int]) -> Bools:
        among = np.zeros(len(self.cluster.articles), bool)
        among[articles] = True
        return among

    def _rows(self, article: int) -> list[int]:
        start, stop = self.reports.offsets[article : article + 2]
        rows = range(start, stop)
        is_version = article in self.news.edited or any(
            map(self.had.has_wording, self.reports.opening(article))
        )
        lines = altered_lines(self.reports, rows, self.had, self._novelty) if is_version else ()
        return sorted({*(row for row in rows if self.is_tellable[row]), *lines})

    def _novelty(self, row: int) -> Novelty:
        """Copies of a wording are judged once."""
        text = self.reports.texts[row]
        if text not in self._by_wording:
            is_any_known = len(self.news.standings) < len(self.is_known)
            self._by_wording[text] = novelty_of(self.reports, row, self.had) if is_any_known else Novelty()
        self.novelty[row] = self._by_wording[text]
        return self.novelty[row]

    def _has_news(self, article: int) -> bool:
        return any(self._novelty(row).is_fresh for row in self._rows(article))

    def _fresh(self, articles: Sequence[int], most_words: float = np.inf) -> Bools:
        fresh = np.zeros(self.cluster.size, bool)
        rows = (row for index in articles for row in self._rows(index) if self.costs[row] <= most_words)
        fresh[[row for row in rows if self._novelty(row).is_fresh]] = True
        return fresh

    def _is_familiar(self) -> Bools:
        is_familiar = np.zeros(self.cluster.size, bool)
        is_familiar[[row for row, each in self.novelty.items() if each.is_familiar]] = True
        return is_familiar

    def _languages(self, articles: Sequence[int]) -> list[str]:
        """Those that have news: the reader's first, and then by their number of articles."""
        counts = Counter(self.cluster.articles[index].lang for index in articles)
        own = self.options.lang

        def has_news(lang: str) -> bool:
            return any(self.cluster.articles[i].lang == lang and self.has_news(i) for i in articles)

        return sorted(filter(has_news, counts), key=lambda lang: (lang != own, -counts[lang], lang))

    def _picks(self, langs: list[str], articles: Sequence[int]) -> tuple[int, list[list[int]]]:
        """The head, and by language the rows in reading order. A later language has half the room, for
        what the first lacks."""
        heads, picks = [], list[list[int]]()
        for lang in langs:
            own = [index for index in articles if self.cluster.articles[index].lang == lang]
            found = list(islice(self.leads.happenings(own, self.has_news), _FURTHER + 1))
            main = next(filterfalse(self._is_weak, found), found[0])
            others = [each for each in found if each is not main]
            heads.append(main.head)
            words, allowed = int(self.options.budget.size), self._fresh(main.articles)
            if not any(picks):
                picks.append(self._with_further(main, others, allowed, words))
                continue
            if PAIRED.get(lang) in [self.langs[rows[0]] for rows in picks if rows]:
                accounts = Accounts(self.reports, self._among(articles)[self.cluster.owners])
                allowed[allowed] = list(map(accounts.is_its_own, np.flatnonzero(allowed).tolist()))
            picks.append(self._select(main._replace(lead=None), allowed, words // 2, [], needed=False))
        return heads[0], picks

    def _is_weak(self, happening: Happening) -> bool:
        head, lead, articles = happening
        is_sound = lead is not None and self.leads.soundness(head) >= _DOUBTFUL
        return (not is_sound or self.leads.may_be_retold(head)) and not self._changes(self._fresh(articles))

    def _with_further(self, main: Happening, others: list[Happening], fresh: Bools, words: int) -> list[int]:
        """After the main happening, and if there is room: what the others surely change, then their leads."""
        costs, further = self.costs, list[int]()
        first = [row for row in {main.lead, *self._changes(fresh)} if row is not None]
        spare = words - (sum(costs[row] for row in first) or max(costs[r] for r in self._rows(main.head)))
        changes = self._changes(self._fresh([index for other in others for index in other.articles], spare))
        sure = [row for row in changes if self.novelty[row].is_sure and not self._shares_toll(row, first)]
        for row in dict.fromkeys([*sure, *self.leads.beside(main, others)]):
            if costs[row] <= spare and (self._may_tell if row in sure else self._adds_enough)(
                row, first + further
            ):
                further.append(row)
                self.scores[row] = self.leads.chance(row)
                spare -= costs[row]
        words -= sum(costs[row] for row in further)
        return self._select(main, fresh, words, further, needed=True) + further

    def _select(
        self, main: Happening, allowed: Bools, words: int, others: list[int], needed: bool
    ) -> list[int]:
        """The lead and the changes, then what surely can follow. Failing all, one familiar sentence."""
        picks, edited = self._first(main, allowed, words), self.news.edited
        among = allowed & ~self._is_familiar() & ~self._is_beside_the_point(main)
        overturned = {self.novelty[row].overturns for row in picks} - {None}
        among[[row for row, each in self.novelty.items() if each.overturns in overturned]] = False
        self.scores |= {row: self.leads.chance(row) for row in picks}
        holders = set(self.cluster.owners[among].tolist()) - {main.head}
        rivals = sorted(filter(holders.__contains__, main.articles), key=lambda index: index not in edited)
        sequels = Sequels(self.leads, among, lambda row, told: self._adds_enough(row, [*told, *others]))
        for index in [main.head, *rivals[:RIVALS]]:
            is_owed = index in edited or not needed
            least = 0 if is_owed else sequels.least(index, self.options.budget.size, index == main.head)
            found = sequels.of(index, picks, words, least) if least < 1 else {}
            self.scores |= found
            picks += found
        order = list(dict.fromkeys(self.reports.owners[row] for row in picks))
        picks.sort(key=lambda row: (row != main.lead, order.index(self.reports.owners[row]), row))
        return picks or (self._last_resort(allowed, among) if needed else [])

    def _first(self, main: Happening, allowed: Bools, words: int) -> list[int]:
        """The lead and the changes. A change is never crowded out, nor said again by the lead."""
        costs, lead, changes = self.costs, main.lead, self._changes(allowed, main.lead)
        if lead is not None and lead not in changes:
            fits = not changes or costs[lead] + costs[changes[0]] <= words
            is_apart = self._may_tell(lead, changes) and not self._shares_toll(lead, changes)
            changes = [lead] * (fits and is_apart) + changes
        changes.sort(key=lambda row: row != lead)
        spent = accumulate(costs[row] for row in changes)
        return [row for row, total in zip(changes, spent, strict=True) if total <= words or row == changes[0]]

    def _is_beside_the_point(self, main: Happening) -> Bools:
        """Residue, opinion beside a report, what looks ahead from before the head, and the leads of other
        reports, which tell the happening over again."""
        cluster, sentences = self.cluster, self.cluster.original.sentences
        standings, moment = self.news.standings, instant(cluster.articles[main.head].date)
        earlier = [index for index in main.articles if instant(cluster.articles[index].date) < moment]
        previews = [i for i in earlier if self.leads.is_preview[self.reports.opening(i)[:1]].any()]
        views = [index for index in main.articles if standings[main.head].is_news > standings[index].is_news]
        found: Bools = (
            is_residue(sentences.chances, sentences.tokens.lengths)
            | self._among(previews + views)[cluster.owners]
            | (self._among(earlier)[cluster.owners] & self.leads.is_preview)
        )
        if main.lead is not None:
            others = [index for index in main.articles if index != main.head]
            found[[row for index in others for row in self.reports.opening(index)[:1]]] = True
            found[cluster.offsets[main.head] : main.lead] = main.head not in self.news.edited
        if self.leads.is_retold(main.head):
            found[cluster.offsets[main.head] : (self.leads.page(main.head).lead or 0) + 1] = True
        return found

    def _may_tell(self, row: int, picks: list[int]) -> bool:
        """Unless it has been overturned, or the entry has its fact."""
        reports = self.reports
        if len(self.cluster.articles) > 1 and reports.dispute(row).later is not None:
            return False
        others = (pick for pick in picks if reports.owners[pick] != reports.owners[row])
        return not any(reports.repeats(row, pick) or reports.repeats(pick, row) for pick in others)

    def _adds_enough(self, row: int, picks: list[int]) -> bool:
        """Another report words the same facts in its own way, so its sentence must be plainly different."""
        reports = self.reports
        others = [pick for pick in picks if reports.owners[pick] != reports.owners[row]]
        cosines = (reports.vectors[others] @ reports.vectors[[row]].T).toarray() if others else np.zeros(0)
        if (cosines >= _SAID_ALREADY).any() or not self._may_tell(row, picks):
            return False
        return not any(reports.repeats(row, pick) for pick in picks if pick not in others)

    def _last_resort(self, allowed: Bools, among: Bools) -> list[int]:
        """What may be news is not hidden: the sentence that is least likely to be known."""

        def order(row: int) -> tuple[float, ...]:
            novelty = self.novelty.get(row, Novelty())
            return novelty.is_familiar, not among[row], self.kinds[row], round(novelty.known, 1)

        rows = sorted(np.flatnonzero(allowed).tolist(), key=order)[: 2 * _TRIES]
        return list(islice((row for row in rows if self._may_tell(row, [])), 1))

    def _changes(self, allowed: Bools, lead: int | None = None) -> list[int]:
        """The best sentence for each that is overturned: one that stands alone, from the latest article."""
        owners, best = self.cluster.owners, dict[int | None, int]()

        def is_poor(row: int) -> bool:
            return self.leads.page(self.reports.owners[row]).is_poor(row)

        rows = [
            row
            for row, each in self.novelty.items()
            if allowed[row]
            and (each.alters is not None or (each.overturns is not None and self.kinds[row] == Kind.PROSE))
        ]
        firsts = {self.reports.texts[row]: row for row in reversed(rows)}
        for row in sorted(
            firsts.values(),
            key=lambda row: (self.novelty[row].doubt, row != lead, is_poor(row), -owners[row], row),
        )[: 4 * _TRIES]:
            old, chosen = self.novelty[row].changes, list(best.values())
            if old not in best and self._may_tell(row, chosen) and not self._shares_toll(row, chosen):
                best[old] = row
        return sorted(best.values(), key=lambda row: self.cluster.positions[row])[:_MOST_CHANGES]

    def _shares_toll(self, row: int, others: list[int]) -> bool:
        """Openings that count the same thing, or any sentences that give the same count."""

        def tolls(row: int) -> set[object]:
            counts = {amount[:2] for amount in claim_of(self.reports.texts[row]).amounts if amount.is_toll}
            return {*counts, *(toll.unit for toll in self.reports.tolls(row))}

        return any(tolls(row) & tolls(other) for other in others)

    def _told(self, langs: list[str], picks: list[list[int]]) -> list[Told]:
        own = self.options.lang or langs[0]
        rows = [
            (row, NEWS if lang == own else APART)
            for lang, rows in zip(langs, picks, strict=True)
            for row in rows
        ]
        return [self._cite(row, role, pick) for pick, (row, role) in enumerate(rows, 1)]

    def _also(self, picks: list[int], is_new: Bools) -> list[Told]:
        """For each pick, a sentence of each further outlet that surely reports its fact."""
        if is_new.sum() == 1:
            return []
        rows = np.flatnonzero(is_new[self.cluster.owners] & self.is_tellable).tolist()
        found = enumerate(corroborations(self.reports, picks, rows), 1)
        return [self._cite(row, ALSO, pick) for pick, others in found for row in others]

    def _background(self, lang: str, picks: list[int], head: int) -> list[Told]:
        """What the picks surely overturn, or else the opening of a known article on the same matter."""
        replaced: dict[int, int] = {}
        for pick, row in enumerate(picks, 1):
            novelty = self.novelty.get(row)
            if novelty and novelty.is_sure and novelty.overturns is not None:
                replaced.setdefault(novelty.overturns, pick)
        rows = list(replaced)[:_MOST_CHANGES] or self._opening(self.options.lang or lang, picks, head)
        return [self._cite(row, BACKGROUND, place, replaced.get(row)) for place, row in enumerate(rows, 1)]

    def _opening(self, lang: str, picks: list[int], head: int) -> list[int]:
        latest = max(instant(self.cluster.articles[self.cluster.owners[row]].date) for row in picks)
        known = [
            index
            for index, article in enumerate(self.cluster.articles)
            if self.is_known[index]
            and self.news.events[index] is not None
            and article.lang == lang
            and (article.date is None or instant(article.date) <= latest)
        ]
        row = background(self.reports, picks, self.leads.backgrounds(head, known, picks))
        return [] if row is None else [row]

    def _cite(self, row: int, role: str, pick: int, replaced_by: int | None = None) -> Told:
        article = self.cluster.articles[self.cluster.owners[row]]
        position = int(self.cluster.positions[row])
        return Told(role, article.id, position, pick, self.scores.get(row, 0.0), replaced_by)

    def _sources(self, articles: list[int]) -> int:
        """How many are independent."""
        outlets = [article.outlet or index for index, article in enumerate(self.cluster.articles)]
        if len({outlets[index] for index in articles}) == 1:
            return 1
        places, families = sorted(articles), find_families(self.cluster.of_articles(self._among(articles)))
        return len({outlets[places[index]] for index in families})
