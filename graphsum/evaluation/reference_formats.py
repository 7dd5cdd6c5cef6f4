"""Parses the two kinds of references file: JSON Lines, and DUC's `<SUM>` abstracts."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from graphsum.errors import InputError
from graphsum.readers.source import UNDECODABLE
from graphsum.text.languages.detection import detect_language

# Running text, or a ready split into sentences.
Reference: TypeAlias = str | tuple[str, ...]

_OPENING_TAG = re.compile(r"<SUM\b", re.IGNORECASE)
_ABSTRACT = re.compile(r"([^<>]*)>(.*?)</SUM\s*>", re.IGNORECASE | re.DOTALL)
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")


@dataclass(frozen=True)
class Entry:
    """The references in one language that a row or an abstract gives. Only abstracts have the last two."""

    subject: Literal["document", "topic"]
    name: str
    lang: str
    references: tuple[Reference, ...]
    docset: str | None = None
    size: int | None = None


def parse_rows(lines: Iterable[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            yield from _row_entries(line, f"line {number}")


def parse_abstracts(text: str) -> Iterator[Entry]:
    before, *abstracts = _OPENING_TAG.split(text)
    number = 1 + before.count("\n")
    for abstract in abstracts:
        if entry := _abstract_entry(abstract, f"line {number}"):
            yield entry
        number += abstract.count("\n")


def _row_entries(line: str, where: str) -> Iterator[Entry]:
    if UNDECODABLE in line:
        raise InputError(f"{where}: some bytes are not text; save the file as UTF-8")
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise InputError(f"{where}: not a JSON object; a references file has one whole object on each line")

    by_language: dict[str, list[Reference]] = {}
    for field in ("references", "references_zh"):
        for reference in _references(row.get(field), f"{where}: '{field}'"):
            text = reference if isinstance(reference, str) else " ".join(reference)
            lang = "zh" if field == "references_zh" else detect_language(text)
            by_language.setdefault(lang, []).append(reference)
    if not by_language:
        return

    key = "topic" if row.get("id") in (None, "") else "id"
    if type(row.get(key)) not in (str, int) or not (name := str(row[key]).strip()):
        raise InputError(f"{where}: references need an 'id' or a 'topic' that is a string or a whole number")
    for lang, references in by_language.items():
        yield Entry("document" if key == "id" else "topic", name, lang, tuple(references))


def _references(value: Any, where: str) -> Iterator[Reference]:
    if value is None:
        return
    for item in value if isinstance(value, list) else [value]:
        sentences = item if isinstance(item, list) else [item]
        if not all(isinstance(sentence, str) for sentence in sentences):
            raise InputError(f"{where} must list references, each a string or a list of sentences")
        if kept := tuple(sentence for sentence in sentences if sentence.strip()):
            yield kept if isinstance(item, list) else item


def _abstract_entry(abstract: str, where: str) -> Entry | None:
    parts = _ABSTRACT.match(abstract)
    if not parts:
        raise InputError(f"{where}: this <SUM> is not closed by </SUM>")
    tag = {name.upper(): "".join(value).strip() for name, *value in _ATTRIBUTE.findall(parts[1])}
    kind = tag.get("TYPE", "").upper()
    text = " ".join(html.unescape(parts[2]).split())
    if not kind:
        raise InputError(f'{where}: this <SUM> needs TYPE="PERDOC" or TYPE="MULTI"')
    if kind not in ("PERDOC", "MULTI") or not text:
        return None

    key = "DOCREF" if kind == "PERDOC" else "DOCSET"
    if not tag.get(key):
        raise InputError(f"{where}: a {kind} abstract needs a {key}")
    lang, docset = detect_language(text), tag.get("DOCSET", "")
    if kind == "PERDOC":
        return Entry("document", tag[key], lang, (text,), docset)
    if "SIZE" in tag and not tag["SIZE"].isdecimal():
        raise InputError(f"{where}: SIZE must be a number of words, not {tag['SIZE']!r}")
    return Entry("topic", docset, lang, (text,), docset, int(tag["SIZE"]) if "SIZE" in tag else None)
