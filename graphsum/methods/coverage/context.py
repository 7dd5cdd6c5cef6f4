"""What must be in a summary for a sentence to be understood there, and the order of reading."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain

from graphsum.graph.cluster import Cluster
from graphsum.methods.coverage.genres import Genre
from graphsum.methods.coverage.repeats import Repeats
from graphsum.model.arrays import Ints
from graphsum.model.dates import instant
from graphsum.text.references import Reference, References

# Past this a story is a series of events, and "the attack" may not be the one that was just mentioned.
_ONE_EVENT = timedelta(days=30)
_SAME_OPENING = 0.35
_NEAR = 3
_SHORT_WORDS, _USUAL_WORDS = 7, 14


class Context:
    """This one asks nothing of any sentence."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster

    def sources(self, row: int, picks: Collection[int]) -> list[int]:
        """The earlier rows that it leans on beside these picks; -1 for what no row supplies."""
        return []

    def is_a_leap(self, row: int, picks: Collection[int]) -> bool:
        """Whether it is neither near its article's start nor soon after a pick."""
        return self.cluster.positions[row] > _NEAR and all(not 0 < row - pick <= _NEAR for pick in picks)

    def reading_order(self, picks: Sequence[int]) -> list[int]:
        """By time, undated last, and then by place in the article, since openings introduce what follows.

        A sentence that leans on another stays with that one.
        """
        numbers = {row: number for number, row in enumerate(picks)}
        keys: dict[int, tuple[datetime, int, int]] = {}

        def key(row: int) -> tuple[datetime, int, int]:
            if row not in keys:
                keys[row] = own = (*self._place(row), numbers[row])
                sources = [source for source in self.sources(row, picks) if source in numbers]
                follows_own = any(self.cluster.owners[s] == self.cluster.owners[row] for s in sources)
                latest = max(map(key, sources), default=own)
                keys[row] = (
                    latest if follows_own else max(own, (*latest[:2], latest[2] + len(picks) * bool(sources)))
                )
            return keys[row]

        return sorted(sorted(picks), key=key)

    def _place(self, row: int) -> tuple[datetime, int]:
        return instant(self.cluster.articles[self.cluster.owners[row]].date), int(self.cluster.positions[row])


class ArticleContext(Context):
    """A sentence needs the ones that its pronouns, connectives, surnames and the like point at."""

    shows_title = True

    def __init__(self, cluster: Cluster, kinds: Sequence[int], genres: Ints) -> None:
        super().__init__(cluster)
        self._kinds, self._genres = kinds, genres
        self._articles: dict[int, References] = {}
        self._references: dict[int, list[Reference]] = {}

    def sources(self, row: int, picks: Collection[int]) -> list[int]:
        first = row - int(self.cluster.positions[row])
        if row not in self._references:
            self._references[row] = self._article_of(row).of(row - first)
        texts, sources = self.cluster.original.texts, []
        for source, mention in self._references[row]:
            holders = (pick for pick in self._read_before(row, mention, picks) if mention in texts[pick])
            twins = (pick for pick in picks if texts[pick] == texts[first + source])
            sources.append(next(chain(holders, twins), first + source) if source >= 0 else -1)
        return sources

    def _read_before(self, row: int, mention: str, picks: Collection[int]) -> Iterator[int]:
        first = row - self.cluster.positions[row]
        return (pick for pick in picks if mention and first <= pick < row)

    def _article_of(self, row: int) -> References:
        index = int(self.cluster.owners[row])
        if index not in self._articles:
            article, (first, last) = self.cluster.articles[index], self.cluster.offsets[index : index + 2]
            title = article.title if self.shows_title else None
            is_speech = self._genres[index] == Genre.TALK
            self._articles[index] = References(
                article.sentences, self._kinds[first:last], title, is_speech=is_speech
            )
        return self._articles[index]


class StoryContext(ArticleContext):
    """Among several articles, one may introduce a name or an event for another.

    In dated news, any sentence needs the opening of its article, which says what it is about. Within a
    month, another article's opening will do if it says much the same.
    """

    shows_title = False

    def __init__(
        self, cluster: Cluster, kinds: Sequence[int], genres: Ints, repeats: Repeats, *, is_news: bool
    ) -> None:
        super().__init__(cluster, kinds, genres)
        self._repeats, self._is_news = repeats, is_news
        self._is_wordy = cluster.original.tokens.offsets[-1] >= _USUAL_WORDS * cluster.size
        days = [instant(article.date) for article in cluster.articles if article.date]
        self._is_long_running = bool(days) and max(days) - min(days) > _ONE_EVENT

    def sources(self, row: int, picks: Collection[int]) -> list[int]:
        sources, position = super().sources(row, picks), int(self.cluster.positions[row])
        owner, offsets = self.cluster.owners[row], self.cluster.original.tokens.offsets
        if position and self._is_wordy and offsets[row + 1] - offsets[row] <= _SHORT_WORDS:
            # Out of its article, a short remark says as little as a pronoun does.
            sources.append(row - 1)
        is_dated = self._is_long_running or self.cluster.articles[owner].date is not None
        if self._is_news and is_dated and self._genres[owner] == Genre.NEWS:
            opening = self._article_of(row).first_statement
            if 0 <= opening < position:
                own = row - position + opening
                alike = () if self._is_long_running else self._repeats.echoes(own, _SAME_OPENING)
                sources.append(next((pick for pick in picks if pick in alike and own not in picks), own))
        return sources

    def _read_before(self, row: int, mention: str, picks: Collection[int]) -> Iterator[int]:
        yield from super()._read_before(row, mention, picks)
        if mention:
            yield from (pick for pick in picks if self._place(pick) < self._place(row))
