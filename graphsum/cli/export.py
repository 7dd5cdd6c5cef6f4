from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, tell
from graphsum.model.errors import OptionError


@options.command(arguments.ExportArguments)
@click.argument("path")
@options.db
def export(path: str, db: str | None, **given: Any) -> None:
    """Write a cluster's graph, or a run's summaries, to a file.

    A .graphml, .gexf or .json file gets a graph, by default the largest cluster's. A .md or .csv file gets
    summaries, by default all of them.

    \b
    Example:
      graphsum export story.gexf --cluster 2
      graphsum export summaries.md --top 10 --since 7d
    """
    if path == "-":
        raise OptionError("export writes a file; `graphsum show --format` prints summaries")
    with opened(db) as store:
        store.export(path, **given)
    tell(f"wrote {path}")
