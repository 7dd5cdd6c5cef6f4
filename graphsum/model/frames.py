"""Data frames and notebooks, without importing any of their libraries."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

_MOST_SHOWN = 50


def records_of(value: Any) -> list[dict[Any, Any]] | None:
    """The rows of a pandas, Polars or Arrow table, or None for anything else."""
    if not hasattr(value, "columns"):
        return None
    for method, arguments in (("to_dicts", ()), ("to_pylist", ()), ("to_dict", ("records",))):
        if hasattr(type(value), method):
            return list(getattr(value, method)(*arguments))
    return None


def html_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The first rows, with every value escaped."""

    def line(tag: str, values: Sequence[object]) -> str:
        texts = ("" if value is None else escape(str(value)) for value in values)
        return f"<tr>{''.join(f'<{tag} style=text-align:left>{text}</{tag}>' for text in texts)}</tr>"

    rows = iter(rows)
    body = "".join(line("td", row) for row in islice(rows, _MOST_SHOWN))
    rest = sum(1 for _ in rows)
    # Those classes keep Jupyter from reading "$5 to $6" as a formula.
    table = f'<table class="tex2jax_ignore mathjax_ignore">{line("th", columns)}{body}</table>'
    return table + (f"<p>and {rest:,} more</p>" if rest else "")
