"""Bytes to text."""

from graphsum.errors import InputError

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252"),
)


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
