"""Which of an event's articles should give its headline, and which are opinion: two logistic models.

They read only what `track` has stored of an article. `scripts/fit_briefs.py` fits and scores them.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphsum.model.arrays import Bools, Floats, Ints, number_keys, owners_of, sums
from graphsum.text.characters import lazy_pattern
from graphsum.text.openings import Openings

WEIGHTS = Path(__file__).with_suffix(".toml")
WORD_SCORES = Path(__file__).with_name("word_scores.npy")
SCORE_UNIT = 1 / 12
START_CHARS = 300
OPINION_FROM = 0.5

Columns = dict[str, Floats | Bools | Ints]

_PRONOUN = r"(?<![\w'’\"“‘])(?:I|[Ww]e|[Yy]our?|[Oo]ur|[Mm]y)\b|我们|你|笔者|大家"
_IN_TITLE = {
    "asks": lazy_pattern(r"[?？]"),
    "exclaims": lazy_pattern(r"[!！]"),
    "quotes": lazy_pattern(r"(?:^|\s)['‘]|[\"“]"),
    "has a colon": lazy_pattern(r"[:：|｜丨]"),
    "has a figure": lazy_pattern(r"\d"),
    "explains": lazy_pattern(r"(?i)\b(?:why|how|what|should\w*|must|don['’]t)\b|为何|为什么|如何|怎"),
    "is personal": lazy_pattern(_PRONOUN),
    "reports words": lazy_pattern(r"(?i)\b(?:says?|said|sees?|seen)\b|称|回应|发声|曝"),
}
_IN_START = {
    "text is personal": lazy_pattern(_PRONOUN),
    "text asks": lazy_pattern(r"[?？]"),
    "text has a source": lazy_pattern(r"\b(?:said|announced|according to|told)\b|报道|表示|消息|记者|通报"),
    "text names a day": lazy_pattern(r"day\b|\d日"),
}
_MARKED = lazy_pattern(
    r"(?i)^\W*(?:opinion|editorial|op-ed|comment(?:ary)?|column|analysis|review|letters?)\s*[:|/–—-]"
    r"|[|–—-]\s*(?:opinion|editorial)$|^.{0,6}(?:社论|社评|评论|时评|快评|观点)\s*[:：|｜丨】]"
)
_MARKED_ADDRESS = lazy_pattern(
    r"(?i)[/.](?:opinions?|editorials?|op-ed|commentisfree|commentary|columnists?)[/.]"
)
_AHEAD = lazy_pattern(
    r"(?i)\b(?:will|may|(?:set|poised|expected|likely|due) to|ahead of|predicts?|awaits?|braces?)\b"
    r"|将(?![军领近士])|拟|有望"
)
_SURE, _OVERTAKEN = 4.0, 1.5
"""In log-odds: for marked opinion or against an old figure, and against a preview whose outcome is in."""
_FIGURE = lazy_pattern(r"(?<![\d.,])\d+(?:,\d{3})*(?:\.\d+)?")


class Candidate(NamedTuple):
    """A placed document."""

    id: int
    event: int
    story: int
    day: int | None
    fit: float
    lang: str
    opening: bytes
    title: str | None
    start: str
    """Of its text."""
    sentences: int
    url: str | None
    outlet: str | None


def has_old_figure(candidates: Sequence[Candidate]) -> Bools:
    """The title's figure is not that of the latest title of its event that has one."""
    figures = [set(_FIGURE.findall(each.title or "")) for each in candidates]
    latest: dict[tuple[int, str], Candidate] = {}
    for each in sorted(compress(candidates, figures), key=lambda each: each.day or 0):
        latest[each.event, each.lang] = each

    def is_old(each: Candidate, own: set[str]) -> bool:
        last = latest[each.event, each.lang]
        is_earlier = each.day is not None and last.day is not None and each.day < last.day
        return is_earlier and own.isdisjoint(_FIGURE.findall(last.title or ""))

    return np.array([bool(own) and is_old(each, own) for each, own in zip(candidates, figures, strict=True)])


class Headlines:
    """Of some articles. Those of one event are compared with one another."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self.candidates = candidates
        self.openings = Openings.of([each.opening for each in candidates])
        self.owners = owners_of(self.openings.offsets)
        self.events = number_keys(np.array([each.event for each in candidates]))[1]

    def mean(self, values: Floats | Bools, weights: Floats | Bools | Ints) -> Floats:
        """Over each article's terms."""
        count = len(self.candidates)
        return sums(self.owners, values * weights, count) / (sums(self.owners, weights, count) + 1)

    def word_score(self, path: Path, weights: Floats | Bools | Ints, column: int = 0) -> Floats:
        table, terms = word_scores(path), self.openings.terms
        places = table["term"].searchsorted(terms).clip(max=len(table) - 1)
        scores = table["scores"][places, column] * (table["term"][places] == terms) * SCORE_UNIT
        return self.mean(scores, weights)

    def opinion_features(self) -> Columns:
        titles = [each.title or "" for each in self.candidates]
        starts = [each.start for each in self.candidates]
        found: Columns = {"base": np.ones(len(titles)), "title is borne out": self._borne_out}
        for patterns, texts in ((_IN_TITLE, titles), (_IN_START, starts)):
            found |= {name: np.array([bool(p.search(t)) for t in texts]) for name, p in patterns.items()}
        return found

    @cached_property
    def opinion(self) -> Floats:
        """The log-odds that each is opinion or a feature, not a report."""
        is_marked = [
            bool(_MARKED.search(each.title or "") or _MARKED_ADDRESS.search(each.url or ""))
            for each in self.candidates
        ]
        words = self.word_score(WORD_SCORES, self.openings.in_heading)
        logits = weighed(self.shapes, fitted(WEIGHTS)["opinion"]) + words
        return np.where(is_marked, _SURE, logits)

    def features(self) -> Columns:
        openings, events = self.openings, self.events
        cells = number_keys(events[self.owners] << 32 | openings.terms)[1]
        others = np.maximum(np.bincount(events) - 1, 1)[events][self.owners]
        in_texts = (np.bincount(cells)[cells] - 1) / others
        in_headings = (sums(cells, openings.in_heading)[cells] - openings.in_heading) / others
        return self.shapes | {
            "opinion": self.opinion,
            "in other texts": self.mean(in_texts, openings.in_heading),
            "in other headings": self.mean(in_headings, openings.in_heading),
            "length": np.log1p(sums(self.owners, openings.in_heading, len(events))),
        }

    def scores(self) -> Floats:
        """The log-odds that each one's title states its event's happening."""
        outdated = _OVERTAKEN * self._is_overtaken() + _SURE * has_old_figure(self.candidates)
        return weighed(self.features(), fitted(WEIGHTS)["headline"]) - outdated

    def _is_overtaken(self) -> Bools:
        """The title looks ahead, and its event has one that does not, of that day or a later one."""
        is_ahead = np.array([bool(_AHEAD.search(each.title or "")) for each in self.candidates])
        days, latest = np.array([each.day or 0 for each in self.candidates]), np.full(len(is_ahead), -1)
        np.maximum.at(latest, self.events[~is_ahead], days[~is_ahead])
        found: Bools = is_ahead & (days <= latest[self.events])
        return found

    @cached_property
    def shapes(self) -> Columns:
        return self.opinion_features()

    @cached_property
    def _borne_out(self) -> Floats:
        return self.mean(self.openings.is_in_title_and_text, self.openings.in_heading)


def weighed(features: Columns, weights: Mapping[str, float]) -> Floats:
    total: Floats = np.sum([weights.get(name, 0.0) * values for name, values in features.items()], axis=0)
    return total


@cache
def fitted(path: Path) -> dict[str, dict[str, float]]:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def word_scores(path: Path) -> "np.ndarray[tuple[int], np.dtype[np.void]]":
    table: np.ndarray[tuple[int], np.dtype[np.void]] = np.load(path)
    return table
