"""CSV and TSV, split into cells so that a stray quote costs one row and not all that follow."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.fields import layout_of
from graphsum.readers.formats.tables import (
    Cells,
    column_names,
    header_index,
    rows_under_header,
    top_rows,
    width_of,
)
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record, records_from
from graphsum.readers.source import UNDECODABLE, Source, wrong_encoding

_DELIMITERS = ",;\t|，"
# For a table of one column, whose commas are the text's own.
_NO_DELIMITER = "\x1f"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*$', re.IGNORECASE)
_NUMBERED_ROW = re.compile(r"[A-Za-z_-]{0,20}(\d{1,18})(\D)(?! |\d{3} )")
_SAMPLE_CHARS = 2000
# Stray quotes can be so placed that each makes the whole rest of the file be read again.
_MAX_REREADING = 20


def read(source: Source, expected: str = ",") -> Iterator[Record | Problem]:
    """The records of a table. `expected` is the delimiter that the file's extension suggests."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_LINE_CHARS))
    return records_from(rows_under_header(_table(source, expected), source.options), source.options)


def read_tabs(source: Source) -> Iterator[Record | Problem]:
    return read(source, "\t")


def _table(source: Source, expected: str) -> Iterator[Cells | Problem]:
    top, lines = top_rows(source.lines())
    declared = _SEPARATOR_LINE.match(top[0]) if top else None
    if declared:
        top[0] = "\n"
    delimiter, columns = _dialect(top, declared[1] if declared else expected + _DELIMITERS, source.options)
    for number, cells in enumerate(_split(chain(top, lines), delimiter), 1):
        if isinstance(cells, str):
            yield Problem("failed", cells, number)
        elif any(UNDECODABLE in cell for cell in cells):
            yield Problem("failed", wrong_encoding(source.encoding), number)
        elif columns and width_of(cells[columns:]):
            reason = (
                f"the row has {len(cells)} cells for {columns} columns; quote cells that hold {delimiter!r}"
            )
            yield Problem("failed", reason, number)
        else:
            yield number, cells


def _dialect(top: list[str], delimiters: str, options: ReadOptions) -> tuple[str, int]:
    """The delimiter that gives the best header, and that header's number of columns (0 without one)."""

    def trial(delimiter: str) -> tuple[bool, int, int]:
        sample = (line if len(line) < _SAMPLE_CHARS else "\n" for line in top)
        rows = [cells for cells in _split(sample, delimiter) if isinstance(cells, list) and width_of(cells)]
        if not rows:
            return False, 0, 0
        header = rows[header_index(rows, options)]
        layout = layout_of(column_names(header), options)
        return (False, len(rows[0]), 0) if layout.fault else (True, len(layout.roles), len(header))

    trials = {delimiter: trial(delimiter) for delimiter in delimiters}
    best = max(trials, key=trials.__getitem__)
    columns = trials[best][2]
    return (_NO_DELIMITER if columns == 1 else best), columns


def _split(lines: Iterable[str], delimiter: str) -> Iterator[list[str] | str]:
    """Each row's cells, or what is wrong with it."""
    feed = _Feed(iter(lines))
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        feed.start_row()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if cells is not None and not _are_whole_rows(feed.row, delimiter):
            yield cells
            continue
        line = feed.keep_only_first_line()
        if delimiter in ("\t", _NO_DELIMITER):
            # Such files often have no quoting at all, and a quote is then part of the text.
            yield line.split(delimiter)
        else:
            yield f'a quote on line {feed.number} is not closed, or is not doubled ("") inside its cell'


def _are_whole_rows(lines: list[str], delimiter: str) -> bool:
    """Whether the lines of one quoted row are plainly rows themselves, which two stray quotes have joined."""
    if len(lines) < 2:
        return False
    if delimiter == "\t":
        return len({line.count("\t") for line in lines}) == 1 and all("\t" in line.strip() for line in lines)
    ids = [_NUMBERED_ROW.match(line) for line in lines]
    numbers = [int(match[1]) for match in ids if match and match[2] == delimiter]
    return len(numbers) == len(lines) and all(second == first + 1 for first, second in pairwise(numbers))


class _Feed:
    """Lines for the CSV reader, which can be given back when a quote has run on into later rows."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._given_back: deque[str] = deque()
        self.row: list[str] = []
        self._size = self._reread = self._furthest = self.number = 0

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self._given_back.popleft() if self._given_back else next(self._lines)
        self.row.append(line)
        self.number += 1
        self._size += len(line)
        if self._size > limits.MAX_LINE_CHARS:
            raise csv.Error
        return line

    def start_row(self) -> None:
        self.row.clear()
        self._size = 0

    def keep_only_first_line(self) -> str:
        first, *rest = self.row
        self._furthest = max(self._furthest, self.number)
        self._reread += len(rest)
        self.number -= len(rest)
        if self._reread > _MAX_REREADING * self._furthest:
            raise InputError(f"too many quotes are not closed; reading stopped at line {self.number}")
        self._given_back.extendleft(reversed(rest))
        return first
