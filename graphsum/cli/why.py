from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines
from graphsum.output.events import reason_lines


@options.command(arguments.StoreArguments)
@click.argument("document")
@options.db
@options.output
def why(document: str, db: str | None, format_: str, **given: Any) -> None:
    """Say why a document is in its event and its story.

    \b
    Example:
      graphsum why articles/bridge.txt
    """
    with opened(db, given.get("wait")) as store:
        reason = store.why(document)
    print_lines(reason_lines(reason, format_), format_)
