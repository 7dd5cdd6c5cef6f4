"""Standard error: messages and progress bars."""

import logging
import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graphsum.api import Store
    from graphsum.pipeline.progress import Progress

_WIDEST = 110
# Controls could move the cursor or retitle the window, and direction overrides could disguise text.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LINE_BREAK = re.compile("[\t-\r\x85\u2028\u2029]+")


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal would act on."""
    return _CONTROL.sub("\ufffd", _LINE_BREAK.sub(" ", text))


def wrapped(indent: str, text: str) -> list[str]:
    """Only English, and only for a terminal: in a pipe a sentence stays on one line."""
    from graphsum.text.characters import has_han

    if not sys.stdout.isatty() or has_han(text):
        return [indent + text]
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 20)
    hanging = " " * len(indent)
    return textwrap.wrap(
        text, width, initial_indent=indent, subsequent_indent=hanging, break_on_hyphens=False
    )


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


class WarningHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(f"warning: {record.getMessage()}")


@contextmanager
def opened(db: str | None, **options: Any) -> Iterator["Store"]:
    """The store, with progress bars if someone is watching."""
    from graphsum.api import Store

    with _progress_bars() as progress, Store(db, progress=progress, **options) as store:
        yield store


@contextmanager
def _progress_bars() -> Iterator["Progress | None"]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
    bars = progress.Progress(
        "{task.description}", *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    stages: dict[str, progress.TaskID] = {}

    def advance(stage: str, done: int, total: int | None) -> None:
        if stage not in stages:
            stages[stage] = bars.add_task(stage, total=total)
            bars.start()
        bars.update(stages[stage], completed=done, total=total)

    try:
        yield advance
    finally:
        if stages:
            bars.stop()
