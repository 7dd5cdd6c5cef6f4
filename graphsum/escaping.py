"""Users' text stays text: in a spreadsheet, in Markdown, and as a link."""

import re
from urllib.parse import quote

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|~&$#]|^\s*[-+=]|(?<=\d)[.)](?=\s|$)")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula; a leading apostrophe stops that."""
    if isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    ):
        return f"'{value}"
    return value


def markdown_text(text: str) -> str:
    """On one line, and with nothing that would render as markup."""
    line = " ".join(text.split())

    def escape(found: re.Match[str]) -> str:
        # A stop after a number starts a list only at the head of a line.
        is_harmless = found[0] in ".)" and not line[: found.start()].isdigit()
        return found[0] if is_harmless else f"\\{found[0]}"

    return _MARKDOWN_SYNTAX.sub(escape, line)


def web_link(url: str | None) -> str | None:
    """The address if it is safe to follow: only http and https are."""
    if url is None or not _WEB_ADDRESS.match(url):
        return None
    return quote(url, safe="/:?#@!$&*+,;=%~[]")
