"""The scores of one run or several, as lines in each format."""

from collections.abc import Iterator

from graphsum.model.evaluation import Evaluation, Evaluations, blocks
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
