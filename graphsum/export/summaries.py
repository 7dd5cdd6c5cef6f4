"""Summaries as table rows, and as Markdown with citations."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from graphsum.escaping import csv_cell, markdown_text, web_link
from graphsum.messages import counted
from graphsum.results import Summary, SummarySentence
from graphsum.results.exploring import Hit

COLUMNS = (
    *("run", "cluster", "summary_of", "sentence_id", "document", "position", "pick", "score", "start", "end"),
    *("text", "original", "translator", "machine_translated", "title", "url", "date", "over_budget"),
)
_fields_of = attrgetter("id", *COLUMNS[COLUMNS.index("document") : -1])


def summary_rows(summaries: Iterable[Summary]) -> Iterator[tuple[Any, ...]]:
    """A row per sentence, in reading order."""
    for summary in summaries:
        for sentence in summary.sentences:
            yield summary.run, summary.cluster, summary.document, *_fields_of(sentence), summary.over_budget


def as_csv(summaries: Iterable[Summary]) -> bytes:
    """With a byte order mark, without which Excel would not take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(csv_cell, row) for row in (COLUMNS, *summary_rows(summaries)))
    return text.getvalue().encode("utf-8-sig")


def as_markdown(summaries: Iterable[Summary]) -> bytes:
    return "\n".join(markdown_lines(summaries)).encode()


def cluster_heading(summary: Summary) -> str:
    label = f": {', '.join(summary.cluster_keywords[:5])}" if summary.cluster_keywords else ""
    return f"Cluster {summary.cluster}{label} ({counted(summary.cluster_size, 'document')})"


def source_of(sentence: SummarySentence | Hit) -> str:
    """A document's title, date and name, as far as it has them."""
    details = ", ".join(
        filter(None, [sentence.date and sentence.date[:10], sentence.title and sentence.document])
    )
    return f"{sentence.title or sentence.document}{f' ({details})' if details else ''}"


def notes_on(summary: Summary) -> list[str]:
    machines = sorted({s.translator or "" for s in summary.sentences if s.machine_translated})
    notes = [f"Machine translation by {', '.join(machines)}."] if machines else []
    return notes + (["Over budget: no sentence fits."] if summary.over_budget else [])


def cited_sources(summary: Summary) -> dict[str, tuple[int, SummarySentence]]:
    """By document: its number in the order of first citation, and a sentence of it."""
    sources: dict[str, tuple[int, SummarySentence]] = {}
    for sentence in summary.sentences:
        sources.setdefault(sentence.document, (len(sources) + 1, sentence))
    return sources


def markdown_lines(summaries: Iterable[Summary]) -> Iterator[str]:
    for _, group in groupby(summaries, key=lambda summary: summary.cluster):
        for index, summary in enumerate(group):
            if index == 0:
                yield from (f"## {markdown_text(cluster_heading(summary))}", "")
            yield from _markdown(summary)


def _markdown(summary: Summary) -> Iterator[str]:
    sources = cited_sources(summary)
    if summary.document is not None:
        yield from (f"### {cited(summary.sentences[0])}", "")
    for sentence in summary.sentences:
        number = f"{sources[sentence.document][0]}, " if summary.document is None else ""
        yield f"- {markdown_text(sentence.text)} \\[{number}sentence {sentence.position + 1}\\]"
        if sentence.original is not None:
            yield f"  > {markdown_text(sentence.original)}"
    yield ""
    if summary.document is None:
        yield from (f"{number}. {cited(sentence)}" for number, sentence in sources.values())
        yield ""
    for note in notes_on(summary):
        yield from (f"*{markdown_text(note)}*", "")


def cited(sentence: SummarySentence | Hit) -> str:
    """The source in Markdown, as a link where it has a web address."""
    label, link = markdown_text(source_of(sentence)), web_link(sentence.url)
    return f"[{label}]({link})" if link else label
