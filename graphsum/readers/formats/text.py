"""Plain text: the file is one document."""

from collections.abc import Iterator

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.paragraphs import prose
from graphsum.readers.records import Problem, Record, document
from graphsum.readers.source import Source


def read(source: Source) -> Iterator[Record | Problem]:
    text = source.read_text(limits.MAX_PROSE_BYTES)
    if len(text) > limits.MAX_TEXT_CHARS:
        raise InputError(limits.TOO_LONG)
    yield document(prose(text))
