"""JSON and JSON Lines: a record, an array of them, a wrapper around the array, or one of these a line."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import orjson

from graphsum.model.errors import InputError
from graphsum.readers.fields import layout_of, quoted
from graphsum.readers.limits import TOO_DEEP
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record, Row, records_from
from graphsum.readers.source import UNDECODABLE, Source, wrong_encoding

_NOT_BLANK = re.compile(r"[^\s\x1a]")

# Takes what other programs write though the standard forbids it: NaN, half an emoji, a raw tab.
_LENIENT = json.JSONDecoder(strict=False)

_WRAPPER_DEPTH = 4
_MIN_PROSE_CHARS = 100


def read(source: Source) -> Iterator[Record | Problem]:
    return records_from(_rows(source), source.options)


def _rows(source: Source) -> Iterator[Row | Problem]:
    text = source.read_text()
    count = end = 0
    # jq writes several values one after another.
    while start := _NOT_BLANK.search(text, end):
        try:
            value, end = _LENIENT.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"not valid JSON: {error.msg} ({where})") from None
        except RecursionError:
            raise InputError(TOO_DEEP) from None
        for item in _unwrapped(value, source.options):
            count += 1
            is_whole_file = count == 1 and item is value and not _NOT_BLANK.search(text, end)
            yield _row_of(item, None if is_whole_file else count, source.options)


def read_lines(source: Source) -> Iterator[Record | Problem]:
    return records_from(_rows_of_lines(source), source.options)


def _rows_of_lines(source: Source) -> Iterator[Row | Problem]:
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
        for item in _unwrapped(value, source.options):
            yield _row_of(item, number, source.options)


def _irregular_value(line: str, number: int, source: Source) -> object:
    if UNDECODABLE in line:
        return Problem("failed", wrong_encoding(source.encoding), number)
    try:
        return _LENIENT.decode(line.rstrip().removesuffix(","))
    except json.JSONDecodeError as error:
        return Problem("failed", f"not valid JSON: {error.msg} (column {error.colno})", number)
    except RecursionError:
        return Problem("failed", TOO_DEEP, number)


def _unwrapped(value: Any, options: ReadOptions) -> list[Any]:
    """The items of an array, the records in a wrapper such as `{"articles": [...]}`, or the value alone."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or _is_record(value, options):
        return [value]
    if rows := _rows_of_columns(value, options):
        return rows
    prose = [name for name, item in value.items() if isinstance(item, str) and len(item) > _MIN_PROSE_CHARS]
    arrays = _arrays_in(value, options, _WRAPPER_DEPTH)
    with_text = [array for array in arrays if any(_is_record(item, options) for item in array)]
    # A post with its comments looks like a wrapper, but for its own id and text.
    if with_text and prose and options.text_field is None and "id" in layout_of(tuple(value), options).roles:
        reason = f"the text could be {quoted(prose[0])} or in the objects inside; name it with --text-field"
        return [Problem("failed", reason)]
    if with_text:
        return [item for array in with_text for item in array]
    # With no text anywhere, the message should list the fields of what is most likely a record.
    return [value] if prose or not arrays else max(arrays, key=len)


def _row_of(value: Any, number: int | None, options: ReadOptions) -> Row | Problem:
    if isinstance(value, dict):
        return number, _with_paths(value, options)
    if isinstance(value, Problem):
        return replace(value, row=number)
    if isinstance(value, str):
        return number, {options.text_field or "text": value}
    if value is None:
        return Problem("skipped", "the record is null", number)
    return Problem("failed", 'a record must be a JSON object, such as {"text": "..."}', number)


def _is_record(value: Any, options: ReadOptions) -> bool:
    if not isinstance(value, dict):
        return False
    if options.text_field is None and isinstance(value.get("text"), str):
        return True
    value = _with_paths(value, options)
    roles = layout_of(tuple(value), options).roles
    if "text" not in roles or "sentences" in roles:
        return "sentences" in roles
    # `content` and `body` are usual names for what a wrapper wraps, too.
    return not (isinstance(text := value[roles["text"]], dict) or _is_array_of_objects(text))


def _with_paths(record: dict[str, Any], options: ReadOptions) -> dict[str, Any]:
    """Lifts the nested fields that the user named, such as `content.rendered`, to the top."""
    for path in _paths(options):
        record = _lifted(record, path)
    return record


@lru_cache(maxsize=16)
def _paths(options: ReadOptions) -> list[str]:
    return [name for name in options.named_fields().values() if "." in name]


def _lifted(record: dict[str, Any], path: str) -> dict[str, Any]:
    outer, _, rest = path.partition(".")
    if path in record or not isinstance(record.get(outer), dict):
        return record
    inner = dict(_lifted(record[outer], rest))
    if rest not in inner:
        return record
    lifted = {**record, path: inner.pop(rest), outer: inner}
    return {name: value for name, value in lifted.items() if inner or name != outer}


def _rows_of_columns(value: dict[str, Any], options: ReadOptions) -> list[dict[str, Any]]:
    """pandas writes `{"text": {"0": ..., "1": ...}, ...}` unless it is told otherwise."""
    if not all(isinstance(column, dict) and all(map(str.isdigit, column)) for column in value.values()):
        return []
    cells = [cell for column in value.values() for cell in column.values()]
    if layout_of(tuple(value), options).fault or any(_is_record(cell, options) for cell in cells):
        return []
    keys = dict.fromkeys(key for column in value.values() for key in column)
    return [{name: column.get(key) for name, column in value.items()} for key in keys]


def _is_array_of_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _arrays_in(wrapper: dict[str, Any], options: ReadOptions, depth: int) -> list[list[Any]]:
    keyed = {key: value for key, value in wrapper.items() if _is_record(value, options)}
    arrays = []
    if len(keyed) > 1:
        # An object that has no text is among them too, so that it is reported.
        keyed = {
            key: value for key, value in wrapper.items() if key in keyed or _is_stray(value, options, depth)
        }
        arrays.append([_named(record, key, options) for key, record in keyed.items()])
    elif keyed:
        arrays.append(list(keyed.values()))
    for key, value in wrapper.items():
        if _is_array_of_objects(value):
            arrays.append(value)
        elif isinstance(value, dict) and depth and key not in keyed:
            arrays += _arrays_in(value, options, depth - 1)
    return arrays


def _is_stray(value: Any, options: ReadOptions, depth: int) -> bool:
    if not isinstance(value, dict):
        return False
    arrays = _arrays_in(value, options, depth - 1) if depth else []
    return not any(_is_record(item, options) for array in arrays for item in array)


def _named(record: dict[str, Any], key: str, options: ReadOptions) -> dict[str, Any]:
    """In `{"a1": {...}, "a2": {...}}` the keys are the ids."""
    return record if "id" in layout_of(tuple(record), options).roles else {"id": key, **record}
