from typing import Any

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell_of_page
from graphsum.output.events import event_lines


@options.command(arguments.ListingArguments, arguments.StoreArguments)
@options.db
@options.output
def events(db: str | None, format_: str, **given: Any) -> None:
    """List events: the articles that report one happening.

    \b
    Example:
      graphsum events --since 7d
      graphsum events --event 12
    """
    with opened(db, given.pop("wait", None)) as store:
        listed = store.events(**given)
    print_lines(event_lines(listed, format_, whole="event" in given or "story" in given), format_)
    tell_of_page("event", len(listed), given.get("limit", arguments.PAGE), given.get("offset", 0))
