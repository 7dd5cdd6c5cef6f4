"""The lines of one page, in the order in which the file draws them, with their place and type."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from statistics import median
from typing import Any, NamedTuple

from pypdfium2 import raw

from graphsum.readers.paragraphs import lowered, raised
from graphsum.text.characters import HAN

_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|[-.]B$|cm(?:ss)?bx|sfbx|simhei", re.IGNORECASE)
_FIXED_WIDTH = re.compile(r"courier|mono(?!type)|nimbusmon|consol|menlo|cmtt|sftt", re.IGNORECASE)
# Ligatures, and the radicals that fonts put for the characters they look like.
_LOOK_ALIKE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")
_SPACED_HAN = re.compile(f"(?<![{HAN}])(?:[{HAN}] ){{3,}}[{HAN}]")
# TeX sets an accent and then the letter under it.
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "¸": "\u0327"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aeiouAEIOUnc])")
_BULLETS = re.compile("^[\uf000-\uf8ff]")
# In multiples of the type's size.
_SPACE, _CELL_GAP, _RAISED, _LOWERED, _NEW_LINE = 0.15, 1.6, 0.18, 0.1, 0.62
_SMALLEST_TYPE = 2.0
_THICKEST_RULE = 2.5


class Line(NamedTuple):
    text: str
    """A tab stands for a gap as wide as those between the cells of a table."""
    page: int
    left: float
    right: float
    height: float
    """Of the baseline, from the bottom of the page."""
    size: float
    is_bold: bool
    is_fixed_width: bool
    is_sideways: bool
    is_ruled: bool = False
    """It stands between the upright rules of a table."""


class _Type(NamedTuple):
    size: float
    is_bold: bool
    is_fixed_width: bool
    quarter_turns: int


class _Character(NamedTuple):
    text: str
    left: float
    right: float
    height: float
    type: _Type
    follows_space: bool


def lines_of(page: Any, number: int) -> list[Line]:
    with closing(page.get_textpage()) as layer:
        characters = list(_characters(layer.raw, layer.count_chars()))
    if not characters:
        return []
    upright = Counter(character.type.quarter_turns for character in characters).most_common(1)[0][0]
    lines = [_line(run, number, upright) for run in _runs(_with_true_sizes(characters))]
    return _with_rules(lines, page) if upright == 0 else lines


def _characters(layer: Any, count: int) -> Iterator[_Character]:
    """Each is placed as if its page were turned so that it reads from left to right."""
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    types: dict[int | None, _Type] = {}
    follows_space = False
    for index in range(count):
        text = chr(min(raw.FPDFText_GetUnicode(layer, index), 0x10FFFF))
        if text.isspace():
            # PDFium's own line ends are guesses, and it makes one at every raised figure.
            follows_space = follows_space or text not in "\r\n"
            continue
        if text < " " and text != "\x02":
            continue
        drawn = ctypes.cast(raw.FPDFText_GetTextObject(layer, index), ctypes.c_void_p).value
        if drawn not in types:
            types[drawn] = _type(layer, index)
        raw.FPDFText_GetCharOrigin(layer, index, x, y)
        raw.FPDFText_GetLooseCharBox(layer, index, box)
        left, right, height = (
            (x.value, box.right, y.value),
            (y.value, box.top, -x.value),
            (-x.value, -box.left, -y.value),
            (-y.value, -box.bottom, x.value),
        )[types[drawn].quarter_turns]
        yield _Character(
            "-" if text in "\x02\ufffe" else text, left, right, height, types[drawn], follows_space
        )
        follows_space = False


def _type(layer: Any, index: int) -> _Type:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    raw.FPDFText_GetMatrix(layer, index, matrix)
    raw.FPDFText_GetFontInfo(layer, index, name, len(name), None)
    font = name.value.decode("latin-1")
    size = abs(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(matrix.c, matrix.d)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    # A slanting watermark counts as sideways.
    quarter_turns = (round(turns) if abs(turns) < 0.1 else round(turns) or 1) % 4
    return _Type(round(size, 1), bool(_BOLD.search(font)), bool(_FIXED_WIDTH.search(font)), quarter_turns)


def _with_true_sizes(characters: list[_Character]) -> list[_Character]:
    """A bitmap font states none. It is taken to be as large as the rest, or twice as high as it is wide."""
    sizes = [character.type.size for character in characters if character.type.size >= _SMALLEST_TYPE]
    if len(sizes) == len(characters):
        return characters
    if 2 * len(sizes) < len(characters):
        sizes = [2.0 * (character.right - character.left) for character in characters]
    size = max(round(median(sizes)), _SMALLEST_TYPE)
    return [
        character._replace(type=character.type._replace(size=size))
        if character.type.size < _SMALLEST_TYPE
        else character
        for character in characters
    ]


def _runs(characters: list[_Character]) -> Iterator[list[_Character]]:
    """The characters that share a baseline, or are raised or lowered from it."""
    run = characters[:1]
    base = characters[0]
    for character in characters[1:]:
        size = max(character.type.size, base.type.size)
        if (
            abs(character.height - base.height) > _NEW_LINE * size
            or character.left < run[-1].left - 2 * size
            or character.type.quarter_turns != base.type.quarter_turns
        ):
            yield run
            run, base = [], character
        elif character.type.size >= 0.9 * base.type.size or len(run) == 1:
            base = character
        run.append(character)
    yield run


def _line(run: list[_Character], page: int, upright: int) -> Line:
    sizes = Counter(character.type.size for character in run)
    # Small capitals and indices can outnumber the type that they go with.
    size = max(
        size
        for size, count in sizes.items()
        if count >= max(sizes.total() / 8, 2) or count == max(sizes.values())
    )
    heights = sorted(character.height for character in run if character.type.size == size)
    height = heights[len(heights) // 2]

    def level(character: _Character) -> int:
        shift = (character.height - height) / size
        return (shift > _RAISED) - (shift < -_LOWERED) if character.type.size < 0.9 * size else 0

    text = ""
    right = run[0].left
    for shift, characters in groupby(run, level):
        piece = ""
        for character in characters:
            gap = (character.left - right) / size
            is_spaced = character.follows_space and (gap > _SPACE / 2 or not (shift and not piece))
            piece += "\t" if gap > _CELL_GAP else " " if is_spaced or gap > 2 * _SPACE else ""
            piece += character.text
            right = character.right
        if shift and not piece.startswith("\t"):
            piece = raised(piece, text) if shift > 0 else lowered(piece, text)
        text += piece
    return Line(
        _tidied(text),
        page,
        run[0].left,
        right,
        height,
        size,
        is_bold=sum(character.type.is_bold for character in run) > 0.9 * len(run),
        is_fixed_width=sum(character.type.is_fixed_width for character in run) > 0.8 * len(run),
        is_sideways=run[0].type.quarter_turns != upright,
    )


def _tidied(text: str) -> str:
    if not text.isascii():
        # Characters beyond the basic plane come as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _LOOK_ALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = _LOOSE_ACCENT.sub(
            lambda match: unicodedata.normalize("NFC", match[2] + _ACCENTS[match[1]]), text
        )
        text = _SPACED_HAN.sub(lambda match: match[0].replace(" ", ""), _BULLETS.sub("•", text.strip()))
    return text.strip()


def _with_rules(lines: list[Line], page: Any) -> list[Line]:
    """Two rules make a frame, which may hold prose. It takes three to show that a page has a table."""
    rules = set()
    row_edges = set()
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = path.get_bounds()
        if top - bottom < _THICKEST_RULE:
            row_edges.add(round(top))
        elif top - bottom > 6 and raw.FPDFPath_CountSegments(path.raw) <= 5:
            is_stroked = ctypes.c_int()
            raw.FPDFPath_GetDrawMode(path.raw, ctypes.c_int(), is_stroked)
            if right - left < _THICKEST_RULE or is_stroked.value:
                rules |= {(round(left / 5) * 5, bottom, top), (round(right / 5) * 5, bottom, top)}
    if len(row_edges) < 6:
        # With no rows, rules down the whole page only part its columns.
        rules = {(x, bottom, top) for x, bottom, top in rules if top - bottom < 0.6 * page.get_height()}
    beside = [{x for x, bottom, top in rules if bottom <= line.height <= top} for line in lines]
    edges = {
        (min(places), max(places)) for places in beside if len(places) > 2 and max(places) - min(places) > 50
    }
    return [
        line._replace(is_ruled=True)
        if places and (min(places), max(places)) in edges and min(places) - 5 <= line.left < max(places)
        else line
        for line, places in zip(lines, beside, strict=True)
    ]
