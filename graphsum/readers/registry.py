"""The table of formats."""

from typing import NamedTuple


class Format(NamedTuple):
    reader: str
    """`module:function` in `formats`, imported on first use. It takes a `Source`, yields records and
    problems, and raises `InputError` where the rest of the file cannot be read."""
    extensions: tuple[str, ...]
    slow: bool = False
    """Worth parsing in a worker process."""
    has_rows: bool = False
    """A file holds many documents."""


FORMATS = {
    "text": Format("text:read", ("txt", "text")),
    "markdown": Format("markdown:read", ("md", "markdown"), slow=True),
    "html": Format("html:read", ("html", "htm", "xhtml", "shtml"), slow=True),
    "pdf": Format("pdf:read", ("pdf",), slow=True),
    "docx": Format("docx:read", ("docx",), slow=True),
    "vtt": Format("subtitles:read", ("vtt",)),
    "srt": Format("subtitles:read", ("srt",)),
    "csv": Format("csv:read", ("csv",), has_rows=True),
    "tsv": Format("csv:read_tabs", ("tsv", "tab"), has_rows=True),
    "xlsx": Format("xlsx:read", ("xlsx", "xlsm"), slow=True, has_rows=True),
    "json": Format("json:read", ("json",), has_rows=True),
    "jsonl": Format("json:read_lines", ("jsonl", "ndjson"), has_rows=True),
    "feed": Format("feed:read", ("rss", "atom", "rdf"), slow=True, has_rows=True),
    "opml": Format("opml:read", ("opml",), slow=True, has_rows=True),
    "sgml": Format("sgml:read", ("sgml", "sgm", "trec", "xml"), has_rows=True),
}
FORMAT_NAMES = tuple(FORMATS)
