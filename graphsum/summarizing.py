"""Ingest, rank and show in one step, leaving no file."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Unpack

from graphsum.api import Store
from graphsum.arguments import (
    FilteredTranslateArguments,
    RankArguments,
    ReadArguments,
    SummarizeArguments,
    check_names,
    only,
)
from graphsum.errors import InputError, TranslationError
from graphsum.options import RankOptions
from graphsum.readers import ReadOptions, Record, record_from
from graphsum.readers.formats import FORMATS
from graphsum.results import Summary

log = logging.getLogger("graphsum")


def summarize(
    texts: str | Iterable[str | Mapping[str, Any]],
    *,
    jobs: int | None = None,
    **options: Unpack[SummarizeArguments],
) -> list[Summary]:
    """Summaries of texts or records, with the options of `Store.rank`.

    A document without an `id` is named by its index. Summaries of documents come in the order of the
    input, less any that are empty; summaries of clusters come largest first.

    >>> summarize("Cats nap. Dogs bark. Cats chase dogs.", method="collab", sentences=1)[0].text
    'Cats chase dogs.'
    """
    check_names(options, SummarizeArguments)
    records = [texts] if isinstance(texts, str | Mapping) else list(texts)
    reading = only(ReadArguments, options)
    with Store(":memory:") as store:
        report = store.add(_named(records, ReadOptions(**reading)), jobs=jobs, **reading)
        for problem in report.problems:
            message = f"text {(problem.row or 1) - 1}: {problem.reason}"
            if problem.outcome == "failed":
                raise InputError(message)
            log.warning("%s", message)
        if not report.added:
            raise InputError("there is no text to summarise")
        translate_and_rank(store, options, jobs=jobs)
        order = dict(store.sql("SELECT name, id FROM current_documents").rows)
        summaries = store.show()
    return sorted(summaries, key=lambda summary: order.get(summary.document, 0))


def translate_and_rank(store: Store, options: Mapping[str, Any], **workers: Any) -> None:
    """Translate first, where the summaries are to be Chinese and a translator is named."""
    ranking = only(RankArguments, options)
    translating = only(FilteredTranslateArguments, options)
    if (ranking.get("translator") or translating.get("endpoint")) and _is_translated(ranking):
        report = store.translate(translator=ranking.pop("translator", None), **translating, **workers)
        if report.failed:
            log.warning(
                "%s gave no usable translation for %d of the sentences", report.translator, report.failed
            )
    try:
        store.rank(**ranking, **workers)
    except TranslationError as error:
        # The store is about to go, so a command that needs one is no advice.
        raise TranslationError(str(error).replace("`graphsum translate`", "--translator MODEL")) from None


def _is_translated(ranking: Mapping[str, Any]) -> bool:
    return RankOptions.of(method=ranking.get("method"), to=ranking.get("to")).translated


def _named(records: list[Any], options: ReadOptions) -> Iterator[Any]:
    """Indexes for missing ids, padded so that the names sort as the input does."""
    width = len(str(len(records) - 1))
    for index, record in enumerate(records):
        if isinstance(record, str) and options.input_format and FORMATS[options.input_format].has_rows:
            yield record
            continue
        fields = {options.text_field or "text": record} if isinstance(record, str) else record
        read = record_from(fields, options, None) if isinstance(fields, Mapping) else None
        is_nameless = isinstance(read, Record) and read.id is None
        yield {**fields, options.id_field or "id": f"{index:0{width}}"} if is_nameless else fields
