"""Selection by expected coverage: always the sentence that adds most concept weight for its length."""

import heapq
import math

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.methods.coverage.appeal import appeal_of, efforts_of
from graphsum.methods.coverage.chances import Model, fitted_model
from graphsum.methods.coverage.context import ArticleContext, Context, StoryContext
from graphsum.methods.coverage.cover import Cover
from graphsum.methods.coverage.disputes import Disputes
from graphsum.methods.coverage.evidence import Evidence
from graphsum.methods.coverage.fitness import kinds_of, without_filler
from graphsum.methods.coverage.genres import find_genres
from graphsum.methods.coverage.repeats import Repeats
from graphsum.methods.coverage.scores import CoverageScores
from graphsum.methods.options import RankOptions
from graphsum.methods.selection import Selection, allowance, costs_of
from graphsum.model.arrays import Bools, Ints
from graphsum.text.prose import Kind

_MOST_TOGETHER = 3
_LEAST_VALUE, _STEPS = 1e-30, 1e6
# Once a sentence has been too long for what is left, a shorter one must be worth this share of it.
_WORTH_THE_ROOM = 0.5
_WORTH_A_LEAP = 1.8
"""Times that, if the reader must also jump to it."""
_UNFIT = {
    Kind.AWKWARD: "it is a question, a lead-in, a loose quotation, or points elsewhere on the page",
    Kind.FRAGMENT: "it is a heading, a fragment or a bare remark",
    Kind.CREDIT: "it is a byline, caption or notice",
}
_LEANS = "it leans on an earlier sentence that is not in the summary"


def select(
    cluster: Cluster,
    scores: CoverageScores,
    options: RankOptions,
    *,
    explain: bool = False,
    model: Model | None = None,
    among: Bools | None = None,
) -> list[Selection]:
    """With `among`, a supplement: only from those rows, and empty unless one is fit to stand as it is."""
    picker = _Picker(cluster, scores, options, model or fitted_model(options.position_bias))
    return [picker.pick(span, explain, among) for span in cluster.spans(options.per)]


def gather_evidence(cluster: Cluster, scores: CoverageScores) -> tuple[list[Evidence], Ints]:
    """Of each side that was ranked, and the `Kind` of each row."""
    genres = find_genres(cluster)
    kinds = kinds_of(cluster, genres)
    families = np.array([scores.copy_of.get(index, index) for index in range(len(cluster.articles))])
    sides = zip((cluster.original, cluster.output), scores.standings, strict=False)
    return [Evidence(cluster, *side, families, kinds < Kind.FRAGMENT.value, genres) for side in sides], kinds


class _Picker:
    def __init__(self, cluster: Cluster, scores: CoverageScores, options: RankOptions, model: Model) -> None:
        self.cluster, self.budget = cluster, options.budget
        sides, kinds = gather_evidence(cluster, scores)
        self.mixes_articles = options.per == "cluster" and len(cluster.articles) > 1
        self.cover = Cover(cluster.size, sides, model, together=self.mixes_articles)
        self.repeats = Repeats(cluster, across_articles=self.mixes_articles)
        self.is_focused = options.query is not None
        genres = sides[0].genres
        if self.is_focused:
            # The answer to a question is worth having even if it starts with "He".
            self.context = Context(cluster)
        elif self.mixes_articles:
            self.context = StoryContext(
                cluster, kinds.tolist(), genres, self.repeats, is_news=options.position_bias > 0
            )
        else:
            self.context = ArticleContext(cluster, kinds.tolist(), genres)
        kinds = kinds if self.budget.counts_sentences else without_filler(cluster, kinds)
        self.kinds: list[int] = kinds.tolist()
        self.disputes = Disputes(cluster, self.kinds, self.repeats) if self.mixes_articles else None

        costs = costs_of(cluster, options.budget)
        efforts = efforts_of(cluster, options.budget, costs, genres)
        appeal = appeal_of(cluster, scores, options, sides[0], kinds, costs, efforts)
        self.costs: list[int] = costs.tolist()
        self.efforts: list[float] = efforts.tolist()
        self.appeal: list[float] = appeal.tolist()
        first_values = np.maximum(appeal * self.cover.first_gains, _LEAST_VALUE)
        self.first_priorities: list[int] = np.floor(0.5 - _STEPS * np.log(first_values)).astype(int).tolist()

    def pick(self, span: slice, explain: bool, among: Bools | None) -> Selection:
        self.picks: dict[int, None] = {}
        self.left = allowance(self.cluster, span, self.budget)
        self.reasons: dict[int, str] = {}
        self.repeats.begin(span)
        rows = range(span.start, span.stop)
        allowed = rows if among is None else [row for row in rows if among[row]]
        unfit = Kind.FRAGMENT if self.is_focused else Kind.AWKWARD
        self._fill({row for row in allowed if self.kinds[row] < unfit}, self.context)
        over_budget = False
        if among is None and not self.picks:
            over_budget = self._make_do(rows)
        picks = list(self.picks)
        return Selection(
            picks,
            over_budget,
            self.context.reading_order(picks) if self.mixes_articles else None,
            self._all_reasons(rows, picks, over_budget) if explain else {},
        )

    def _make_do(self, rows: range) -> bool:
        """A document with text gets a sentence, however poor. Says whether that is over the budget."""
        for worst in (Kind.AWKWARD, Kind.CREDIT):
            if usable := {row for row in rows if self.kinds[row] <= worst}:
                self._fill(usable, Context(self.cluster))
                break
        if not self.picks:
            self.picks[min(usable, key=lambda row: (self.first_priorities[row], row))] = None
            return True
        return False

    def _fill(self, rows: set[int], context: Context) -> None:
        """Pick until the budget is spent, or nothing that fits is worth its room.

        A row's own value only falls, so it is worked out afresh only when the row comes to the top. One
        that needs others is worth their mean, which may rise with any pick.
        """
        heap = [(self.first_priorities[row], row) for row in rows]
        heapq.heapify(heap)
        needy: set[int] = set()
        least = 0.0
        while heap and self.left > 0:
            priority, row = heapq.heappop(heap)
            if row in self.picks or not (own := self._value(row)):
                continue
            if (now := _priority(own)) > priority and heap and (now, row) > heap[0]:
                heapq.heappush(heap, (now, row))
                continue
            if own < least:
                return
            if self.costs[row] > self.left and not self.budget.overflow:
                self.reasons[row] = (
                    f"it needs {self.costs[row]} {self.budget.unit}, and {self.left} were left at its turn"
                )
                least = max(least, _WORTH_THE_ROOM * own * bool(self.picks))
                continue
            if not self.mixes_articles and own < _WORTH_A_LEAP * least and context.is_a_leap(row, self.picks):
                self.reasons[row] = "it would only fill what is left, and is far from every pick"
                needy.add(row)
                continue
            together = self._with_needs(row, rows, context)
            if together != [row]:
                needy.add(row)
                value = self._joint_value(together)
                if value <= least or not self._fits(together):
                    self.reasons.setdefault(row, _LEANS)
                    continue
                if (now := _priority(value)) > priority and heap and (now, row) > heap[0]:
                    heapq.heappush(heap, (now, row))
                    continue
            for each in together:
                self._take(each)
            for each in needy.difference(self.picks):
                heapq.heappush(heap, (self.first_priorities[each], each))
            needy.clear()

    def _with_needs(self, row: int, usable: set[int], context: Context) -> list[int]:
        """The row after those that it cannot do without, and before one that disputes it. Or none."""
        together, asked = {row}, [row]
        while asked:
            each = asked.pop()
            dispute = self.disputes.of(each) if self.disputes else None
            if dispute and dispute.later is not None:
                self.reasons[row] = f"a later article says otherwise, in {self._place(dispute.later)}"
                return []
            needs = context.sources(each, [*self.picks, *together])
            rival = dispute.rival if dispute and each == row else None
            if (
                rival is not None
                and rival in usable
                and self.repeats.closest(rival)[1]
                and self._fits([row, rival])
            ):
                needs.append(rival)
            for need in set(needs).difference(together, self.picks):
                if need not in usable or len(together) == _MOST_TOGETHER or not self.repeats.closest(need)[1]:
                    return []
                together.add(need)
                asked.append(need)
        return sorted(together)

    def _value(self, row: int) -> float:
        # A repeat is worth nothing, and any other sentence something.
        return self.repeats.closest(row)[1] * max(self.appeal[row] * self.cover.gain(row), _LEAST_VALUE)

    def _joint_value(self, rows: list[int]) -> float:
        effort = sum(self.efforts[row] for row in rows)
        return sum(self._value(row) * self.efforts[row] / effort for row in rows)

    def _fits(self, rows: list[int]) -> bool:
        spent = sum(self.costs[row] for row in (rows[:-1] if self.budget.overflow else rows))
        return spent < self.left if self.budget.overflow else spent <= self.left

    def _take(self, row: int) -> None:
        self.picks[row] = None
        self.left -= self.costs[row]
        self.cover.take(row)
        self.repeats.add(row)

    def _place(self, row: int) -> str:
        return f"{self.cluster.articles[self.cluster.owners[row]].name}:{self.cluster.positions[row]}"

    def _all_reasons(self, rows: range, picks: list[int], over_budget: bool) -> dict[int, str]:
        if over_budget:
            reasons = dict.fromkeys(rows, "no sentence fits the budget, and another covers more")
            return reasons | {picks[0]: "no sentence fits the budget, and it covers most for its length"}
        aim = "important content" + (" near the question" if self.is_focused else "")
        needed = {need: pick for pick in picks for need in self.context.sources(pick, picks)}
        reasons = {}
        for row in rows:
            closest, novelty = self.repeats.closest(row)
            if row in self.picks:
                reasons[row] = f"at its turn it added the most {aim} for its length"
                if row in needed and picks.index(needed[row]) == picks.index(row) + 1:
                    reasons[row] += f", alone or with pick {picks.index(row) + 2}, which leans on it"
            elif self.kinds[row] in _UNFIT and row not in self.reasons:
                reasons[row] = _UNFIT[Kind(self.kinds[row])]
            elif closest is not None and not novelty:
                reasons[row] = f"it repeats pick {picks.index(closest) + 1}"
            else:
                spent = f"the budget was spent on sentences that add more {aim} for their length"
                reasons[row] = self.reasons.get(row, spent)
        return reasons


def _priority(value: float) -> int:
    """Lowest first, and rounded so that the solvers' noise does not decide between equal sentences."""
    return math.floor(0.5 - _STEPS * math.log(value))
