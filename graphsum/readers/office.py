"""The zip archive that a Word or Excel file is."""

import io
import zipfile

from graphsum.errors import InputError
from graphsum.readers import limits
from graphsum.readers.source import Source

_OLE_MAGIC = b"\xd0\xcf\x11\xe0"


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
