"""Whether a sentence really changes an earlier report, by fitted trees.

Changes are rare among the pairs that a brief judges. Most that look like one are of two firms, two places,
two days of a series, or a part and its whole, and that shows in the rest of the two articles.
"""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

from graphsum.claims.amounts import Amount
from graphsum.claims.features import Contrast, Statement, contrast
from graphsum.claims.judgement import DICTIONARY, LIKELY, SURE, Judgement, judge, judge_by_words
from graphsum.claims.labels import label_of
from graphsum.claims.overlap import Side, mean
from graphsum.claims.reading import Claim, Mention, claim_of, is_chinese
from graphsum.text.characters import lazy_pattern
from graphsum.translation.dictionary import Dictionary

WORTH_A_LOOK = 0.01
"""Below this chance of overturning the other, a sentence is not looked at again."""
_WITHOUT_A_FIGURE, _RARE, _MOSTLY = 0.2, 0.9, 0.55
_MIRRORED, _RISEN = 0.65, 0.6
_OF_A_SERIES = "figure_differs each_of_its_own_day other_period new_periodic new_moves old_moves".split()
_MASKS = "某*×"
_CUES = {
    "part": r"\b(?:including|among|of (?:whom|them|those|which))\b|其中|包[括含]|者中|外[籍国]",
    "further": r"\b(?:another|other|further|more|new|additional)\b|又有?|另[有外]|新增",
    "since": r"\b(?:since|so far|in (?:all|total)|total|tally|toll|now|confirmed|raised)\b"
    r"|截[至止]|目前|至此|共|已",
    "dated": r"\b(?:to(?:day|night)|yesterday|overnight|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|[今昨当][天日晚]",
    "periodic": r"\b(?:week\w*|month\w*|quarter\w*|qtr|session|daily|vs|index|year ago)\b|[环同]比|指数",
    "moves": r"\b(?:r[io]s(?:e[ns]?|ing)|f[ae]ll\w*|higher|lower|up|down|gain\w*|won|lost|bought|sold)\b"
    r"|[涨跌胜]|上升|下降",
    "tally": r"\b(?:cases|infect\w+|raised|donat\w+|arrest\w*|offer\w*)\b|累计|确诊|抓获|突破",
    "restated": r"\b(?:correct\w*|rpt|update\w*|revis\w*)\b|更正|最新|[升增]至",
}
_CUE_PATTERNS = {name: lazy_pattern(f"(?i){pattern}") for name, pattern in _CUES.items()}


def is_plain_change(new: Statement, old: Statement, dictionary: Dictionary | None = None) -> bool:
    """Whether the change is sure enough to be printed beside the report that it overturns."""
    return _change(new, old, dictionary) > 0


def judge_reports(new: Statement, old: Statement, dictionary: Dictionary | None) -> Judgement:
    """As `judge`, but a plain change has the chance that the two articles give it."""
    judgement = judge(new, old, dictionary)
    if judgement.overturns < WORTH_A_LOOK or (chance := _change(new, old, dictionary)) <= judgement.overturns:
        return judgement
    rise, fall = chance / judgement.overturns, (1 - chance) / (1 - judgement.overturns)
    scales = fall, fall, rise, rise, fall, fall
    return Judgement._make(
        [*(each * scale for each, scale in zip(judgement[:6], scales, strict=True)), *judgement[6:]]
    )


@lru_cache(maxsize=2**12)
def _change(new: Statement, old: Statement, dictionary: Dictionary | None) -> float:
    """Its chance, or 0 if that is below the cut-off."""
    if new.setting[1:] == old.setting[1:] != ():
        # An outlet gives its own title to a copy.
        new = new._replace(setting=old.setting)
    by_words = judge_by_words(new, old, dictionary)
    if by_words.overturns < (WORTH_A_LOOK if by_words.revision else _WITHOUT_A_FIGURE) or old.sequel:
        return 0
    pair = contrast(new, old, dictionary or DICTIONARY)
    label, features = label_of("changes"), change_features(new, old, pair, by_words)
    chance = label.chance(features)
    return chance if chance >= cut_off_of(features, label.cut_off) else 0


def cut_off_of(features: Mapping[str, float], fitted: float) -> float:
    """A higher death toll, a mirrored sentence and a version are right more often at the same chance."""
    # A toll of quite another size may be the whole, of which the old one was a part.
    has_risen = features["dead_rose"] and not features["is_of_another_size"]
    if _is_mirrored(features):
        return min(fitted, _MIRRORED)
    # In English, the doubtful ones are often the tolls of two days or of two attacks.
    if has_risen and features["chinese"]:
        return min(fitted, _RISEN)
    is_series = features["each_of_its_own_day"]
    return min(fitted, SURE) if (has_risen and not is_series) or features["is_version"] else fitted


def _is_mirrored(features: Mapping[str, float]) -> bool:
    """The same words but for an opposite or a denial, and not as the issues of a series have them."""
    is_opposed = features["opposed_in_place"] == 1 and features["swapped_words"] == 2
    is_kept = features["old_held"] == 1 and (features["new_held"] == 1 or features["plainly_denied"] == 1)
    is_denied = features["denied"] > LIKELY and is_kept
    return (is_opposed or is_denied) and not any(features[sign] for sign in _OF_A_SERIES)


def is_version(new: Statement, old: Statement) -> bool:
    """An edit, or a copy that opens as the other does."""
    return new.article == old.article is not None or new.setting == old.setting != ()


def alters(new: Statement, old: Statement, *, in_any_word: bool) -> bool:
    """Whether an edit or a copy has the sentence with a denial, an opposite, or another name or figure."""
    is_copy = is_version(new, old) or not set(new.setting[1:]).isdisjoint(old.setting[1:])
    if not is_copy or is_chinese(new.text) != is_chinese(old.text):
        return False
    pair = contrast(new, old, DICTIONARY)
    features = pair.features
    # The tagger takes many a Chinese word for a name.
    is_renamed = features["new_names_lacking"] and features["old_names_lacking"] and not features["chinese"]
    is_reworded = in_any_word and not (pair.may_repeat or pair.is_another_step)
    is_mostly_kept = features["new_held"] + features["old_held"] >= 2 * _MOSTLY
    return bool(pair.may_reverse or pair.revision or is_renamed or is_reworded) and is_mostly_kept


def change_features(new: Statement, old: Statement, pair: Contrast, by_words: Judgement) -> dict[str, float]:
    ours, theirs = claim_of(new.text), claim_of(old.text)
    features = {
        **pair.features,
        "revises": by_words.revises,
        "reverses": by_words.reverses,
        "odds": math.log((by_words.overturns + 0.01) / (1.01 - by_words.overturns)),
        "is_version": is_version(new, old),
        "is_masked": any(ours.text.count(mask) != theirs.text.count(mask) for mask in _MASKS),
        "is_same_day": new.day == old.day,
        "months_apart": math.log1p(abs((new.day or 0) - (old.day or new.day or 0)) // 30 * bool(new.day)),
        **_tolls(ours, theirs),
        **_figures(new, old, pair),
        **_subjects(new, old),
    }
    for side, each in (("new", new), ("old", old)):
        features |= {f"{side}_{name}": bool(cue.search(each.text)) for name, cue in _CUE_PATTERNS.items()}
        heading = "".join(each.setting[:1])
        features |= {
            f"{side}_heading_{n}": bool(_CUE_PATTERNS[n].search(heading)) for n in ("periodic", "restated")
        }
    return features


def _counts(claims: Iterable[Claim], unit: str) -> list[Amount]:
    amounts = (mention.amount for claim in claims for mention in claim.mentions)
    return [amount for amount in amounts if amount.unit == unit and not amount.is_former]


def _value(amount: Amount) -> float:
    return float(amount.value)


def _highest(claims: Iterable[Claim], unit: str) -> float:
    return max(map(_value, _counts(claims, unit)), default=0)


def _tolls(ours: Claim, theirs: Claim) -> dict[str, float]:
    """The highest of a kind is the whole, and the others are its parts."""
    features: dict[str, float] = {}
    for unit in ("dead", "injured", "missing"):
        new, old = _highest([ours], unit), _highest([theirs], unit)
        features |= {
            f"{unit}_rose": new > old > 0,
            f"{unit}_fell": old > new > 0,
            f"{unit}_stands": new == old > 0,
        }
    return features | {"dead_in_one": bool(_highest([ours], "dead")) != bool(_highest([theirs], "dead"))}


def _figures(new: Statement, old: Statement, pair: Contrast) -> dict[str, float]:
    """Where an article has both figures, they count two things."""
    features = dict.fromkeys(_FIGURE_FEATURES, 0.0)
    if pair.revision is None or pair.revision.new.is_time:
        return features
    ours, theirs = claim_of(new.text), claim_of(old.text)
    own, other = ([claim_of(text) for text in each.setting] for each in (new, old))
    figure, former = pair.revision.new, pair.revision.old
    dead = [max(_counts([claim], "dead"), key=_value, default=None) for claim in (ours, theirs)]
    if dead[0] and dead[1] and dead[0].value != dead[1].value:
        figure, former = dead[0], dead[1]
    value, before = float(figure.value), float(former.value)

    def gives(claims: list[Claim], sought: str) -> bool:
        return any(a.value == sought and not a.is_former for claim in claims for a in claim.amounts)

    def unheld(claim: Claim, mention: Mention | None, other: Claim) -> tuple[float, ...]:
        """How much the other sentence lacks of what this one counts, of its lead-up, and of all near it."""
        if mention is None or claim.is_chinese != other.is_chinese:
            return 0, 0, 0
        missing = Side(claim, other).missing
        counted, near = [missing[p] for p in mention.after], missing[max(mention.after.start - 5, 0) :][:9]
        return max(counted, default=0), mean([missing[p] for p in mention.before]), mean(near)

    mention, old_mention = (
        next((m for m in claim.mentions if m.amount == amount), None)
        for claim, amount in ((ours, figure), (theirs, former))
    )
    ratio = math.log((value + 1) / (before + 1))
    values = (
        value > before,
        0 < ratio < 0.7,
        abs(ratio) > 1.5,
        min(math.log1p(value), 7) / 2,
        min(math.log1p(before), 7) / 2,
        figure.is_toll,
        former.is_toll,
        value < _highest([ours], figure.unit),
        before < _highest([theirs], former.unit),
        figure.is_toll and value < _highest(own, figure.unit),
        former.is_toll and before < _highest(other, former.unit),
        figure.is_toll and value <= _highest([theirs, *other], figure.unit),
        gives(own, former.value),
        gives(other, figure.value),
        gives(own[:1], figure.value),
        gives(other[:1], former.value),
        *unheld(ours, mention, theirs),
        *unheld(theirs, old_mention, ours),
        figure.is_toll and figure.unit == former.unit,
    )
    return dict(zip(_FIGURE_FEATURES, values, strict=True))


_FIGURE_FEATURES = """is_higher is_a_little_higher is_of_another_size new_size old_size new_is_toll
    old_is_toll new_is_part old_is_part new_is_part_of_article old_is_part_of_article was_reached
    new_article_has_old old_article_has_new new_is_headlined old_is_headlined new_counted_lacking
    new_lead_up_lacking new_near_lacking old_counted_lacking old_lead_up_lacking old_near_lacking
    is_same_toll""".split()


def _subjects(new: Statement, old: Statement) -> Mapping[str, float]:
    """Whether each article is about something that the other never names.

    Headlines are often in capitals, so a rare word counts as a name.
    """
    is_across = is_chinese(new.text) != is_chinese(old.text)
    articles = [[claim_of(text) for text in (*each.setting, each.text)] for each in (new, old)]
    lacks = []
    for own, other in (articles, articles[::-1]):
        terms = frozenset[str]().union(*(claim.terms for claim in other))
        text = " ".join(claim.text for claim in other if claim.is_chinese)

        def lacking(
            claim: Claim, places: Iterable[int], terms: frozenset[str] = terms, text: str = text
        ) -> float:
            words = (claim.words[place] for place in places if not is_across)
            return mean([word.term not in terms and word.text not in text for word in words])

        heading, sentence = own[0], own[-1]
        rare = [place for place, word in enumerate(heading.words) if word.weight >= _RARE]
        lacks.append(
            {
                "heading_start": lacking(heading, range(min(len(heading.words), 2))),
                "heading": lacking(heading, range(len(heading.words))),
                "heading_names": lacking(heading, rare),
                "first_name": lacking(heading, rare[:1]),
                "sentence": lacking(sentence, range(len(sentence.words))),
                "sentence_names": lacking(sentence, sentence.names),
            }
        )
    return {
        f"{name}_lacking_in_{which}": pick(each[name] for each in lacks)
        for name in lacks[0]
        for which, pick in (("both", min), ("one", max))
    }
