"""Files in, records out. Bad content becomes a `Problem`; it never raises."""

from graphsum.readers.files import Unparsed, find_files, read_file, read_stream, read_value
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record, record_from
from graphsum.readers.registry import FORMAT_NAMES

__all__ = [
    "FORMAT_NAMES",
    "Problem",
    "ReadOptions",
    "Record",
    "Unparsed",
    "find_files",
    "read_file",
    "read_stream",
    "read_value",
    "record_from",
]
