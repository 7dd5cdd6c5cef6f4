"""TREC and DUC newswire: articles in `<DOC>` elements, in SGML too loose for an XML parser."""

import datetime
import html
import re
from collections.abc import Iterable, Iterator

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.dates import iso_date
from graphsum.readers.paragraphs import Paragraph, joined, prose
from graphsum.readers.records import Problem, Record, document
from graphsum.readers.source import UNDECODABLE, Source, wrong_encoding

_ROLES = {
    **dict.fromkeys(("TEXT", "LP", "LEADPARA"), "text"),
    **dict.fromkeys(("HEADLINE", "HEAD", "HL", "TI", "TITLE"), "title"),
    **dict.fromkeys(("DATE", "DATE1", "DATE_TIME", "DATELINE"), "date"),
    "DOCNO": "id",
}
_BLOCKS = {"P", "S", "H1", "H2", "H3", "H4", "H5", "TABLEROW", "TURN"}

_DOC_EDGE = re.compile(r"(<DOC(?:\s[^<>]*+)?>|</DOC\s*+>)", re.IGNORECASE)
_DOC_ID = re.compile(r"""\sid=["']?([^"'\s>]+)""", re.IGNORECASE)
# Attributes need their values, so that "a <b and c> d" stays text.
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w.-]*+)(?:\s++[\w.:-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+\s*+/?>|<!--[^<>]*+>"""
)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_ENTITY = re.compile(r"&#?\w{1,10};")
_OWN_ENTITIES = {"&hyph;": "-", "&blank;": " "}
_INDENTED = re.compile(r"\n[ \t]{2,}+(?=\S)")
_UNINDENTED = re.compile(r"\S[ \t]*+\n\S")
_YYMMDD = re.compile(r"(?:^|^AP|^WSJ|^[A-Z]{3}_?(?:[A-Z]{3}_)?(?:19|20))(\d{6})(?!\d)")
_SPELLED_DATE = re.compile(r"[A-Za-z]+\.? \d\d?, \d{4}")

# The habits of single sources: the Mercury News, FBIS, the Financial Times, the Wall Street Journal.
_SEMICOLON_BREAK = re.compile(r";(?: {4,}+|(?= *+\n {3}))")
_PREAMBLE = re.compile(r"\A.{0,1000}?\[(?:Text|Excerpts?)\]", re.DOTALL)
_AROUND_TITLE = re.compile(r"^FT \d\d [A-Z]{3} \d\d / | ---- By .*")


def read(source: Source) -> Iterator[Record | Problem]:
    if re.match(r"<SUM[\s>]", source.opening(), re.IGNORECASE):
        yield Problem("skipped", "it holds DUC abstracts (<SUM>), which are references, not documents")
        return
    found = False
    for line, markup in _docs(source.lines()):
        found = True
        if markup is None:
            yield Problem("failed", "this </DOC> has no <DOC> before it", line)
        elif UNDECODABLE in markup:
            yield Problem("failed", wrong_encoding(source.encoding), line)
        else:
            yield _record(markup, line)
    if not found:
        raise InputError("it has no <DOC> element; if it is not TREC SGML, see --input-format")


def _docs(lines: Iterable[str]) -> Iterator[tuple[int, str | None]]:
    """Each `<DOC>` and its line. An unclosed one ends where the next begins; an unopened one is None."""
    pieces: list[str] = []
    start = size = 0
    for number, line in enumerate(lines, 1):
        for index, piece in enumerate(_DOC_EDGE.split(line) if "<" in line else [line]):
            is_edge = index % 2 == 1
            if is_edge and pieces:
                yield start, "".join([*pieces, piece if piece[1] == "/" else ""])
                pieces = []
            elif is_edge and piece[1] == "/":
                yield number, None
            if is_edge and piece[1] != "/":
                pieces, start, size = [piece], number, 0
            elif pieces:
                pieces.append(piece)
                size += len(piece)
        if size > limits.MAX_LINE_CHARS:
            raise InputError(
                f"the <DOC> on line {start} is over the limit of {limits.MAX_LINE_CHARS:,} characters"
            )
    if pieces:
        yield start, "".join(pieces)


def _record(markup: str, line: int) -> Record | Problem:
    parts, is_open = _parts(_CDATA.sub(lambda data: html.escape(data[1], quote=False), markup))
    if is_open and not re.search(r"</DOC\s*>\Z", markup[-20:], re.IGNORECASE):
        return Problem("failed", "the <DOC> is cut short", line)
    attribute = _DOC_ID.search(markup, 0, markup.index(">"))
    name = parts["id"][0].strip() if parts["id"] else attribute[1] if attribute else ""
    if not parts["text"]:
        return Problem("failed", "the <DOC> has no <TEXT>", line)
    text = "\n\n".join(parts["text"])
    if name.startswith("SJMN"):
        text = _SEMICOLON_BREAK.sub("\n\n", text)
    elif name.startswith("FBIS"):
        text = _PREAMBLE.sub("", text)
    if _UNINDENTED.search(text):
        text = _INDENTED.sub("\n\n", text)
    title = _AROUND_TITLE.sub("", " ".join(parts["title"][0].split())) if parts["title"] else None
    text = joined(map(Paragraph, prose(text).split("\n\n")))[0]
    return document(text, line, id=name, title=title, date=_date(parts["date"], name))


def _parts(markup: str) -> tuple[dict[str, list[str]], bool]:
    """The contents of the known elements by role, and whether the last of them is still open."""
    parts: dict[str, list[list[str]]] = {role: [] for role in _ROLES.values()}
    current: str | None = None
    done = 0
    for tag in _TAG.finditer(markup):
        closes, name = bool(tag[1]), (tag[2] or "").upper()
        if current:
            pieces = parts[_ROLES[current]][-1]
            pieces += [markup[done : tag.start()], "\n\n" if name in _BLOCKS else ""]
        done = tag.end()
        if closes and name == current:
            current = None
        # A headline inside the text is part of the text.
        elif not closes and name in _ROLES and (current is None or _ROLES[current] != "text"):
            current = name
            parts[_ROLES[name]].append([])
    if current:
        parts[_ROLES[current]][-1].append(markup[done:])
    contents = {role: [_unescaped("".join(pieces)) for pieces in found] for role, found in parts.items()}
    return contents, current is not None


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: _OWN_ENTITIES.get(entity[0]) or html.unescape(entity[0]), text)


def _date(candidates: list[str], name: str) -> str | None:
    """The first date among the header's elements, or else the one in the document's number."""
    for candidate in [*candidates, name]:
        written = " ".join(candidate[:200].split())
        try:
            if digits := _YYMMDD.match(written):
                return datetime.datetime.strptime(digits[1], "%y%m%d").date().isoformat()
            spelled = _SPELLED_DATE.search(written)
            # The numeric dates of these collections are American.
            if candidate is not name and (date := iso_date(spelled[0] if spelled else written, "mdy")):
                return date
        except (InputError, ValueError):
            continue
    return None
