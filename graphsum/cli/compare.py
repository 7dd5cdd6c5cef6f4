from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell, text_width


@options.command(arguments.CompareArguments, arguments.StoreArguments)
@options.db
@click.option(
    "--format",
    "format_",
    type=click.Choice([*options.FORMATS, "html"]),
    default="text",
    help="How to print it.",
)
def compare(db: str | None, format_: str, **given: Any) -> None:
    """Say what the English and the Chinese sources both report, what only one does, and where they differ.

    \b
    Example:
      graphsum compare --since 7d
      graphsum compare --story 4 --format html > accounts.html
    """
    from graphsum.output.comparisons import comparison_lines

    with opened(db, given.pop("wait", None)) as store:
        comparisons = store.compare(**given)
    if not comparisons:
        tell("nothing here is reported in both English and Chinese; `graphsum merge` joins events that are")
    print_lines(comparison_lines(comparisons, format_, given.get("lang", "en"), text_width()), format_)
