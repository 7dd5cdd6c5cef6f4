"""What a sentence needs in a summary of several articles, where its own article is not the only context."""

from collections.abc import Collection
from datetime import timedelta

import numpy as np

from graphsum.graph.batch import Batch
from graphsum.methods.coverage.context import ArticleContext
from graphsum.methods.coverage.features import Evidence
from graphsum.methods.coverage.redundancy import Repeats
from graphsum.model.arrays import Floats, Ints
from graphsum.model.dates import instant
from graphsum.text.genres import Genre
from graphsum.text.standalone import is_preview, stands_alone

# Past this a story is a series of events, and "the attack" may not be the one that was just mentioned.
_ONE_EVENT = timedelta(days=30)
_SHORT_WORDS = 7
_SOON = 3
_SAME_OPENING = 0.35
_SAME_HAPPENING = 0.3
_DAY = len("2024-05-06")
_FEW = 4


def _spans(batch: Batch) -> Floats:
    """Per article, the seconds from the first to the last dated article of its cluster."""
    times = np.array([instant(a.date).timestamp() if a.date else np.nan for a in batch.articles])
    starts = batch.cluster_offsets[:-1]
    spans: Floats = np.nan_to_num(np.fmax.reduceat(times, starts) - np.fmin.reduceat(times, starts))[
        batch.clusters
    ]
    return spans


class StoryContext(ArticleContext):
    """One article may introduce a name or an event for another. A summary's first pick is its lead.

    In dated news a sentence needs the opening of its article, which says what it is about. Within a month,
    another opening that says much the same will do.
    """

    def __init__(
        self, batch: Batch, kinds: Ints, evidence: Evidence, repeats: Repeats, *, is_news: bool
    ) -> None:
        super().__init__(batch, kinds, shows_title=False)
        sentences, self._repeats, sources = batch.original.sentences, repeats, evidence.sources
        self._has_opening: list[bool] = ((sentences.genres == Genre.NEWS.value) & is_news).tolist()
        self._is_preview: list[bool] = is_preview(sentences.chances).tolist()
        self._is_among_few: list[bool] = (sources <= _FEW).tolist()
        is_remark = (sentences.tokens.lengths <= _SHORT_WORDS) & sentences.facts["has_quote"]
        self._is_remark: list[bool] = (is_remark & ~stands_alone(sentences.chances)).tolist()
        self._dates = [article.date for article in batch.articles]
        self._times = list(map(instant, self._dates))
        self._alike: dict[int, set[int]] = {}
        self._outcomes: dict[int, int | None] = {}
        self._is_long_running: list[bool] = (_spans(batch) > _ONE_EVENT.total_seconds()).tolist()

    def sources(self, row: int, picks: Collection[int]) -> list[int]:
        sources, owner, opening = super().sources(row, picks), self.owners[row], self.openings[row]
        lead, is_alone = next(iter(picks), row), self._is_alone[row]
        if self._is_remark[row]:
            sources.append(self._before[row])
        if not self._has_opening[owner] or opening >= row or (is_alone and lead == row):
            return sources
        if self.owners[lead] == owner and lead != row:
            return sources
        if self._is_long_running[owner]:
            sources.append(opening)
        elif self._dates[owner]:
            alike = (pick for pick in self._read_before(row, picks) if opening in self._like(pick))
            sources.append(opening if opening in picks else next(alike, opening))
        return sources

    def is_a_leap(self, row: int, picks: Collection[int]) -> bool:
        """Unless it comes soon after a pick from its article, or is an opening that stands alone."""
        if self.openings[row] == row and self._is_alone[row]:
            return False
        return not any(max(row - self.positions[row], row - _SOON) <= pick < row for pick in picks)

    def outcome(self, row: int, picks: Collection[int]) -> int | None:
        """For a preview, a sentence that tells what came of it.

        Among undated articles that is taken to be the lead, if it is from another, and no preview itself.
        Among a few, it must also say much the same.
        """
        if not self._is_preview[row]:
            return None
        owner, lead = self.owners[row], next(iter(picks), row)
        if (date := self._dates[owner]) is None:
            is_about_lead = not self._is_among_few[owner] or row in self._like(lead)
            return (
                lead if is_about_lead and self.owners[lead] != owner and not self._is_preview[lead] else None
            )
        if row not in self._outcomes:
            self._outcomes[row] = max(
                (
                    other
                    for other in self._repeats.echoes(row, _SAME_HAPPENING)
                    if not self._is_preview[other] and self._is_later(self.owners[other], owner, date)
                ),
                default=None,
            )
        return self._outcomes[row]

    def _is_later(self, article: int, other: int, than: str) -> bool:
        """A day without a time is neither before nor after any time of that day."""
        if (date := self._dates[article]) is None:
            return False
        if _DAY in (len(date), len(than)):
            return date[:_DAY] > than[:_DAY]
        return self._times[article] > self._times[other]

    def _like(self, pick: int) -> set[int]:
        """Asked of picks, which are few, and never of the openings, which may be thousands of near copies."""
        if pick not in self._alike:
            self._alike[pick] = set(self._repeats.echoes(pick, _SAME_OPENING))
        return self._alike[pick]

    def _read_before(self, row: int, picks: Collection[int]) -> list[int]:
        """As `reading_order` will have them, whatever else is picked."""
        owner, lead = self.owners[row], next(iter(picks), row)
        first, time, found, has_turn = self.owners[lead], self._times[owner], [], False
        for pick in picks:
            other = self.owners[pick]
            if other == owner:
                is_before, has_turn = pick < row or pick == lead != row, True
            else:
                is_earlier = self._times[other] < time or (self._times[other] == time and not has_turn)
                is_before = other == first or (owner != first and is_earlier)
            if is_before:
                found.append(pick)
        return found
