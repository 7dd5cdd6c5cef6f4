from typing import Any

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell, text_width
from graphsum.output.summaries import summary_lines


@options.command(arguments.ShowArguments)
@options.db
@options.output
def show(db: str | None, format_: str, **given: Any) -> None:
    """Print a run's summaries, the largest cluster first.

    \b
    Example:
      graphsum show --top 10 --format markdown
    """
    with opened(db) as store:
        summaries = store.show(**given)
    if not summaries:
        tell("no summary matches")
    print_lines(summary_lines(summaries, format_, text_width()), format_)
