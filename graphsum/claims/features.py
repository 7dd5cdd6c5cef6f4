"""What the judgement sees of two sentences: how much of each the other holds, and where they part."""

import math
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from graphsum.claims.overlap import Side
from graphsum.claims.reading import Claim, claim_of, is_chinese
from graphsum.claims.reversals import LONGEST_NAME, is_respelt_in_place, reversal_features
from graphsum.claims.revisions import Revision, revision_features
from graphsum.translation.dictionary import Dictionary

_OUTCOME_SHARE = 0.6


class Statement(NamedTuple):
    """A sentence, with what its article tells of it."""

    text: str
    day: int | None = None
    """When it was written, as an ordinal."""
    setting: tuple[str, ...] = ()
    """The article's title and opening sentences, less this one."""
    is_opening: bool = True
    article: str | None = None
    """Its name, which an edit keeps."""
    sequel: str = ""
    """A further sentence that is read with it, since one text may spread a fact over two."""


class Contrast(NamedTuple):
    features: dict[str, float]
    revision: Revision | None
    """The two figures that are likeliest to be at odds."""
    may_revise: bool
    may_reverse: bool
    may_repeat: bool
    is_another_step: bool


@lru_cache(maxsize=2**6)
def contrast(new: Statement, old: Statement, dictionary: Dictionary) -> Contrast:
    across = dictionary if is_chinese(new.text) != is_chinese(old.text) else None
    ours, theirs = _claim(new, across), _claim(old, across)
    forth, back = Side(ours, theirs), Side(theirs, ours)
    figures, revision = revision_features(forth, back)
    reversal = reversal_features(forth, back)
    features = {
        "across_languages": across is not None,
        "chinese": ours.is_chinese and theirs.is_chinese,
        **forth.features("new"),
        **back.features("old"),
        "held_by_both": forth.held * back.held,
        "same_order": len(ours.pairs & theirs.pairs) / max(min(len(ours.pairs), len(theirs.pairs)), 1),
        "length_ratio": abs(math.log((forth.weight + 1) / (back.weight + 1))),
        **figures,
        **reversal,
        **_times(new, old, ours, theirs),
        **_settings(new, old, forth, back, across),
    }
    features |= _plainly(features, max(forth.held, back.held), min(forth.held, back.held))
    # Two reports that each speak of their own day or period are issues of a series.
    is_series = features["each_of_its_own_day"] or (features["other_period"] and not features["date_differs"])
    may_revise = revision is not None and (
        not is_series or ours.corrects or revision.new.is_toll or new.article == old.article is not None
    )
    may_reverse = any(reversal[cue] for cue in ("denied", "opposed", "name_swapped", "roles_swapped"))
    is_swapped = 0 < reversal["swapped_words"] <= LONGEST_NAME or reversal["name_swapped_in_place"]
    is_swapped = is_swapped or is_respelt_in_place(ours, theirs)
    is_edited = across is None and (is_swapped or (may_reverse and max(forth.lacking, back.lacking) < 1))
    is_retimed = ours.sequence == theirs.sequence and (
        features["other_day"]
        or features["other_period"]
        or (bool(back.unmatched) and bool(ours.times - theirs.times))
    )
    # What was to come and what has come are told in the same words.
    is_another_step = is_retimed or (
        features["one_is_to_come"] and across is None and _is_outcome(forth, back)
    )
    # Between languages a figure is often put in other words, as "both" is for 两.
    adds_figure = revision is not None or (bool(forth.unmatched) and across is None)
    return Contrast(
        features,
        revision,
        may_revise,
        may_reverse,
        not (adds_figure or is_edited or is_another_step),
        bool(is_another_step),
    )


def may_clash(new: str, old: str) -> bool:
    """A quick look for any ground on which one could overturn the other."""
    ours, theirs = claim_of(new), claim_of(old)
    return bool(
        (ours.amounts - theirs.amounts and theirs.amounts)
        or len(ours.denials) != len(theirs.denials)
        or len(ours.terms ^ theirs.terms) <= 2 * LONGEST_NAME
        or any(
            not word.opposites.isdisjoint(theirs.meanings)
            for word in ours.words
            if word.term not in theirs.terms
        )
    )


def _is_outcome(forth: Side, back: Side) -> bool:
    """Whether the one that looks ahead is wholly about what the other tells."""
    return (forth if forth.own.cues[1] else back).held > _OUTCOME_SHARE


def _plainly(features: Mapping[str, float], most: float, least: float) -> dict[str, float]:
    """A cue counts in full only where one sentence holds all else that the other says."""
    is_level = not (features["other_day"] or features["other_period"])
    return {
        "one_within_other": most**4,
        "plainly_denied": features["denied"]
        * features["denied_words_held"]
        * features["more_plain_denials"]
        * most**6,
        "plainly_opposed": features["opposed_in_place"] * most**2,
        "plainly_refigured": features["figure_differs"] * features["old_context_held"] * least**4 * is_level,
    }


def share_held(text: str, others: Sequence[str], dictionary: Dictionary | None) -> float:
    """How much of a sentence is in some sentences of the other language, taken together."""
    claims = [claim_of(each, dictionary or Dictionary()) for each in (text, *others)]
    return Side(claims[0], sum(claims[2:], claims[1])).held if others else 0


def _claim(statement: Statement, dictionary: Dictionary | None) -> Claim:
    claim = claim_of(statement.text, dictionary)
    return claim + claim_of(statement.sequel, dictionary) if statement.sequel else claim


def _times(new: Statement, old: Statement, ours: Claim, theirs: Claim) -> dict[str, float]:
    own, other = (
        {kind for kind, _ in times} for times in (ours.times - theirs.times, theirs.times - ours.times)
    )
    days = abs(new.day - old.day) if new.day and old.day else 0
    (is_now, to_come, is_running), (was_now, was_to_come, was_running) = ours.cues, theirs.cues
    return {
        "other_day": bool(own & other & {"day", "weekday", "clock"}),
        "other_period": bool(own & other & {"month", "year", "period"}),
        "time_added": bool(own - other),
        "year_in_one": "year" in own ^ other,
        "time_shared": bool(ours.times & theirs.times),
        "days_apart": math.log1p(min(days, 60)),
        "each_of_its_own_day": is_now and was_now and days > 0,
        "one_is_to_come": to_come != was_to_come,
        "new_is_running": is_running,
        "old_is_running": was_running,
        "corrects": ours.corrects,
    }


class _Setting(NamedTuple):
    weights: dict[str, float]
    """By term."""
    heading: dict[str, float]
    names: set[str]
    figures: set[str]
    times: set[tuple[str, str]]
    is_of_its_day: bool


def _settings(
    new: Statement, old: Statement, forth: Side, back: Side, dictionary: Dictionary | None
) -> dict[str, float]:
    """Two reports of a kind, such as two firms' results, are told apart by the rest of their articles."""
    ours, theirs = (_setting_of(() if dictionary else each.setting) for each in (new, old))
    has_settings = min(len(ours.weights), len(theirs.weights)) > 2
    if not has_settings:
        ours = theirs = _setting_of(())

    def strangers(side: Side, setting: _Setting) -> float:
        return math.log1p(sum(side.own.sequence[place] not in setting.weights for place in side.lost_names))

    def unknown(setting: _Setting, other: _Setting, claim: Claim) -> int:
        return sum(name not in other.weights and name not in claim.terms for name in setting.names)

    return {
        "has_settings": has_settings,
        "same_setting": _overlap(ours.weights, theirs.weights),
        "same_heading": _overlap(ours.heading, theirs.heading),
        "setting_names_shared": math.log1p(len(ours.names & theirs.names)),
        "setting_names_differ": math.log1p(
            min(unknown(ours, theirs, back.own), unknown(theirs, ours, forth.own))
        ),
        "setting_figures_shared": math.log1p(len(ours.figures & theirs.figures)),
        "setting_figures_differ": math.log1p(_least_lack(ours.figures, theirs.figures)),
        "setting_times_differ": _least_lack(ours.times, theirs.times) > 0,
        "settings_of_their_own_days": ours.is_of_its_day and theirs.is_of_its_day and new.day != old.day,
        "new_strangers": strangers(forth, theirs),
        "old_strangers": strangers(back, ours),
        "new_is_opening": new.is_opening and dictionary is None,
        "old_is_opening": old.is_opening and dictionary is None,
        "is_edit": new.article is not None and new.article == old.article and new.day is not None,
    }


def _overlap(one: dict[str, float], other: dict[str, float]) -> float:
    shared = sum(one[term] for term in sorted(one.keys() & other.keys()))
    return shared / max(min(sum(one.values()), sum(other.values())), 1)


def _least_lack(one: Set[object], other: Set[object]) -> int:
    return min(len(one - other), len(other - one))


@lru_cache(maxsize=2**11)
def _setting_of(texts: tuple[str, ...]) -> _Setting:
    claims = list(map(claim_of, texts))
    return _Setting(
        {word.term: word.weight**2 for claim in claims for word in claim.words},
        {word.term: word.weight**2 for claim in claims[:1] for word in claim.words},
        {claim.sequence[place] for claim in claims for place in claim.names},
        {amount.value for claim in claims for amount in claim.amounts if not amount.is_time},
        {time for claim in claims for time in claim.times},
        any(claim.cues[0] for claim in claims),
    )
