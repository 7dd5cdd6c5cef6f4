from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, tell


@options.command(arguments.ReportArguments)
@click.argument("path")
@options.db
def report(path: str, db: str | None, **given: Any) -> None:
    """Write a run as one self-contained web page.

    PATH ends in .html. Stories come by size, each with its summary, and open into their articles and
    sentence graph. The page needs no network.

    \b
    Example:
      graphsum report news.html --top 20 --since 7d --title "This week"
    """
    with opened(db) as store:
        store.report(path, **given)
    tell(f"wrote {path}")
