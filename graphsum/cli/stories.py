from typing import Any

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell_of_page
from graphsum.output.events import story_lines


@options.command(arguments.ListingArguments, arguments.StoreArguments)
@options.db
@options.output
def stories(db: str | None, format_: str, **given: Any) -> None:
    """List stories: the events that follow from one another.

    \b
    Example:
      graphsum stories --match bridge --order latest
      graphsum stories --story 4
    """
    with opened(db, given.pop("wait", None)) as store:
        listed = store.stories(**given)
    print_lines(story_lines(listed, format_, whole="event" in given or "story" in given), format_)
    tell_of_page("story", len(listed), given.get("limit", arguments.PAGE), given.get("offset", 0))
