"""Selection by expected coverage: always the sentence that adds most concept weight for its length."""

import heapq
import math

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.methods.coverage.chances import Model, fitted_model
from graphsum.methods.coverage.context import ArticleContext, Context, StoryContext, reading_order
from graphsum.methods.coverage.cover import Cover
from graphsum.methods.coverage.evidence import Evidence
from graphsum.methods.coverage.repeats import Repeats
from graphsum.methods.coverage.scores import CoverageScores
from graphsum.methods.options import Budget, RankOptions
from graphsum.methods.selection import Selection, allowance, costs_of
from graphsum.model.arrays import Bools, Floats, Ints
from graphsum.text.prose import Kind, classify

_SHORT_WORDS, _USUAL_WORDS = 7, 14
_FILLER_TERMS = 2
_NOT_PROSE = {
    Kind.FRAGMENT: "it is a heading, a fragment or a bare remark",
    Kind.CREDIT: "it is a byline, caption or notice",
}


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
    kinds = np.array([kind.value for article in cluster.articles for kind in classify(article.sentences)])
    is_body = np.array([part.role == "body" for article in cluster.articles for part in article.parts])
    kinds[~is_body] = Kind.CREDIT.value
    families = np.array([scores.copy_of.get(index, index) for index in range(len(cluster.articles))])
    sides = zip((cluster.original, cluster.output), scores.standings, strict=False)
    return [Evidence(cluster, *side, families, kinds < Kind.FRAGMENT.value) for side in sides], kinds


class _Picker:
    def __init__(self, cluster: Cluster, scores: CoverageScores, options: RankOptions, model: Model) -> None:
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
        appeal = _appeal(cluster, scores, options, sides[0], kinds, costs)
        if scores.emphasis is not None:
            appeal *= scores.emphasis
        self.appeal: list[float] = appeal.tolist()
        self.first_values: list[float] = (appeal * self.cover.first_gains).tolist()

    def pick(self, span: slice, explain: bool, among: Bools | None) -> Selection:
        self.picks: dict[int, None] = {}
        self.left = allowance(self.cluster, span, self.budget)
        self.reasons: dict[int, str] = {}
        self.repeats.begin(span)
        rows = range(span.start, span.stop)
        allowed = rows if among is None else [row for row in rows if among[row]]
        waiting = self._fill([row for row in allowed if self.kinds[row] < Kind.FRAGMENT], self.context)
        if among is None and (self.budget.counts_sentences or not self.picks):
            self._fill(waiting, Context())
        if among is None and not self.picks:
            self._fill([row for row in rows if self.kinds[row] >= Kind.FRAGMENT], Context())
        over_budget = among is None and not self.picks
        picks = (
            [min(rows, key=lambda row: _priority(self.first_values[row]))]
            if over_budget
            else list(self.picks)
        )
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


_BY_KIND = np.array([1, 0.9, 0.8, 0.01, 0.0001])
# Added to a sentence's length in words, so that a very short one is not a bargain.
_OVERHEAD = 3
# Where the budget counts sentences length is free, and still the longest is not the best.
_FREE_LENGTH_EXPONENT = 0.5
# The fewer sentences a summary holds, the more of it is the opening.
_OPENING_PULL, _MOST_PULL = 0.4, 0.3


def _appeal(
    cluster: Cluster,
    scores: CoverageScores,
    options: RankOptions,
    evidence: Evidence,
    kinds: Ints,
    costs: Ints,
) -> Floats:
    """What each sentence's gain is multiplied by: for its length, its form, its place and a question."""
    appeal: Floats = _BY_KIND[kinds] / _effort(cluster, options.budget, costs)
    pull: Floats | float = max(options.position_bias - 1, 0)
    if options.query is not None:
        assert scores.original is not None
        salience = scores.original + (0 if scores.translation is None else scores.translation)
        appeal *= (salience * evidence.copies[cluster.owners]) ** 2
    elif options.per == "document" or evidence.sources == 1:
        room = _sentences_that_fit(cluster, options.budget, costs)
        pull += min(options.position_bias, 1) * np.minimum(_OPENING_PULL / room, _MOST_PULL)
    appeal /= (evidence.places + 1.0) ** pull
    return appeal


def _effort(cluster: Cluster, budget: Budget, costs: Ints) -> Floats:
    lengths: Ints = np.diff(cluster.output.tokens.offsets)
    if budget.counts_sentences:
        return np.power(lengths + _OVERHEAD, _FREE_LENGTH_EXPONENT).astype(float)
    cost_of_a_word = _article_means(cluster, costs + 1) / _article_means(cluster, lengths + 1)
    effort: Floats = costs + _OVERHEAD * cost_of_a_word
    return effort


def _sentences_that_fit(cluster: Cluster, budget: Budget, costs: Ints) -> Floats:
    if budget.unit == "ratio":
        return budget.size * np.diff(cluster.offsets)[cluster.owners]
    return budget.size / np.maximum(_article_means(cluster, costs), 1)


def _article_means(cluster: Cluster, values: Ints) -> Floats:
    """Per row."""
    means: Floats = (np.bincount(cluster.owners, values) / np.diff(cluster.offsets))[cluster.owners]
    return means
