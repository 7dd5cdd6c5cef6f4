"""The commands that bring text into a store."""

from typing import TYPE_CHECKING, Any

import click

from graphsum.cli import options
from graphsum.cli.terminal import opened, tell
from graphsum.messages import counted

if TYPE_CHECKING:
    from graphsum.results import IngestReport

_MOST_LISTED = 50


@click.command()
@click.argument("paths", nargs=-1, required=True)
@options.db
@options.reading
@options.workers
@options.wait
def ingest(paths: tuple[str, ...], db: str | None, wait: float, **given: Any) -> int:
    """Store files, folders, or - for standard input.

    Takes text, Markdown, HTML, PDF, Word, CSV, TSV, xlsx, JSON, JSON Lines and TREC SGML, gzipped or not.

    \b
    Example:
      graphsum ingest articles/ export.csv --text-field body
    """
    with opened(db, wait=wait) as store:
        report = store.ingest(paths, **given)
    tell_problems(report, most=_MOST_LISTED)
    outcomes = ("added", "updated", "unchanged", "skipped", "failed")
    click.echo(", ".join(f"{getattr(report, outcome)} {outcome}" for outcome in outcomes))
    return int(report.failed > 0)


@click.command()
@options.db
@click.option("--translator", metavar="MODEL", help="A hub name or folder, or the endpoint's model.")
@options.translating
@options.filters
@click.option("--include-supplied", is_flag=True, help="Also sentences that came with a translation.")
@options.workers
@options.wait
def translate(db: str | None, wait: float, **given: Any) -> int:
    """Add the missing Chinese translations.

    Uses the local model Helsinki-NLP/opus-mt-en-zh unless told otherwise. No text leaves this machine
    without --endpoint or --scheduler. An interrupted translation resumes where it stopped.

    \b
    Example:
      graphsum translate --endpoint http://localhost:11434/v1 --translator qwen2.5
    """
    with opened(db, wait=wait) as store:
        report = store.translate(**options.given(given))
    click.echo(f"{report.translated} translated, {report.cached} from the cache, {report.failed} failed")
    if report.failed:
        tell(
            f"error: {report.translator} gave no usable translation for "
            f"{counted(report.failed, 'sentence')}; run this again, or with another --translator"
        )
    return int(report.failed > 0)


def tell_problems(report: "IngestReport", most: int | None = None) -> None:
    """Failures first, so that a long list of skipped files does not hide them."""
    problems = sorted(report.problems, key=lambda problem: problem.outcome != "failed")
    for problem in problems[:most]:
        tell(f"{problem.outcome}: {problem}")
    if most is not None and len(problems) > most:
        query = f"SELECT * FROM ingest_problems WHERE ingest_id = {report.id}"
        tell(f'and {len(problems) - most:,} more: graphsum sql "{query}"')
