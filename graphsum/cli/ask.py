from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell, text_width
from graphsum.output.answers import answer_lines, no_answer


@options.command(arguments.AskArguments)
@click.argument("question", nargs=-1, required=True)
@click.option("--explain", is_flag=True, help="Also say why each sentence was picked.")
@options.db
@options.output
def ask(question: tuple[str, ...], explain: bool, db: str | None, format_: str, **given: Any) -> None:
    """Answer a question, or say what is known of a name, in cited sentences.

    It searches the whole store, needs no run, and writes nothing.

    \b
    Example:
      graphsum ask "How many whales were stranded?"
      graphsum ask 茶园损失有多大 --since 2025-04
    """
    with opened(db) as store:
        answer = store.ask(" ".join(question), **given)
    print_lines(answer_lines(answer, format_, text_width(), explain=explain), format_)
    if not answer and format_ in ("jsonl", "csv"):
        tell(no_answer(answer))
