"""From the rows of a CSV file or a worksheet to records: finding the header, and tidying the cells."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeAlias, TypeVar

from graphsum.model.errors import InputError
from graphsum.readers.fields import Layout, is_blank, layout_of, require_layout
from graphsum.readers.options import ReadOptions
from graphsum.readers.paragraphs import prose, without_debris
from graphsum.readers.records import Problem, Row
from graphsum.readers.source import raising, with_plain_line_ends

Cells: TypeAlias = tuple[int, Sequence[Any]]

_Item = TypeVar("_Item")

_HEADER_SEARCH_ROWS = 50
_MAX_NAME_CHARS = 80
# How exports stop a spreadsheet from dropping the zeros of 007.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
# What R, databases and spreadsheets write for no value.
_NO_TEXT = {"NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "\\N"}
_SENTENCE_ENDS = (".", "!", "。", "！")


def rows_under_header(table: Iterable[Cells | Problem], options: ReadOptions) -> Iterator[Row | Problem]:
    """Each row's fields. Raises `InputError` if no column holds the text."""
    top, filled = top_rows(item for item in table if isinstance(item, Problem) or width_of(item[1]))
    candidates = [() if isinstance(item, Problem) else item[1] for item in top]
    if not any(candidates):
        yield from (item for item in top[:1] or filled if isinstance(item, Problem))
        return
    index = header_index(candidates, options)
    header = candidates[index]
    names = column_names(header)
    layout = require_layout(names, options)
    labels = set(header)
    for item in chain(top[index + 1 :], filled):
        if isinstance(item, Problem):
            yield item
        elif set(item[1]) == labels:
            # Joined files repeat their header, not always in the same order.
            names = column_names(item[1])
            layout = require_layout(names, options)
        else:
            yield _row(*item, names, layout)


def top_rows(rows: Iterator[_Item]) -> tuple[list[_Item], Iterator[_Item]]:
    """The rows where a header may be, and the rest. An error waits until the rows before it are taken."""
    top: list[_Item] = []
    try:
        for row in islice(rows, _HEADER_SEARCH_ROWS):
            top.append(row)
    except InputError as error:
        return top, raising(error)
    return top, rows


def header_index(rows: Sequence[Sequence[Any]], options: ReadOptions) -> int:
    """The row that names the columns, below any title and notes. Failing that, the first of the widest."""
    widths = [width_of(row) for row in rows]
    lone_name = None
    for index, row in enumerate(rows):
        layout = layout_of(column_names(row), options)
        if layout.fault:
            continue
        if widths[index] == 1:
            # Either a table of one column, or a title such as "Content".
            if lone_name is None and max(widths[: index + 1]) == 1:
                lone_name = index
        # A row of data can hold the word "article" too, but it is no wider than the header above it.
        elif (len(layout.roles) > 1 and not any(map(_is_sentence, row))) or (
            lone_name is None and widths[index] > max(widths[:index], default=0)
        ):
            return index
    return widths.index(max(widths)) if lone_name is None else lone_name


def column_names(header: Sequence[Any]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = "" if is_blank(cell) else " ".join(str(_tidy(cell))[:_MAX_NAME_CHARS].split())
        names[name if name and name not in names else f"{name} column {number}".strip()] = None
    return tuple(names)


def width_of(cells: Sequence[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def _is_sentence(cell: Any) -> bool:
    return (
        isinstance(cell, str) and len(cell) > _MAX_NAME_CHARS // 4 and cell.rstrip().endswith(_SENTENCE_ENDS)
    )


def _row(number: int, cells: Sequence[Any], names: tuple[str, ...], layout: Layout) -> Row:
    fields = dict.fromkeys(layout.roles.values(), None)
    for index, cell in enumerate(cells):
        if not is_blank(cell):
            fields[names[index] if index < len(names) else f"column {index + 1}"] = _tidy(cell)
    for role, convert in (("text", prose), ("sentences", _items), ("translations", _items)):
        if role in layout.roles and (cell := fields[layout.roles[role]]) is not None:
            fields[layout.roles[role]] = None if cell in _NO_TEXT else convert(str(cell))
    return number, fields


def _tidy(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    formula = _TEXT_FORMULA.fullmatch(cell)
    return formula[1] if formula else without_debris(with_plain_line_ends(cell)).strip()


def _items(cell: str) -> Any:
    """A list in a cell: a JSON array, a Python list as pandas writes it, or an item a line."""
    if not cell.startswith(('["', "['", '[ "', "[\n", "[]")):
        return cell.split("\n")
    with suppress(ValueError, RecursionError):
        return json.loads(cell, strict=False)
    with suppress(ValueError, RecursionError, SyntaxError, TypeError):
        # numpy prints no commas, and Python would join its strings into one.
        if not re.search(r"""['"]\s+['"]""", cell):
            return ast.literal_eval(cell)
    return cell
