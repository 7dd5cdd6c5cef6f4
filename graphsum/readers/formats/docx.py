"""Word documents, with their tables and text boxes, and with tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

import docx

from graphsum.readers.paragraphs import joined, prose, same_words, table_row
from graphsum.readers.records import Problem, Record, document
from graphsum.readers.source import Source, checked_archive

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_LEFT_OUT = {
    *(_W + name for name in ("del", "moveFrom", "pPr", "rt")),
    # A second copy of a text box, for old versions of Word.
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}


def read(source: Source) -> Iterator[Record | Problem]:
    file = docx.Document(checked_archive(source, "docx"))
    body = file.element.body
    # Names, unlike ids, are the same in every language's Word.
    styles = {style.style_id: (style.name or "").lower() for style in file.styles}
    for entry in [p for p in body.iter(f"{_W}p") if styles.get(p.style, "").startswith("toc ")]:
        entry.getparent().remove(entry)
    paragraphs = _paragraphs(body)
    if not paragraphs and next(body.iter(f"{_W}drawing", f"{_W}pict"), None) is not None:
        yield Problem("failed", "it holds only pictures; it needs OCR")
        return

    title = file.core_properties.title
    # What python-docx makes up for a file without properties.
    if title == "Word Document":
        title = ""
    if len(paragraphs) > 1:
        first = next(p for p in body.iter(f"{_W}p") if _paragraphs([p]))
        if styles.get(first.style) in ("title", "heading 1") or same_words(paragraphs[0], title):
            title = paragraphs.pop(0)
    yield document(joined(paragraphs), title=title)


def _paragraphs(elements: Any) -> list[str]:
    paragraphs = []
    for element in elements:
        if element.tag == f"{_W}p":
            boxes: list[str] = []
            if text := "".join(_pieces(element, boxes)).strip():
                paragraphs.append(prose(text))
            paragraphs += boxes
        elif element.tag == f"{_W}tr":
            paragraphs += table_row([_paragraphs(cell) for cell in element])
        elif element.tag not in _LEFT_OUT:
            paragraphs += _paragraphs(element)
    return paragraphs


def _pieces(parent: Any, boxes: list[str]) -> Iterator[str]:
    """The text of a paragraph. Text boxes that are anchored in it go to `boxes`, not into its sentences."""
    for element in parent:
        if element.tag == f"{_W}t":
            yield element.text or ""
        elif element.tag in _CHARACTERS:
            yield _CHARACTERS[element.tag]
        elif element.tag == f"{_W}txbxContent":
            boxes += _paragraphs(element)
        elif element.tag not in _LEFT_OUT and not _is_hidden(element):
            yield from _pieces(element, boxes)


def _is_hidden(run: Any) -> bool:
    mark = run.find(f"{_W}rPr/{_W}vanish") if run.tag == f"{_W}r" else None
    return mark is not None and mark.get(f"{_W}val") not in ("0", "false", "off")
