from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell
from graphsum.model.messages import counted
from graphsum.output.evaluations import evaluation_lines


@options.command(arguments.EvaluateArguments, arguments.StoreArguments)
@click.argument("references", nargs=-1)
@options.db
@options.output
def evaluate(references: tuple[str, ...], db: str | None, format_: str, **given: Any) -> None:
    """Score a run's summaries with ROUGE, and its clusters against topics.

    REFERENCES are JSON Lines files, or DUC's abstract files or their folder. Without any, only the
    clusters are scored.

    \b
    Example:
      graphsum evaluate references.jsonl --limit 100 --against 1
    """
    with opened(db, given.pop("wait", None)) as store:
        evaluation = store.evaluate(references, **given)
    if evaluation.scores and (left_out := evaluation.without_references):
        tell(f"warning: no reference for {counted(left_out, 'summary', 'summaries')}")
    if not evaluation.scores:
        cause = "there are no references in what was named, so" if references else "without references,"
        tell(f"warning: {cause} only the clusters are scored")
    if evaluation.id is None:
        tell("warning: the store is read-only, so the scores are not kept")
    print_lines(evaluation_lines(evaluation, format_), format_)
