"""An English and a Chinese account: what both have, where they differ, and what one lacks."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from graphsum.claims.alignment import Place, align
from graphsum.claims.differences import difference_features, negators
from graphsum.claims.features import Statement, share_held
from graphsum.claims.judgement import DICTIONARY, LIKELY, SURE, Judgement, judge
from graphsum.claims.labels import label_of
from graphsum.claims.reading import claim_of
from graphsum.claims.reports import Reports
from graphsum.claims.revisions import Revision
from graphsum.model.arrays import Bools

_JUDGED = 3
_IN_STEP = 0.6
"""From this share on, one article is taken for a translation of the other."""


class Match(NamedTuple):
    """A row's counterpart in the other language, with the chances of both directions averaged."""

    other: int = -1
    agrees: float = 0
    differs: float = 0
    cosine: float = 0

    @property
    def chance(self) -> float:
        """That the two speak of one fact."""
        return self.agrees + self.differs


class Differing(NamedTuple):
    english: int
    chinese: int
    figures: Revision | None
    """The English is the new one. None for a denial or an opposite, or where no two can be told."""


class Accounts:
    """Of the rows that are `among`. Nothing is judged until it is asked about."""

    def __init__(self, reports: Reports, among: Bools) -> None:
        self._reports, self._among = reports, among
        self._best: dict[int, Match] = {}
        self._places: dict[int, list[Place]] = {}

    def match(self, row: int) -> Match:
        if row not in self._best:
            best = Match()
            for other in self._nearest(row):
                best = max(best, self._pair(row, other), key=lambda each: each.chance + each.cosine)
                if best.agrees >= SURE:
                    break
            self._best[row] = best
        return self._best[row]

    def is_shared(self, row: int) -> bool:
        match = self.match(row)
        return match.agrees >= SURE and self._judge(row, match.other).revision is None

    def is_alone(self, row: int) -> bool:
        """Whether the other language surely lacks its fact."""
        return self.match(row).agrees < SURE and label_of("absence").sure_chance(self.absence(row)) > 0

    def is_its_own(self, row: int) -> bool:
        """Whether the other language surely lacks its fact, or gives it otherwise."""
        return self.match(row).differs >= SURE or self.is_alone(row)

    def absence(self, row: int) -> Mapping[str, float]:
        """The features of that. A sentence in its place, or one left over, may be a free rendering."""
        reports, match, place = self._reports, self.match(row), self._place(row)
        cosines, owners, near = reports.across(row), reports.owners, self._nearest(row)
        beside = [
            self._place(r) for r in (row - 1, row + 1) if 0 <= r < len(owners) and owners[r] == owners[row]
        ]
        text = reports.texts[row]
        return {
            **dict(zip(place._fields[1:], place[1:], strict=True)),
            "misfit": abs(place.misfit),
            "place_cosine": cosines.get(place.other, 0),
            "best_chance": match.chance,
            "best_cosine": match.cosine,
            "left_cosine": max((cosines[other] for other in near if self._is_left(other, row)), default=0),
            "is_claimed": match.other >= 0 and not self._is_left(match.other, row),
            "held_by_nearest": share_held(text, [reports.texts[other] for other in near], reports.dictionary),
            "weight": math.log1p(sum(word.weight for word in claim_of(text).words)),
            # A translator may have joined it to its neighbour.
            "neighbour_misfit": max((each.misfit for each in beside), default=0),
            "neighbour_cosine": max((cosines.get(each.other, 0) for each in beside), default=0),
            "neighbour_chance": min((each.chance for each in beside), default=0),
        }

    def in_place(self, row: int, other: int) -> float:
        """The chance that the other stands where a translation of the row's article would have it."""
        place = self._place(row)
        return place.chance * (place.other == other and place.in_step >= _IN_STEP)

    def differences(self) -> Iterator[Differing]:
        """Tolls first. What a later article of its own language has overturned does not count."""
        reports, found = self._reports, dict[Differing, float]()
        for row in np.flatnonzero(self._among).tolist():
            if reports.everything.first_use(row) != row or self._lang(row) != "en":
                continue
            tolls = [o for o in reports.everything.same_toll(row) if self._lang(o) == "zh"]
            for other in dict.fromkeys([self.match(row).other, self._place(row).other, *tolls]):
                if other >= 0 and self._among[other]:
                    found |= self._difference(row, other)
        given: set[object] = set()
        for each in sorted(found, key=lambda each: (not reports.tolls(each.english), -found[each])):
            english, chinese, figures = each
            keys = {english, chinese, *([figures[:2]] if figures else [])}
            if (
                not keys & given
                and self._stands_apart(english, chinese)
                and self._stands_apart(chinese, english)
            ):
                given |= keys
                yield each

    def _difference(self, english: int, chinese: int) -> dict[Differing, float]:
        """With its chance, if it is sure. Translators add and drop denials far more freely than figures."""
        in_place = self.in_place(english, chinese)
        if max(in_place, self._pair(english, chinese).chance) < LIKELY:
            return {}
        pair = self._statement(english), self._statement(chinese)
        features = difference_features(*pair, self._reports.dictionary or DICTIONARY, negators())
        features["in_place"] = in_place
        judgement, differs = self._judge(english, chinese), self._pair(english, chinese).differs
        # The trees know translations. Tolls, and the figures of independent reports, come in any words.
        is_free = features["same_toll"] or self._place(english).in_step < _IN_STEP
        is_revised = is_free and differs >= SURE and judgement.revises > judgement.reverses
        if chance := max(label_of("figures").sure_chance(features), differs * is_revised):
            return {Differing(english, chinese, judgement.revision): chance}
        chance = label_of("denials").sure_chance(features)
        return {Differing(english, chinese, None): chance} if chance else {}

    def is_outdated(self, row: int) -> bool:
        return self._reports.dispute(row, in_its_language=True).later is not None

    def _stands_apart(self, row: int, against: int) -> bool:
        """Unless a third sentence agrees with it."""
        match = self.match(row)
        is_agreed = match.other != against and match.agrees >= max(self._pair(row, against).differs, LIKELY)
        return not (is_agreed and self.in_place(row, against) < LIKELY) and not self.is_outdated(row)

    def _lang(self, row: int) -> str:
        return self._reports.articles[self._reports.owners[row]].lang

    def _nearest(self, row: int) -> list[int]:
        return [other for other in self._reports.across(row) if self._among[other]][:_JUDGED]

    def _pair(self, row: int, other: int) -> Match:
        forth, back = self._judge(row, other), self._judge(other, row)
        agrees, differs = (forth.retells + back.retells) / 2, (forth.overturns + back.overturns) / 2
        return Match(other, agrees, differs, self._reports.across(row).get(other, 0))

    def _is_left(self, other: int, row: int) -> bool:
        """Whether no sentence but the row has a claim on it."""
        theirs = self.match(other)
        return theirs.other == row or theirs.chance < LIKELY or self.match(theirs.other).other != other

    def _place(self, row: int) -> Place:
        if (article := self._reports.owners[row]) not in self._places:
            self._places[article] = align(self._reports, article, self._among)
        return self._places[article][row - self._reports.offsets[article]]

    def _statement(self, row: int) -> Statement:
        """The rest of its article tells nothing across languages."""
        return Statement(*self._reports.statement(row)[:2])

    def _judge(self, row: int, other: int) -> Judgement:
        return judge(self._statement(row), self._statement(other), self._reports.dictionary)
