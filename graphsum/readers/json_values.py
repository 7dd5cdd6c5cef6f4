"""Finding the records in a JSON value."""

import json
from typing import Any

from graphsum.readers.layout import layout_of
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem
from graphsum.readers.rows import Row

# Takes what other programs write though the standard forbids it: NaN, half an emoji, a raw tab.
LENIENT = json.JSONDecoder(strict=False)

_WRAPPER_DEPTH = 4


def unwrapped(value: Any, options: ReadOptions) -> list[Any]:
    """The items of an array, the records in a wrapper such as `{"articles": [...]}`, or the value alone."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or _is_record(value, options):
        return [value]
    arrays = _arrays_in(value, options, _WRAPPER_DEPTH)
    with_text = [array for array in arrays if any(_is_record(item, options) for item in array)]
    if with_text:
        return [item for array in with_text for item in array]
    # With no text anywhere, the message should list the fields of what is most likely a record.
    holds_text = any(isinstance(item, str) and len(item) > 100 for item in value.values())
    return [value] if holds_text or not arrays else max(arrays, key=len)


def row_of(value: Any, number: int | None, options: ReadOptions) -> Row | Problem:
    if isinstance(value, dict):
        return number, value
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
    roles = layout_of(tuple(value), options).roles
    if "text" not in roles or "sentences" in roles:
        return "sentences" in roles
    # `content` and `body` are usual names for what a wrapper wraps, too.
    return not (isinstance(text := value[roles["text"]], dict) or _is_array_of_objects(text))


def _is_array_of_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _arrays_in(wrapper: dict[str, Any], options: ReadOptions, depth: int) -> list[list[Any]]:
    keyed = {key: value for key, value in wrapper.items() if _is_record(value, options)}
    arrays = []
    if keyed:
        arrays.append(
            [_named(record, key, options) if len(keyed) > 1 else record for key, record in keyed.items()]
        )
    for key, value in wrapper.items():
        if _is_array_of_objects(value):
            arrays.append(value)
        elif isinstance(value, dict) and depth and key not in keyed:
            arrays += _arrays_in(value, options, depth - 1)
    return arrays


def _named(record: dict[str, Any], key: str, options: ReadOptions) -> dict[str, Any]:
    """In `{"a1": {...}, "a2": {...}}` the keys are the ids."""
    return record if "id" in layout_of(tuple(record), options).roles else {"id": key, **record}
