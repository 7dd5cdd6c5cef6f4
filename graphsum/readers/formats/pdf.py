"""PDF: the text layer, as paragraphs."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.formats.pdf_layout import Line, reflowed
from graphsum.readers.records import Problem, Record, document
from graphsum.readers.source import Source

# What programs put in the title property when the author gave none.
_NO_TITLE = re.compile(r"\(?(untitled|anonymous)\b|microsoft word - |.*\.\w{3,4}$", re.IGNORECASE)
# A scan can carry a stamp or a page number as text.
_MAX_STAMP_CHARS = 40
_PAGES_LISTED = 10
# PDFium cannot be used by two threads at once, even on different files.
_PDFIUM_LOCK = threading.Lock()


def read(source: Source) -> Iterator[Record | Problem]:
    pages: list[list[Line]] = []
    scans = []
    size = 0
    with _PDFIUM_LOCK, closing(_opened(source.read_bytes())) as file:
        named = file.get_metadata_value("Title").strip()
        for index in range(len(file)):
            with closing(file[index]) as page:
                lines = _lines(page)
                length = sum(len(line.text) for line in lines)
                if length <= _MAX_STAMP_CHARS and _is_picture(page):
                    scans.append(index + 1)
                pages.append(lines)
            if (size := size + length) > limits.MAX_TEXT_CHARS:
                raise InputError(limits.TOO_LONG)
    if scans and all(number in scans or not lines for number, lines in enumerate(pages, 1)):
        raise InputError("it is a scan with no text layer; it needs OCR")
    title, text = reflowed(pages, None if _NO_TITLE.match(named) else named)
    yield document(text, title=title)
    if scans:
        listed = ", ".join(map(str, scans[:_PAGES_LISTED])) + (", ..." if len(scans) > _PAGES_LISTED else "")
        yield Problem("skipped", f"some pages are pictures with no text layer, and need OCR: {listed}")


def _opened(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("it is encrypted; save a copy without the password") from None
        raise InputError("it is damaged, or is not a PDF") from None


def _is_picture(page: Any) -> bool:
    """Whether images cover a good part of the page."""
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return bool(
        sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > width * height / 4
    )


def _lines(page: Any) -> list[Line]:
    with closing(page.get_textpage()) as layer:
        codes = (raw.FPDFText_GetUnicode(layer.raw, index) for index in range(layer.count_chars()))
        # One item for each of the layer's characters, so that offsets find their positions.
        characters = "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", "\ufffe")
        return [
            _line(layer.raw, match) for match in re.finditer(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?", characters)
        ]


def _line(layer: Any, match: re.Match[str]) -> Line:
    # The middle of a line is less often a drop capital or a footnote mark than its ends.
    middle = match.start() + len(match[0][: len(match[0]) // 2 + 1].rstrip()) - 1
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(layer, middle, x, y)
    raw.FPDFText_GetMatrix(layer, middle, matrix)
    size = raw.FPDFText_GetFontSize(layer, middle) * math.hypot(matrix.c, matrix.d)
    # Characters beyond the basic plane come as two halves.
    text = match[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Line(text.rstrip().replace("\ufffe", "-"), y.value, round(size, 1))
