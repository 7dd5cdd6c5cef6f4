"""What a language is to graphsum: data, which the rules for sentences, words and prose read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property


class WordClass(IntEnum):
    """The classes of word that people who write summaries treat differently from the rest, as bits."""

    CAPITAL = 1
    FIGURE = 2
    REPORTING = 4
    PERSONAL = 8
    DAY = 16
    """A day named from where the writer stands, which means nothing beside another article."""
    WEAK = 32
    """Frequent in any one story and a keyword of none, which a small store has too few sentences to show."""


@dataclass(frozen=True)
class Abbreviations:
    """What the words around a full stop say about it. All but `openers` are in lower case."""

    anywhere: frozenset[str] = frozenset()
    before_name: frozenset[str] = frozenset()
    before_number: frozenset[str] = frozenset()
    capitalised: frozenset[str] = frozenset()
    """Also ordinary words, unless capitalised."""
    openers: frozenset[str] = frozenset()
    """Capitalised only at the start of a sentence, so they show that an abbreviation has also ended one."""


@dataclass(frozen=True)
class ProseCues:
    """What marks a sentence as a credit, or as leaning on the one before. Patterns are verbose."""

    credit_opening: str
    credit_marks: tuple[str, ...]
    leaning_opening: str
    forward_pointers: tuple[str, ...]
    """Leaning openings that, at the start of an article, refer to nothing earlier."""
    credit_endings: tuple[str, ...] = ()
    leaning_endings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    """ISO 639-1: a document's `lang`."""
    name: str
    edge_code: str
    """What stands for it in `edges.kind`."""
    stemmer: str
    """PyStemmer's name for the algorithm."""
    is_stop_word: Callable[[str], bool]
    """Of a word as `Segmenter.words` gives it."""
    abbreviations: Callable[[], Abbreviations]
    """A function, so that a list that comes from a package is loaded only when it is needed."""
    word_lists: Mapping[WordClass, str] = field(default_factory=dict)
    """The words of each class, in lower case, between spaces."""
    numerals: str = ""
    """Beside digits, the characters that start a figure."""
    prose: ProseCues | None = None
    list_separator: str = ", "

    def classes_of(self, word: str) -> int:
        """The bits of `WordClass`."""
        listed = 0 if word == "US" else self._listed.get(word.lower(), 0)
        is_figure = word[0].isdigit() or word[0] in self.numerals
        return listed | WordClass.CAPITAL * word[0].isupper() | WordClass.FIGURE * is_figure

    @cached_property
    def _listed(self) -> dict[str, int]:
        listed: dict[str, int] = {}
        for word_class, words in self.word_lists.items():
            for word in words.split():
                listed[word] = listed.get(word, 0) | word_class.value
        return listed


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
