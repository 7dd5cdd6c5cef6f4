"""The names of the export formats, apart from their writers so that `--help` stays quick."""

from pathlib import Path

from graphsum.errors import OptionError
from graphsum.options import check_choice

EXTENSIONS = {".graphml": "graphml", ".gexf": "gexf", ".json": "json", ".md": "markdown", ".csv": "csv"}
FORMATS = tuple(EXTENSIONS.values())


def format_of(path: Path, named: str | None) -> str:
    if named is not None:
        check_choice("format", named, FORMATS)
        return named
    if (found := {**EXTENSIONS, ".markdown": "markdown"}.get(path.suffix.lower())) is None:
        raise OptionError(
            f"cannot tell a format from {path}; end it in {', '.join(EXTENSIONS)}, or give --format"
        )
    return found
