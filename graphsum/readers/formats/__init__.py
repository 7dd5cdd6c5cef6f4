"""The table of formats.

Each name is a module of this package, imported on first use, whose `read(source)` yields records and
problems, and raises `InputError` where the rest of the file cannot be read.
"""

from typing import NamedTuple


class Format(NamedTuple):
    extensions: tuple[str, ...]
    # Worth parsing in a worker process.
    slow: bool = False


FORMATS = {
    "text": Format(("txt", "text")),
    "markdown": Format(("md", "markdown"), slow=True),
    "html": Format(("html", "htm", "xhtml", "shtml"), slow=True),
    "pdf": Format(("pdf",), slow=True),
    "docx": Format(("docx",), slow=True),
    "csv": Format(("csv",)),
    "tsv": Format(("tsv", "tab")),
    "xlsx": Format(("xlsx", "xlsm"), slow=True),
    "json": Format(("json",)),
    "jsonl": Format(("jsonl", "ndjson")),
    "sgml": Format(("sgml", "sgm", "trec", "xml")),
}
FORMAT_NAMES = tuple(FORMATS)
