from typing import Any

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines
from graphsum.output.events import correction_lines


@options.command(arguments.MergeArguments, arguments.StoreArguments)
@options.db
@options.output
def merge(db: str | None, format_: str, **given: Any) -> None:
    """Make one event of several, or one story. The oldest id lives on, and the others lead to it.

    \b
    Example:
      graphsum merge --event 12 --event 15
      graphsum merge --story 4 --story 9
    """
    with opened(db, given.pop("wait", None)) as store:
        correction = store.merge(**given)
    print_lines(correction_lines(correction, format_), format_)
