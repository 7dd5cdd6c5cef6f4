"""From the lines of printed pages back to the paragraphs that were typeset."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from graphsum.readers.paragraphs import joined, same_words
from graphsum.text.characters import HAN
from graphsum.text.wrapping import unwrap

_PAGE_NUMBER = re.compile(r"[-–— ]*(page |第 ?)?\d{1,3}( ?(of|/) ?\d+| ?[页頁].{0,8})?[-–— ]*", re.IGNORECASE)
_EDGE_LINES = 2
# Ligatures, and the radicals that fonts put for the characters they look like.
_LOOK_ALIKE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")
_SPACED_HAN = re.compile(f"(?<![{HAN}])(?:[{HAN}] ){{3,}}[{HAN}]")
_LINE_END_HYPHEN = re.compile(r"(?<=[^\W\d_])[-\xad]\n(?=[^\W\d_])")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]++)\ufffe-\s?([^\W\d_]++)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_COMPOUND_STARTS = {"all", "cross", "full", "half", "high", "long", "low", "non", "self", "short", "well"}
_MAX_TITLE_CHARS = 200


class Line(NamedTuple):
    text: str
    # Of the baseline, from the bottom of the page.
    height: float
    font_size: float


def reflowed(pages: list[list[Line]], named: str | None) -> tuple[str | None, str]:
    """The title and the text. `named` is the title that the file's properties give."""
    blocks = list(_blocks(_without_margins(pages)))
    texts = ["\n".join(line.text for line in block) for block in blocks]
    title = named
    if len(blocks) > 1 and len(texts[0]) <= _MAX_TITLE_CHARS:
        sizes: Counter[float] = Counter()
        for block, text in zip(blocks, texts, strict=True):
            sizes[block[0].font_size] += len(text)
        if blocks[0][0].font_size > 1.15 * sizes.most_common(1)[0][0] or same_words(texts[0], named or ""):
            title = _tidied(texts.pop(0))
    return title, _tidied(joined(texts))


def _without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Drops page numbers, and the headers and footers that return at the same height on many pages."""
    edges = [{line: _marks(line, index) for line in _edge_lines(page)} for index, page in enumerate(pages)]
    counts = Counter(mark for edge in edges for mark in set().union(*edge.values()))
    # Headers can alternate between left and right pages.
    often = max(2, len(pages) / 3)
    return [
        [
            line
            for line in page
            if line not in edge
            or not (_PAGE_NUMBER.fullmatch(line.text) or any(counts[mark] >= often for mark in edge[line]))
        ]
        for page, edge in zip(pages, edges, strict=True)
    ]


def _marks(line: Line, page_index: int) -> set[tuple[str | int, int]]:
    """What a running header shares with those of other pages: its words, or a number that keeps step."""
    steps = (int(number) - page_index for number in re.findall(r"^\d{1,4}(?= )|(?<= )\d{1,4}$", line.text))
    marks: list[str | int] = [re.sub(r"\d+", "#", line.text), *steps]
    return {(mark, round(line.height)) for mark in marks}


def _edge_lines(page: list[Line]) -> list[Line]:
    """The lines at the top and bottom that a gap sets apart from the rest."""
    by_height = sorted(page, key=lambda line: line.height)
    edge = []
    for lines in (by_height, by_height[::-1]):
        for count, (outer, inner) in enumerate(pairwise(lines[: _EDGE_LINES + 1]), 1):
            if abs(outer.height - inner.height) > 2 * outer.font_size:
                edge += lines[:count]
                break
    return edge


def _blocks(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """Runs of lines in one size with no extra space between them. They go on over page and column ends."""
    steps = Counter(
        round(step, 1)
        for page in pages
        for above, below in pairwise(page)
        if (step := _step(above, below)) > 0.5
    )
    # Where most paragraphs have one line, the commonest step is the one between paragraphs.
    usual = min((step for step, count in steps.items() if count >= steps.total() / 5), default=1.2)
    block: list[Line] = []
    for page in pages:
        for index, line in enumerate(page):
            if block:
                resized = abs(line.font_size - block[-1].font_size) > 0.12 * line.font_size
                if resized or (index > 0 and _step(block[-1], line) > 1.25 * usual):
                    yield block
                    block = []
            block.append(line)
    if block:
        yield block


def _step(above: Line, below: Line) -> float:
    return (above.height - below.height) / (below.font_size or 1)


def _tidied(text: str) -> str:
    text = _LOOK_ALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = _SPACED_HAN.sub(lambda match: match[0].replace(" ", ""), text)
    words = set(_WORD.findall(text.lower()))

    def mended(match: re.Match[str]) -> str:
        hyphen = "-" if _is_compound(match[1], match[2], words) else ""
        return f"{match[1]}{hyphen}{match[2]}"

    # Unwrapping goes by the lengths of lines, so broken words are only marked before it, and mended after.
    text = unwrap(_LINE_END_HYPHEN.sub("\ufffe-\n", text))
    return _BROKEN_WORD.sub(mended, text).replace("\ufffe", "").replace("\xad", "")


def _is_compound(left: str, right: str, words: set[str]) -> bool:
    """Whether a hyphen at a line's end belongs to the word, going by the document's other words."""
    if (left + right).lower() in words:
        return False
    capital = right[0].isupper() and not left.isupper()
    return capital or f"{left}-{right}".lower() in words or left.lower() in _COMPOUND_STARTS
