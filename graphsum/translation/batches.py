"""Batching, as both kinds of translator do it."""

from collections.abc import Callable, Sequence


def in_batches(
    translate: Callable[[list[str]], list[str | None]], sentences: Sequence[str], batch_size: int
) -> list[str | None]:
    """Give `translate` each distinct sentence once, on one line, at most `batch_size` at a time.

    A sentence with no letters, such as a score or a row of stars, is its own translation.
    """
    lines = [" ".join(sentence.split()) for sentence in sentences]
    translations = {line: line or None for line in lines}
    worded = [line for line in translations if any(map(str.isalpha, line))]
    for start in range(0, len(worded), batch_size):
        batch = worded[start : start + batch_size]
        translations.update(zip(batch, translate(batch), strict=True))
    return [translations[line] for line in lines]
