"""OPML: the list of subscriptions that a feed reader exports."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree
from w3lib.encoding import html_body_declared_encoding

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.fields import storable
from graphsum.readers.records import Problem
from graphsum.readers.source import Source

_ROOT = re.compile(r"<opml[\s>]", re.IGNORECASE)
_END = re.compile(r"</opml\s*>", re.IGNORECASE)
# Exports often leave these bare, and a parser that recovers would drop part of the address with them.
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_FEED_SCHEME = re.compile(r"^feed:(?://|(?=http))", re.IGNORECASE)
_ADDRESS = re.compile(r"\sxmlUrl\s*=", re.IGNORECASE)


class Subscription(NamedTuple):
    address: str
    title: str | None
    folder: str | None


def read(source: Source) -> Iterator[Problem]:
    """Whoever may fetch the feeds asks for `subscriptions` instead."""
    yield Problem("skipped", "it is a list of feeds, which are fetched only when the list itself is named")


def subscriptions(source: Source) -> Iterator[Subscription | Problem]:
    text = source.read_text(limits.MAX_PROSE_BYTES, html_body_declared_encoding(source.head))
    if not (start := _ROOT.search(text)):
        raise InputError("it is not an OPML list")
    # Starting at the root leaves out the DOCTYPE, and any entity that it declares.
    markup = _BARE_AMPERSAND.sub("&amp;", storable(text[start.start() :]))
    root = etree.fromstring(markup.encode(), etree.XMLParser(recover=True, resolve_entities=False))
    count = 0
    for outline in root.iter(etree.Element):
        if address := _attributes(outline).get("xmlurl"):
            count += 1
            address = _FEED_SCHEME.sub(lambda found: "http://" if "/" in found[0] else "", address)
            yield Subscription(address, _title(outline), _title(outline.getparent()))
    if not count:
        yield Problem("failed", "it lists no feeds: no outline has an xmlUrl")
    elif not _END.search(text) or (
        root.getroottree().parser.error_log and count < len(_ADDRESS.findall(text))
    ):
        yield Problem("failed", "it is damaged or cut short, so some of its feeds may be missing")


def _attributes(outline: Any) -> dict[str, str]:
    return {name.lower(): value.strip() for name, value in outline.items()}


def _title(outline: Any) -> str | None:
    attributes = {} if outline is None else _attributes(outline)
    return " ".join((attributes.get("title") or attributes.get("text", "")).split()) or None
