"""Selection by expected coverage: always the sentence that adds most concept weight for its length."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from graphsum.graph.batch import Batch
from graphsum.methods.coverage.coherence import FIT, Coherence
from graphsum.methods.coverage.concepts import Cover
from graphsum.methods.coverage.context import ArticleContext, Context
from graphsum.methods.coverage.features import Evidence
from graphsum.methods.coverage.leads import lead_chances
from graphsum.methods.coverage.model import Model, fitted_model, weigh_concepts
from graphsum.methods.coverage.priors import (
    efforts_of,
    kinds_of,
    priors_of,
    sentences_that_fit,
    with_openings,
    without_filler,
)
from graphsum.methods.coverage.redundancy import Repeats
from graphsum.methods.coverage.scores import CoverageScores
from graphsum.methods.coverage.story import StoryContext
from graphsum.methods.greedy import Draft, Greedy
from graphsum.methods.options import RankOptions
from graphsum.methods.selection import Selection, allowances, costs_of
from graphsum.model.arrays import Bools, Floats, Ints, sums
from graphsum.text.genres import Genre
from graphsum.text.prose import Kind
from graphsum.text.standalone import is_residue

_MOST_TOGETHER = 3
_LEAST_VALUE = 1e-30
_SAME_SENTENCE = 0.7
_WORTH_A_LEAP = 1.8
"""Times what is worth the room, if the reader must also jump to it."""
# A story's gains are multiplied by a power of each sentence's chance of being fit. It is highest where
# only a few sentences fit, and lowest with `overflow`, which asks for a full budget.
_LEAST_CARE, _MOST_CARE, _FEW_SENTENCES = 0.15, 2.0, 5
_CARE_FOR_A_TURN = 0.5
_LEADS = 0.25
"""A first pick that is less likely to give the main fact keeps its place in time."""
# Words past the budget are worth less to the reader who set it.
_PAST_THE_BUDGET = 0.2
_NEARLY_FULL = 1.5
"""With room for fewer sentences than this, a story's summary ends rather than take an unfit one."""
_UNFIT = {
    Kind.AWKWARD: "it is a question, a lead-in, a loose quotation or no news, or points elsewhere",
    Kind.FRAGMENT: "it is a heading, a fragment or a bare remark",
    Kind.CREDIT: "it is a byline, caption or notice",
}
_LEANS = "it leans on an earlier sentence that is not in the summary"


def select(
    batch: Batch,
    scores: CoverageScores,
    options: RankOptions,
    *,
    explain: bool = False,
    model: Model | None = None,
    among: Bools | None = None,
    first: Sequence[int] = (),
) -> list[Selection]:
    """For summaries per cluster, either all the clusters have several articles or none has.

    With `among`, a supplement: only from those rows, and empty unless one is fit to stand as it is.
    It may be given its `first` picks.
    """
    picker = _Picker(batch, scores, options, model or fitted_model(options.position_bias))
    if among is not None:
        picker.leads, picker.context.is_supplement = picker.leads if first else None, True
    context, unfit = picker.context, Kind.AWKWARD if options.query is None else Kind.FRAGMENT
    picker.fill((picker.kinds < unfit.value) & (True if among is None else among), first)
    over_budget = picker.make_do() if among is None else set()
    picker.context, selections = context, []
    for draft, rows in zip(picker.drafts, pairwise(picker.bounds.tolist()), strict=True):
        picks, is_over = list(draft.picks), draft.number in over_budget
        lead = picks[0] if picker.leads is not None and picker.leads[picks[0]] >= _LEADS else None
        order = context.reading_order(picks, lead) if picker.mixes_articles else None
        selections.append(
            Selection(picks, is_over, order, picker.explain(draft, range(*rows), is_over) if explain else {})
        )
    return selections


def gather_evidence(batch: Batch, scores: CoverageScores) -> tuple[list[Evidence], Ints]:
    """Of each side that was ranked, and the `Kind` of each row."""
    kinds = kinds_of(batch)
    sides = zip(batch.sides.values(), scores.standings, strict=True)
    return [Evidence(batch, *side, scores.families, kinds < Kind.FRAGMENT.value) for side in sides], kinds


def _cluster_means(batch: Batch, values: Floats | Ints) -> Floats:
    """Per row."""
    clusters = batch.clusters[batch.owners]
    means: Floats = (sums(clusters, values) / np.bincount(clusters))[clusters]
    return means


class _Picker(Greedy):
    worth_the_room = 0.5

    def __init__(self, batch: Batch, scores: CoverageScores, options: RankOptions, model: Model) -> None:
        self.batch, self.options, budget = batch, options, options.budget
        costs, self.bounds = costs_of(batch, budget), batch.bounds(options.per)
        super().__init__(costs, self.bounds, allowances(batch, self.bounds, budget), overflow=budget.overflow)
        sides, kinds = gather_evidence(batch, scores)
        self.mixes_articles = together = len(self.drafts) < len(batch.articles)
        read = batch.original.sentences
        is_news_row = (read.genres == Genre.NEWS.value)[batch.owners]
        if together:
            # Even a page that is all residue has nothing to give, beside other articles.
            is_stray = is_residue(read.chances, read.tokens.lengths) & is_news_row
            kinds = np.maximum(kinds, is_stray * Kind.AWKWARD.value)
        else:
            kinds = with_openings(batch, kinds, sides[0])
        self.cover = Cover(
            batch.size, [part for s in sides for part in weigh_concepts(s, model, together=together)]
        )
        self.repeats = Repeats(batch, across_articles=together)
        self.story: StoryContext | None = None
        if options.query is not None:
            # The answer to a question is worth having even if it starts with "He".
            self.context = Context(batch)
        elif together:
            is_news = options.position_bias > 0
            self.context = self.story = StoryContext(batch, kinds, sides[0], self.repeats, is_news=is_news)
        else:
            self.context = ArticleContext(batch, kinds)
        self.kinds = kinds if budget.counts_sentences else without_filler(batch, kinds)
        efforts = efforts_of(batch, budget, costs, is_story=self.story is not None)
        self.efforts: list[float] = efforts.tolist()
        self.priors = priors_of(batch, scores, options, sides[0], self.kinds, costs) / efforts
        if together:
            self.priors *= np.where(is_news_row, 1.01 - read.chances.residue, 1) ** 2
        self.reasons: dict[int, str] = {}
        self.leads: Floats | None = None
        """Per row, its chance of being fit to open the summary; 0 in a cluster that is not mostly news."""
        if self.story and options.position_bias:
            is_mostly_news = sums(batch.clusters, (sides[0].genres == Genre.NEWS.value) - 0.5) > 0
            self._coherence = Coherence(batch, sides[0])
            self.leads = lead_chances(batch, sides[0], self.cover.gains())
            self.leads *= is_mostly_news[self.summaries]
            room = _cluster_means(batch, sentences_that_fit(batch, budget, costs))
            care = 0 if budget.overflow else _MOST_CARE * np.minimum(_FEW_SENTENCES / room, 1) ** 2
            self._care = np.maximum(care, _LEAST_CARE) * (self.leads > 0)
            self._is_unfit = np.zeros(batch.size, bool)
            self._nearly_full: Floats = np.zeros(batch.size)
            if not budget.overflow and not budget.counts_sentences:
                self._nearly_full = _NEARLY_FULL * _cluster_means(batch, costs)

    def fill(self, among: Bools, first: Sequence[int] = ()) -> None:
        self.usable: list[bool] = among.tolist()
        super().fill(among, first)

    def make_do(self) -> set[int]:
        """A document with text gets a sentence, however poor. Gives the summaries that go over budget."""
        is_empty = np.array([not draft.picks for draft in self.drafts])
        if not is_empty.any():
            return set()
        is_decent = self.kinds <= Kind.AWKWARD.value
        usable = is_empty[self.summaries] & (
            is_decent | ~np.logical_or.reduceat(is_decent, self.bounds[:-1])[self.summaries]
        )
        self.context = Context(self.batch)
        self.fill(usable)
        over_budget = {number for number in is_empty.nonzero()[0].tolist() if not self.drafts[number].picks}
        # Rounded, so that of equal sentences the first is taken.
        values = np.where(usable, np.log(self.values([])).round(6), -np.inf) if over_budget else np.zeros(0)
        for number in over_budget:
            start, stop = self.bounds[number : number + 2].tolist()
            self.drafts[number].picks[start + int(values[start:stop].argmax())] = None
        return over_budget

    def values(self, taken: list[int]) -> Floats:
        values = np.maximum(self.priors * self.cover.gains(taken), _LEAST_VALUE) * self.repeats.novelty
        if self.leads is None:
            return values
        if not taken:
            factors = np.where(self.leads > 0, self.leads ** np.maximum(self._care, 1), 1)
            return np.maximum(factors * values, _LEAST_VALUE)
        if self.overflow:
            left = np.array([max(draft.left, 1) for draft in self.drafts])[self.summaries]
            values *= np.minimum(left / np.maximum(self.costs, 1), 1) ** _PAST_THE_BUDGET
        self._coherence.add(taken)
        chances = self._coherence.chances(self.repeats.novelty)
        # To leave out that the bridge has reopened would mislead more than an abrupt turn does.
        is_turn = self._coherence.opens_a_turn
        self._is_unfit = (chances < FIT) & ~is_turn
        care = np.where(is_turn, np.minimum(self._care, _CARE_FOR_A_TURN), self._care)
        values *= chances**care
        return np.maximum(values, _LEAST_VALUE)

    def is_barred(self, row: int, draft: Draft) -> bool:
        return self.repeats.repeated_by(row, draft.number) is not None

    def take(self, row: int, draft: Draft) -> None:
        super().take(row, draft)
        self.repeats.add(row, draft.number)

    def joint_value(self, rows: list[int], values: Sequence[float]) -> float:
        return sum([values[row] * self.efforts[row] for row in rows]) / sum(
            [self.efforts[row] for row in rows]
        )

    def companions(self, row: int, draft: Draft, value: float) -> list[int]:
        """The row after those that it cannot do without, and before one that disputes it."""
        picks = draft.picks
        if self.leads is not None and self.leads[row]:
            if picks and self._is_unfit[row] and draft.left < self._nearly_full[row]:
                self.reasons[row] = "it would only fill what is left, and may not read well after the picks"
                return []
        elif self._only_fills(value, draft) and self.context.is_a_leap(row, picks):
            self.reasons[row] = "it would only fill what is left, and is far from every pick"
            return []
        if (
            not picks
            and not self.mixes_articles
            and (opening := self._opening_repeated_by(row, draft)) is not None
        ):
            return [opening]
        together = self._with_sources([row], draft)
        # Judging claims is slow, so it comes last.
        if not self.mixes_articles or not together or not self.fits(sorted(together), draft):
            return sorted(together)
        for each in together:
            dispute = self.repeats.dispute(each)
            if dispute.later is not None:
                self.reasons[row] = f"a later article says otherwise, in {self._place(dispute.later)}"
                return []
            rival = dispute.rival if each == row else None
            if rival is None or rival in picks or rival in together:
                continue
            if self._may_join(rival, draft) and self.fits([row, rival], draft):
                together[:] = self._with_sources([*together, rival], draft)
        return sorted(together)

    def _with_sources(self, together: list[int], draft: Draft) -> list[int]:
        """These rows and what they lean on; none if that cannot be had. The first is the one asked about."""
        row, picks = together[0], draft.picks
        if len(together) > _MOST_TOGETHER:
            return []
        for each in together:
            if self.context is self.story and (outcome := self.story.outcome(each, picks)) is not None:
                self.reasons[row] = f"it looks ahead, and the outcome is in {self._place(outcome)}"
                return []
            needs = self.context.sources(each, picks if each == row else [*picks, *together])
            for need in needs:
                if need not in picks and need not in together:
                    self.reasons.setdefault(row, _LEANS)
                    if (
                        len(together) == _MOST_TOGETHER
                        or self._is_twin(need, together)
                        or not self._may_join(need, draft)
                    ):
                        return []
                    together.append(need)
        return together

    def _only_fills(self, value: float, draft: Draft) -> bool:
        """Whether a row of this value has its turn only because a better one was too long."""
        if not self.mixes_articles:
            return value < _WORTH_A_LEAP * draft.least
        return self.context is self.story and draft.least > 0

    def _opening_repeated_by(self, row: int, draft: Draft) -> int | None:
        """Of two sentences that say the same, the article's opening introduces what follows."""
        if not isinstance(self.context, ArticleContext) or (opening := self.context.openings[row]) >= row:
            return None
        is_open = self.usable[opening] and self.fits([opening], draft)
        return opening if is_open and opening in self.repeats.echoes(row, _SAME_SENTENCE) else None

    def _is_twin(self, row: int, others: list[int]) -> bool:
        return self.batch.output.texts[row] in map(self.batch.output.texts.__getitem__, others)

    def _may_join(self, row: int, draft: Draft) -> bool:
        return row >= 0 and self.usable[row] and not self.is_barred(row, draft)

    def _place(self, row: int) -> str:
        return f"{self.batch.articles[self.batch.owners[row]].name}:{self.batch.positions[row]}"

    def explain(self, draft: Draft, rows: range, over_budget: bool) -> dict[int, str]:
        picks = list(draft.picks)
        if over_budget:
            reasons = dict.fromkeys(rows, "no sentence fits the budget, and another covers more")
            return reasons | {picks[0]: "no sentence fits the budget, and it covers most for its length"}
        aim = "important content" + ("" if self.options.query is None else " near the question")
        needed = {need: pick for pick in picks for need in self.context.sources(pick, picks)}
        reasons = {}
        for row in rows:
            own = self.reasons.get(row)
            if row in self.too_long:
                unit, left = self.options.budget.unit, self.too_long[row]
                own = f"it needs {self.costs[row]} {unit}, and {left} were left at its turn"
            if row in draft.picks:
                reasons[row] = f"at its turn it added the most {aim} for its length"
                if row == picks[0] and self.leads is not None and self.leads[row]:
                    reasons[row] = "it is the likeliest to give the main fact and to stand alone"
                if row in needed and picks.index(needed[row]) == picks.index(row) + 1:
                    reasons[row] += f", alone or with pick {picks.index(row) + 2}, which leans on it"
            elif self.kinds[row] in _UNFIT and own is None:
                reasons[row] = _UNFIT[Kind(self.kinds[row])]
            elif (repeated := self.repeats.repeated_by(row, draft.number)) is not None:
                reasons[row] = f"it repeats pick {picks.index(repeated) + 1}"
            else:
                reasons[row] = (
                    own or f"the budget was spent on sentences that add more {aim} for their length"
                )
        return reasons
