"""What shows that an English and a Chinese sentence give one fact differently, and are not just loose."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from graphsum.claims.features import Statement, contrast
from graphsum.claims.judgement import judge_by_words
from graphsum.claims.overlap import FOUND, Side, mean
from graphsum.claims.reading import NEGATIVES, claim_of, is_chinese
from graphsum.text.characters import lazy_pattern
from graphsum.translation.dictionary import Dictionary

_NEGATOR = "[不没未无非]"
_NEGATED = lazy_pattern(f"(?=({_NEGATOR}.))|(?=(.{_NEGATOR}))")
_NEGATIVE_GLOSS = lazy_pattern(
    r"\b(?:no|not|never|cannot|without|un\w{4,}|non\w+|\w+less|fail|lack|refuse)\b"
)
# What stands for a denial in a free rendering. Many are stop words, or too rare to be fitted.
_IMPLICIT = lazy_pattern(
    r"(?i)\b(?:absen\w+|lack\w*|hardly|barely|scarcely|rarely|seldom|non\w*|yet to|against|until|wonder\w*"
    r"|instead|rather than|far from|little|few|fail\w*|declin\w+ to|reject\w*|short of"
    r"|free of|out of|\w{3,}less|un(?!it|ion|der|iv|iq|til|veil)\w{3,}|i[mnlr]\w+ble"
    r"|ill|avoid\w*|ignor\w+|stop\w*|prevent\w*|regardless)\b"
    r"|[拒瞒缺勿否莫才]|阻止|防止|避免|禁止|难以|很难|很少|失去|(?<![特分区性级类告个识差])别"
    r"|不(?![断过仅但少久同管])|[没未](?!来)|无(?![论数人线疑])|(?<![南西东北中])非(?![常洲])"
)
_STRONG, _NEAR = 1.5, 2


def cues_of(text: str) -> list[str]:
    """The words of English. Of Chinese the characters, and each negator with its neighbours: 不, 不仅."""
    if is_chinese(text):
        return [*re.findall(r"[一-鿿]", text), *map("".join, _NEGATED.findall(text))]
    return re.findall(r"n't\b|[a-z]+?(?=n't\b)|[a-z]+", text.lower().replace("’", "'"))


@cache
def negators() -> dict[str, float]:
    """By how much each cue raises the log-odds that the translation has a word of denial."""
    lines = files(__package__).joinpath("negators.tsv").read_text("utf-8").splitlines()
    return {cue: float(weight) for cue, weight in map(str.split, lines)}


def _negativity(english: str, chinese: str, weights: Mapping[str, float]) -> dict[str, float]:
    """A translator often renders "lacks" by 没有, and 不断 by no denial at all."""
    ours, theirs = ([weights.get(cue, 0) for cue in cues_of(text)] for text in (english, chinese))
    return {
        "english_negativity": sum(ours),
        "chinese_negativity": sum(theirs),
        "more_negative": sum(ours) - sum(theirs),
        "english_hints": sum(weight for weight in ours if weight < _STRONG),
        "chinese_hints": sum(weight for weight in theirs if 0 < weight < _STRONG),
    }


def difference_features(
    english: Statement, chinese: Statement, dictionary: Dictionary, weights: Mapping[str, float]
) -> dict[str, float]:
    """The weights are those of `negators`."""
    by_words, pair = judge_by_words(english, chinese, dictionary), contrast(english, chinese, dictionary)
    ours, theirs = claim_of(english.text, dictionary), claim_of(chinese.text, dictionary)
    glossed = sum(
        bool(_NEGATIVE_GLOSS.search(" ".join(dictionary.to_english(w.text)[:3]))) for w in theirs.words
    )
    denied = [
        claim.words[place] for claim in (ours, theirs) for denial in claim.denials for place in denial[:1]
    ]
    return pair.features | {
        **_negativity(english.text, chinese.text, weights),
        **_lone_denial(Side(ours, theirs), Side(theirs, ours), weights),
        "one_fact": by_words.retells + by_words.overturns,
        "english_denials": len(ours.denials),
        "chinese_denials": len(theirs.denials),
        "more_english_denials": len(ours.denials) - len(theirs.denials),
        "negative_glosses": glossed,
        "denies_an_opposite": any(word.opposites for word in denied),
        "is_question": "?" in ours.text + theirs.text,
        "is_speech": '"' in ours.text,
        "more_english_figures": len(ours.mentions) - len(theirs.mentions),
        **{
            f"{side}_digits_lacking": len({*re.findall(r"\d+", own.text)} - {*re.findall(r"\d+", other.text)})
            for side, own, other in (("english", ours, theirs), ("chinese", theirs, ours))
        },
        **{f"english_negatives_{kind}": count for kind, count in enumerate(ours.negatives)},
        **{f"chinese_negatives_{kind}": count for kind, count in enumerate(theirs.negatives)},
    }


def _lone_denial(forth: Side, back: Side, weights: Mapping[str, float]) -> dict[str, float]:
    """Of the denial that is least answered: whether the other sentence has a word for it in that place.

    Where a translator wrote "lacks" for 没有, that word is left over. Where the two differ, nothing is.
    """
    found = [dict.fromkeys(_LONE_FEATURES, -1.0)]
    implicit = {side: len(_IMPLICIT.findall(side.own.text)) for side in (forth, back)}
    for side in (forth, back):
        implicit[side] -= len(side.own.denials) * side.own.is_chinese
    for denier, other in ((forth, back), (back, forth)):
        words, size = other.own.words, len(denier.own.words)
        left = [place for place in range(len(words)) if other.found[place] < FOUND]
        leanings = {
            place: sum(weights.get(cue, 0) for cue in cues_of(words[place].text))
            + sum(bool(pattern.search(words[place].text)) for pattern in NEGATIVES[1:])
            for place in left
        }
        for denial in denier.own.denials:
            around = [place for place in range(denial.start - 1, denial.start + 3) if 0 <= place < size]
            anchors = [at for at in range(len(words)) if other.counterpart(at, around)]
            anchors = anchors or [denial.start * len(words) // max(size, 1)]
            gap = min((abs(at - d.start) for at in anchors for d in other.own.denials), default=12)
            near = [place for place in left if any(abs(place - at) <= _NEAR for at in anchors)]
            values = (
                min(gap, 12),
                len(denier.own.denials) - len(other.own.denials),
                denier.own.is_chinese,
                max(denier.found[denial.start : denial.stop][:1], default=0),
                mean([denier.found[place] for place in around]),
                len(near),
                max((leanings[place] for place in near), default=0),
                max(leanings.values(), default=0),
                implicit[other],
                implicit[other] - implicit[denier],
            )
            found.append(dict(zip(_LONE_FEATURES, values, strict=True)))
    return max(found, key=lambda each: each["lone_gap"] + 2 * each["lone_excess"])


_LONE_FEATURES = """lone_gap lone_excess lone_is_chinese lone_verb_found lone_place_found left_near
    left_near_leaning left_leaning left_implicit left_more_implicit""".split()
