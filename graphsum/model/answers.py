"""What `ask` returns."""

from dataclasses import dataclass

from graphsum.model.frames import html_table
from graphsum.model.results import OtherLanguage, SummarySentence, Support, Supporter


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
    """False where the store holds no answer. `note` then says why."""

    question: str
    text: str = ""
    sentences: tuple[SummarySentence, ...] = ()
    """In reading order."""
    other_languages: tuple[OtherLanguage, ...] = ()
    kind: str = "summary"
    """`figure`, `date`, `name` or `place` where the first pick has one; `subject` for a bare name."""
    reasons: tuple[Reason, ...] = ()
    """In the order of the picks."""
    over_budget: bool = False
    note: str | None = None

    def __bool__(self) -> bool:
        return bool(self.sentences or self.other_languages)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        sentences = [*self.sentences, *(s for other in self.other_languages for s in other.sentences)]
        rows = [(s.text, s.title or s.document, s.date) for s in sentences]
        return html_table(("sentence", "source", "date"), rows or [(self.note, None, None)])
