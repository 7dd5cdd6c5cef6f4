from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, tell
from graphsum.model.messages import counted


@options.command(arguments.TranslateArguments, arguments.StoreArguments)
@options.db
def translate(db: str | None, **given: Any) -> int:
    """Add the missing translations, into Chinese or English.

    Uses the local model Helsinki-NLP/opus-mt-en-zh, or opus-mt-zh-en, unless told otherwise. No text leaves
    this machine without --endpoint or --scheduler. An interrupted translation resumes where it stopped.

    \b
    Example:
      graphsum translate --endpoint http://localhost:11434/v1 --translator qwen2.5
      graphsum translate --to en --picked
    """
    with opened(db, given.pop("wait", None)) as store:
        report = store.translate(**given)
    click.echo(f"{report.translated} translated, {report.cached} from the cache, {report.failed} failed")
    if report.failed:
        tell(
            f"error: {report.translator} gave no usable translation for "
            f"{counted(report.failed, 'sentence')}; run this again, or with another --translator"
        )
    return int(report.failed > 0)
