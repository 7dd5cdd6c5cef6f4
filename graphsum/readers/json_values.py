"""Finding the records in a JSON value."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

from graphsum.readers.layout import layout_of
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem
from graphsum.readers.rows import Row
from graphsum.readers.values import quoted

# Takes what other programs write though the standard forbids it: NaN, half an emoji, a raw tab.
LENIENT = json.JSONDecoder(strict=False)

_WRAPPER_DEPTH = 4
_MIN_PROSE_CHARS = 100


def unwrapped(value: Any, options: ReadOptions) -> list[Any]:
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


def row_of(value: Any, number: int | None, options: ReadOptions) -> Row | Problem:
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
