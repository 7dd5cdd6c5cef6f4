"""The signs that one sentence reverses another: a denial, an opposite, or another name."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from graphsum.claims.overlap import Side, are_alike, mean
from graphsum.claims.reading import Claim, claim_of
from graphsum.text.characters import has_han

LONGEST_NAME = 3


def reversal_features(forth: Side, back: Side) -> dict[str, float]:
    ours, theirs = forth.own, back.own
    denied, scope = max(forth.denial(), back.denial())
    opposites = forth.opposites() + [(place, at) for at, place in back.opposites()]

    def is_denied(claim: Claim, place: int) -> bool:
        return any(place in denial[:2] for denial in claim.denials)

    # "Not guilty" is no opposite of "innocent".
    opposed = [(p, at) for p, at in opposites if is_denied(ours, p) == is_denied(theirs, at)]
    denied *= len(opposed) == len(opposites)

    def same_neighbours(place: int, at: int) -> float:
        near = range(max(at - 2, 0), min(at + 3, len(theirs.words)))
        own = [p for p in range(max(place - 2, 0), min(place + 3, len(ours.words))) if p != place]
        return mean([forth.counterpart(p, near) for p in own])

    new_gap, old_gap = _gaps(ours.sequence, theirs.sequence)
    swapped = _swapped(ours, theirs), _swapped(theirs, ours)
    is_one_swap = (
        all(0 < len(each) <= LONGEST_NAME for each in swapped) and ours.is_chinese == theirs.is_chinese
    )
    is_one_swap &= len(swapped[0]) < len(ours.terms) and len(swapped[1]) < len(theirs.terms)
    swaps = [(ours.words[p], theirs.words[at]) for p in swapped[0] for at in swapped[1] if is_one_swap]
    is_turned = not opposites and any(not a.opposites.isdisjoint(b.meanings) for a, b in swaps)
    spellings = [
        "".join(claim.sequence[p] for p in own).lower()
        for claim, own in zip((ours, theirs), swapped, strict=True)
    ]
    respelt = SequenceMatcher(None, spellings[0], spellings[1]).ratio() if is_one_swap else 0
    is_one_swap &= not any(are_alike(*swap) for swap in swaps)
    is_name_swap = is_one_swap and any(
        ours.may_be_name(p) and theirs.may_be_name(at) and (p in ours.names or at in theirs.names)
        for p in swapped[0]
        for at in swapped[1]
    )
    lost = [[side.missing[place] for place in side.lost_names] for side in (forth, back)]
    is_renamed = ours.is_chinese == theirs.is_chinese and min(forth.held, back.held) > 0.3
    is_renamed &= (
        all(
            0 < len(names) <= LONGEST_NAME and side.lacking - sum(names) < 0.3
            for names, side in zip(lost, (forth, back), strict=True)
        )
        or is_name_swap
    )
    is_exchanged = (
        len(new_gap) > 2
        and sorted(ours.sequence) == sorted(theirs.sequence)
        and {new_gap[0], new_gap[-1]} <= set(ours.names)
        and ours.sequence[new_gap[0]] != theirs.sequence[old_gap[0]]
        and old_gap[0] in theirs.names
        and not set(new_gap) <= set(ours.names)
    )
    return {
        "denied": denied,
        "denied_words_held": scope,
        "one_denies": bool(ours.denials) != bool(theirs.denials),
        "as_many_denials": len(ours.denials) == len(theirs.denials),
        "both_deny": bool(ours.denials and theirs.denials),
        **_negatives(forth, back, denied),
        "opposed": max(
            (min(ours.words[p].weight, theirs.words[at].weight) for p, at in opposed), default=is_turned / 2
        ),
        "opposed_in_place": max((same_neighbours(*places) for places in opposed[:10]), default=is_turned),
        "word_swapped": is_one_swap,
        "respelt": respelt,
        "swapped_words": sum(map(len, swapped)) * is_one_swap,
        "name_swapped_in_place": is_renamed and max(len(new_gap), len(old_gap)) <= LONGEST_NAME,
        "name_swapped": is_renamed,
        "roles_swapped": is_exchanged,
    }


def _negatives(forth: Side, back: Side, denied: float) -> dict[str, float]:
    """Of the sentence that denies more, and of the other."""
    denier, other = sorted((forth, back), key=lambda side: (-len(side.own.denials), -side.denial()[0]))
    own, theirs = ([min(count, 3) * (denied > 0) for count in side.own.negatives] for side in (denier, other))
    return {
        "denier_is_chinese": denied > 0 and denier.own.is_chinese,
        "more_plain_denials": own[0] > theirs[1],
        "more_denials": own[1] - theirs[1],
        "denies_what_has_no_negative": own[1] > 0 and not any(theirs[:3]),
        **{f"denier_negatives_{kind}": count for kind, count in enumerate(own)},
        **{f"other_negatives_{kind}": count for kind, count in enumerate(theirs)},
    }


def _swapped(claim: Claim, other: Claim) -> list[int]:
    """The first place of each term that it has more often than the other."""
    return [claim.sequence.index(term) for term, count in claim.counts.items() if count > other.counts[term]]


def is_respelt_in_place(ours: Claim, theirs: Claim) -> bool:
    """Whether two Chinese sentences part at a few characters only, which are not known to mean the same.

    The segmenter may hide those in a longer word, as 合法 is in 合法权益.
    """
    if not (ours.is_chinese and theirs.is_chinese) or abs(len(ours.text) - len(theirs.text)) > LONGEST_NAME:
        return False
    texts = ours.text, theirs.text
    own, other = (text[gap.start : gap.stop] for text, gap in zip(texts, _gaps(*texts), strict=True))
    is_short = all(len(each) <= LONGEST_NAME and has_han(each) for each in (own, other))
    return (
        is_short
        and ours.terms != theirs.terms
        and claim_of(own).meanings.isdisjoint(claim_of(other).meanings)
    )


def _gaps(one: Sequence[str], other: Sequence[str]) -> tuple[range, range]:
    """The places of each that lie between their common beginning and their common end."""
    most, start, end = min(len(one), len(other)), 0, 0
    while start < most and one[start] == other[start]:
        start += 1
    while start + end < most and one[-1 - end] == other[-1 - end]:
        end += 1
    return range(start, len(one) - end), range(start, len(other) - end)
