"""JSON Lines: a record a line."""

import json
from collections.abc import Iterator

import orjson

from graphsum.readers.decoding import wrong_encoding
from graphsum.readers.json_values import LENIENT, row_of, unwrapped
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
            value = orjson.loads(line)
        except orjson.JSONDecodeError:
            value = _irregular_value(line, number, source)
        if isinstance(value, Problem):
            yield value
            continue
        for item in unwrapped(value, source.options):
            yield row_of(item, number, source.options)


def _irregular_value(line: str, number: int, source: Source) -> object:
    if UNDECODABLE in line:
        return Problem("failed", wrong_encoding(source.encoding), number)
    try:
        return LENIENT.decode(line.rstrip().removesuffix(","))
    except json.JSONDecodeError as error:
        return Problem("failed", f"not valid JSON: {error.msg} (column {error.colno})", number)
    except RecursionError:
        return Problem("failed", TOO_DEEP, number)
