"""The bytes of one file or pipe, unpacked and within the limits, in the form that a format wants them."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain
from typing import Any, BinaryIO

from graphsum.errors import InputError
from graphsum.readers import limits
from graphsum.readers.decoding import decode, detect_encoding
from graphsum.readers.options import ReadOptions

# Stands in `lines()` for bytes that are not valid in the encoding, so that only their row fails.
UNDECODABLE = "\udcff"
codecs.register_error("graphsum.mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))

_BLOCK_BYTES = 1 << 16
_HEAD_BYTES = limits.MIB
_GZIP_MAGIC = b"\x1f\x8b"
_LINE_END = re.compile(r"\r\r?\n|\r")


class Source:
    """Can be read once, by one of `read_bytes`, `read_text` and `lines`."""

    def __init__(self, stream: BinaryIO, options: ReadOptions) -> None:
        self.options = options
        self._rest: Iterator[bytes] = iter(partial(stream.read, _BLOCK_BYTES), b"")
        self.head = self._take_head()
        if self.head.startswith(_GZIP_MAGIC):
            self._rest = _unpacked(_Blocks(chain([self.head], self._rest)))
            self.head = self._take_head()

    @cached_property
    def encoding(self) -> str:
        # A head that is longer than this tells the detector that a character may be cut at the end.
        return self.options.encoding or detect_encoding(self.head, _HEAD_BYTES - 1)

    def opening(self, size: int = 4096) -> str:
        """The first characters that are not blank, to tell formats apart by."""
        return self.head[:size].decode(self.encoding, "replace").lstrip("\ufeff \t\r\n")

    def read_bytes(self, limit: int = limits.MAX_FILE_BYTES) -> bytes:
        whole = io.BytesIO()
        for block in chain([self.head], self._rest):
            whole.write(block)
            if whole.tell() > limit:
                raise InputError(
                    f"it is over the limit of {limit // limits.MIB} MiB for this format; "
                    "split it, or use JSON Lines or CSV, which have no limit"
                )
        return whole.getvalue()

    def read_text(self, limit: int = limits.MAX_FILE_BYTES) -> str:
        """All of the text, with `\\n` line ends."""
        data = self.read_bytes(limit)
        encoding = self.encoding if len(data) == len(self.head) else self.options.encoding
        return with_plain_line_ends(decode(data, encoding))

    def lines(self) -> Iterator[str]:
        """The lines, with `\\n` line ends, in bounded memory."""
        raw = io.BufferedReader(_Blocks(chain([self.head], self._rest)), _BLOCK_BYTES)
        text = io.TextIOWrapper(raw, self.encoding, "graphsum.mark")
        limit = limits.MAX_LINE_CHARS
        for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
            if len(line) > limit:
                raise InputError(f"line {number} is over the limit of {limit:,} characters; reading stopped")
            # Files joined with `cat` have byte-order marks in the middle too.
            yield line.removeprefix("\ufeff")

    def _take_head(self) -> bytes:
        head = bytearray()
        try:
            while len(head) < _HEAD_BYTES and (block := next(self._rest, b"")):
                head += block
        except InputError as damage:
            if not head:
                raise
            # The rows before the damage are still good.
            self._rest = _raising(damage)
        return bytes(head)


def with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text) if "\r" in text else text


class _Blocks(io.RawIOBase):
    """A stream over blocks of bytes."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._block = memoryview(b"")
        self.bytes_read = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._block = self._block or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(self._block))
        buffer[:size] = self._block[:size]
        self._block = self._block[size:]
        self.bytes_read += size
        return size


def _unpacked(packed: _Blocks) -> Iterator[bytes]:
    size = 0
    held: list[bytes] = []
    try:
        with gzip.GzipFile(fileobj=io.BufferedReader(packed)) as unpacked:
            while block := unpacked.read1(_BLOCK_BYTES):
                size += len(block)
                limits.check_packing(packed.bytes_read, size)
                held.append(block)
                # The start is held back so that a bomb is refused before millions of its rows are parsed.
                if size > 2 * limits.ANY_RATIO_BYTES:
                    yield from held
                    held.clear()
    except (EOFError, gzip.BadGzipFile, zlib.error):
        yield from held
        raise InputError(f"the gzip data is cut short or damaged after {size:,} unpacked bytes") from None
    yield from held


def _raising(error: Exception) -> Iterator[bytes]:
    yield from ()
    raise error
