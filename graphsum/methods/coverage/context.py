"""What must be in a summary for a sentence to be understood there, and the order of reading."""

from collections.abc import Collection, Sequence
from datetime import datetime

import numpy as np

from graphsum.graph.batch import Batch
from graphsum.model.arrays import Bools, Ints
from graphsum.model.dates import instant
from graphsum.text.cues import cue
from graphsum.text.genres import Genre
from graphsum.text.prose import Kind
from graphsum.text.standalone import is_leaning, stands_alone

_NEAR = 3
_TALK = Genre.TALK.value
# Under its own title a sentence has some context already, so the judgement must be surer.
_ALONE_UNDER_TITLE = 0.15


class Context:
    """This one asks nothing of any sentence."""

    is_supplement = False
    """Whether the picks will follow a summary that has said what the story is."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.texts = batch, batch.original.texts
        self.owners: list[int] = batch.owners.tolist()
        self.positions: list[int] = batch.positions.tolist()

    def sources(self, row: int, picks: Collection[int]) -> list[int]:
        """The earlier rows that it leans on beside these picks; -1 for what no row supplies."""
        return []

    def is_a_leap(self, row: int, picks: Collection[int]) -> bool:
        """Whether it is neither near its article's start nor soon after a pick."""
        return self.positions[row] > _NEAR and all(not 0 < row - pick <= _NEAR for pick in picks)

    def reading_order(self, picks: Sequence[int], lead: int | None = None) -> list[int]:
        """Each article's picks together: first the lead's, and then by time, undated last."""
        turns: dict[int, int] = {}
        for row in picks:
            turns.setdefault(self.owners[row], len(turns))
        first = None if lead is None else self.owners[lead]

        def key(row: int) -> tuple[bool, bool, datetime, int, int]:
            owner = self.owners[row]
            return row != lead, owner != first, instant(self.batch.articles[owner].date), turns[owner], row

        return sorted(picks, key=key)


class ArticleContext(Context):
    """A sentence needs the one before if it leans on that, and those that introduce its names and things."""

    def __init__(self, batch: Batch, kinds: Ints, *, shows_title: bool = True) -> None:
        super().__init__(batch)
        sentences, rows, starts = batch.original.sentences, np.arange(batch.size), batch.offsets[batch.owners]
        self._is_spoken: list[bool] = (sentences.genres == _TALK)[batch.owners].tolist()
        self._shows_title = shows_title
        is_alone = stands_alone(sentences.chances)
        is_prose = kinds < Kind.FRAGMENT.value
        before = np.append(-1, np.maximum.accumulate(np.where(is_prose, rows, -1))[:-1])
        self._before: list[int] = np.where(before < starts, -1, before).tolist()
        self._leans: list[bool] = is_leaning(sentences.chances).tolist()
        self._needs_more: list[bool] = (kinds == Kind.LEANING.value).tolist()
        self._is_alone: list[bool] = is_alone.tolist()
        self.openings: list[int] = first_rows(kinds == Kind.PROSE.value, batch.offsets)[batch.owners].tolist()
        """Per row, the first statement of its article, or else a row after all."""

        is_needy = sentences.chances.alone < _ALONE_UNDER_TITLE if shows_title else ~is_alone
        self._is_needy: list[bool] = is_needy.tolist()
        self._is_prose, self._marks = is_prose, sentences.facts["mentions"]
        self._mentions: dict[int, list[tuple[int, str]]] = {}
        self._words: dict[int, list[str]] = {}

    def _mentions_of(self, row: int) -> list[tuple[int, str]]:
        """The words that need an introduction, each after the row that has it first. Few rows are asked."""
        if (found := self._mentions.get(row)) is not None:
            return found
        found = self._mentions[row] = []
        sentences, owner, marks = self.batch.original.sentences, self.owners[row], self._marks[row].tolist()
        # Within one article, "the police" need no introduction unless they have had one.
        for at in range(0, len(marks) - 2 * self._shows_title, 2):
            place, distance = marks[at : at + 2]
            if not distance or (self._shows_title and not self._is_prose[row - distance]):
                continue
            tokens = sentences.tokens
            if owner not in self._words:
                self._words[owner] = tokens.vocabulary.spellings[owner].split(" ")
            word = self._words[owner][
                tokens.word_ids[tokens.offsets[row] + place] - sentences.word_offsets[owner]
            ]
            if not self._shows_title or word.lower() not in (self.batch.articles[owner].title or "").lower():
                found.append((row - distance, word))
        return found

    def sources(self, row: int, picks: Collection[int]) -> list[int]:
        before = self._before[row]
        if self._is_spoken[row]:
            # People begin most of what they say with "so" or 那么, and mean nothing by it.
            return [before] if before >= 0 and cue("spoken_pronoun").match(self.texts[row]) else []
        found = []
        if self._leans[row]:
            found.append(self._twin(before, picks))
        elif (
            self._needs_more[row]
            and self._shows_title
            and not self.is_supplement
            and self.openings[row] < row
        ):
            # Any earlier sentence is likely to have called "the company" by its name.
            found.append(next(iter(self._read_before(row, picks)), self.openings[row]))
        for source, word in self._mentions_of(row) if self._is_needy[row] else ():
            read = (pick for pick in self._read_before(row, picks) if word in self.texts[pick])
            found.append(next(read, source))
        return found

    def _twin(self, source: int, picks: Collection[int]) -> int:
        """A pick with the source's wording, or else the source."""
        return (
            source if source < 0 else next((p for p in picks if self.texts[p] == self.texts[source]), source)
        )

    def _read_before(self, row: int, picks: Collection[int]) -> list[int]:
        first = row - self.positions[row]
        return [pick for pick in picks if first <= pick < row]


def first_rows(among: Bools, bounds: Ints) -> Ints:
    """The first of these rows between each two bounds; the number of all rows where there is none."""
    firsts: Ints = np.minimum.reduceat(np.where(among, np.arange(len(among)), len(among)), bounds[:-1])
    return firsts
