"""What `explain` and `search` return. As with the other results, read these by name and do not build them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Support:
    """The four parts of a score, which add up to it."""

    base: float
    """What no edge brings: the walk's restarts, and so position and the query."""
    within_document: float
    cross_document: float
    cross_language: float
    """From sentences in the other language, whichever document they are in."""


@dataclass(frozen=True, slots=True)
class Supporter:
    id: int
    document: str
    position: int
    text: str
    part: str
    """The field of `Support` that it counts towards."""
    amount: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """Where a run scores a sentence in one language only, this is about that one, whichever was asked for."""

    run: int
    cluster: int
    id: int
    document: str
    position: int
    lang: str
    text: str
    original: str | None
    """The English source of a translation."""
    translation: str | None
    """The Chinese text that the run took for an English sentence."""
    translator: str | None
    """What made the Chinese of the two: `supplied`, or a model."""
    score: float
    rank: int
    """By score, within its document and language."""
    pick: int | None
    """When it, or its translation, was picked; None if it was passed over."""
    reason: str | None
    """A clause to follow "because". None where this version of graphsum would pick otherwise."""
    support: Support | None
    """None where this version of graphsum would score otherwise."""
    supporters: tuple[Supporter, ...]
    """The strongest, strongest first."""


@dataclass(frozen=True, slots=True)
class Hit:
    id: int
    document: str
    position: int
    lang: str
    text: str
    original: str | None
    """The English source of a translation."""
    translator: str | None
    """What made a translation: `supplied`, or a model."""
    title: str | None
    url: str | None
    date: str | None
    relevance: float
    """What hits are ordered by. It compares hits of one search only."""
    run: int | None
    """None, as are the rest, where the run did not rank the document."""
    cluster: int | None
    score: float | None
    """Its own, or where the run scored only the other language, that one's."""
    pick: int | None
    """When it, or its other language, was picked."""
