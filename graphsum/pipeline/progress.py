"""How long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the name of a stage, how much of it is done, and how much there is in all, if known."""


def no_progress(stage: str, done: int, total: int | None) -> None:
    pass
