from typing import Any

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines
from graphsum.output.events import correction_lines


@options.command(arguments.SplitArguments, arguments.StoreArguments)
@options.db
@options.output
def split(db: str | None, format_: str, **given: Any) -> None:
    """Give documents a new event, or events a new story. Later tracking keeps them apart.

    \b
    Example:
      graphsum split --document articles/bridge.txt
      graphsum split --event 12 --event 15
    """
    with opened(db, given.pop("wait", None)) as store:
        correction = store.split(**given)
    print_lines(correction_lines(correction, format_), format_)
