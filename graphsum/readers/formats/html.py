"""HTML: the article of a saved page, or all of a bare fragment."""

import logging
import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from graphsum.readers import limits
from graphsum.readers.fields import document
from graphsum.readers.markup import paragraphs_of, parse_html, take_title
from graphsum.readers.paragraphs import joined, same_words
from graphsum.readers.records import Problem, Record
from graphsum.readers.source import Source

_PAGE = re.compile(r"<(!doctype|html|head|body)[\s>]", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(http\S+)")
_FURNITURE = "//nav | //aside | //footer | //*[@hidden] | //*[@role='navigation' or @role='contentinfo']"
# trafilatura's names for HTML's elements.
_HTML_TAGS = {"head": "h2", "list": "ul", "item": "li", "row": "tr", "cell": "td", "lb": "br", "quote": "div"}
# Without a last day of its own, the search for a date would depend on today's.
_DATE_SEARCH = {"extensive_search": False, "original_date": True, "max_date": "2100-01-01"}

for _library in ("trafilatura", "htmldate"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def read(source: Source) -> Iterator[Record | Problem]:
    html = source.read_text(limits.MAX_PROSE_BYTES)
    root = parse_html(html)
    if _PAGE.search(html):
        saved_from = _SAVED_FROM.search(html, 0, 2000)
        yield _page(root, saved_from[1] if saved_from else None)
    else:
        _drop_furniture(root)
        paragraphs = paragraphs_of(root)
        title = take_title(root, paragraphs) or root.findtext(".//title")
        yield document(joined(paragraphs), title=title)


def _page(root: Any, saved_from: str | None) -> Record | Problem:
    import trafilatura

    about = trafilatura.extract_metadata(deepcopy(root), date_config=dict(_DATE_SEARCH))
    _drop_furniture(root)
    paragraphs = _article(deepcopy(root)) or paragraphs_of(root)
    title = take_title(root, paragraphs)
    if title is None and about.title and len(paragraphs) > 1 and same_words(paragraphs[0], about.title):
        title = paragraphs.pop(0)
    return document(
        joined(paragraphs),
        title=title or about.title,
        date=about.date,
        url=about.url or saved_from,
    )


def _article(root: Any) -> list[str]:
    import trafilatura

    found: Any = trafilatura.bare_extraction(root, include_comments=False)
    if found is None:
        return []
    for element in found.body.iter():
        element.tag = _HTML_TAGS.get(element.tag, element.tag)
    return paragraphs_of(found.body)


def _drop_furniture(root: Any) -> None:
    for element in root.xpath(_FURNITURE):
        if element.getparent() is not None and element.tag != "body":
            element.drop_tree()
