"""What must be in a summary already for a sentence to be understood there, and the order of reading."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.model.arrays import Ints
from graphsum.model.dates import instant
from graphsum.text.prose import Kind

# Past this a story is a series of events, and "the attack" may not be the one that was just mentioned.
_ONE_EVENT = timedelta(days=30)
_LEANS = "it leans on an earlier sentence that is not in the summary"


class Context:
    """This one asks nothing of any sentence."""

    leaning: Collection[int] = ()

    def lack(self, row: int, picks: Collection[int]) -> str | None:
        """Why a row cannot join these picks yet, if it cannot."""
        return None

    def helped_by(self, row: int, waiting: Collection[int]) -> Iterable[int]:
        """The rows that may lack nothing once this one is picked."""
        return ()


class ArticleContext(Context):
    """In one article's summary, a sentence that leans can follow any earlier pick."""

    def __init__(self, kinds: Ints) -> None:
        self.leaning = _leaning_rows(kinds)

    def lack(self, row: int, picks: Collection[int]) -> str | None:
        return _LEANS if row in self.leaning and not any(pick < row for pick in picks) else None

    def helped_by(self, row: int, waiting: Collection[int]) -> Iterable[int]:
        return list(waiting)


class StoryContext(Context):
    """Among several articles, a sentence that leans needs the one before it.

    In long-running news, any sentence needs the opening of its article, which says what event it is about.
    """

    def __init__(self, cluster: Cluster, kinds: Ints, *, is_news: bool) -> None:
        self.cluster = cluster
        self.leaning = _leaning_rows(kinds)
        self.openings: dict[int, int] = {}
        """By article."""
        if is_news and _is_long_running(cluster):
            prose = np.flatnonzero(kinds == Kind.PROSE.value)
            articles, firsts = np.unique(cluster.owners[prose], return_index=True)
            self.openings = dict(zip(articles.tolist(), prose[firsts].tolist(), strict=True))

    def lack(self, row: int, picks: Collection[int]) -> str | None:
        if row in self.leaning:
            return None if row - 1 in picks and self.cluster.positions[row] else _LEANS
        opening = self.openings.get(int(self.cluster.owners[row]), row)
        if opening != row and opening not in picks:
            return "the story spans over a month, and its article's opening is not in the summary"
        return None

    def helped_by(self, row: int, waiting: Collection[int]) -> Iterable[int]:
        article = int(self.cluster.owners[row])
        is_opening = self.openings.get(article) == row
        return range(row + 1, self.cluster.offsets[article + 1]) if is_opening else [row + 1]


def _leaning_rows(kinds: Ints) -> set[int]:
    return set(np.flatnonzero(kinds == Kind.LEANING.value).tolist())


def _is_long_running(cluster: Cluster) -> bool:
    days = [instant(a.date) for a in cluster.articles if a.date]
    return bool(days) and max(days) - min(days) > _ONE_EVENT


def reading_order(cluster: Cluster, picks: Sequence[int], leaning: Collection[int]) -> list[int]:
    """By time, undated last, and then by place in the article, since openings introduce what follows.

    A sentence that leans on the one before it stays with that one.
    """
    numbers = {row: number for number, row in enumerate(picks)}
    keys: dict[int, tuple[datetime, bool, int, int]] = {}
    for row in sorted(picks):
        date, position = cluster.articles[cluster.owners[row]].date, int(cluster.positions[row])
        if row in leaning and position and row - 1 in keys:
            keys[row] = keys[row - 1]
        else:
            keys[row] = instant(date), row in leaning, position, numbers[row]
    return sorted(keys, key=keys.__getitem__)
