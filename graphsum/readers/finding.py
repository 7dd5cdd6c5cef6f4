"""From the paths that a user names to the files under them."""

import errno
import os
import stat
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from graphsum.readers.records import Problem

# Hidden files, and the lock files of Microsoft Office.
_PASSED_PREFIXES = (".", "~$")
# What Windows and macOS hide by other means than a dot.
_PASSED_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information"}


def find_files(paths: Iterable[Path], exclude: Collection[Path]) -> Iterator[tuple[Path, Problem | None]]:
    """Each file under `paths` once, by name within a folder, with a problem if it cannot be read."""
    # Paths without links in them, which make a loop or a second way to a file plain to see.
    seen = {os.path.realpath(path) for path in exclude}
    for named in paths:
        pending = [(named, os.path.realpath(named))]
        while pending:
            path, real = pending.pop()
            if real in seen:
                continue
            seen.add(real)
            try:
                mode = path.stat().st_mode
                if stat.S_ISDIR(mode):
                    pending += reversed(_contents(path, real))
                    continue
            except (OSError, ValueError) as error:
                if path is named or getattr(error, "errno", None) != errno.ELOOP:
                    yield path, Problem("failed", _why_unreachable(path, error))
                continue
            # A pipe that the user names, as `<(command)` does, has a writer; one in a folder would hang.
            if stat.S_ISREG(mode) or (path is named and stat.S_ISFIFO(mode)):
                yield path, None
            else:
                yield path, Problem("skipped", "it is a pipe, socket or device, not a file")


def _contents(folder: Path, real_folder: str) -> list[tuple[Path, str]]:
    contents = []
    with os.scandir(folder) as entries:
        # Links come last, so that a file goes by its own name where it has one here.
        for entry in sorted(entries, key=lambda entry: (entry.is_symlink(), entry.name)):
            if entry.name.startswith(_PASSED_PREFIXES) or entry.name.lower() in _PASSED_NAMES:
                continue
            real = real_folder.rstrip(os.sep) + os.sep + entry.name
            if entry.is_symlink():
                real = os.path.realpath(real)
                # A link back up is a loop, and following it would take in folders that were not named.
                if Path(real_folder).is_relative_to(real):
                    continue
            contents.append((folder / entry.name, real))
    return contents


def _why_unreachable(path: Path, error: OSError | ValueError) -> str:
    if isinstance(error, FileNotFoundError):
        return "it is a link to something that does not exist" if path.is_symlink() else "it does not exist"
    return f"it cannot be read: {getattr(error, 'strerror', None) or error}"
