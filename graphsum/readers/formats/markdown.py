"""Markdown, without its markup. Front matter gives the record's fields."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.fields import layout_of
from graphsum.readers.formats.markup import paragraphs_of, parse_html, take_title
from graphsum.readers.paragraphs import Paragraph, joined, same_words, without_debris
from graphsum.readers.records import Problem, Record, record_from, with_stretches
from graphsum.readers.source import Source
from graphsum.text.characters import has_han

_YAML = re.compile(r"\s*---[ \t]*\n(?=(?:#.*\n|\n)*+[\w\"' -]{1,50}:)((?s:.*?))\n(?:---|\.\.\.)[ \t]*$", re.M)
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)\n\+\+\+[ \t]*$", re.M | re.S)
_FORMATTING = re.compile(
    r"<!--|</?(a|abbr|b|big|br|center|cite|code|del|div|em|font|i|img"
    r"|ins|kbd|mark|p|s|small|span|strong|su[bp]|u)\b",
    re.IGNORECASE,
)
# Both parsers slow to a crawl on brackets that open and never close.
_OPEN_BRACKETS = re.compile(rf"(?:[\[{{][^\[\]{{}}\n]*+){{{limits.MAX_NESTING}}}")
# The parser would take a footnote for the address of a link, or for more of the line above.
_NOTE = re.compile(r"^\[\^\w{1,20}\]:", re.MULTILINE)
# A name that no front matter uses, so that a `text` or `body` there stays metadata.
_BODY = "\0body"
# Indented lines are far more often prose than code.
_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": limits.MAX_NESTING})
    .enable(["table", "strikethrough"])
    .disable("code")
)


def read(source: Source) -> Iterator[Record | Problem]:
    text = without_debris(source.read_text(limits.MAX_PROSE_BYTES))
    if _OPEN_BRACKETS.search(text):
        raise InputError(limits.TOO_DEEP)
    fields, body = _front_matter(text)
    tokens = _PARSER.parse(_NOTE.sub(r"\n\\\g<0>", body))
    # The parser drops what lies deeper without a word.
    if any(token.level >= limits.MAX_NESTING - 1 for token in tokens):
        raise InputError(limits.TOO_DEEP)
    for token in tokens:
        _tidy_inline(token)
    root = parse_html(_PARSER.renderer.render(tokens, _PARSER.options, {}))
    paragraphs = paragraphs_of(root)

    options = source.options.changed(text_field=_BODY)
    title_field = layout_of(tuple(fields), options).roles.get("title")
    heading = take_title(root, paragraphs)
    if heading and fields.get(title_field) and not same_words(heading, str(fields[title_field])):
        paragraphs.insert(0, Paragraph(heading, "heading"))
    text, stretches = joined(paragraphs)
    record = with_stretches(record_from({**fields, _BODY: text}, options, None), stretches)
    if isinstance(record, Record) and heading and not record.title:
        record = replace(record, title=" ".join(heading.split()))
    yield record


def _tidy_inline(token: Token) -> None:
    for child in token.children or ():
        if child.type == "html_inline" and not _FORMATTING.match(child.content):
            # `List<String>`, or a `<script>` that would swallow the rest of the document.
            child.type = "text"
        elif child.type == "text" and "**" in child.content and has_han(token.content):
            # CommonMark sees no emphasis where Chinese punctuation stands next to the stars.
            child.content = child.content.replace("**", "")


def _front_matter(text: str) -> tuple[dict[Any, Any], str]:
    try:
        if match := _TOML.match(text):
            return tomllib.loads(match[1]), text[match.end() :]
        if match := _YAML.match(text):
            # Aliases let a few lines stand for gigabytes.
            if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(match[1])):
                raise InputError("the front matter uses YAML aliases (*name), which are not supported")
            # The base loader leaves every value as it is written: 007 stays 007, and `no` is not False.
            fields = yaml.load(match[1], yaml.BaseLoader)
            if isinstance(fields, dict):
                return fields, text[match.end() :]
    except (yaml.YAMLError, tomllib.TOMLDecodeError) as error:
        detail = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise InputError(f"the front matter is not valid ({detail}); put quotes around odd values") from None
    except RecursionError:
        raise InputError(limits.TOO_DEEP) from None
    return {}, text
