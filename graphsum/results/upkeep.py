"""What `Store.remove` returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Removal:
    """What went or, while `done` is false, what would go."""

    runs: tuple[int, ...]
    """Those that were named, or those that ranked any of the documents."""
    evaluations: int
    documents: tuple[str, ...]
    """Their names."""
    versions: int
    """Of all the documents together, the current ones included."""
    sentences: int
    translations: int
    done: bool = False
    freed_bytes: int = 0
    """By how much `vacuum` shrank the store."""
