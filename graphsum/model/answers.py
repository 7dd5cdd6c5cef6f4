"""What `ask` returns."""

from dataclasses import dataclass

from graphsum.model.frames import html_table
from graphsum.model.results import OtherLanguage, SummarySentence, Support, Supporter

LEAST_CONFIDENCE, SURE_CONFIDENCE = 0.15, 0.5
"""Below the first there is no answer, and below the second it is headed as the closest passages."""


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a sentence is in an answer."""

    id: int
    """Of the sentence as it was written, also where the answer has a translation of it."""
    pick: int
    reason: str
    """A clause to follow "because"."""
    words: tuple[str, ...]
    """Those of the question that it has, in any form or language."""
    score: float
    support: Support
    supporters: tuple[Supporter, ...]


@dataclass(frozen=True, slots=True)
class Answer:
    """False where none was found. `note` then says why."""

    question: str
    text: str = ""
    sentences: tuple[SummarySentence, ...] = ()
    """In reading order."""
    other_languages: tuple[OtherLanguage, ...] = ()
    kind: str = "summary"
    """`figure`, `date`, `name`, `place` or `reason` where that was asked for; `subject` for a bare name;
    `statements` for what someone said."""
    reasons: tuple[Reason, ...] = ()
    """In the order of the picks."""
    over_budget: bool = False
    note: str | None = None
    confidence: float = 0
    """The chance that the first sentence answers; for a broad question, that it is on the subject."""

    @property
    def is_tentative(self) -> bool:
        """Whether these are only the closest passages."""
        return bool(self) and self.confidence < SURE_CONFIDENCE

    def __bool__(self) -> bool:
        return bool(self.sentences or self.other_languages)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        sentences = [*self.sentences, *(s for other in self.other_languages for s in other.sentences)]
        rows = [(s.text, s.title or s.document, s.date) for s in sentences]
        return html_table(("sentence", "source", "date"), rows or [(self.note, None, None)])
