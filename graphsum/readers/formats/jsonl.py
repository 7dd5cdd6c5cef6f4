"""JSON Lines: a record a line."""

import json
from collections.abc import Iterator

import orjson

from graphsum.readers.decoding import wrong_encoding
from graphsum.readers.json_values import LENIENT, row_of
from graphsum.readers.limits import TOO_DEEP
from graphsum.readers.records import Problem, Record
from graphsum.readers.rows import Row, records_from
from graphsum.readers.source import UNDECODABLE, Source


def read(source: Source) -> Iterator[Record | Problem]:
    return records_from(_rows(source), source.options)


def _rows(source: Source) -> Iterator[Row | Problem]:
    for number, line in enumerate(source.lines(), 1):
        if line.isspace():
            continue
        try:
            yield row_of(orjson.loads(line), number, source.options)
        except orjson.JSONDecodeError:
            yield _irregular_row(line, number, source)


def _irregular_row(line: str, number: int, source: Source) -> Row | Problem:
    if UNDECODABLE in line:
        return Problem("failed", wrong_encoding(source.encoding), number)
    try:
        return row_of(LENIENT.decode(line), number, source.options)
    except json.JSONDecodeError as error:
        return Problem("failed", f"not valid JSON: {error.msg} (column {error.colno})", number)
    except RecursionError:
        return Problem("failed", TOO_DEEP, number)
