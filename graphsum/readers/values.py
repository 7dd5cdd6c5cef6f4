"""Single values made fit to store."""

import datetime
import math
import re
from collections.abc import Mapping
from typing import Any

from graphsum.errors import InputError
from graphsum.readers import limits

_SURROGATE = re.compile("[\ud800-\udfff]")
_ENGLISH = re.compile(r"(en|eng|english|英[文语語])(?![a-z])")
_CHINESE = re.compile(r"(zh|zho|chi|cmn|cn|mandarin)(?![a-z])|.*(chinese|中文|汉语|漢語)")


def storable(text: str) -> str:
    """The text without NULs and lone surrogates. Its length stays, and so do offsets into it."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            text = _SURROGATE.sub("\ufffd", text)
    return text.replace("\0", " ") if "\0" in text else text


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value or value.isspace()
    # Data frames write NaN or NaT for a missing value.
    return value is None or (isinstance(value, float | datetime.date) and value != value)


def as_json(value: Any, depth: int = 0) -> Any:
    """The value in types that any JSON library writes."""
    if isinstance(value, str):
        return storable(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value) if -(2**63) <= value < 2**63 else str(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if depth >= limits.MAX_NESTING:
        raise InputError(limits.TOO_DEEP)
    if isinstance(value, Mapping):
        return {storable(str(key)): as_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item, depth + 1) for item in value]
    if isinstance(value, set | frozenset):
        return [as_json(item, depth + 1) for item in sorted(value, key=repr)]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if hasattr(value, "tolist"):
        return as_json(value.tolist(), depth + 1)
    return storable(str(value))


def language_code(name: str) -> str | None:
    """`en` or `zh` for their usual codes and names, and None for any other language."""
    name = name[:40].lower()
    return "en" if _ENGLISH.match(name) else "zh" if _CHINESE.match(name) else None


def quoted(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "...")
