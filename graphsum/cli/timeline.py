from typing import Any

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell, text_width


@options.command(arguments.TimelineArguments, arguments.StoreArguments)
@options.db
def timeline(db: str | None, **given: Any) -> None:
    """Say how a story developed, day by day.

    --since and --until bound the entries' days, since a later article may report an earlier day.

    \b
    Example:
      graphsum timeline --story 4
      graphsum timeline --query "ferry fire" --days 10 --output ferry.html
    """
    from graphsum.output.timelines import no_timeline, timeline_lines

    format_ = "text" if "output" in given else given.pop("format", "text")
    with opened(db, given.pop("wait", None)) as store:
        made = store.timeline(**given)
    if "output" not in given:
        print_lines(timeline_lines(made, format_, text_width()), format_)
    if not made and ("output" in given or format_ in ("jsonl", "csv")):
        tell(no_timeline(made))
