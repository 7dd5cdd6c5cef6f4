"""A story's timeline: how it began, each turn and where it stands, under the days on which they happened."""

import math
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from graphsum.methods.greedy import Draft, Greedy
from graphsum.methods.timeline.candidates import Candidates, Shape, Weights, find_candidates
from graphsum.methods.timeline.developments import are_faulty, are_namesakes, names_its_day
from graphsum.methods.timeline.evidence import NEWS_DAYS, Evidence
from graphsum.methods.timeline.happenings import Finalists, find_finalists
from graphsum.methods.timeline.models import chances_of, logits_of
from graphsum.methods.timeline.reports import are_different, repeats_any
from graphsum.model.arrays import Bools, Floats, Ints, changes

MOST_DAYS = 30
"""Unless more are asked for."""
_USUAL_SENTENCES = 2
# A sentence's worth is its chance of being a sound entry. It gains so much by telling a turn, and by leading
# an article that the subject heads. It loses so much as a look back, and outside Chinese for being no lead.
_TURN, _LEAD, _LOOK_BACK, _NO_LEAD = 1.5, 0.15, 0.1, 0.25
# The worth that earns a day: any, one on which the subject made headlines, and the first or last such. A
# story with no better needs less. Last, that of a second sentence, unless it is a lead that tells a deed.
_ENTRY, _UNTOLD, _AN_END, _OF_THE_BEST, _SECOND_SENTENCE = 1.0, 0.7, 0.6, 0.7, 1.3
# The chances of telling an entry's happening that keep a sentence out: on any day, within a week, within a
# day, and within a day in Chinese, whose leads often retell yesterday's news under their own date.
_SAME, _SAME_THAT_WEEK, _SAME_THEN, _SAME_IN_CHINESE = 0.45, 0.3, 0.12, 0.08
# From this chance, news that names no day is a late report of what another dates. It then loses so much.
_SAME_IF_LATE, _LATE = 0.05, 0.1
# Below this chance, two leads may be found to be different news.
_DISPUTABLE = 0.65
# The cosine from which a sentence copies an earlier article, and the features of one and several headlines.
_COPIED, _STATED, _OFTEN_STATED = 0.9, 0.3, 1.0
# Where the days are given: what a cosine with a pick of the same day costs, what being a development adds
# to a sentence's score, and what its length costs.
_ECHO_COST, _DEVELOPMENT_SHARE, _LENGTH_COST = 3.0, 0.6, 1.0


@dataclass(frozen=True)
class Entry:
    day: int
    ties: list[int]
    scores: list[float]


@cache
def fitted_weights() -> Weights:
    return tomllib.loads(files(__name__).joinpath("weights.toml").read_text("utf-8"))


def choose_entries(evidence: Evidence, shape: Shape, weights: Weights | None = None) -> list[Entry]:
    """By date."""
    candidates = find_candidates(evidence, shape, weights or fitted_weights())
    if candidates is None:
        return []
    if shape.days:
        return _Days(evidence, shape, candidates).entries()
    return tell_story(evidence, shape, candidates, find_finalists(evidence, candidates))


def tell_story(evidence: Evidence, shape: Shape, candidates: Candidates, finalists: Finalists) -> list[Entry]:
    story = _Story(evidence, shape, candidates, finalists)
    entries = story.entries()
    if not shape.sentences:
        return entries
    return _Days(evidence, shape, candidates).entries(finalists.places[list(story.drafts[0].picks)].tolist())


def _fitting_length(evidence: Evidence) -> int:
    """A short story may have every day on which it was news, and a long one ever fewer of them."""
    rows, delays = evidence.rows, evidence.delays
    is_told = evidence.is_main & (delays >= 0) & evidence.is_relevant[rows]
    is_news = is_told & (delays <= NEWS_DAYS) & (evidence.places[rows] < 2)
    news_days = len(np.unique(evidence.days[is_news if is_news.any() else is_told]))
    return min(round(4 * math.sqrt(news_days)), MOST_DAYS)


class _Selector(Greedy):
    """The timeline is one summary. A day with nothing of its own to tell gives up its place."""

    def __init__(self, evidence: Evidence, ties: Ints, chances: Floats, wanted: int) -> None:
        super().__init__(np.zeros(len(ties), int), np.array([0, len(ties)]), [1])
        self.evidence, self.ties, self.chances, self.wanted = evidence, ties, chances, wanted
        self.days, self.taken = evidence.days[ties], np.zeros(len(ties), int)
        """Per row: its day, and how many picks that has."""
        self._picks: dict[int, list[int]] = defaultdict(list)
        self._just_taken: set[int] = set()

    def entries(self, first: Sequence[int] = ()) -> list[Entry]:
        self.fill(np.ones(len(self.ties), bool), first)
        return [
            Entry(day, self.ties[own].tolist(), self.chances[own].tolist())
            for day, own in sorted(self._picks.items())
        ]

    def have_room(self, sentences: int) -> Bools:
        """Per row, at the start of a round."""
        self._just_taken.clear()
        has_room: Bools = np.where(self.taken > 0, self.taken < sentences, len(self._picks) < self.wanted)
        return has_room

    def is_barred(self, row: int, draft: Draft) -> bool:
        return not self._must_wait(row) and repeats_any(
            self.evidence, self.ties[row], self.ties[[*draft.picks]]
        )

    def companions(self, row: int, draft: Draft, value: float) -> list[int]:
        return [] if self._must_wait(row) else [row]

    def take(self, row: int, draft: Draft) -> None:
        super().take(row, draft)
        day = int(self.days[row])
        self._picks[day].append(row)
        self._just_taken.add(day)
        self.taken += self.days == day

    def _must_wait(self, row: int) -> bool:
        """A long timeline takes several picks a round, by values that the earlier ones may have outdated."""
        day = int(self.days[row])
        return day in self._just_taken or (day not in self._picks and len(self._picks) >= self.wanted)


class _Story(_Selector):
    """Each happening once, by its best report, until what is left is not surely a development."""

    def __init__(
        self, evidence: Evidence, shape: Shape, candidates: Candidates, finalists: Finalists
    ) -> None:
        sound, turn = (chances_of(logits_of(name, finalists.features)) for name in ("entries", "turns"))
        super().__init__(evidence, candidates.ties[finalists.places], sound, _fitting_length(evidence))
        same, features, gaps = finalists.same, finalists.features, self.days[:, None] - self.days
        is_near = abs(gaps) <= 1
        # Being a turn is a matter of the happening, so all its reports have a say.
        says = np.maximum(same * (same > _SAME) * is_near, np.eye(len(sound))) * sound
        self._worth = sound * (1 + _TURN * (says @ turn) / says.sum(axis=1))
        is_look_back, is_dated = evidence.delays[self.ties] > NEWS_DAYS, names_its_day(evidence, self.ties)
        is_lead, is_chinese = features["lead"] > 0, features["chinese"] > 0
        is_sure = (features["sure_article"] > 0) & (features["told_before"] < _COPIED)
        self._is_headed = is_sure & ~is_look_back
        self._headlines = is_sure * features["headlines_at_once"]
        loss = np.where(is_look_back, _LOOK_BACK, _NO_LEAD * (~is_lead & ~is_chinese))
        self._worth *= 1 + _LEAD * (self._is_headed & is_lead) - loss
        is_faulty = are_faulty(evidence, self.ties, features) | are_namesakes(evidence, self.ties, sound)
        self._worth *= ~is_faulty | is_faulty.all()
        is_late = (gaps > 0) & (gaps <= NEWS_DAYS) & ~is_dated[:, None] & is_dated & (same >= _SAME_IF_LATE)
        self._worth *= 1 - _LATE * (is_late & (self._worth >= _ENTRY)).any(axis=1)
        limits = np.where(abs(gaps) <= 7, _SAME_THAT_WEEK, _SAME)
        limits = np.where(is_near, np.where(is_chinese, _SAME_IN_CHINESE, _SAME_THEN), limits)
        self._repeats = is_late | is_late.T | (same >= limits)
        is_news = is_lead & ~is_look_back & ~is_chinese
        self._is_main_news = (is_news & is_sure) | (self._headlines > _OFTEN_STATED)
        self._is_deed = is_news & (features["outcome"] + features["step"] > 0)
        self._may_differ = is_news[:, None] & is_news & (same < _DISPUTABLE) & is_near
        self._sentences = min(shape.sentences or _USUAL_SENTENCES, _USUAL_SENTENCES)

    def values(self, taken: list[int]) -> Floats:
        picks = [*self.drafts[0].picks]
        gaps, is_stated = self.days[picks, None] - self.days, self._headlines > _STATED
        is_told = (self._repeats[picks] & ~self._may_differ[picks]).any(axis=0)
        is_far = (abs(gaps) > NEWS_DAYS).all(axis=0)
        is_an_end = is_far & ((gaps > 0).all(axis=0) | (gaps < 0).all(axis=0))
        is_untold = self._is_main_news | (self._is_headed & (is_an_end | (is_far & is_stated)))
        least = np.select([is_stated & is_an_end, is_untold], [_AN_END, _UNTOLD], _ENTRY)
        second = np.where(self._is_deed, _ENTRY, _SECOND_SENTENCE)
        least = np.where(self.taken > 0, second, least.clip(max=_OF_THE_BEST * self._worth.max()))
        values: Floats = self._worth * ((self._worth >= least) & ~is_told & self.have_room(self._sentences))
        return values

    def is_barred(self, row: int, draft: Draft) -> bool:
        doubts = (self.ties[pick] for pick in draft.picks if self._repeats[pick, row])
        is_repeat = not all(are_different(self.evidence, self.ties[row], other) for other in doubts)
        return is_repeat or super().is_barred(row, draft)


class _Days(_Selector):
    """So many of the days that the articles dwell on most, or else only those of the first picks."""

    def __init__(self, evidence: Evidence, shape: Shape, candidates: Candidates) -> None:
        super().__init__(evidence, candidates.ties, chances_of(candidates.logits), shape.days or 0)
        self._rows, self._sentences = evidence.rows[self.ties], shape.sentences
        self._ranks = changes(self.days).cumsum()
        lengths = np.log(np.diff(evidence.terms.indptr)[self._rows] + 2)
        self._scores = candidates.scores + _DEVELOPMENT_SHARE * candidates.logits - _LENGTH_COST * lengths

    def values(self, taken: list[int]) -> Floats:
        for row in taken:
            echoes = self.evidence.cosines(self._rows[row])[self._rows] * (self.days == self.days[row])
            self._scores -= _ECHO_COST * echoes
        values: Floats = self._ranks[-1] - self._ranks + chances_of(self._scores / 4)
        return values * self.have_room(self._sentences or 1)
