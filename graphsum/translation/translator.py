"""What every translator offers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from graphsum.text.characters import has_han

_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+|[\w.+-]{0,64}@[\w.-]+", re.IGNORECASE)


@dataclass(frozen=True)
class Translator(ABC):
    """A small picklable object; whatever it needs is loaded on first use, once per process."""

    name: str
    """What is stored as having made a translation."""
    batch_size: int
    to: str
    """`zh` from English, or `en` from Chinese."""

    def translate(self, sentences: Sequence[str]) -> list[str | None]:
        """One translation per sentence, or None where no trustworthy one was had.

        A sentence with no words to translate, such as a score or a web address, is its own translation.
        Raises TranslationError for a fault that would hit every other sentence too.
        """
        lines = [" ".join(sentence.split()) for sentence in sentences]
        translations = {line: line or None for line in lines}
        worded = [line for line in translations if self._has_words(line)]
        for start in range(0, len(worded), self.batch_size):
            batch = worded[start : start + self.batch_size]
            translations.update(zip(batch, self._translate_batch(batch), strict=True))
        return [translations[line] for line in lines]

    def _has_words(self, sentence: str) -> bool:
        return has_han(sentence) if self.to == "en" else any(map(str.isalpha, _ADDRESS.sub("", sentence)))

    @abstractmethod
    def _translate_batch(self, sentences: list[str]) -> list[str | None]: ...
