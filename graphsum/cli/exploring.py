"""The commands that look into a run."""

from typing import Any

import click

from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell, text_width
from graphsum.errors import OptionError
from graphsum.filters import FilterArguments
from graphsum.output.explanations import explanation_lines
from graphsum.output.files import FORMATS
from graphsum.output.summaries import hit_lines


@click.command()
@click.argument("sentence")
@options.db
@options.run
@options.output
def explain(sentence: str, db: str | None, run: int | None, format_: str) -> None:
    """Say where a sentence's score comes from, and why it was picked or passed over.

    SENTENCE is an id, which `show` and `search` print after a #, or DOCUMENT:POSITION, counting from 0.

    \b
    Example:
      graphsum explain 17
      graphsum explain articles/bridge.txt:0 --format json
    """
    with opened(db) as store:
        explanation = store.explain(sentence, run=run)
    print_lines(explanation_lines(explanation, format_, text_width()), format_)


@click.command()
@click.argument("text", nargs=-1, required=True)
@options.db
@click.option(
    "--run", type=int, metavar="N", help="Search this run's documents.  [default: the current ones]"
)
@click.option("--limit", type=int, default=20, show_default=True, metavar="N", help="The most hits to print.")
@options.filters
@options.output
def search(text: tuple[str, ...], db: str | None, format_: str, **given: Any) -> None:
    """Find sentences, in either language, by match and salience.

    A hit holds every word and "quoted phrase" of TEXT. Put -- before a text that starts with a dash.

    \b
    Example:
      graphsum search 'rescue "pilot whales"' --since 2025-09
      graphsum search 茶园
    """
    with opened(db) as store:
        hits = store.search(" ".join(text), **given)
    print_lines(hit_lines(hits, format_, text_width()), format_)
    if not hits:
        is_filtered = any(given[name] for name in FilterArguments.__annotations__)
        tell(f"no sentence {'that passes the filters ' if is_filtered else ''}holds every word of that")


@click.command()
@click.argument("path")
@options.db
@options.run
@click.option("--cluster", type=int, metavar="N", help="The cluster whose graph or summaries to write.")
@options.top
@click.option("--format", type=click.Choice(FORMATS), help="[default: by the file's extension]")
def export(path: str, db: str | None, **given: Any) -> None:
    """Write a cluster's graph, or a run's summaries, to a file.

    A .graphml, .gexf or .json file gets a graph, by default the largest cluster's. A .md or .csv file gets
    summaries, by default all of them.

    \b
    Example:
      graphsum export story.gexf --cluster 2
      graphsum export summaries.md --top 10
    """
    if path == "-":
        raise OptionError("export writes a file; `graphsum show --format` prints summaries")
    with opened(db) as store:
        store.export(path, **given)
    tell(f"wrote {path}")
