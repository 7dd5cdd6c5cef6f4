"""PDF: characters make `lines`, lines make `blocks`, and their `layout` gives paragraphs with roles."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.formats.pdf.layout import reflowed
from graphsum.readers.formats.pdf.lines import Line, lines_of
from graphsum.readers.records import Problem, Record, document_of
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
                lines = lines_of(page, index)
                length = sum(len(line.text) for line in lines)
                if length <= _MAX_STAMP_CHARS and _is_picture(page):
                    scans.append(index + 1)
                pages.append(lines)
            if (size := size + length) > limits.MAX_TEXT_CHARS:
                raise InputError(limits.TOO_LONG)
    if scans and all(number in scans or not lines for number, lines in enumerate(pages, 1)):
        raise InputError("it is a scan with no text layer; it needs OCR")
    title, paragraphs = reflowed(pages, None if _NO_TITLE.match(named) else named)
    yield document_of(paragraphs, title=title)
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
