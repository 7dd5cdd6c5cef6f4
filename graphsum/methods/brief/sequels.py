"""The sentences after an entry's lead. One unfit sentence spoils an entry, so each must be a likely one."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from graphsum.claims.reading import claim_of
from graphsum.methods.brief.features import chance, wording
from graphsum.methods.brief.leads import Leads
from graphsum.model.arrays import Bools
from graphsum.model.briefs import WORDS

_FOLLOWS, _WANTED, _HARDLY = 0.8, 0.25, 0.03
"""The least chance at the usual budget; in a short item or an updated one; and if an update adds little."""
_NEEDED, _FIGURE_WORDS = 0.45, 20
"""The least chance of the rest of the headline, and of a figure in so few words of an update. To leave those
out costs the reader more than an aside would."""
_OF_ANOTHER_REPORT = 0.7
"""What is left of a chance in another report, whose lead the entry lacks."""
_LEANS = 0.35
"""From this chance of needing the sentence before, a sentence is shown only after it."""
_WEIGHED = 12


class Sequels:
    """Drawn from the rows `among`, if they add enough to the rows that are told."""

    def __init__(self, leads: Leads, among: Bools, adds_enough: Callable[[int, list[int]], bool]) -> None:
        self.leads, self.among, self.adds_enough = leads, among, adds_enough
        self.sentences, self.costs = leads.sentences, leads.sentences.word_counts

    def least(self, article: int, budget: float, is_head: bool) -> float:
        """The chance that a sentence of the article needs. A larger budget asks for more of them,
        and a short item whose lead stops in mid-sentence is given whole."""
        page = self.leads.page(article)
        added = sum(self.costs[row] for row in page.rows if self.among[row])
        is_updated = self.leads.is_updated(article)
        if (
            is_head
            and page.is_short
            and page.lead is not None
            and wording(page.texts[page.lead])["unfinished"]
        ):
            return 0
        if is_updated and added <= budget:
            return _HARDLY
        least: float = min(
            _FOLLOWS * min(WORDS / budget, 1) ** 1.5, _WANTED if page.is_short or is_updated else 1
        )
        return least if is_head else least / _OF_ANOTHER_REPORT

    def of(self, article: int, picks: Sequence[int], words: int, least: float) -> dict[int, float]:
        """With their chances. The likeliest is taken first, and the rest are judged again after it."""
        page, found = self.leads.page(article), dict[int, float]()
        before = {row: other for other, row in pairwise(page.rows)}
        left = [row for row in page.rows if self.among[row] and row not in picks and not page.is_poor(row)]
        while left:
            told = [*picks, *found]
            shown = [row for row in dict.fromkeys([page.lead, *told]) if row is not None and row in page.rows]
            spare = words - self.costs[told].sum()
            chances = {
                row: page.leads[row]
                if row == page.lead
                else chance("sequel", page.as_sequel(row, shown or [row]))
                for row in left[:_WEIGHED]
                if (self.costs[row] <= spare or not told)
                and (least <= _HARDLY or before.get(row) in told or self._needs_nothing(row))
            }
            likely = [
                row
                for row, own in chances.items()
                if own >= least or (own >= _NEEDED and (self._is_figure(row) or page.completes(row, shown)))
            ]
            if not likely:
                break
            left.remove(row := max(likely, key=chances.__getitem__))
            if self.adds_enough(row, told):
                found[row] = chances[row]
        return found

    def _needs_nothing(self, row: int) -> bool:
        return bool(self.sentences.chances.leans[row] < _LEANS and not self.sentences.kinds[row])

    def _is_figure(self, row: int) -> bool:
        is_open = self.leads.known and self.costs[row] <= _FIGURE_WORDS
        return bool(is_open) and any(not each.is_time for each in claim_of(self.sentences.texts[row]).amounts)
