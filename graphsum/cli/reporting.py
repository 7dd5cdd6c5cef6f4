"""The command that writes the briefing page."""

from typing import Any

import click

from graphsum.cli import options
from graphsum.cli.terminal import opened


@click.command()
@click.argument("path")
@options.db
@options.run
@options.top
@options.filters
def report(path: str, db: str | None, **given: Any) -> None:
    """Write a run as one self-contained web page."""
    with opened(db) as store:
        store.report(path, **given)
