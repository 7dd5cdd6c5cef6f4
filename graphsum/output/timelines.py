"""A timeline for its reader: laid out once, and given as text, Markdown, a page, CSV or JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from graphsum.model.briefs import Source
from graphsum.model.results import SummarySentence
from graphsum.model.timelines import Timeline, TimelineDay
from graphsum.output.briefs import (
    Naming,
    cited_spans,
    source_lines,
    source_spans,
    source_title,
    translation_note,
)
from graphsum.output.escaping import printable
from graphsum.output.files import encoded
from graphsum.output.outline import CAPTION, PARAGRAPH, SOURCE, Block, Outline, Section, Span, plain
from graphsum.output.plain import plain_lines
from graphsum.output.summaries import dates_cell, title_of, wrapped
from graphsum.output.tables import as_json, json_lines, table_lines
from graphsum.output.timeline_plot import Plot, plot_of
from graphsum.output.wording import INTERFACES, English, labelled

_COLUMNS = (
    *("date", "text", "dates", "sentence_id", "document", "title", "outlet", "published", "url"),
    *("reports", "first_document", "first_outlet", "first_published", "first_url", "original", "translator"),
)
_MOST_NAMED = 3


@dataclass(frozen=True)
class Item:
    day: TimelineDay
    lines: list[tuple[SummarySentence, int]]
    """Each with the number of its source."""
    credit: str
    """Who reported it first and when, with the numbers of those sources. It may be empty."""


@dataclass(frozen=True)
class Layout:
    interface: str
    """The language of its own words."""
    title: str
    facts: list[str]
    items: list[Item]
    sources: list[Source | SummarySentence]
    """Numbered from 1."""
    plot: Plot | None
    note: str | None
    """Why there are no items."""


def lay_out(timeline: Timeline, interface: str | None = None) -> Layout:
    interface = interface or ("zh" if timeline.lang == "zh" else "en")
    words = INTERFACES[interface]
    sources: dict[str, tuple[int, Source | SummarySentence]] = {}

    def number(name: str, source: Source | SummarySentence) -> int:
        return sources.setdefault(name, (len(sources) + 1, source))[0]

    items = []
    for day in timeline.days:
        lines = [(sentence, number(sentence.document, sentence)) for sentence in day.sentences]
        firsts = [(source, number(source.name, source)) for source in day.first_reports[:_MOST_NAMED]]
        items.append(Item(day, lines, _credit(day, firsts, words)))
    facts = []
    if timeline:
        facts = [words.date_range([day.date for day in timeline.days])]
        facts += [
            words.counted(len(timeline.days), "entry", "entries"),
            words.counted(timeline.articles, "article"),
        ]
    title = labelled(timeline.title or "", timeline.translated_headline, words)
    return Layout(
        interface,
        words.phrase("Timeline: %(title)s" if title else "Timeline") % {"title": title},
        facts,
        items,
        [source for _, source in sources.values()],
        plot_of(timeline),
        None if timeline else no_timeline(timeline),
    )


def no_timeline(timeline: Timeline) -> str:
    return f"There is no timeline: {timeline.note}."


def timeline_lines(timeline: Timeline, format_: str, width: int | None = None) -> Iterable[str]:
    if format_ == "json":
        return [as_json(timeline, indented=True)]
    if format_ == "jsonl":
        return json_lines(timeline.days, format_)
    if format_ == "csv":
        return table_lines(_COLUMNS, _rows(timeline), format_)
    layout = lay_out(timeline)
    if format_ == "html":
        from graphsum.output.pages import render

        return [render("timeline.html", interface=layout.interface, layout=layout).rstrip("\n")]
    if format_ == "markdown":
        return plain_lines(_outline(layout, source_title), format_)
    return map(printable, _text(layout, width))


def timeline_file(timeline: Timeline, format_: str) -> bytes:
    if format_ == "docx":
        from graphsum.output.word import word_file

        return word_file(_outline(lay_out(timeline)))
    return encoded(timeline_lines(timeline, format_), format_)


def _credit(day: TimelineDay, firsts: list[tuple[Source, int]], words: English) -> str:
    count = words.counted(day.reports, "article") if day.reports > 1 else ""
    if not firsts:
        return count
    who = ", ".join(f"{source.outlet or ''} [{number}]".lstrip() for source, number in firsts)
    who += ", …" * (len(day.first_reports) > len(firsts))
    first = day.first_reports[0]
    wording = "First reported by %(who)s, %(when)s" if first.outlet else "First reported in %(who)s, %(when)s"
    when = words.moment(first.date) if first.date else words.phrase("undated")
    credit = words.phrase(wording) % {"who": who, "when": when}
    return f"{credit} · {count}" if count else credit


def _rows(timeline: Timeline) -> Iterator[tuple[object, ...]]:
    for day in timeline.days:
        firsts = ((first.name, first.outlet, first.date, first.url) for first in day.first_reports)
        credit = day.reports, *next(firsts, (None,) * 4)
        for s in day.sentences:
            cited = s.id, s.document, s.title, s.outlet, s.date, s.url
            yield day.date, s.text, dates_cell(s), *cited, *credit, s.original, s.translator


def _text(layout: Layout, width: int | None) -> Iterator[str]:
    if layout.note:
        yield layout.note
        return
    yield from (*wrapped("", layout.title, width), " · ".join(layout.facts), "")
    for item in layout.items:
        indent = " " * len(f"{item.day.date}  ")
        for index, (sentence, number) in enumerate(item.lines):
            said = Block(PARAGRAPH, _said(sentence, number, item.day.date, INTERFACES[layout.interface])).text
            yield from wrapped(indent if index else f"{item.day.date}  ", said, width)
        yield from (*(wrapped(indent, item.credit, width) if item.credit else ()), "")
    for number, source in enumerate(layout.sources, 1):
        yield from source_lines(f"[{number}] ", source, width)


def _outline(layout: Layout, named: Naming = title_of) -> Outline:
    words = INTERFACES[layout.interface]

    def day(item: Item) -> Section:
        spans = [span for line in item.lines for span in (Span(" "), *_said(*line, item.day.date, words))][1:]
        blocks = [Block(PARAGRAPH, spans), *[plain(CAPTION, item.credit)] * bool(item.credit)]
        return Section(words.date_range([item.day.date]), [], [blocks])

    sources = [Block(SOURCE, source_spans(s, named(s)), number=n) for n, s in enumerate(layout.sources, 1)]
    sections = [*map(day, layout.items), *[Section(words.phrase("Sources"), [], [sources])] * bool(sources)]
    return Outline(layout.interface, layout.title, [layout.note] if layout.note else layout.facts, sections)


def _said(sentence: SummarySentence, number: int, day: str, words: English) -> list[Span]:
    return cited_spans(sentence, number, translation_note(sentence, words), day)
