from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.ingest import tell_problems
from graphsum.cli.terminal import opened, print_lines, text_width
from graphsum.model.errors import InputError
from graphsum.model.options import only
from graphsum.output.summaries import summary_lines


@options.command(arguments.SummarizeArguments, arguments.TopArguments)
@click.argument("paths", nargs=-1, required=True)
@options.output
def summarize(paths: tuple[str, ...], format_: str, top: int | None = None, **given: Any) -> int:
    """Ingest, rank and show in one step, leaving no file.

    With a bilingual method or --to zh, --translator first translates what has no translation.

    \b
    Example:
      graphsum summarize articles/ --per cluster --words 80
      graphsum summarize https://example.org/report.pdf
    """
    from graphsum.api.summarize import translate_and_rank

    with opened(":memory:") as store:
        report = store.ingest(paths, **only(arguments.IngestArguments, given))
        tell_problems(report)
        if not report.added:
            raise InputError("there is no text to summarise")
        translate_and_rank(store, given)
        summaries = store.show(top=top)
    print_lines(summary_lines(summaries, format_, text_width()), format_)
    return int(report.failed > 0)
