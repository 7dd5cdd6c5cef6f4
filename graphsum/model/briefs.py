"""Briefs: as `Store.brief` returns them, and on their way into the store."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from graphsum.model.frames import html_table
from graphsum.model.results import IngestProblem, OtherLanguage, SummarySentence, TranslatedHeadline

NEW, UPDATE, REPEAT = "new", "update", "repeat"
NEWS, APART, BACKGROUND = "news", "apart", "background"
ALSO = "also"
"""The role of a sentence in which a further outlet reports the fact of a pick. It has that one's `pick`."""
TOP = 20
"""How many events have a full entry, unless the user says."""
WORDS = 70
"""The most words for each entry, likewise."""
DROP, HEADLINE, PLACE, HIDE = "drop", "headline", "place", "hide"


@dataclass(frozen=True, slots=True)
class Source:
    """An article that a brief covers, or a timeline cites."""

    id: int
    name: str
    title: str | None
    date: str | None
    url: str | None
    outlet: str | None
    lang: str


@dataclass(frozen=True, slots=True)
class Change:
    """A figure or a denial, by the ids of two sentences."""

    sentence: int
    replaces: int
    """One of the `background`."""


@dataclass(frozen=True, slots=True)
class Corroboration:
    """A further outlet's report of a fact that the brief tells once."""

    sentence: int
    """The id of the one that is told."""
    document: str
    position: int
    """Of the sentence that has the fact there."""


@dataclass(frozen=True, slots=True)
class Gloss:
    """A name or a keyword in the reader's language. Out of context, it may have the wrong sense."""

    text: str
    original: str


@dataclass(frozen=True, slots=True)
class BriefEvent:
    """A story's entry."""

    event: int
    """The one that gives the headline."""
    story: int
    headline: str
    status: str
    """`new` for a new story, `update` for new facts in a known one, or `repeat`."""
    documents: tuple[str, ...]
    """The names of the story's articles that this brief covers, by date."""
    text: str
    sentences: tuple[SummarySentence, ...]
    """What is new, in reading order. An event that is only listed has none."""
    background: tuple[SummarySentence, ...]
    changes: tuple[Change, ...]
    other_languages: tuple[OtherLanguage, ...]
    sources: tuple[Source, ...]
    """One for each of `documents`."""
    independent_sources: int
    """Wire copies count once, as do the articles of one outlet."""
    edited: bool = False
    headline_by_user: bool = False
    """The user wrote the headline, so it is no article's."""
    watched: tuple[str, ...] = ()
    """The watchlist's entries that its articles mention, as they were typed."""
    translated_headline: TranslatedHeadline | None = None
    gloss: tuple[Gloss, ...] = field(default=(), kw_only=True)
    """Its names and keywords, where nothing of it is in the reader's language."""
    corroborations: tuple[Corroboration, ...] = ()
    routine: bool = False
    """It is written to a formula, as a table of results is, and stands in the last section."""


@dataclass(frozen=True, slots=True)
class Backlog:
    """The older articles that a series took as background when it began, and that no brief of it covers."""

    articles: int
    until: str
    """The last one's day."""
    command: str
    """What gives a brief of them."""


@dataclass(frozen=True, slots=True)
class Delivery:
    """One attempt to send a brief."""

    number: int | None
    """Of the brief, which may be an earlier one that had failed."""
    to: str
    """Such as `address 2 (Slack)`. The address itself is a secret."""
    error: str | None


@dataclass(frozen=True, slots=True)
class Brief:
    number: int | None
    """Within its series. None if it was not kept: it covers a range of dates, or nothing."""
    name: str | None
    """Of its series, unless that is the default one."""
    title: str | None
    lang: str | None
    """The reader's, if one was chosen."""
    created_at: str
    events: tuple[BriefEvent, ...]
    """The most important first."""
    problems: tuple[IngestProblem, ...]
    """The sources that could not be read."""
    background: Backlog | None
    """Only in a series' first brief."""
    deliveries: tuple[Delivery, ...] = field(default=(), kw_only=True)
    """What this call sent, or failed to send."""

    def _repr_html_(self) -> str:
        rows = ((event.status, event.headline, event.text, len(event.documents)) for event in self.events)
        return html_table(("status", "headline", "text", "articles"), rows)


def brief_command(name: str | None, *options: object) -> str:
    return shlex.join(["graphsum", "brief", *(["--name", name] if name else []), *map(str, options)])


class BriefHead(NamedTuple):
    """A kept brief in a list."""

    id: int
    name: str | None
    number: int
    title: str | None
    created_at: str
    events: int
    documents: int


class BriefState(NamedTuple):
    """Where a kept brief stands in its series, and what has been done to it."""

    last_number: int
    waiting: int
    """Articles for the next brief, if this is the latest. They are counted only so far."""
    is_edited: bool
    hidden: Sequence[BriefEvent]


class Extent(NamedTuple):
    """How much a brief covers."""

    days: Sequence[str]
    """In order: at least the first and the last, if any article has a date."""
    articles: int
    events: int


class Told(NamedTuple):
    """A sentence of an entry. A brief keeps no text of its own, so what is removed leaves it too."""

    role: str
    document_id: int
    position: int
    pick: int
    score: float
    replaced_by: int | None = None
    """For background, the `pick` that overturns it."""


class Entry(NamedTuple):
    event: int
    story: int
    status: str
    independent_sources: int
    document_ids: Sequence[int]
    """The one that gives the headline first."""
    told: Sequence[Told] = ()
    """In reading order."""
    edits: Sequence["Edit"] = ()
    is_routine: bool = False

    @property
    def own_headline(self) -> str | None:
        return next((edit.headline for edit in reversed(self.edits) if edit.headline), None)


class Edit(NamedTuple):
    """A user's change to an entry of a kept brief."""

    entry_id: int
    action: str
    document_id: int | None = None
    position: int | None = None
    """Of the sentence that is dropped, or the entry's new one in the brief. Both count from 0."""
    headline: str | None = None
