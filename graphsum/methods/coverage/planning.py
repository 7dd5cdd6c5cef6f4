"""A beam search for a short summary of many articles, among their likeliest sentences.

Picking one sentence at a time either stays in the lead's article, whose next sentence is nearly always fit,
or leaves it for any dense detail. Whole summaries show which lead goes on well, and when leaving pays.
"""

import numpy as np

from graphsum.graph.batch import Batch
from graphsum.methods.coverage.coherence import Coherence
from graphsum.methods.coverage.concepts import Cover
from graphsum.methods.coverage.story import StoryContext
from graphsum.model.arrays import Floats, Ints
from graphsum.text.standalone import is_preview

# A summary's gain is multiplied by these powers of the chances that its lead, and all the rest, are fit.
_CARE_FOR_A_LEAD, _CARE = 0.14, 0.065
_LEADS, _AFTER_A_LEAD, _DENSEST, _BEAM = 6, 2, 36, 10
_LEAST_LEAD = 0.35
"""As a share of the best lead's chance."""
_BESIDE_A_LEAD = 1.3
"""A sentence of a lead's article is likelier to be fit, so it is tried though it is so much less dense."""
_PROMISE = 0.8
"""A draft's free room is valued at this share of the shortlist's mean gain for so much room."""


class Planner:
    def __init__(
        self,
        batch: Batch,
        cover: Cover,
        coherence: Coherence,
        story: StoryContext,
        costs: Ints,
        priors: Floats,
        leads: Floats,
    ) -> None:
        """Per row: `priors` multiply its gain, and are 0 if it may not be picked; `leads` are its chances."""
        self._cover, self._coherence, self._story, self._owners = cover, coherence, story, batch.owners
        self._costs, self._priors, self._leads = costs, priors, leads * (priors > 0)
        self._gains = cover.gains()
        self._density = priors * self._gains / np.maximum(costs, 1)
        self._is_preview = is_preview(batch.original.sentences.chances)
        is_undated = np.array([not article.date for article in batch.articles])[batch.owners]
        self._may_enter = is_undated | (np.array(story.openings) >= np.arange(batch.size))

    def plan(self, start: int, stop: int, room: int) -> list[int]:
        """The best summary found of the cluster with these rows, its lead first; none if no lead fits."""
        rows, last = self._shortlist(start, stop, room)
        if not len(last):
            return []
        costs, owners, priors = self._costs[rows], self._owners[rows], self._priors[rows]
        judge, (meets, needs) = self._coherence.shortlist(rows, last), self._story.needs(rows)
        weights, multiples, remains = self._cover.among(rows)
        lasting = self._gains[rows] - multiples @ weights
        is_same, promise = owners[:, None] == owners, _PROMISE * self._density[rows].mean()
        may_follow, is_ahead = is_same & (rows > rows[:, None]), self._is_preview[rows] & ~is_same[last]

        # Per draft. Each article's rows stand together and in order, as they will be read.
        leads, paths, left = np.arange(len(last)), last[:, None], room - costs[last]
        gains = (priors * self._gains[rows])[last]
        fitness = self._leads[rows[last]] ** _CARE_FOR_A_LEAD * (needs.sum(axis=0) == 0)[last]
        weights, may_enter = weights * remains[last], self._may_enter[rows] & ~is_same[last]
        best, found = 0.0, last[:0]
        while len(last):
            if (worth := gains * fitness).max() > best:
                best, found = worth.max(), paths[worth.argmax()]
            rest = left[:, None] - costs
            is_open = (may_follow[last] | may_enter) & (rest >= 0) & ~is_ahead[leads]
            is_open &= ~meets[paths].any(axis=1) @ needs == 0
            if not is_open.any():
                break
            chances, novelty = judge.chances(leads, paths)
            grown = gains[:, None] + priors * novelty * (lasting + weights @ multiples.T)
            fit, cells = fitness[:, None] * chances**_CARE, np.flatnonzero(is_open)
            hopes = ((grown + promise * rest) * fit).ravel()[cells]
            kept = _highest(hopes, _BEAM)
            drafts, last = np.divmod(cells[kept[hopes[kept] > best]], len(rows))
            gains, fitness, left = grown[drafts, last], fit[drafts, last], rest[drafts, last]
            leads, paths = leads[drafts], np.column_stack([paths[drafts], last])
            weights, may_enter = weights[drafts] * remains[last], may_enter[drafts] & ~is_same[last]
        picks: list[int] = rows[found].tolist()
        return picks

    def _shortlist(self, start: int, stop: int, room: int) -> tuple[Ints, Ints]:
        """The rows that are worth trying, and the places of the leads among them."""
        owners, density = self._owners[start:stop], self._density[start:stop]
        chances = self._leads[start:stop] * (self._costs[start:stop] <= room)
        leads = _highest(chances * density, _LEADS)
        leads = leads[chances[leads] > _LEAST_LEAD * chances.max()]
        following = np.minimum(leads[:, None] + np.arange(_AFTER_A_LEAD + 1), len(owners) - 1)
        is_leading = (owners[:, None] == owners[leads]).any(axis=1)
        rows = start + np.union1d(following, _highest(density * _BESIDE_A_LEAD**is_leading, _DENSEST))
        rows = rows[self._priors[rows] > 0]
        return rows, rows.searchsorted(start + leads)


def _highest(values: Floats, count: int) -> Ints:
    """Their places. Rounded, so that of equal values the first is taken whatever the solvers' noise."""
    return (-values.astype(np.float32)).argsort(kind="stable")[:count]
