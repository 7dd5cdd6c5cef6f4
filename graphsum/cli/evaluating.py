"""The command that measures a run."""

from typing import Any

import click

from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell
from graphsum.messages import counted
from graphsum.output.evaluations import evaluation_lines


@click.command()
@click.argument("references", nargs=-1)
@options.db
@options.run
@click.option("--against", type=int, metavar="N", help="Compare with this run by a paired test.")
@click.option("--stem/--no-stem", default=True, help="Whether to stem English words.  [default: stem]")
@click.option(
    "--limit", type=int, metavar="N", help="Cut summaries, in pick order, and references at N words."
)
@click.option(
    "--unit", type=click.Choice(["word", "char"]), default="word", help="What Chinese is scored and cut by."
)
@options.output
@options.wait
def evaluate(references: tuple[str, ...], db: str | None, wait: float, format_: str, **given: Any) -> None:
    """Score a run's summaries with ROUGE, and its clusters against topics.

    REFERENCES are JSON Lines files, or DUC's abstract files or their folder. Without any, only the
    clusters are scored.

    \b
    Example:
      graphsum evaluate references.jsonl --limit 100 --against 1
    """
    with opened(db, wait=wait) as store:
        evaluation = store.evaluate(references, **given)
    if evaluation.scores and (left_out := evaluation.without_references):
        tell(f"warning: no reference for {counted(left_out, 'summary', 'summaries')}")
    if not evaluation.scores:
        cause = "there are no references in what was named, so" if references else "without references,"
        tell(f"warning: {cause} only the clusters are scored")
    if evaluation.id is None:
        tell("warning: the store is read-only, so the scores are not kept")
    print_lines(evaluation_lines(evaluation, format_), format_)
