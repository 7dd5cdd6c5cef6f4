"""Excel workbooks: each sheet is a table."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from graphsum.model.errors import InputError
from graphsum.readers.fields import quoted
from graphsum.readers.formats.tables import Cells, rows_under_header
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record, records_from
from graphsum.readers.source import Source, checked_archive

_EXCEL_ROWS = 1 << 20
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_EMPTY_FILL = re.compile(rb"<((?:\w+:)?)fill\s*(?:/>|>\s*</\1fill>)")


def read(source: Source) -> Iterator[Record | Problem]:
    archive = _as_openpyxl_expects(checked_archive(source, "xlsx"))
    # openpyxl warns of every style and extension that it does not know.
    with (
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(archive, read_only=True, data_only=True, keep_links=False)) as book,
    ):
        sheets = {sheet.title: items for sheet in book.worksheets if (items := _items(sheet, source.options))}
    if len(sheets) == 1:
        yield from sheets.popitem()[1]
    with_records = sum(any(isinstance(item, Record) for item in items) for items in sheets.values())
    for name, items in sheets.items():
        for item in items:
            if isinstance(item, Record):
                yield replace(item, metadata={"sheet": name, **item.metadata}) if with_records > 1 else item
            else:
                # Beside a sheet of articles, one without a text column holds notes or totals.
                outcome = "skipped" if with_records and item.row is None and len(items) == 1 else item.outcome
                yield Problem(outcome, f"sheet {quoted(name)}: {item.reason}", item.row)


def _as_openpyxl_expects(file: io.BytesIO) -> io.BytesIO:
    """It knows neither the names of Strict Open XML nor a fill without a pattern, and both are sound."""
    with zipfile.ZipFile(file) as archive:
        telling = [name for name in archive.namelist() if name.endswith(("workbook.xml", "styles.xml"))]
        if not telling:
            raise InputError("it holds no workbook; open it in Excel and save it as .xlsx or .csv")
        if not any(_STRICT.search(part) or _EMPTY_FILL.search(part) for part in map(archive.read, telling)):
            return file
        mended = io.BytesIO()
        with zipfile.ZipFile(mended, "w") as copy:
            for name in archive.namelist():
                part = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name))
                copy.writestr(name, _EMPTY_FILL.sub(rb"<\1fill><\1patternFill/></\1fill>", part))
    return mended


def _items(sheet: Any, options: ReadOptions) -> list[Record | Problem]:
    return list(records_from(rows_under_header(_cells(sheet), options), options))


def _cells(sheet: Any) -> Iterator[Cells]:
    # Some programs state a size that is too small, and the rows beyond it would be lost.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > _EXCEL_ROWS:
            raise InputError(f"the sheet is over Excel's limit of {_EXCEL_ROWS:,} rows")
        yield number, [_value(cell) for cell in row]


def _value(cell: Any) -> Any:
    if cell.data_type == "e":
        return None
    return unescape(cell.value) if isinstance(cell.value, str) else cell.value
