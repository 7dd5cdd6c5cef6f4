"""The commands that look after a store."""

import click

from graphsum.cli import options
from graphsum.cli.terminal import opened


@click.command()
@options.db
def remove(db: str | None) -> None:
    """Delete runs or documents."""
    with opened(db) as store:
        store.remove()


@click.command()
@options.db
def check(db: str | None) -> None:
    """Verify the store."""
    with opened(db) as store:
        store.check()
