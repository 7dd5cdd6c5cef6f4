"""What a report shows: a bounded part of a run, with the sizes of the whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from graphsum.model.filters import Filters
from graphsum.model.results import Run, Summary


class Member(NamedTuple):
    """A document of a cluster, without its text."""

    id: int
    document_id: int
    name: str
    title: str | None
    date: str | None
    url: str | None
    outlet: str | None
    lang: str
    sentences: int
    copy_of: int | None
    picked_score: float
    """The sum of its picks' scores, each times its length: many short picks do not beat a few good ones."""
    best_score: float


class ArticleSentence(NamedTuple):
    """An original, with its translation if the run used one; or that translation, in the same place."""

    id: int
    lang: str
    text: str
    translator: str | None
    score: float | None
    rank: int | None
    """Both are None on a side that the method does not score."""
    document_id: int
    position: int
    pick: int | None
    """When either side was picked."""
    starts_paragraph: bool = False
    translation: "ArticleSentence | None" = None
    speaker: str | None = None
    time: float | None = None

    @property
    def sides(self) -> "tuple[ArticleSentence, ...]":
        return (self,) if self.translation is None else (self, self.translation)


@dataclass(frozen=True, slots=True)
class Article:
    number: int
    """What the story's citations and picture call it."""
    member: Member
    sentences: Sequence[ArticleSentence]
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
    members: Sequence[Member]
    """All that pass the filters or are cited, by date."""
    articles: Sequence[Article]
    """Those of them whose text is shown."""
    nodes: Sequence[ArticleSentence]
    links: Sequence[Link]
    """What is drawn of its graph. There are no nodes if it has no edges."""

    @property
    def numbers(self) -> dict[int, int]:
        """The number of each article, by document id."""
        return {member.document_id: number for number, member in enumerate(self.members, 1)}


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    run: Run
    filters: Filters
    stories: Sequence[Story]
    passing_stories: int
    passing_documents: int
