"""ROUGE scores as lines in each format."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from graphsum.model.messages import counted
from graphsum.model.results import Difference, Estimate, Evaluation
from graphsum.output.tables import as_json, table_lines

_MEASURES = ("recall", "precision", "f")


def evaluation_lines(evaluation: Evaluation, format_: str) -> Iterable[str]:
    if format_ == "json":
        return [as_json(evaluation, indented=True)]
    if format_ in ("jsonl", "csv"):
        rows = _records(evaluation)
        return table_lines(list(rows[0]), [list(row.values()) for row in rows], format_)
    if evaluation.scores:
        return _tables(evaluation, format_)
    return [f"Clustering F: {evaluation.clustering_f:.3f}"]


def _records(evaluation: Evaluation) -> list[dict[str, Any]]:
    """A row per metric and measure."""
    rows = []
    shared = {name: getattr(evaluation, name) for name in ("summaries", "clustering_f", "signature")}
    for metric, score in evaluation.scores.items():
        comparison = evaluation.comparisons.get(metric)
        for measure, estimate in asdict(score).items():
            row = {"run": evaluation.run, "metric": metric, "measure": measure, **estimate}
            if comparison:
                row |= {f"difference_{name}": value for name, value in asdict(comparison)[measure].items()}
            rows.append(row | shared)
    return rows or [{"run": evaluation.run, "clustering_f": evaluation.clustering_f}]


def _tables(evaluation: Evaluation, format_: str) -> Iterator[str]:
    def table(by_metric: dict[str, Any]) -> Iterable[str]:
        rows = ([metric, *(_cell(getattr(row, m)) for m in _MEASURES)] for metric, row in by_metric.items())
        return table_lines(["metric", "recall", "precision", "F"], rows, format_)

    summaries = counted(evaluation.summaries, "summary", "summaries")
    yield from (f"Run {evaluation.run}, {summaries}: means x 100, with 95% intervals", "")
    yield from table(evaluation.scores)
    if evaluation.comparisons:
        yield from ("", f"Run {evaluation.run} minus run {evaluation.against}, paired", "")
        yield from table(evaluation.comparisons)
    if evaluation.clustering_f is not None:
        yield from ("", f"Clustering F: {evaluation.clustering_f:.3f}")
    yield from ("", f"Signature: {evaluation.signature}")


def _cell(value: Estimate | Difference) -> str:
    mean, low, high = 100 * value.mean, 100 * value.low, 100 * value.high
    if isinstance(value, Difference):
        return f"{mean:+.2f} ({low:+.2f} to {high:+.2f}) p={value.p_value:.2g}"
    return f"{mean:.2f} ({low:.2f} to {high:.2f})"
