from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, text_width
from graphsum.output.explanations import explanation_lines


@options.command(arguments.RunArguments)
@click.argument("sentence")
@options.db
@options.output
def explain(sentence: str, db: str | None, format_: str, **given: Any) -> None:
    """Say where a sentence's score comes from, and why it was picked or passed over.

    SENTENCE is an id, which `show` and `search` print after a #, or DOCUMENT:POSITION, counting from 0.

    \b
    Example:
      graphsum explain 17
      graphsum explain articles/bridge.txt:0 --format json
    """
    with opened(db) as store:
        explanation = store.explain(sentence, **given)
    print_lines(explanation_lines(explanation, format_, text_width()), format_)
