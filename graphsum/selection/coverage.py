"""Selection by expected coverage: always the sentence that adds most concept weight for its length."""

import heapq
import math

import numpy as np

from graphsum.arrays import Ints
from graphsum.concepts.chances import Model, fitted_model
from graphsum.concepts.cover import Cover
from graphsum.concepts.evidence import Evidence
from graphsum.graph.cluster import Cluster
from graphsum.options import RankOptions
from graphsum.ranking.scores import Scores
from graphsum.selection.appeal import appeal_of
from graphsum.selection.budget import Selection, allowance, costs_of
from graphsum.selection.context import ArticleContext, Context, StoryContext
from graphsum.selection.ordering import reading_order
from graphsum.selection.repeats import Repeats
from graphsum.text.prose import Kind, classify

_SHORT_WORDS, _USUAL_WORDS = 7, 14
_FILLER_TERMS = 2
_NOT_PROSE = {
    Kind.FRAGMENT: "it is a heading, a fragment or a bare remark",
    Kind.CREDIT: "it is a byline, caption or notice",
}


def select(
    cluster: Cluster,
    scores: Scores,
    options: RankOptions,
    *,
    explain: bool = False,
    model: Model | None = None,
) -> list[Selection]:
    picker = _Picker(cluster, scores, options, model or fitted_model(options.position_bias))
    return [picker.pick(span, explain) for span in cluster.spans(options.per)]


def gather_evidence(cluster: Cluster, scores: Scores) -> tuple[list[Evidence], Ints]:
    """Of each side that was ranked, and the `Kind` of each row."""
    kinds = np.array([kind.value for article in cluster.articles for kind in classify(article.sentences)])
    families = np.array([scores.copy_of.get(index, index) for index in range(len(cluster.articles))])
    sides = zip((cluster.original, cluster.output), scores.standings, strict=False)
    return [Evidence(cluster, *side, families, kinds < Kind.FRAGMENT.value) for side in sides], kinds


class _Picker:
    def __init__(self, cluster: Cluster, scores: Scores, options: RankOptions, model: Model) -> None:
        self.cluster, self.budget = cluster, options.budget
        sides, kinds = gather_evidence(cluster, scores)
        self.mixes_articles = options.per == "cluster" and len(cluster.articles) > 1
        self.cover = Cover(cluster.size, sides, model, together=self.mixes_articles)
        self.repeats = Repeats(cluster)
        costs = costs_of(cluster, options.budget)
        self.costs: list[int] = costs.tolist()
        self.is_focused = options.query is not None

        lengths = np.diff(cluster.output.tokens.offsets)
        if self.mixes_articles and lengths.mean() >= _USUAL_WORDS:
            # Out of its article, a short remark or half a quotation says as little as a pronoun does.
            is_slight = (kinds == Kind.AWKWARD) | ((kinds == Kind.PROSE) & (lengths <= _SHORT_WORDS))
            kinds = np.where(is_slight & (cluster.positions > 0), Kind.LEANING.value, kinds)
        if lengths.mean() >= _USUAL_WORDS and not self.budget.counts_sentences:
            # "It worked." would be picked for no better reason than that it fits what is left.
            terms = np.diff(cluster.original.entries[2])
            is_filler = (terms <= _FILLER_TERMS) & (cluster.positions > 0)
            kinds = np.maximum(kinds, is_filler * Kind.FRAGMENT.value)
        self.kinds: list[int] = kinds.tolist()
        if self.is_focused:
            # The answer to a question is worth having even if it starts with "He".
            self.context = Context()
        elif self.mixes_articles:
            self.context = StoryContext(cluster, kinds, is_news=options.position_bias > 0)
        else:
            self.context = ArticleContext(kinds)
        appeal = appeal_of(cluster, scores, options, sides[0], kinds, costs)
        self.appeal: list[float] = appeal.tolist()
        self.first_values: list[float] = (appeal * self.cover.first_gains).tolist()

    def pick(self, span: slice, explain: bool) -> Selection:
        self.picks: dict[int, None] = {}
        self.left = allowance(self.cluster, span, self.budget)
        self.reasons: dict[int, str] = {}
        self.repeats.begin(span)
        rows = range(span.start, span.stop)
        waiting = self._fill([row for row in rows if self.kinds[row] < Kind.FRAGMENT], self.context)
        if self.budget.counts_sentences or not self.picks:
            self._fill(waiting, Context())
        if not self.picks:
            self._fill([row for row in rows if self.kinds[row] >= Kind.FRAGMENT], Context())
        over_budget = not self.picks
        picks = list(self.picks) or [min(rows, key=lambda row: _priority(self.first_values[row]))]
        return Selection(
            picks,
            over_budget,
            reading_order(self.cluster, picks, self.context.leaning) if self.mixes_articles else None,
            self._all_reasons(rows, picks, over_budget) if explain else {},
        )

    def _fill(self, rows: list[int], context: Context) -> list[int]:
        """Pick until the budget is spent, and give the rows that were left waiting for their context.

        A row's value only falls, so it is worked out afresh only when the row comes to the top.
        """
        heap = [(_priority(self.first_values[row]), row) for row in rows]
        heapq.heapify(heap)
        waiting: dict[int, float] = {}
        while heap and self.left > 0:
            _, row = heapq.heappop(heap)
            if self.costs[row] > self.left and not self.budget.overflow:
                unit = self.budget.unit
                self.reasons[row] = (
                    f"it needs {self.costs[row]} {unit}, and {self.left} were left at its turn"
                )
                continue
            _, novelty = self.repeats.closest(row)
            if not novelty:
                continue
            priority = _priority(novelty * self.appeal[row] * self.cover.gain(row))
            if heap and (priority, row) > heap[0]:
                heapq.heappush(heap, (priority, row))
            elif lack := context.lack(row, self.picks):
                waiting[row] = priority
                self.reasons[row] = lack
            else:
                self._take(row)
                for held in context.helped_by(row, waiting):
                    if held in waiting and not context.lack(held, self.picks):
                        heapq.heappush(heap, (waiting.pop(held), held))
                        del self.reasons[held]
        return list(waiting)

    def _take(self, row: int) -> None:
        self.picks[row] = None
        self.left -= self.costs[row]
        self.cover.take(row)
        self.repeats.add(row)

    def _all_reasons(self, rows: range, picks: list[int], over_budget: bool) -> dict[int, str]:
        if over_budget:
            reasons = dict.fromkeys(rows, "no sentence fits the budget, and another covers more")
            return reasons | {picks[0]: "no sentence fits the budget, and it covers most for its length"}
        aim = "important content" + (" near the question" if self.is_focused else "")
        reasons = {}
        for row in rows:
            closest, novelty = self.repeats.closest(row)
            if row in self.picks:
                reasons[row] = f"at its turn it added the most {aim} for its length"
            elif self.kinds[row] in _NOT_PROSE:
                reasons[row] = _NOT_PROSE[Kind(self.kinds[row])]
            elif closest is not None and not novelty:
                reasons[row] = f"it repeats pick {picks.index(closest) + 1}"
            else:
                spent = f"the budget was spent on sentences that add more {aim} for their length"
                reasons[row] = self.reasons.get(row, spent)
        return reasons


def _priority(value: float) -> float:
    """Lowest first, and rounded so that the solvers' noise does not decide between equal sentences."""
    return -round(math.log(value), 6) if value > 0 else math.inf
