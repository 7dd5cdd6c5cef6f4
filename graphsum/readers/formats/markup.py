"""The paragraphs of an HTML tree."""

import re
from typing import Any

import lxml.html
from lxml import etree

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.fields import storable
from graphsum.readers.paragraphs import prose, table_row
from graphsum.text.characters import HAN

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure footer "
    "h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul".split()
)
_NOT_SHOWN = frozenset(["del", "head", "noscript", "rp", "rt", "script", "style", "svg", "template", "title"])
_WIDE = f"{HAN}\u3001-\u303f\uff01-\uff65"
# Chinese has no spaces between words, so wrapping its source must not add any.
_WRAP_IN_CHINESE = re.compile(rf"(?<=[{_WIDE}])[ \t]*+\n\s*+|(?<!\s)[ \t]*+\n\s*+(?=[{_WIDE}])")
_SPACE = re.compile(r"[ \t\n\xa0]+")
_CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SOFT_HYPHEN = "\xad"
# Browsers show what follows these end tags, and the parser would drop it.
_PAGE_END = re.compile(r"</(?:body|html)\s*+>", re.IGNORECASE)
# Marks a <br> until the source's own line ends are gone.
_BREAK = "\u2028"


def parse_html(html: str) -> Any:
    """The tree, with each line end of the source taken for what a browser shows."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_CONTROL.sub(" ", storable(_PAGE_END.sub("", html))).encode(), parser)
    if root is None:
        return lxml.html.Element("html")
    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > limits.MAX_ELEMENT_NESTING:
            raise InputError(f"elements are nested more than {limits.MAX_ELEMENT_NESTING} deep, the limit")
        if event == "end":
            if element.text and element.tag != "pre":
                element.text = _unwrapped_source(element.text)
            if element.tail:
                element.tail = _unwrapped_source(element.tail)
    return root


def paragraphs_of(root: Any) -> list[str]:
    paragraphs: list[str] = []
    pieces: list[str] = []

    def end_paragraph() -> None:
        lines = _SPACE.sub(" ", "".join(pieces)).split(_BREAK)
        if text := "\n".join(line.strip() for line in lines).strip():
            paragraphs.append(prose(text))
        pieces.clear()

    def visit(element: Any) -> None:
        if element.tag in BLOCKS:
            end_paragraph()
        if element.tag == "br":
            pieces.append(_BREAK)
        elif element.tag == "pre":
            pieces.append("".join(element.itertext()).replace("\n", _BREAK))
        elif element.tag == "tr" and all(cell.tag in ("td", "th") for cell in element):
            paragraphs.extend(table_row([paragraphs_of(cell) for cell in element]))
        elif element.tag not in _NOT_SHOWN:
            pieces.append(element.text or "")
            for child in element:
                visit(child)
                pieces.append(child.tail or "")
        if element.tag in BLOCKS:
            end_paragraph()

    visit(root)
    end_paragraph()
    return paragraphs


def take_title(root: Any, paragraphs: list[str]) -> str | None:
    """Removes and returns the first paragraph, if it is a top-level heading with text below it."""
    heading = next(root.iter("h1"), None)
    if heading is not None and len(paragraphs) > 1 and paragraphs_of(heading) == paragraphs[:1]:
        return paragraphs.pop(0)
    return None


def _unwrapped_source(text: str) -> str:
    text = text.replace(_SOFT_HYPHEN, "")
    # Character references can bring back the control characters that lxml refuses to store.
    return _CONTROL.sub(" ", _WRAP_IN_CHINESE.sub("", text) if "\n" in text and not text.isascii() else text)
