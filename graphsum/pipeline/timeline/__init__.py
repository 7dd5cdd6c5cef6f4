"""`timeline`: finds a story's articles, and cites what happened on the days that matter."""

import logging
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from types import SimpleNamespace

import numpy as np

from graphsum.methods.timeline import Entry, choose_entries
from graphsum.methods.timeline.candidates import Shape
from graphsum.methods.timeline.evidence import NEWS_DAYS, UNDATED, Evidence, ordinal
from graphsum.methods.timeline.reports import Reports, find_reports
from graphsum.model.briefs import Source
from graphsum.model.dates import instant
from graphsum.model.documents import Article
from graphsum.model.filters import Filters
from graphsum.model.results import cite
from graphsum.model.timelines import Timeline, TimelineDay
from graphsum.pipeline.questions import question_for
from graphsum.pipeline.reader import for_reader
from graphsum.retrieval.candidates import documents_on
from graphsum.store import events
from graphsum.store.dates import documents_on_days
from graphsum.store.documents import citable_articles
from graphsum.store.filters import filtered_documents
from graphsum.store.postings import Postings, current_ids
from graphsum.store.session import Session
from graphsum.text.joining import join_sentences

log = logging.getLogger("graphsum")

MOST_ARTICLES = 5000


@dataclass(frozen=True)
class Request:
    filters: Filters
    """Its dates bound the entries, and not the documents."""
    story: int | None = None
    query: str | None = None
    days: int | None = None
    sentences: int | None = None
    lang: str | None = None
    glossary: str | None = None
    title: str | None = None

    @classmethod
    def of(cls, given: SimpleNamespace, filters: Filters) -> "Request":
        own = {name: value for name, value in vars(given).items() if name in cls.__annotations__}
        return cls(filters, **own)


def make_timeline(session: Session, request: Request) -> Timeline:
    title = (
        request.title
        or request.query
        or request.filters.match
        or ", ".join(request.filters.topic or request.filters.entity or ())
    )
    if request.story is not None:
        [story] = events.read_stories(session, [events.live_story(session, request.story)])
        request, title = replace(request, story=story.id), request.title or request.query or story.headline
    timeline = Timeline(title or None, request.lang, story=request.story)
    if (evidence := gather_evidence(session, request)) is None:
        timeline = replace(timeline, note="no document is on that subject and in those days")
    else:
        timeline = _filled(timeline, evidence, shape_of(request, evidence))
    return for_reader(session, timeline, request.lang)


def gather_evidence(session: Session, request: Request) -> Evidence | None:
    filters, among, query = request.filters, None, None
    if request.story is not None:
        among = events.story_document_ids(session, [request.story])[request.story]
    undated = replace(filters, since=None, until=None)
    ids: Collection[int]
    if request.query is None:
        ids = filtered_documents(session, undated, among=among)
    else:
        passing = filtered_documents(session, undated, among=among) if undated or among is not None else None
        question, _ = question_for(session, request.query, request.glossary)
        among_ids = current_ids(session) if passing is None else np.array(sorted(passing), int)
        ids, query = documents_on(Postings(session), question, among_ids)
        if query.lacking:
            which = "" if passing is None else "that passes the filters "
            log.warning("no document %shas %s", which, " or ".join(map(repr, query.lacking)))
    first, last = filters.since or date.min.isoformat(), filters.until or date.max.isoformat()
    last_published = date.fromordinal(min(ordinal(last) + NEWS_DAYS, UNDATED)).isoformat()
    found = documents_on_days(session, ids, first, last, last_published)
    if len(found) > MOST_ARTICLES:
        cure = "narrow it with --story, --query or a filter"
        log.warning(
            f"the timeline reads {MOST_ARTICLES:,} of {len(found):,} documents, evenly spread; {cure}"
        )
        found = [found[index] for index in np.linspace(0, len(found) - 1, MOST_ARTICLES, dtype=int)]
    return Evidence(citable_articles(session, found), query) if found else None


def shape_of(request: Request, evidence: Evidence) -> Shape:
    [(commonest, _)] = Counter(article.lang for article in evidence.articles).most_common(1)
    since, until = request.filters.since, request.filters.until
    first, last = ordinal(since) if since else 1, ordinal(until) if until else UNDATED
    return Shape(first, last, request.days, request.sentences, request.lang or commonest)


def _filled(timeline: Timeline, evidence: Evidence, shape: Shape) -> Timeline:
    entries = choose_entries(evidence, shape)
    found = find_reports(evidence, np.array([min(entry.ties) for entry in entries])) if entries else ()
    days = tuple(_cited(evidence, *each) for each in zip(entries, found, strict=True))
    is_used = evidence.is_about.copy()
    is_used[evidence.owners[evidence.is_relevant]] = True
    published = Counter(day for day in evidence.published[is_used].tolist() if day != UNDATED)
    return replace(
        timeline,
        lang=shape.lang,
        days=days,
        articles=int(is_used.sum()),
        published=tuple((date.fromordinal(day).isoformat(), n) for day, n in sorted(published.items())),
        note=None if days else "no sentence tells what happened on any of those days",
    )


def _cited(evidence: Evidence, entry: Entry, found: Reports) -> TimelineDay:
    """The sentences go in the order in which they were printed. The credit is for the first."""
    rows = evidence.rows[entry.ties].tolist()
    picks = sorted(zip(rows, range(1, len(rows) + 1), entry.scores, strict=True))
    sentences = [
        cite(evidence.articles[evidence.owners[row]], int(evidence.positions[row]), pick, score)
        for row, pick, score in picks
    ]
    reports = [evidence.articles[owner] for owner in found.articles]
    return TimelineDay(
        date.fromordinal(entry.day).isoformat(),
        join_sentences(sentence.text for sentence in sentences),
        tuple(sentences),
        _first_reports(reports, sentences[0].document) if found.is_first_sure else (),
        len(reports),
    )


def _first_reports(reports: list[Article], cited: str) -> tuple[Source, ...]:
    """They come by date. A date without a time is level with every time of that day."""
    earliest = reports[0].date or ""
    level = [a for a in reports if (a.date or "")[:10] == earliest[:10]]
    if all(len(a.date or "") > len("2025-01-31") for a in level):
        level = [a for a in reports if instant(a.date) == instant(earliest)]
    by_outlet: dict[str | None, Source] = {}
    for a in sorted(level, key=lambda article: article.name != cited):
        by_outlet.setdefault(a.outlet, Source(a.id, a.name, a.title, a.date, a.url, a.outlet, a.lang))
    return tuple(by_outlet.values())
