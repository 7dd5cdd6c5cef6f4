"""JSON: one record, an array of them, or a wrapper around the array."""

import json
import re
from collections.abc import Iterator

from graphsum.errors import InputError
from graphsum.readers.json_values import LENIENT, row_of, unwrapped
from graphsum.readers.limits import TOO_DEEP
from graphsum.readers.records import Problem, Record
from graphsum.readers.rows import Row, records_from
from graphsum.readers.source import Source

_NOT_BLANK = re.compile(r"[^\s\x1a]")


def read(source: Source) -> Iterator[Record | Problem]:
    return records_from(_rows(source), source.options)


def _rows(source: Source) -> Iterator[Row | Problem]:
    text = source.read_text()
    count = end = 0
    # jq writes several values one after another.
    while start := _NOT_BLANK.search(text, end):
        try:
            value, end = LENIENT.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"not valid JSON: {error.msg} ({where})") from None
        except RecursionError:
            raise InputError(TOO_DEEP) from None
        for item in unwrapped(value, source.options):
            count += 1
            is_whole_file = count == 1 and item is value and not _NOT_BLANK.search(text, end)
            yield row_of(item, None if is_whole_file else count, source.options)
