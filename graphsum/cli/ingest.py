from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, tell
from graphsum.model.results import IngestReport

_MOST_LISTED = 50


@options.command(arguments.IngestArguments, arguments.StoreArguments)
@click.argument("paths", nargs=-1, required=True)
@options.db
def ingest(paths: tuple[str, ...], db: str | None, **given: Any) -> int:
    """Store files, folders, web addresses, or - for standard input.

    Takes text, Markdown, HTML, PDF, Word, CSV, TSV, xlsx, JSON, JSON Lines and TREC SGML, gzipped or not;
    RSS, Atom and JSON feeds; and an OPML list of feeds, which it fetches.

    \b
    Example:
      graphsum ingest articles/ export.csv --text-field body
      graphsum ingest subscriptions.opml --full-text
    """
    with opened(db, given.pop("wait", None)) as store:
        report = store.ingest(paths, **given)
    tell_problems(report, most=_MOST_LISTED)
    outcomes = ("added", "updated", "unchanged", "skipped", "failed")
    click.echo(", ".join(f"{getattr(report, outcome)} {outcome}" for outcome in outcomes))
    return int(report.failed > 0)


def tell_problems(report: IngestReport, most: int | None = None) -> None:
    """Failures first, so that a long list of skipped files does not hide them."""
    problems = sorted(report.problems, key=lambda problem: problem.outcome != "failed")
    for problem in problems[:most]:
        tell(f"{problem.outcome}: {problem}")
    if most is not None and len(problems) > most:
        query = f"SELECT * FROM ingest_problems WHERE ingest_id = {report.id}"
        tell(f'and {len(problems) - most:,} more: graphsum sql "{query}"')
