"""HTML: the article of a saved page, or all of a bare fragment."""

import logging
import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from w3lib.encoding import html_body_declared_encoding

from graphsum.readers import limits
from graphsum.readers.formats.markup import BLOCKS, paragraphs_of, parse_html, take_title
from graphsum.readers.paragraphs import joined, same_words
from graphsum.readers.records import Problem, Record, document
from graphsum.readers.source import Source

_PAGE = re.compile(r"<(!doctype|html|head|body)[\s>]", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(http\S+)")
_FURNITURE = (
    "//*[self::nav or self::aside or self::footer or self::script or self::style or self::del "
    "or @role='navigation' or @role='contentinfo']"
)
_SENTENCE_END = re.compile(r"[。！？]|[.!?][\"”’]?(\s|$)")
_MIN_PROSE_CHARS = 15
# Below its threshold trafilatura takes the whole page. Its own 250 characters are a full story in Chinese.
_MIN_ARTICLE_CHARS = 60
# trafilatura's names for HTML's elements.
_HTML_TAGS = {"head": "h2", "list": "ul", "item": "li", "row": "tr", "cell": "td", "lb": "br", "quote": "div"}
# Without a last day of its own, the search for a date would depend on today's.
_DATE_SEARCH = {"extensive_search": False, "original_date": True, "max_date": "2100-01-01"}

# Its download module, which is never used here, warns of missing proxy support.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

_SETTINGS = deepcopy(trafilatura.settings.DEFAULT_CONFIG)
_SETTINGS["DEFAULT"]["MIN_EXTRACTED_SIZE"] = str(_MIN_ARTICLE_CHARS)

for _library in ("trafilatura", "htmldate"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def read(source: Source) -> Iterator[Record | Problem]:
    html = source.read_text(limits.MAX_PROSE_BYTES, html_body_declared_encoding(source.head))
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
    about = trafilatura.extract_metadata(deepcopy(root), date_config=dict(_DATE_SEARCH))
    _drop_furniture(root)
    _drop_menus(root)
    paragraphs = _article(deepcopy(root))
    if sum(map(len, paragraphs)) < _MIN_ARTICLE_CHARS:
        paragraphs = paragraphs_of(next(root.iter("article", "main"), root)) or paragraphs_of(root)
    title = take_title(root, paragraphs)
    if title is None and about.title and len(paragraphs) > 1 and same_words(paragraphs[0], about.title):
        title = paragraphs.pop(0)
    return document(
        joined(paragraphs), title=title or about.title, date=about.date, url=about.url or saved_from
    )


def _article(root: Any) -> list[str]:
    _mark_loose_prose(root)
    found: Any = trafilatura.bare_extraction(root, include_comments=False, config=_SETTINGS)
    if found is None:
        return []
    for element in found.body.iter():
        element.tag = _HTML_TAGS.get(element.tag, element.tag)
    return paragraphs_of(found.body)


def _drop_furniture(root: Any) -> None:
    for element in root.xpath(_FURNITURE):
        if element.getparent() is not None and element.tag != "body":
            element.drop_tree()


def _drop_menus(root: Any) -> None:
    """Drops the items and boxes that hold nothing but links."""
    for element in list(root.iter("li", "div")):
        loose = (element.text or "") + "".join(child.tail or "" for child in element)
        only_links = {child.tag for child in element} == {"a"} and not loose.strip(" \n\t\xa0|>·")
        if only_links and next(element.iter("p", "h1"), None) is None:
            element.drop_tree()


def _mark_loose_prose(root: Any) -> None:
    """Puts sentences that lie bare in a box into a `<p>`, without which trafilatura merges or drops them."""
    for box in list(root.iter("article", "body", "div", "main", "section")):
        runs: list[tuple[Any, list[Any]]] = [(None, [])]
        for child in box:
            if next(child.iter(*BLOCKS), None) is None:
                runs[-1][1].append(child)
            else:
                runs.append((child, []))
        for block, inline in runs:
            start = (box.text if block is None else block.tail) or ""
            text = start + "".join(child.text_content() + (child.tail or "") for child in inline)
            if len(text.strip()) < _MIN_PROSE_CHARS or not _SENTENCE_END.search(text):
                continue
            paragraph = box.makeelement("p")
            paragraph.text = start
            paragraph.extend(inline)
            if block is None:
                box.text = None
                box.insert(0, paragraph)
            else:
                block.tail = None
                block.addnext(paragraph)
