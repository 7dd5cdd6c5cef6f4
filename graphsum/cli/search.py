from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell, text_width
from graphsum.model.filters import FilterArguments
from graphsum.model.options import only
from graphsum.output.summaries import hit_lines


@options.command(arguments.SearchArguments)
@click.argument("text", nargs=-1, required=True)
@options.db
@options.output
def search(text: tuple[str, ...], db: str | None, format_: str, **given: Any) -> None:
    """Find sentences, in either language, by match and salience.

    A hit holds every word and "quoted phrase" of TEXT. Put -- before a text that starts with a dash.

    \b
    Example:
      graphsum search 'rescue "pilot whales"' --since 2025-09
      graphsum search 茶园
      graphsum search frost --across-languages
    """
    with opened(db) as store:
        hits = store.search(" ".join(text), **given)
    print_lines(hit_lines(hits, format_, text_width()), format_)
    if not hits:
        is_filtered = only(FilterArguments, given)
        tell(f"no sentence {'that passes the filters ' if is_filtered else ''}holds every word of that")
