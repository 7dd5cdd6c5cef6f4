"""Batching, as both kinds of translator do it."""

import re
from collections.abc import Callable, Sequence

_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+|[\w.+-]{0,64}@[\w.-]+", re.IGNORECASE)


def in_batches(
    translate: Callable[[list[str]], list[str | None]], sentences: Sequence[str], batch_size: int
) -> list[str | None]:
    """Give `translate` each distinct sentence once, on one line, at most `batch_size` at a time.

    A sentence with no words, such as a score or a web address, is its own translation.
    """
    lines = [" ".join(sentence.split()) for sentence in sentences]
    translations = {line: line or None for line in lines}
    worded = [line for line in translations if any(map(str.isalpha, _ADDRESS.sub("", line)))]
    for start in range(0, len(worded), batch_size):
        batch = worded[start : start + batch_size]
        translations.update(zip(batch, translate(batch), strict=True))
    return [translations[line] for line in lines]
