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
    "jsonl": Format(("jsonl", "ndjson")),
}
FORMAT_NAMES = tuple(FORMATS)
