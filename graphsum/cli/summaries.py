"""Summaries on standard output."""

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby

from graphsum.cli.tables import print_json, print_table
from graphsum.cli.terminal import printable, wrapped
from graphsum.export import summaries as exported
from graphsum.results import Summary


def print_summaries(summaries: Sequence[Summary], format_: str) -> None:
    if format_ in ("json", "jsonl"):
        print_json(summaries, format_)
    elif format_ == "csv":
        print_table(exported.COLUMNS, exported.summary_rows(summaries), format_)
    else:
        lines = exported.markdown_lines(summaries) if format_ == "markdown" else _text_lines(summaries)
        sys.stdout.writelines(printable(line) + "\n" for line in lines)


def _text_lines(summaries: Sequence[Summary]) -> Iterator[str]:
    for _, group in groupby(summaries, key=lambda summary: summary.cluster):
        for index, summary in enumerate(group):
            if index == 0:
                yield from (f"== {exported.cluster_heading(summary)}", "")
            yield from _summary_lines(summary)
            yield ""


def _summary_lines(summary: Summary) -> Iterator[str]:
    """A sentence a line, each with the id that `explain` takes."""
    sources = exported.cited_sources(summary)
    if summary.document is not None:
        yield exported.source_of(summary.sentences[0])
    for sentence in summary.sentences:
        number = f"{sources[sentence.document][0]}, " if summary.document is None else ""
        yield from wrapped("  - ", f"{sentence.text} [{number}#{sentence.id}]")
        if sentence.original is not None:
            yield from wrapped("    ", sentence.original)
    if summary.document is None:
        yield ""
        yield from (f"  [{number}] {exported.source_of(sentence)}" for number, sentence in sources.values())
    yield from (f"  ({note})" for note in exported.notes_on(summary))
