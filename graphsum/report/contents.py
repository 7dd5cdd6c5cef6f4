"""What a page shows: a bounded part of a run, with the sizes of the whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from graphsum.filters import Filters
from graphsum.results import Run, Summary


class Member(NamedTuple):
    """A document of a cluster, without its text."""

    id: int
    document_id: int
    name: str
    title: str | None
    date: str | None
    url: str | None
    lang: str
    sentences: int
    copy_of: int | None
    picked_score: float
    """The sum of its picks' scores, each times its length: many short picks do not beat a few good ones."""
    best_score: float


class Sentence(NamedTuple):
    id: int
    lang: str
    text: str
    translator: str | None
    score: float | None
    rank: int | None
    """Both are None on a side that the method does not score."""


@dataclass(frozen=True, slots=True)
class Line:
    """An original sentence, with its translation if the run used one."""

    position: int
    original: Sentence
    translation: Sentence | None
    pick: int | None
    starts_paragraph: bool

    @property
    def sides(self) -> tuple[Sentence, ...]:
        return (self.original,) if self.translation is None else (self.original, self.translation)

    @property
    def rank(self) -> int:
        return min(side.rank for side in self.sides if side.rank is not None)


@dataclass(frozen=True, slots=True)
class Article:
    number: int
    """What the story's citations and picture call it."""
    member: Member
    lines: Sequence[Line]
    picks: int
    """How many of its sentences were picked, shown or not."""
    passes: bool
    """False if the filters leave it out, and it is here only because the summary cites it."""


class Link(NamedTuple):
    source: int
    target: int
    kind: str
    """`within`, `cross` or `bridge`, which joins English to Chinese."""
    weight: float


class Node(NamedTuple):
    article: Article
    line: Line
    sentence: Sentence


@dataclass(frozen=True, slots=True)
class Picture:
    nodes: Sequence[Node]
    links: Sequence[Link]


class Head(NamedTuple):
    """A cluster of a run, without its documents."""

    cluster: int
    ranking_id: int
    documents: int
    sentences: int
    edges: int
    topic: str | None
    keywords: Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Story:
    head: Head
    dates: Sequence[str]
    """The first and the last, or none."""
    copies: int
    passing: int
    """How many of its documents pass the filters."""
    summary: Summary
    """The cluster's or, in a run per document, its most central article's."""
    summary_sentences: int
    """How many it has in the store."""
    articles: Sequence[Article]
    picture: Picture | None


@dataclass(frozen=True, slots=True)
class Briefing:
    run: Run
    filters: Filters
    stories: Sequence[Story]
    passing_stories: int
    passing_documents: int
