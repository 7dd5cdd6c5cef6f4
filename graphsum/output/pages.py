"""Web pages: the Jinja environment, with the filters that every template may use.

A page extends `base.html`, and builds on `macros.html`. Whatever a template prints is escaped.
"""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from graphsum.model.messages import counted
from graphsum.model.version import __version__
from graphsum.output.escaping import printable, web_link
from graphsum.output.summaries import floating_dates, said_by
from graphsum.text.languages import LANGUAGES

_LONGEST_TEXT = 2_000
# Not the locale's, so that a run gives the same page everywhere.
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def clipped(text: str, most: int = _LONGEST_TEXT) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most]} […]"


def date_range(dates: Sequence[str]) -> str:
    """From the first to the last, with a shared month and year said once: 15–17 Sep 2025."""
    first, last = _date_parts(dates[0]), _date_parts(dates[-1])
    if first == last:
        return " ".join(first)
    if len(first) == len(last):
        while first[-1] == last[len(first) - 1]:
            first.pop()
    return ("–" if len(first) == 1 else " – ").join([" ".join(first), " ".join(last)])


def _date_parts(date: str) -> list[str]:
    """The day, month and year, as far as the date has them."""
    year, *rest = date[:10].split("-")
    return [*(day.lstrip("0") for day in rest[1:]), *(_MONTHS[int(month) - 1] for month in rest[:1]), year]


def _site(url: str | None) -> tuple[str, str] | None:
    """An address that is safe to follow, and the name of its site."""
    link = web_link(url)
    if link is None or len(link) > _LONGEST_TEXT:
        return None
    # What stands before an @ is a user's name, however much it looks like a site's.
    name = link.split("/")[2].split("?")[0].split("#")[0].rpartition("@")[2]
    return link, clipped(name.removeprefix("www."), 60)


def _asset(name: str) -> Markup:
    return Markup(files("graphsum.output").joinpath("templates", name).read_text("utf-8"))


def _policy_hash(asset: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(asset.encode()).digest()).decode()}"


def _without_controls(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("graphsum.output"),
        autoescape=True,
        finalize=_without_controls,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(asset=_asset, languages=LANGUAGES, version=__version__)
    environment.filters.update(
        clipped=clipped,
        counted=counted,
        said_by=said_by,
        date_range=date_range,
        floating_dates=floating_dates,
        policy_hash=_policy_hash,
        site=_site,
        thousands="{:,}".format,
    )
    return environment
