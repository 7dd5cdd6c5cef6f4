"""Rows on standard output, in each of the five formats."""

import csv
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from graphsum.cli.terminal import printable
from graphsum.escaping import csv_cell, markdown_text

_JSON_ESCAPES = {
    code: f"\\u{code:04x}" for code in (*range(0x80, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def print_json(items: Iterable[Any], format_: str) -> None:
    if format_ == "json":
        print(as_json(list(items), indented=True))
    else:
        sys.stdout.writelines(as_json(item) + "\n" for item in items)


def as_json(value: Any, *, indented: bool = False) -> str:
    text = orjson.dumps(value, default=bytes.hex, option=orjson.OPT_INDENT_2 if indented else None).decode()
    # JSON escapes the low control characters only. These others steer terminals or end lines.
    return text if text.isascii() else text.translate(_JSON_ESCAPES)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], format_: str) -> None:
    if format_ in ("json", "jsonl"):
        keys = _distinct(columns)
        print_json((dict(zip(keys, row, strict=True)) for row in rows), format_)
    elif format_ == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        clean = printable if sys.stdout.isatty() else str
        for row in (columns, *rows):
            writer.writerow(
                csv_cell(clean(_text(value)) if not isinstance(value, int | float) else value)
                for value in row
            )
    elif format_ == "markdown":
        for index, row in enumerate((columns, *rows)):
            print(f"| {' | '.join(markdown_text(printable(_text(value))) for value in row)} |")
            if index == 0:
                print("|" + " --- |" * len(columns))
    else:
        _print_aligned([[printable(_text(value, digits=6)) for value in row] for row in (columns, *rows)])


def _print_aligned(lines: list[list[str]]) -> None:
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        padded = (
            cell + " " * (min(width, 80) - _width(cell)) for cell, width in zip(line, widths, strict=True)
        )
        print("  ".join(padded).rstrip())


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
