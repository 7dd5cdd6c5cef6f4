"""What JSON and JSON Lines share."""

import json
from typing import Any

from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem
from graphsum.readers.rows import Row

# Takes what other programs write though the standard forbids it: NaN, half an emoji, a raw tab.
LENIENT = json.JSONDecoder(strict=False)


def row_of(value: Any, number: int | None, options: ReadOptions) -> Row | Problem:
    if isinstance(value, dict):
        return number, value
    if isinstance(value, str):
        return number, {options.text_field or "text": value}
    return Problem("failed", 'a record must be a JSON object, such as {"text": "..."}', number)
