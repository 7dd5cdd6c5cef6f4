"""Text as files hold it, made into paragraphs that are the same whatever the format."""

import re
from collections.abc import Iterable

from graphsum.text.wrapping import unwrap

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def without_debris(text: str) -> str:
    """Without the no-break spaces, colour codes and padding that copying and exporting leave."""
    return _COLOUR_CODE.sub("", text).replace("\xa0", " ").replace("\0", " ").replace("\x1a", " ")


def prose(text: str) -> str:
    """A paragraph a line, from text that may be hard-wrapped."""
    text = without_debris(text).rstrip()
    if "\n" in text:
        text = unwrap("\n".join(line.rstrip() for line in text.split("\n")))
    return text.lstrip()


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
