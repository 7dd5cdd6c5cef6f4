"""What a sentence takes for granted from earlier in its article, and which sentence supplies it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from graphsum.text.characters import has_han
from graphsum.text.cues import cue
from graphsum.text.languages.english import STOP_WORDS
from graphsum.text.prose import PRONOUN_ENDINGS, Kind

_PERSON = re.compile(r"[hs](?<!\w.)(?:(?<=h)(?:e|is|er|im)|(?<=s)he)\b")
# Anything that such a pronoun might stand for: a name, or a noun with its article.
_SOMEONE = re.compile(r"(?<=\w\W)\W*[A-Z]|\b(?i:an?|the|one|\w+one|\w+body|who)\b|'s\b")
# One capitalised word, where a subject or a speaker would stand.
_LONE_NAME = re.compile(
    r"[A-Z](?<!\w.)(?<![Tt]he .)(?P<spoke>(?<=said .))?[a-z]++(?:[A-Z][a-z]++)?\b(?![ -][A-Z])"
    r"(?(spoke)|(?=['’]s\b|, (?:who|\d\d)\b| (?:\w+ed|said|says|told|is|was|ha[sd]|will|would)\b))"
)
_GIVEN_NAME = re.compile(r"\b([A-Z][a-z]+)(?: [A-Z]\.)? $")
_DEFINITE = re.compile(
    r"he (?<=\b[Tt]he )([a-z]{3,}+)(?=[.,;]"
    r"| (?:\w+ed|is|was|are|were|ha[sd]|have|will|would|could|said|and|after|as|when)\b)"
)
_INDEFINITE = re.compile(r"\b[Aa]n? (?:(?!the |of |in |to )[\w$,.-]+ ){0,2}$|一[个家起名位场次项]\w{0,6}$")
_OPENING_SENTENCES = 6
_COURTESY = frozenset(["Mr", "Mrs", "Ms", "Dr"])
_NAME_REACH = 30
_DEMONSTRATIVE_REACH = 70


class Reference(NamedTuple):
    source: int
    """The sentence that it points at; -1 if the article has none."""
    mention: str = ""
    """Any earlier sentence that holds this would do as well."""


class References:
    """Of one article. A sentence is looked at only when it is asked about, since most never are."""

    def __init__(
        self,
        sentences: Sequence[str],
        kinds: Sequence[int],
        title: str | None = None,
        *,
        is_speech: bool = False,
    ) -> None:
        """The names in `title` need no introduction."""
        self._sentences, self._kinds, self._title = sentences, kinds, (title or "").lower()
        self._is_speech, self._han = is_speech, has_han("".join(sentences))
        self.opening = next((index for index, kind in enumerate(kinds) if kind <= Kind.LEANING), -1)
        self.first_statement = next((index for index, kind in enumerate(kinds) if kind == Kind.PROSE), -1)

    def of(self, index: int) -> list[Reference]:
        if index <= self.opening:
            return [Reference(-1)] if self._kinds[index] == Kind.LEANING and not self._is_speech else []
        sentence, han = self._sentences[index], self._han
        if self._is_speech:
            # People begin most of what they say with "so" or 那么, and mean nothing by it.
            return [Reference(self._before(index))] if cue("spoken_pronoun").match(sentence) else []
        found = [*self._things(index), *self._names(index)]
        if _has_loose_pronoun(sentence, han):
            found.append(Reference(self._subject_before(index)))
        elif cue("connective_opening", opening=True, han=han).match(sentence) or _points_back(sentence, han):
            found.append(Reference(self._before(index)))
        elif cue("additive_opening", opening=True, han=han).match(sentence):
            found.append(Reference(self.opening))
        return found

    def _before(self, index: int) -> int:
        return next((i for i in range(index - 1, -1, -1) if self._kinds[i] < Kind.FRAGMENT), -1)

    def _subject_before(self, index: int) -> int:
        """In a run of sentences that open on "He", each speaks of whoever stands before the run."""
        pronoun = self._sentences[index].partition(" ")[0]
        source = self._before(index)
        while pronoun in ("He", "She") and source > self.opening:
            if not self._sentences[source].startswith(f"{pronoun} "):
                break
            source = self._before(source)
        return source

    def _things(self, index: int) -> Iterator[Reference]:
        """ "The package", where an earlier sentence has "a package"; and "the company" in any case."""
        sentence = self._sentences[index]
        known = {
            found[found.lastindex or 0] for found in cue("known_thing", han=self._han).finditer(sentence)
        }
        for word in dict.fromkeys([*sorted(known), *_DEFINITE.findall(sentence)]):
            noun = word.removesuffix("s")
            if sentence.count(noun) > 1 or (noun in self._title and word not in known):
                continue
            first, place = self._first(noun, index)
            before = self._text[max(place - _NAME_REACH, 0) : place]
            if first < index and _INDEFINITE.search(before):
                yield Reference(first, noun)
            elif word in known:
                # The article has called the thing by name: in its opening, or else just before.
                is_early = first - self.opening <= _OPENING_SENTENCES
                yield Reference(self.opening if is_early else self._before(first), noun)

    def _names(self, index: int) -> Iterator[Reference]:
        """A surname alone, where an earlier sentence has the whole name."""
        sentence = self._sentences[index]
        for found in _LONE_NAME.finditer(sentence):
            name, before = found[0], sentence[max(found.start() - _NAME_REACH, 0) : found.start()]
            if name.lower() in STOP_WORDS or name.lower() in self._title or _follows_given_name(before):
                continue
            first, place = self._first(name, index)
            if first < index and _follows_given_name(self._text[max(place - _NAME_REACH, 0) : place]):
                yield Reference(first, name)

    def _first(self, word: str, index: int) -> tuple[int, int]:
        """The first sentence of prose that holds a word of this sentence, and the place in `_text`."""
        place = self._text.find(word, 0, self._starts[index])
        return (index, 0) if place < 0 else (bisect_right(self._starts, place) - 1, place)

    @cached_property
    def _prose(self) -> list[str]:
        return [
            s if kind < Kind.FRAGMENT else "" for s, kind in zip(self._sentences, self._kinds, strict=True)
        ]

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._prose)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(sentence) + 1 for sentence in self._prose)]


def _has_loose_pronoun(sentence: str, han: bool) -> bool:
    if cue("pronoun_opening", opening=True, han=han).match(sentence) or sentence.endswith(PRONOUN_ENDINGS):
        return True
    pronoun = _PERSON.search(sentence)
    if pronoun is None or _SOMEONE.search(sentence, 0, pronoun.start()):
        return False
    # The first word has a capital whether it is a name or not.
    first = sentence.lstrip("\"“`'").partition(" ")[0].lower()
    return first in STOP_WORDS or first.endswith(("ing", "ly", "ly,", "police", "ors", "als", "ties", "ers"))


def _points_back(sentence: str, han: bool) -> bool:
    """Late in a sentence, "these" points at something in that sentence as often as not."""
    for name in ("demonstrative", "said_or_done"):
        found = cue(name, han=han).search(sentence, 0, _DEMONSTRATIVE_REACH + _NAME_REACH)
        if found and found.start() <= _DEMONSTRATIVE_REACH:
            return True
    return False


def _follows_given_name(before: str) -> bool:
    found = _GIVEN_NAME.search(before)
    return found is not None and found[1] not in _COURTESY and found[1].lower() not in STOP_WORDS
