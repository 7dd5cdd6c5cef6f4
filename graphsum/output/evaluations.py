"""The scores of one run or several, or of a timeline, as lines in each format."""

from collections.abc import Iterator

from graphsum.model.evaluation import MEASURES, Evaluation, Evaluations, blocks
from graphsum.model.messages import counted
from graphsum.model.timelines import TimelineEvaluation
from graphsum.output.tables import as_json, table_lines


def evaluation_lines(result: Evaluation | Evaluations, format_: str) -> Iterator[str]:
    if format_ == "json":
        yield as_json(result if isinstance(result, Evaluation) else list(result), indented=True)
    elif format_ in ("jsonl", "csv"):
        records = result.records()
        yield from table_lines(list(records[0]), (list(record.values()) for record in records), format_)
    else:
        for index, block in enumerate(blocks(result)):
            if index:
                yield ""
            yield from [block] if isinstance(block, str) else table_lines(block[0], block[1:], format_)


def timeline_evaluation_lines(result: TimelineEvaluation, format_: str) -> Iterator[str]:
    records = result.records()
    if format_ == "json":
        yield as_json(result, indented=True)
    elif format_ in ("jsonl", "csv"):
        yield from table_lines(list(records[0]), (list(record.values()) for record in records), format_)
    else:
        rows = ([r["metric"], *(f"{100 * r[measure]:.2f}" for measure in MEASURES)] for r in records)
        yield f"{counted(result.days, 'day')} against {counted(result.references, 'reference')}: x 100"
        yield from ("", *table_lines(["metric", *MEASURES.values()], rows, format_), "")
        yield f"Signature: {result.signature}"
