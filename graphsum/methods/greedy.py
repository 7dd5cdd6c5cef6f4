"""The selector of graphsum's own methods: each summary takes its best admissible sentence, all in step."""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from graphsum.model.arrays import Bools, Floats, Ints, owners_of, sort_keys

# Values are compared in steps of their logarithm, so that the solvers' noise decides nothing.
_STEPS, _PRIORITY_BITS = 1e6, 31
# A round costs time in proportion to the batch, so a long summary takes one more pick a round for so many.
_PICKS_A_STRIDE = 64


@dataclass(slots=True)
class Draft:
    """One summary, as it grows."""

    number: int
    left: int
    """Of its budget."""
    picks: dict[int, None] = field(default_factory=dict)
    """In order."""
    least: float = 0
    """The value below which nothing is worth the room that is left."""


class Greedy(ABC):
    """A subclass says what each row is worth, and what is admissible."""

    worth_the_room = 0.0
    """Once a sentence has been too long for what is left, a shorter one must be worth this share of it."""

    def __init__(self, costs: Ints, bounds: Ints, rooms: Sequence[int], *, overflow: bool = False) -> None:
        """Summary `i` draws on the rows from `bounds[i]` to `bounds[i + 1]`, and may cost `rooms[i]`."""
        self.costs: list[int] = costs.tolist()
        self.summaries, self.overflow = owners_of(bounds), overflow
        self.drafts = [Draft(number, room) for number, room in enumerate(rooms)]
        self.too_long: dict[int, int] = {}
        """For each row that was, how much was left at its turn."""

    @abstractmethod
    def values(self, taken: list[int]) -> Floats:
        """Per row, now that these have been picked too. A row at 0 sits the round out."""

    def is_barred(self, row: int, draft: Draft) -> bool:
        """Whether it can never join the summary. Only a row that is next in turn is asked about."""
        return False

    def companions(self, row: int, draft: Draft, value: float) -> list[int]:
        """The row with those that must come with it, in order; none if it may not be picked just now."""
        return [row]

    def joint_value(self, rows: list[int], values: Sequence[float]) -> float:
        return sum(values[row] for row in rows) / len(rows)

    def take(self, row: int, draft: Draft) -> None:
        draft.picks[row] = None
        draft.left -= self.costs[row]

    def fits(self, rows: list[int], draft: Draft) -> bool:
        costs = sum(map(self.costs.__getitem__, rows))
        return costs - self.costs[rows[-1]] < draft.left if self.overflow else costs <= draft.left

    def fill(self, among: Bools, first: Sequence[int] = ()) -> None:
        """Pick the `first` rows and then from these, until each budget is spent or nothing that fits is
        worth its room."""
        rows, taken = among.nonzero()[0], list(first)
        for row in first:
            self.take(row, self.drafts[self.summaries[row]])
        is_open, is_growing = np.ones(len(among), bool), np.zeros(len(self.drafts), bool)
        self._closed: list[int] = []
        while len(rows):
            values = self.values(taken)
            queue: Ints = rows[values[rows] > 0]
            priorities = (2 ** (_PRIORITY_BITS - 1) + 0.5 - _STEPS * np.log(values[queue])).astype(np.int64)
            queue, sizes = self._in_turn(queue, priorities)
            start, taken, growing = 0, [], []
            own, in_turn = memoryview(values), memoryview(queue)  # type: ignore[arg-type]
            for number, size in sizes:
                draft = self.drafts[number]
                before = len(draft.picks)
                for together in self._choices(draft, in_turn[start : (start := start + size)], own):
                    for row in together:
                        self.take(row, draft)
                    taken += together
                    if draft.left <= 0 or (len(draft.picks) - before) * _PICKS_A_STRIDE > before:
                        break
                if len(draft.picks) > before and draft.left > 0:
                    growing.append(number)
            if not growing:
                return
            is_open[taken + self._closed], is_growing[:] = False, False
            is_growing[growing] = True
            self._closed.clear()
            rows = rows[is_open[rows] & is_growing[self.summaries[rows]]]

    def _in_turn(self, rows: Ints, priorities: Ints) -> tuple[Ints, Iterable[tuple[int, int]]]:
        """The rows by summary and priority, and each summary that has any with how many."""
        if len(self.drafts) == 1:
            return rows[priorities.argsort(kind="stable")], [(0, len(rows))]
        summaries = self.summaries[rows]
        sizes = np.bincount(summaries)
        numbers = sizes.nonzero()[0]
        order = sort_keys(summaries << _PRIORITY_BITS | priorities)[1]
        return rows[order], zip(numbers.tolist(), sizes[numbers].tolist(), strict=True)

    def _choices(self, draft: Draft, rows: Sequence[int], values: Sequence[float]) -> Iterator[list[int]]:
        """What to take, the best first. A row that needs others waits for the turn of their joint value."""
        waiting: list[tuple[int, int, float, list[int]]] = []
        for row in rows:
            value = values[row]
            if waiting and (together := _due(waiting, (_priority(value), row), draft)):
                yield together
            if value < draft.least:
                break
            if row in draft.picks or self.is_barred(row, draft):
                self._closed.append(row)
            elif self.costs[row] > draft.left and not self.overflow:
                self._closed.append(row)
                self.too_long[row] = draft.left
                if draft.picks:
                    draft.least = max(draft.least, self.worth_the_room * value)
            elif len(together := self.companions(row, draft, value)) == 1:
                waiting.clear()
                yield together
            elif together and self.fits(together, draft):
                joint = self.joint_value(together, values)
                heapq.heappush(waiting, (_priority(joint), row, joint, together))
        if waiting and (together := _due(waiting, (math.inf, 0), draft)):
            yield together


def _due(
    waiting: list[tuple[int, int, float, list[int]]], turn: tuple[float, int], draft: Draft
) -> list[int]:
    """The first of the waiting groups, if it comes before this turn and is still worth its room."""
    priority, row, value, together = waiting[0]
    if (priority, row) > turn:
        return []
    waiting.clear()
    return together if value > draft.least else []


def _priority(value: float) -> int:
    return math.floor(0.5 - _STEPS * math.log(value))
