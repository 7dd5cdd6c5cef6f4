from typing import Any

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines
from graphsum.output.events import tracking_lines


@options.command(arguments.TrackArguments, arguments.StoreArguments)
@options.db
@options.output
def track(db: str | None, format_: str, **given: Any) -> None:
    """Place new and changed documents in events, and events in stories.

    \b
    Example:
      graphsum track
    """
    with opened(db, given.pop("wait", None)) as store:
        tracking = store.track(**given)
    print_lines(tracking_lines(tracking, format_), format_)
