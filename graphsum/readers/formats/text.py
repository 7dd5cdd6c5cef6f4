"""Plain text: the file is one document."""

from collections.abc import Iterator

from graphsum.readers.fields import document
from graphsum.readers.records import Problem, Record
from graphsum.readers.source import Source
from graphsum.text.wrapping import unwrap


def read(source: Source) -> Iterator[Record | Problem]:
    # DOS tools end a file with Ctrl-Z.
    yield document(unwrap(source.read_text().removesuffix("\x1a")).strip())
