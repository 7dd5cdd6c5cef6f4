from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines, tell
from graphsum.model.errors import OptionError
from graphsum.model.evaluation import Evaluations
from graphsum.model.messages import counted
from graphsum.model.options import flag
from graphsum.model.timelines import TimelineEvaluation
from graphsum.output.evaluations import evaluation_lines, timeline_evaluation_lines


@options.command(arguments.EvaluateArguments, arguments.TimelineEvaluationArguments, arguments.StoreArguments)
@click.argument("references", nargs=-1)
@options.db
@options.output
def evaluate(references: tuple[str, ...], db: str | None, format_: str, **given: Any) -> None:
    """Score the summaries of runs with ROUGE, and their clusters against topics.

    REFERENCES are JSON Lines files, or DUC's abstract files or their folder. Without any, only the
    clusters are scored. With --timeline, they are timelines, and no store is needed.

    \b
    Example:
      graphsum evaluate references.jsonl --limit 100 --against 1
      graphsum evaluate references.jsonl --run 1 --run 2 --run 3
      graphsum evaluate reference.jsonl --timeline made.jsonl
    """
    if given.keys() & {"timeline", "topic"}:
        print_lines(timeline_evaluation_lines(_score_timeline(references, **given), format_), format_)
        return
    runs = given.pop("run", ())
    with opened(db, given.pop("wait", None)) as store:
        several = len(runs) > 1
        result = store.evaluate(references, run=runs if several else next(iter(runs), None), **given)
    evaluations = result if isinstance(result, Evaluations) else [result]
    for evaluation in evaluations:
        if evaluation.scores and (left_out := evaluation.without_references):
            of_run = f" of run {evaluation.run}" if several else ""
            tell(f"warning: no reference for {counted(left_out, 'summary', 'summaries')}{of_run}")
    if not evaluations[0].scores:
        cause = "there are no references in what was named, so" if references else "without references,"
        tell(f"warning: {cause} only the clusters are scored")
    if evaluations[0].id is None:
        tell("warning: the store is read-only, so the scores are not kept")
    print_lines(evaluation_lines(result, format_), format_)


def _score_timeline(
    references: tuple[str, ...], timeline: str | None = None, topic: str | None = None, **others: Any
) -> TimelineEvaluation:
    from graphsum.api.timelines import evaluate_timeline

    if timeline is None:
        raise OptionError("--topic chooses among reference timelines, so it goes with --timeline")
    if others:
        raise OptionError(f"--timeline scores a file in one fixed way, so it takes no {flag(min(others))}")
    return evaluate_timeline(timeline, *references, topic=topic)
