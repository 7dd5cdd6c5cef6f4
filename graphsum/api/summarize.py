"""Ingest, rank and show in one step, leaving no file."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Unpack

from graphsum.api.arguments import AddArguments, StoredRankArguments, SummarizeArguments, TranslateArguments
from graphsum.api.store import Store
from graphsum.methods.options import RankOptions
from graphsum.model.errors import InputError, TranslationError, worded_for_caller
from graphsum.model.options import only, options_of
from graphsum.model.results import Summary
from graphsum.pipeline.ingest.sources import values_in
from graphsum.readers import ReadOptions, Record, record_from
from graphsum.readers.options import ReadArguments
from graphsum.readers.registry import FORMATS

log = logging.getLogger("graphsum")


@worded_for_caller()
def summarize(
    texts: str | Iterable[str | Mapping[str, Any]], **options: Unpack[SummarizeArguments]
) -> list[Summary]:
    """Summaries of texts or records, with the options of `Store.rank`.

    A document without an `id` is named by its index. Summaries of documents come in the order of the
    input, less any that are empty; summaries of clusters come largest first.

    >>> summarize("Cats nap. Dogs bark. Cats chase dogs.", method="collab", sentences=1)[0].text
    'Cats chase dogs.'
    """
    records = _named(list(values_in(texts)), ReadOptions(**only(ReadArguments, options)))
    with Store(":memory:") as store:
        report = store.add(records, **only(AddArguments, options))
        for problem in report.problems:
            message = f"text {(problem.row or 1) - 1}: {problem.reason}"
            if problem.outcome == "failed":
                raise InputError(message)
            log.warning("%s", message)
        if not report.added:
            raise InputError("there is no text to summarise")
        translate_and_rank(store, options)
        order = dict(store.sql("SELECT name, id FROM current_documents").rows)
        summaries = store.show()
    return sorted(summaries, key=lambda summary: order.get(summary.document, 0))


def translate_and_rank(store: Store, options: Mapping[str, Any]) -> None:
    """Translate first, where the summaries are to be Chinese and a translator is named."""
    of_other_steps = options_of(SummarizeArguments).keys() - options_of(StoredRankArguments).keys()
    ranking = {name: value for name, value in options.items() if name not in of_other_steps}
    settled = RankOptions.of(method=ranking.get("method"), to=ranking.get("to"))
    if settled.translated and (options.get("translator") or options.get("endpoint")):
        report = store.translate(**only(TranslateArguments, options))
        ranking.pop("translator", None)
        if report.failed:
            log.warning(
                "%s gave no usable translation for %d of the sentences", report.translator, report.failed
            )
    try:
        store.rank(**ranking)
    except TranslationError as error:
        # The store is about to go, so a command that needs one is no advice.
        raise TranslationError(str(error).replace("`graphsum translate`", "--translator MODEL")) from None


def _named(records: list[Any], options: ReadOptions) -> Iterator[Any]:
    """Indexes for missing ids, padded so that the names sort as the input does, and unlike any given id."""
    if options.input_format and FORMATS[options.input_format].has_rows:
        fields = records
    else:
        fields = [{options.text_field or "text": r} if isinstance(r, str) else r for r in records]
    read = [record_from(each, options, None) if isinstance(each, Mapping) else None for each in fields]
    taken = {record.id for record in read if isinstance(record, Record)}
    for index, (each, record) in enumerate(zip(fields, read, strict=True)):
        name = str(index).zfill(len(str(len(records) - 1)))
        while name in taken:
            name += "#"
        is_nameless = isinstance(record, Record) and record.id is None
        yield {**each, options.id_field or "id": name} if is_nameless else each
