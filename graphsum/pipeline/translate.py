"""Adds the missing translations, a batch at a time."""

from collections.abc import Mapping, Sequence

from graphsum.documents import SUPPLIED
from graphsum.pipeline.progress import Progress
from graphsum.pipeline.workers import Workers, batches
from graphsum.results import TranslationReport
from graphsum.store import translations
from graphsum.store.database import Database
from graphsum.translation import Translator


def translate(
    database: Database, translator: Translator, include_supplied: bool, workers: Workers, progress: Progress
) -> TranslationReport:
    """Each batch is stored as it arrives, so a repeat takes up where an interruption left off."""
    with database.reading() as session:
        done_by = [translator.name] if include_supplied else [translator.name, SUPPLIED]
        missing = translations.untranslated(session, done_by)
        known = {
            source: text
            for source, text in translations.made_by(session, translator.name)
            if source in missing
        }

    def store(texts: Mapping[str, str | None]) -> int:
        by_id = {id_: text for source, text in texts.items() if text is not None for id_ in missing[source]}
        if not by_id:
            return 0
        with database.writing() as session:
            return translations.add_translations(session, translator.name, by_id)

    cached = store(known)
    sources = [source for source in missing if source not in known]
    tasks = ((batch, (translator, batch)) for batch in batches(sources, lambda _: 1, translator.batch_size))
    translated = failed = done = 0
    progress("Translating", 0, len(sources))
    for batch, texts in workers.map(_translate_batch, tasks, pool_from=2):
        translated += store(dict(zip(batch, texts, strict=True)))
        failed += sum(len(missing[source]) for source, text in zip(batch, texts, strict=True) if text is None)
        done += len(batch)
        progress("Translating", done, len(sources))
    return TranslationReport(translator.name, translated, cached, failed)


def _translate_batch(task: tuple[Translator, Sequence[str]]) -> list[str | None]:
    translator, sentences = task
    return translator.translate(sentences)
