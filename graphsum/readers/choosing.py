"""Which format a file or a pipe is in."""

import re

from graphsum.readers.decoding import NotTextError
from graphsum.readers.formats import FORMATS
from graphsum.readers.layout import layout_of
from graphsum.readers.source import Source

_BY_EXTENSION = {extension: name for name, format in FORMATS.items() for extension in format.extensions}
# The end of `APW19981016.0240` or `Notes from Dr. Vale` is no extension.
_EXTENSION = re.compile(r".\.(\d?[a-z][a-z0-9]{0,9})$")
_NAME_THE_FORMAT = "if it is in a supported format, name that with --input-format"
_SAVE_AS = {
    **dict.fromkeys(("doc", "rtf", "odt", "wps", "pages"), "save it as .docx"),
    **dict.fromkeys(("xls", "xlsb", "ods", "et", "numbers"), "save it as .xlsx or .csv"),
    **dict.fromkeys(("zip", "tar", "tgz", "7z", "rar", "bz2", "xz", "zst"), "unpack it first"),
    **dict.fromkeys(("mht", "mhtml", "webarchive"), "save the page as HTML"),
}
_SGML = re.compile(r"(<[?!][^>]*>\s*|<\w[^<>]*>\s*){0,3}<(DOC|SUM)[\s>]", re.IGNORECASE)
_HTML = re.compile(r"(<[?!][^>]*>\s*){0,3}<(!doctype html|html)[\s>]", re.IGNORECASE)
_JSON = re.compile(r'\{\s*["}]|\[\s*\{\s*"')
_JSON_OVER_LINES = re.compile(r'\{[ \t]*[\r\n]|\[\s*\{\s*"')
_JSON_BY_LINE = re.compile(r"\{[^\r\n]*\}[ \t]*[\r\n]\s*\{")


class UnsupportedError(Exception):
    """The file is of a type that holds no documents, as far as the readers know."""


def extension_of(file_name: str) -> str | None:
    """The extension in lower case, looking past `.gz`. Raises `UnsupportedError` for an unknown one."""
    match = _EXTENSION.search(file_name.lower().removesuffix(".gz"))
    if match and match[1] not in _BY_EXTENSION:
        advice = _SAVE_AS.get(match[1], _NAME_THE_FORMAT)
        raise UnsupportedError(f".{match[1]} files are not supported; {advice}")
    return match[1] if match else None


def format_of(source: Source, extension: str | None) -> str:
    """What the extension says, and otherwise what the first characters show."""
    name = _BY_EXTENSION[extension] if extension else _by_content(source)
    if name == "text" and extension:
        name = _kind_of_text(source)
    # People use the two JSON extensions for either form.
    if name == "jsonl" and _JSON_OVER_LINES.match(source.opening()):
        return "json"
    if name == "json" and _JSON_BY_LINE.match(source.opening(len(source.head))):
        return "jsonl"
    if extension == "xml" and not _SGML.match(source.opening()):
        raise UnsupportedError("XML is supported only as TREC documents, in <DOC> elements")
    return name


def _by_content(source: Source) -> str:
    if source.head.startswith(b"%PDF-"):
        return "pdf"
    try:
        return _kind_of_text(source)
    except NotTextError:
        raise UnsupportedError(f"it is not text and has no extension; {_NAME_THE_FORMAT}") from None


def _kind_of_text(source: Source) -> str:
    """Data is often saved as .txt, as by Excel's "Unicode Text", and would be one garbled document."""
    opening = source.opening()
    for name, pattern in (("jsonl", _JSON), ("sgml", _SGML), ("html", _HTML)):
        if pattern.match(opening):
            return name
    header, *rows = opening.splitlines() or [""]
    for name, delimiter in (("tsv", "\t"), ("csv", ","), ("csv", ";")):
        if delimiter in header and f"{delimiter} " not in header and rows and delimiter in rows[0]:
            layout = layout_of(tuple(cell.strip('"') for cell in header.split(delimiter)), source.options)
            if not layout.fault and (len(layout.roles) > 1 or delimiter == "\t"):
                return name
    return "text"
