"""Which two figures of two sentences are likeliest to be at odds, and how alike they stand there."""

import math
from typing import NamedTuple

from graphsum.claims.amounts import Amount
from graphsum.claims.overlap import FOUND, Side, mean
from graphsum.claims.reading import Mention


class Revision(NamedTuple):
    new: Amount
    old: Amount
    counted: str
    """The English word for what both count, if they have one."""


def revision_features(forth: Side, back: Side) -> tuple[dict[str, float], Revision | None]:
    ours, theirs = forth.own, back.own
    current = [mention.amount for mention in forth.figures if not mention.amount.is_former]
    # "Raised to 12 from 9" has the old figure, and revises it all the same.
    dropped = [m for m in back.figures if m in back.unmatched or not any(map(m.amount.equals, current))]
    dropped = [m for m in dropped if m in back.unmatched or not any(map(m.amount.restates, current))]
    rivals = [
        (new, old)
        for new in forth.unmatched
        for old in dropped
        if _are_comparable(new.amount, old.amount, ours.is_chinese != theirs.is_chinese)
    ]
    if not rivals and ours.sequence == theirs.sequence and len(forth.figures) == len(back.figures):
        # The new figure may be one that the sentence also has elsewhere.
        rivals = [
            (new, old)
            for new, old in zip(forth.figures, back.figures, strict=True)
            if not (
                new.amount.equals(old.amount)
                or new.amount.restates(old.amount)
                or old.amount.restates(new.amount)
            )
        ]
    if not rivals and min(forth.held, back.held) > FOUND:
        dates = [
            [
                m
                for m in one.mentions
                if m.amount.unit == "date" and not any(map(m.amount.equals, two.amounts))
            ]
            for one, two in ((ours, theirs), (theirs, ours))
        ]
        rivals = [(n, o) for n in dates[0] for o in dates[1] if _is_same_part_of_date(n.amount, o.amount)]

    def beside(new: Mention, old: Mention) -> tuple[float, ...]:
        around = [*old.before, *old.after]
        return (
            new.amount.is_toll and new.amount.unit == old.amount.unit,
            bool(new.amount.unit) and new.amount.unit == old.amount.unit,
            any(forth.counterpart(place, old.after) for place in new.after[:1]),
            mean([forth.counterpart(place, around) for place in new.before]),
            mean([forth.counterpart(place, around) for place in new.after]),
            mean([back.found[place] for place in around]),
            new.amount.is_former == old.amount.is_former,
        )

    features = dict.fromkeys(_RIVAL_FEATURES, 0.0)
    features["figures_shared"] = math.log1p(len(forth.figures) - len(forth.unmatched))
    features["toll_shared"] = any(m.amount.is_toll and m not in forth.unmatched for m in forth.figures)
    if not rivals:
        return features, None
    likeness, new, old = max(((beside(*pair), *pair) for pair in rivals[:40]), key=lambda each: sum(each[0]))
    rise = (
        0 if new.amount.is_time else math.log((float(new.amount.value) + 1) / (float(old.amount.value) + 1))
    )
    more = (
        1,
        new.amount.is_time,
        new.amount.unit != old.amount.unit,
        new.amount.measure in ("money", "share"),
        new.amount.measure in ("age", "duration", "ordinal"),
        min(max(rise, 0), 3),
        min(max(-rise, 0), 3),
        old not in back.unmatched,
        new.amount.is_rough or old.amount.is_rough,
        len(ours.sequence) < 4,
        ours.sequence == theirs.sequence,
    )
    features.update(zip(_RIVAL_FEATURES, (*likeness, *more), strict=True))
    counted = [ours.words[p].text for p in new.after if forth.counterpart(p, old.after)]
    counted += [theirs.words[p].text for p in old.after if back.counterpart(p, new.after)]
    return features, Revision(new.amount, old.amount, next(filter(str.isascii, counted), ""))


_RIVAL_FEATURES = """same_toll same_unit same_counted same_before same_after old_context_held same_standing
    figure_differs date_differs unit_differs is_price is_span rise fall names_old_figure is_rough
    is_terse same_frame""".split()


def _are_comparable(new: Amount, old: Amount, across: bool) -> bool:
    if old.restates(new) or new.restates(old) or (new.unit and old.unit and new.measure != old.measure):
        return False
    # A bare count may be a toll in other words, but not if it is of another size.
    low, high = sorted((float(new.value), float(old.value)))
    if new.is_toll != old.is_toll and high > 4 * low:
        return False
    # Two currencies have no fixed rate.
    is_exchanged = new.measure == old.measure == "money" and new.unit != old.unit and new.value != old.value
    return not is_exchanged and (across or new.measure == old.measure or new.is_toll or old.is_toll)


def _is_same_part_of_date(new: Amount, old: Amount) -> bool:
    return new.value.isdigit() and old.value.isdigit() and (len(new.value) == 4) == (len(old.value) == 4)
