"""Reads one file or pipe, and accounts for it whatever it holds."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, TypeVar

from graphsum.errors import InputError
from graphsum.readers.choosing import UnsupportedError, extension_of, format_of
from graphsum.readers.formats import FORMATS
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record
from graphsum.readers.source import Source
from graphsum.readers.values import storable

_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Unparsed:
    """A file whose parsing is slow enough to hand to another process."""

    format: str
    data: bytes = field(repr=False)
    options: ReadOptions

    @property
    def size(self) -> int:
        return len(self.data)

    def parse(self) -> list[Record | Problem]:
        return list(_accounted(_parsed(self.format, Source(io.BytesIO(self.data), self.options))))


def read_file(path: Path, options: ReadOptions) -> Iterator[Record | Problem | Unparsed]:
    """At least one item for any file."""
    return _accounted(_read_file(path, options))


def read_stream(stream: BinaryIO, options: ReadOptions) -> Iterator[Record | Problem | Unparsed]:
    """As `read_file`, for bytes without a name. The stream is left open."""
    return _accounted(_read(stream, None, options))


def _read_file(path: Path, options: ReadOptions) -> Iterator[Record | Problem | Unparsed]:
    extension = None if options.input_format else extension_of(path.name)
    with path.open("rb", buffering=0) as stream:
        yield from _read(stream, extension, options)


def _read(
    stream: BinaryIO, extension: str | None, options: ReadOptions
) -> Iterator[Record | Problem | Unparsed]:
    source = Source(stream, options)
    if not source.head:
        yield Problem("skipped", "it is empty")
        return
    name = options.input_format or format_of(source, extension)
    if FORMATS[name].slow:
        yield Unparsed(name, source.read_bytes(), options)
    else:
        yield from _parsed(name, source)


def _parsed(name: str, source: Source) -> Iterator[Record | Problem]:
    yield from import_module(f"graphsum.readers.formats.{name}").read(source)


def _accounted(items: Iterator[_Item]) -> Iterator[_Item | Problem]:
    """The items, then a problem if reading broke off or gave nothing."""
    try:
        first = next(items, None)
        yield Problem("skipped", "it holds no records") if first is None else first
        yield from items
    except UnsupportedError as error:
        yield Problem("skipped", str(error))
    except InputError as error:
        yield Problem("failed", str(error))
    except OSError as error:
        yield Problem("failed", f"it cannot be read: {error.strerror or error}")
    except MemoryError:
        yield Problem("failed", "there is not enough memory to read it")
    except Exception as error:
        # The parsing libraries raise errors of every kind on damaged files.
        detail = " ".join(storable(str(error)).split())[:200]
        yield Problem("failed", f"it cannot be parsed ({type(error).__name__}: {detail})")
