"""The command that measures a run."""

from dataclasses import asdict
from typing import Any

import click

from graphsum.cli import options
from graphsum.cli.tables import as_json, print_table
from graphsum.cli.terminal import opened, tell
from graphsum.messages import counted
from graphsum.results import Evaluation

_MEASURES = ("recall", "precision", "f")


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
    if format_ == "json":
        click.echo(as_json(evaluation, indented=True))
    elif format_ in ("jsonl", "csv"):
        rows = _records(evaluation)
        print_table(list(rows[0]), [list(row.values()) for row in rows], format_)
    elif evaluation.scores:
        _print_report(evaluation, format_)
    else:
        click.echo(f"Clustering F: {evaluation.clustering_f:.3f}")


def _records(evaluation: Evaluation) -> list[dict[str, Any]]:
    """A row per metric and measure."""
    rows = []
    for metric, score in evaluation.scores.items():
        for measure in _MEASURES:
            row = {
                "run": evaluation.run,
                "metric": metric,
                "measure": measure,
                **asdict(getattr(score, measure)),
            }
            if comparison := evaluation.comparisons.get(metric):
                row |= {
                    f"difference_{name}": value
                    for name, value in asdict(getattr(comparison, measure)).items()
                }
            shared = ("summaries", "clustering_f", "signature")
            rows.append(row | {name: getattr(evaluation, name) for name in shared})
    return rows or [{"run": evaluation.run, "clustering_f": evaluation.clustering_f}]


def _print_report(evaluation: Evaluation, format_: str) -> None:
    columns = ["metric", "recall", "precision", "F"]
    summaries = counted(evaluation.summaries, "summary", "summaries")
    click.echo(f"Run {evaluation.run}, {summaries}: means x 100, with 95% intervals\n")
    rows = [
        [metric, *(_with_interval(getattr(score, measure), "") for measure in _MEASURES)]
        for metric, score in evaluation.scores.items()
    ]
    print_table(columns, rows, format_)
    if evaluation.comparisons:
        click.echo(f"\nRun {evaluation.run} minus run {evaluation.against}, paired\n")
        rows = [
            [
                metric,
                *(
                    f"{_with_interval(d, '+')} p={d.p_value:.2g}"
                    for d in (found.recall, found.precision, found.f)
                ),
            ]
            for metric, found in evaluation.comparisons.items()
        ]
        print_table(columns, rows, format_)
    if evaluation.clustering_f is not None:
        click.echo(f"\nClustering F: {evaluation.clustering_f:.3f}")
    click.echo(f"\nSignature: {evaluation.signature}")


def _with_interval(value: Any, sign: str) -> str:
    return f"{100 * value.mean:{sign}.2f} ({100 * value.low:{sign}.2f} to {100 * value.high:{sign}.2f})"
