"""The commands that look into a run."""

from typing import Any

import click

from graphsum.cli import options
from graphsum.cli.tables import print_json
from graphsum.cli.terminal import opened


@click.command()
@click.argument("sentence")
@options.db
@options.run
@options.output
def explain(sentence: str, db: str | None, run: int | None, format_: str) -> None:
    """Say where a sentence's score comes from, and why it was picked or passed over."""
    with opened(db) as store:
        print_json([store.explain(sentence, run=run)], format_)


@click.command()
@click.argument("text")
@options.db
@options.run
@click.option("--limit", type=int, default=20, show_default=True, metavar="N", help="The most hits to print.")
@options.filters
@options.output
def search(text: str, db: str | None, format_: str, **given: Any) -> None:
    """Find sentences, in either language, by match and salience."""
    with opened(db) as store:
        print_json(store.search(text, **given), format_)


@click.command()
@click.argument("path")
@options.db
@options.run
@click.option("--cluster", type=int, metavar="N", help="The cluster whose graph or summaries to write.")
@options.top
@click.option("--format", "format", help="[default: by the file's extension]")
def export(path: str, db: str | None, **given: Any) -> None:
    """Write a cluster's graph, or a run's summaries, to a file."""
    with opened(db) as store:
        store.export(path, **given)
