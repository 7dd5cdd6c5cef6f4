"""Rows as lines of text, Markdown, CSV or JSON."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import orjson

from graphsum.output.escaping import csv_text, markdown_text, printable

_JSON_ESCAPES = {
    code: f"\\u{code:04x}" for code in (*range(0x80, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def table_lines(columns: Sequence[str], rows: Iterable[Sequence[Any]], format_: str) -> Iterable[str]:
    if format_ in ("json", "jsonl"):
        keys = _distinct(columns)
        return json_lines((dict(zip(keys, row, strict=True)) for row in rows), format_)
    if format_ == "csv":
        return map(_csv_row, chain([columns], rows))
    if format_ == "markdown":
        return chain([markdown_row(columns), "|" + " --- |" * len(columns)], map(markdown_row, rows))
    return _aligned([[printable(_text(value, digits=6)) for value in row] for row in (columns, *rows)])


def json_lines(items: Iterable[Any], format_: str) -> Iterable[str]:
    """One list for `json`, and a line for each item for `jsonl`."""
    return [as_json(list(items), indented=True)] if format_ == "json" else map(as_json, items)


def as_json(value: Any, *, indented: bool = False) -> str:
    text = orjson.dumps(value, default=bytes.hex, option=orjson.OPT_INDENT_2 if indented else None).decode()
    # JSON escapes the low control characters only. These others steer terminals or end lines.
    return text if text.isascii() else text.translate(_JSON_ESCAPES)


def markdown_row(row: Sequence[Any]) -> str:
    return f"| {' | '.join(markdown_text(printable(_text(value))) for value in row)} |"


def _csv_row(row: Sequence[Any]) -> str:
    cells = (str(value) if isinstance(value, int | float) else csv_text(_text(value)) for value in row)
    return ",".join(cells) or '""'  # Readers skip a blank line.


def _aligned(lines: list[list[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        padded = (
            cell + " " * (min(width, 80) - _width(cell)) for cell, width in zip(line, widths, strict=True)
        )
        yield "  ".join(padded).rstrip()


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _text(value: Any, digits: int | None = None) -> str:
    if isinstance(value, float) and digits and abs(value) < 10**digits:
        return f"{value:.{digits}g}"
    if isinstance(value, dict | list | tuple):
        return as_json(value)
    return "" if value is None else value.hex() if isinstance(value, bytes) else str(value)


def _distinct(columns: Sequence[str]) -> list[str]:
    """A join can give two columns one name, and a JSON object would keep only the last."""
    return [
        f"{name}:{repeats}" if (repeats := columns[:index].count(name)) else name
        for index, name in enumerate(columns)
    ]
