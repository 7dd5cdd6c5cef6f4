from typing import Any

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines
from graphsum.output.events import correction_lines


@options.command(arguments.MoveArguments, arguments.StoreArguments)
@options.db
@options.output
def move(db: str | None, format_: str, **given: Any) -> None:
    """Move documents to another event, or events to another story. Later tracking keeps to it.

    \b
    Example:
      graphsum move --document articles/bridge.txt --to 12
      graphsum move --event 12 --to 4
    """
    with opened(db, given.pop("wait", None)) as store:
        correction = store.move(**given)
    print_lines(correction_lines(correction, format_), format_)
