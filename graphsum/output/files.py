"""Output files: which format a name asks for, and writing one whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from graphsum.model.errors import InputError, OptionError

EXTENSIONS = {".graphml": "graphml", ".gexf": "gexf", ".json": "json", ".md": "markdown", ".csv": "csv"}
FORMATS = tuple(EXTENSIONS.values())


def format_of(path: Path, named: str | None) -> str:
    if named is not None:
        return named
    if (found := {**EXTENSIONS, ".markdown": "markdown"}.get(path.suffix.lower())) is None:
        raise OptionError(
            f"cannot tell a format from {path}; end it in {', '.join(EXTENSIONS)}, or give --format"
        )
    return found


def write_output(path: Path, data: bytes) -> None:
    """Write the file, or leave what was there. A link is followed, and an old file's permissions stay."""
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder; name a file")
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device such as /dev/stdout must not be renamed over.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"cannot write {path}: its folder does not exist") from error
    except OSError as error:
        raise InputError(f"cannot write {path}: {(error.strerror or str(error)).lower()}") from error


def _replace(target: Path, data: bytes) -> None:
    if target.exists():
        target.open("ab").close()  # Renaming would replace a read-only file without complaint.
    draft = target.with_name(f".graphsum-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
