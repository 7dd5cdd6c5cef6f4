"""HTML in which a plain string is always text. Only `Html` passes unescaped."""

import re
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

LONGEST_TEXT = 2_000

_VOID = frozenset({"input", "link", "meta"})
# Direction overrides could disguise text, and lone surrogates cannot be written.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Html(str):
    """Markup that is already safe."""


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(element: str, /, *content: Content, **attributes: str | float | None) -> Html:
    """`element` is a name with its classes, as in `p.note`. Underscores in attributes become hyphens."""
    name, *classes = element.split(".")
    written = "".join(
        f' {key.replace("_", "-")}="{_text(str(value))}"'
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{_written(content)}</{name}>"))


def clipped(text: str, most: int = LONGEST_TEXT) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most]} […]"


def _written(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else _text(content)
    return "".join(map(_written, content or ()))


def _text(text: str) -> str:
    return escape(_UNPRINTABLE.sub("\ufffd", text))
