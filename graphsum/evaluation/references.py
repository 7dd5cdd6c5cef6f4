"""Reads human summaries, and finds the ones that belong to a document or a topic."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from graphsum.errors import InputError
from graphsum.evaluation.reference_formats import Entry, Reference, parse_abstracts, parse_rows
from graphsum.readers.options import ReadOptions
from graphsum.readers.source import NotTextError, Source
from graphsum.text.sentences import split_sentences

_DEFAULT_SIZE = 100
_ABSTRACT_TAG = re.compile(rb"<SUM\s", re.IGNORECASE)
# DUC names a folder after its document set, plus the initials of who chose and summarised it: d05a, d05ab.
_DUC_FOLDER = re.compile(r"(d\d+)[a-z]{0,2}", re.IGNORECASE)


class References:
    """Reference summaries, each a list of sentences. A name that could mean two things finds nothing."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._named: dict[tuple[str, str, str], list[Entry]] = defaultdict(list)
        self._articles: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._docsets: dict[tuple[str | None, str], list[Entry]] = defaultdict(list)
        for entry in dict.fromkeys(entries):  # a second copy of a file must not double its weight
            self._named[entry.subject, entry.name, entry.lang].append(entry)
            if entry.subject == "topic" and (docset := _docset(entry.name)):
                self._docsets[docset, entry.lang].append(entry)
            elif entry.subject == "document" and _article_docset(entry) is not None:
                self._articles[_path_parts(entry.name)[-1], entry.lang].append(entry)

    def __bool__(self) -> bool:
        return bool(self._named)

    def for_document(self, name: str, lang: str) -> list[list[str]]:
        """By exact name; else by DUC's article number, which is the last part of a path."""
        return _sentences(self._named.get(("document", name, lang)) or self._duc_article(name, lang))

    def for_topic(self, topic: str, lang: str, size: int | None = None) -> list[list[str]]:
        """By exact name; else by DUC's document set. Of abstracts in several sizes, the nearest to `size`."""
        entries = self._named.get(("topic", topic, lang)) or self._duc_topic(topic, lang)
        sizes = sorted(entry.size for entry in entries if entry.size is not None)
        nearest = min(sizes, key=lambda other: abs(other - (size or _DEFAULT_SIZE)), default=None)
        return _sentences([entry for entry in entries if entry.size in (None, nearest)])

    def _duc_article(self, name: str, lang: str) -> list[Entry]:
        *folders, article = _path_parts(name)
        entries = self._articles.get((article, lang), [])
        docsets = set(map(_article_docset, entries))
        if len(docsets) > 1:  # only the article's folder can tell which set is meant
            docsets.intersection_update(map(_docset, folders))
            entries = [entry for entry in entries if {_article_docset(entry)} == docsets]
        return _unambiguous(entries)

    def _duc_topic(self, topic: str, lang: str) -> list[Entry]:
        folder = _path_parts(topic)[-1].lower()
        docset = _docset(folder)
        entries = self._docsets.get((docset, lang), [])
        # Either name may lack the initials, but d05a is not d05b.
        return _unambiguous(
            [entry for entry in entries if folder == docset or entry.name.lower() in (folder, docset)]
        )


def read_references(paths: Iterable[Path]) -> References:
    """Read JSON Lines files, DUC abstract files, and every DUC abstract file below a folder."""
    return References(entry for path in sorted(paths) for entry in _entries_at(path))


def _entries_at(path: Path) -> Iterator[Entry]:
    if path.is_dir():
        for file in filter(Path.is_file, sorted(path.rglob("*"))):
            yield from _file_entries(file, only_abstracts=True)
    else:
        yield from _file_entries(path, only_abstracts=False)


def _file_entries(path: Path, only_abstracts: bool) -> Iterator[Entry]:
    try:
        with path.open("rb") as stream:
            source = Source(stream, ReadOptions())
            if only_abstracts and not _ABSTRACT_TAG.search(source.head):
                return
            if only_abstracts or source.opening().startswith("<"):
                yield from parse_abstracts(source.read_text())
            else:
                yield from parse_rows(source.lines())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except NotTextError as error:
        raise InputError(f"{path} is not text; name a JSON Lines file or DUC abstracts") from error
    except InputError as error:
        raise InputError(f"{path}, {error}") from error


def _path_parts(name: str) -> list[str]:
    return name.replace("\\", "/").split("/")


def _docset(folder: str) -> str | None:
    match = _DUC_FOLDER.fullmatch(folder)
    return match[1].lower() if match else None


def _article_docset(entry: Entry) -> str | None:
    """The document set of a DUC abstract, or of a row with an id like `d04a/FT923-5089`; else None."""
    if entry.docset is not None:
        return _docset(entry.docset) or entry.docset
    parts = _path_parts(entry.name)
    return _docset(parts[-2]) if len(parts) > 1 else None


def _unambiguous(entries: list[Entry]) -> list[Entry]:
    return entries if len({entry.name.lower() for entry in entries}) == 1 else []


def _sentences(entries: list[Entry]) -> list[list[str]]:
    return [_split(reference) for entry in entries for reference in entry.references]


def _split(reference: Reference) -> list[str]:
    if isinstance(reference, str):
        return [reference[start:end] for start, end in split_sentences(reference)]
    return list(reference)
