"""Files in, records out. Bad content becomes a `Problem`; it never raises."""

from graphsum.readers.fields import record_from
from graphsum.readers.finding import find_files
from graphsum.readers.formats import FORMAT_NAMES
from graphsum.readers.options import ReadOptions
from graphsum.readers.reading import Unparsed, read_file, read_stream
from graphsum.readers.records import Problem, Record

__all__ = [
    "FORMAT_NAMES",
    "Problem",
    "ReadOptions",
    "Record",
    "Unparsed",
    "find_files",
    "read_file",
    "read_stream",
    "record_from",
]
