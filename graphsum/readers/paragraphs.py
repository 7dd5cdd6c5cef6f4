"""Assembling a document from the paragraphs of a format that marks them."""

from collections.abc import Iterable


def joined(paragraphs: Iterable[str]) -> str:
    """A blank line between paragraphs keeps any sentence from running on into the next."""
    return "\n\n".join(stripped for paragraph in paragraphs if (stripped := paragraph.strip()))


def table_row(cells: list[list[str]]) -> list[str]:
    """A row of data is one line with tabs between its cells. Cells of prose keep their paragraphs."""
    paragraphs = [paragraph for cell in cells for paragraph in cell]
    if paragraphs and all(len(cell) <= 1 for cell in cells):
        return ["\t".join(paragraphs)]
    return paragraphs


def same_words(first: str, second: str) -> bool:
    return "".join(first.split()).casefold() == "".join(second.split()).casefold()
