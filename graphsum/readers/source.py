"""The bytes of one file or pipe, unpacked and within the limits, in the form that a format wants them."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain
from typing import Any, BinaryIO

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.options import ReadOptions

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252"),
)

# Stands in `lines()` for bytes that are not valid in the encoding, so that only their row fails.
UNDECODABLE = "\udcff"
codecs.register_error("graphsum.mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))

_BLOCK_BYTES = 1 << 16
_HEAD_BYTES = limits.MIB
_GZIP_MAGIC = b"\x1f\x8b"
_LINE_END = re.compile(r"\r\r?\n|\r")

_OLE_MAGIC = b"\xd0\xcf\x11\xe0"


class NotTextError(InputError):
    """The bytes are an image, a program or the like."""


def detect_encoding(data: bytes, examined: int) -> str:
    """The encoding of `data`, judged by its first `examined` bytes."""
    import chardet

    # chardet would take "BMW said" for a bitmap and "MZ Holdings" for a program, by their first letters.
    if data[:2].isalpha():
        data = b"\n\n" + data
        examined += 2
    encoding = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=examined, compat_names=False, no_match_encoding="utf-8"
    )["encoding"]
    if encoding is None:
        raise NotTextError("it holds binary data, not text; if it is text, name its encoding with --encoding")
    # What follows an ASCII opening is most likely UTF-8.
    return "utf-8" if encoding == "ascii" else encoding


def decode(data: bytes, encoding: str | None) -> str:
    """The text of `data`, without a byte-order mark. The encoding is detected unless it is given."""
    encoding = encoding or detect_encoding(data, len(data) + 1)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(wrong_encoding(encoding, getattr(error, "start", None))) from None


def wrong_encoding(encoding: str, offset: int | None = None) -> str:
    where = "" if offset is None else f" at byte {offset:,}"
    return f"the text is not valid {encoding}{where}; name its encoding with --encoding"


class Source:
    """Can be read once, by one of `read_bytes`, `read_text` and `lines`."""

    def __init__(self, stream: BinaryIO, options: ReadOptions, address: str | None = None) -> None:
        self.options = options
        self.address = address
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

    def read_text(self, limit: int = limits.MAX_FILE_BYTES, declared: str | None = None) -> str:
        """All of the text, with `\\n` line ends. `declared` is the encoding that the file claims."""
        data = self.read_bytes(limit)
        encoding = self.options.encoding or detect_encoding(data, len(data) + 1)
        # An editor that saves a file as Unicode leaves its old declaration standing.
        if declared and not self.options.encoding and not {encoding[:3], declared[:3]} & {"utf"}:
            encoding = declared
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
            self._rest = raising(damage)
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


def raising(error: Exception) -> Iterator[Any]:
    yield from ()
    raise error


def checked_archive(source: Source, extension: str) -> io.BytesIO:
    """The file's bytes, once it is clear that they unpack to a bearable size."""
    data = source.read_bytes()
    if data.startswith(_OLE_MAGIC):
        raise InputError(f"it has a password or is in an old Office format; save it as a plain .{extension}")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
    except zipfile.BadZipFile:
        raise InputError(f"it is damaged, or is not a .{extension} file; see --input-format") from None
    # zipfile never returns more of a part than its stated size.
    size = sum(part.file_size for part in parts)
    if size > limits.MAX_ZIP_BYTES:
        raise InputError(f"it unpacks to over the limit of {limits.MAX_ZIP_BYTES // limits.MIB:,} MiB")
    limits.check_packing(len(data), size)
    for part in parts:
        limits.check_packing(part.compress_size, part.file_size)
    return io.BytesIO(data)
