"""The work on one batch of incoming items: parse, name, split into sentences, and read those."""

from collections.abc import Iterator, Sequence

from graphsum.model.digests import digest_bytes
from graphsum.model.documents import Details, SplitDocument, digest_of_split
from graphsum.model.downloads import Download
from graphsum.model.errors import TranslationError
from graphsum.model.messages import counted
from graphsum.model.results import IngestProblem
from graphsum.pipeline.ingest.full_text import Page, with_full_text
from graphsum.pipeline.ingest.links import without_secrets
from graphsum.pipeline.ingest.sources import Incoming, Item, Origin, Pair
from graphsum.readers.downloads import reads_as_notice
from graphsum.readers.files import Unparsed
from graphsum.readers.records import Problem, Record
from graphsum.text.dates import find_dates
from graphsum.text.languages.detection import detect_language
from graphsum.text.languages.others import UNDETERMINED
from graphsum.text.searching import search_forms
from graphsum.text.structure import read_structure
from graphsum.text.weights import analyses_of
from graphsum.text.words import Segmenter

Outcome = SplitDocument | IngestProblem | Download
Spans = list[tuple[int, int]]

_NAME_HASH_CHARS = 12
# Short, since there is no teaser to hold the page against.
_LONGEST_NOTICE = 250


def split_batch(batch: Sequence[Incoming]) -> list[Outcome]:
    outcomes = [outcome for origin, item in batch for outcome in _outcomes(origin, item)]
    # In a pass of its own this is quicker, since its code stays in the processor's caches.
    return [_with_days(each) if isinstance(each, SplitDocument) else each for each in outcomes]


def read_batch(batch: Sequence[Incoming]) -> list[Outcome]:
    """With the arrays of each document's sentences."""
    outcomes = split_batch(batch)
    articles = [outcome.as_article() for outcome in outcomes if isinstance(outcome, SplitDocument)]
    made = iter(analyses_of(articles, Segmenter()) if articles else ())
    return [o._replace(analysis=next(made)) if isinstance(o, SplitDocument) else o for o in outcomes]


def hashed_name(name: str, text_digest: str) -> str:
    return f"{name}#{text_digest[:_NAME_HASH_CHARS]}"


def _with_days(document: SplitDocument) -> SplitDocument:
    date, url = document.details.date, document.details.url
    mentions = find_dates(document.text, document.spans, document.lang, date, url)
    return document._replace(mentions=mentions) if mentions else document


def _outcomes(origin: Origin, item: Item) -> Iterator[Outcome]:
    match item:
        case Problem():
            yield IngestProblem(item.outcome, origin.source, item.row, item.reason, origin.title)
        case Download():
            yield item
        case Page():
            for part in with_full_text(Page(without_secrets(origin, item.teaser), item.content)):
                yield from _outcomes(origin, part)
        case Unparsed():
            for parsed in item.parse():
                # A feed may have no news, but a page without text is a source that the brief should name.
                if (
                    isinstance(parsed, Problem)
                    and parsed.outcome == "skipped"
                    and parsed.row is None
                    and item.address
                    and item.format == "html"
                ):
                    parsed = Problem("failed", parsed.reason)
                yield from _outcomes(origin, parsed)
        case Pair():
            yield from _aligned(origin, item)
        case Record(text=text, row=None) if (
            origin.address and len(text) < _LONGEST_NOTICE and reads_as_notice(item)
        ):
            yield from _outcomes(origin, Problem("failed", "it is an error or a notice, not a document"))
        case Record(sentences=None):
            yield from _split(origin, item, None, ())
        case Record():
            yield from _split(origin, item, _spans_of(item.sentences or ()), item.translations or ())


def _aligned(origin: Origin, pair: Pair) -> Iterator[Outcome]:
    from graphsum.translation.alignment import align

    try:
        aligned = align(pair.english.text, pair.chinese.text)
    except TranslationError as error:
        yield from _split(origin, pair.english, None, ())
        reason = f"beside {origin.label} it is {error}, or rename it to ingest it on its own"
        yield IngestProblem("failed", pair.chinese_origin.source, None, reason)
        return
    translations = [sentence.translation for sentence in aligned]
    yield from _split(
        origin, pair.english, [(sentence.start, sentence.end) for sentence in aligned], translations
    )
    if omitted := translations.count(None):
        reason = (
            f"it leaves out {counted(omitted, 'English sentence')}; `graphsum translate` can add the rest"
        )
        yield IngestProblem("warning", pair.chinese_origin.source, None, reason)


def _split(
    origin: Origin, record: Record, given: Spans | None, translations: Sequence[str | None]
) -> Iterator[Outcome]:
    record = without_secrets(origin, record)
    text, metadata = record.text, record.metadata
    lang = record.lang or detect_language(text)
    spans, parts = read_structure(text, lang, record.stretches, given, record.title)
    if not spans:
        yield IngestProblem("skipped", origin.source, record.row, "the text is empty")
        return
    if record.lang is None and lang == UNDETERMINED:
        reason = "graphsum has no word lists for the text's language, so its summary may be poor"
        yield IngestProblem("warning", origin.source, record.row, reason)
    if translations and lang != "en":
        metadata, translations = {**metadata, "translations": list(translations)}, ()
        language = "Chinese already" if lang == "zh" else "not English"
        reason = f"the text is {language}, so its translations are kept as metadata only"
        yield IngestProblem("warning", origin.source, record.row, reason)
    text_digest = digest_bytes(text.encode())
    is_whole_file = origin.is_file and record.row is None
    name, url = origin.label if is_whole_file else hashed_name(origin.label, text_digest), record.url
    if record.item:
        name = url or origin.label
    yield SplitDocument(
        name=record.id or name,
        source=origin.source,
        row=record.row,
        details=Details(record.title, origin.topic or record.topic, record.date, url, metadata),
        lang=lang,
        text=text,
        text_digest=text_digest,
        spans=spans,
        parts=parts,
        split_digest=digest_of_split(text_digest, lang, spans, parts),
        split_is_given=given is not None,
        lang_is_given=record.lang is not None,
        search_forms=search_forms(text, spans, lang),
        translations=[text if text and text.strip() else None for text in translations],
        item=record.item,
        mentions=[],
    )


def _spans_of(sentences: Sequence[str]) -> Spans:
    """Where ready-split sentences lie in their text, which joins them by newlines."""
    spans, start = [], 0
    for sentence in sentences:
        spans.append((start, start + len(sentence)))
        start += len(sentence) + 1
    return spans
