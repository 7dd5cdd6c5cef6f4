"""Tab-separated values."""

from collections.abc import Iterator

from graphsum.readers.delimited import read_delimited
from graphsum.readers.records import Problem, Record
from graphsum.readers.source import Source


def read(source: Source) -> Iterator[Record | Problem]:
    return read_delimited(source, "\t")
