"""What the words around a phrase say of its time: whether it is to come, and whether it is a day at all.

Both are logistic models. `scripts/fit_tense.py` fits them on phrases that say so themselves, such as
"yesterday", "next week" and "nowadays".
"""

import re
from functools import cache, lru_cache
from itertools import pairwise, repeat
from pathlib import Path

from graphsum.text.characters import lazy_pattern

SURELY_PAST = -4.0
"""Log-odds below which a phrase is in the past beyond doubt."""
# Most of the phrases that it was fitted on mean the age, whereas most "today"s mean the day.
_NOWADAYS = {"en": 2.4, "zh": 0.75}
# The same for an English clause that tells of nothing done or to be done.
_NOWADAYS_IN_THE_PRESENT = 0.0
_CLAUSE_BREAK = lazy_pattern(r"[;:—]|--|\b(?:that|but|which|who)\b")
_OF_THE_AGE = lazy_pattern(r"['’]s\s(?:world|society|money|dollars|prices|standards|youth|generation)\b")

# Wordings that leave no doubt, and that the noisy dates of real articles would blur.
_SETTLING = {
    "en": lazy_pattern(
        r"""\b(?:[Ss]ince|ended|said(?:\son)?|had\sbeen\s(?:\w+\s){1,4}
        |(?P<ahead>[Aa]head\sof|will\s(?:\w+\s){1,2}on|(?:adjourned|postponed)\suntil
        |ha(?:s|ve)\s(?:been\s)?scheduled\s(?:\w+\s){0,3}for))\s?$""",
        re.VERBOSE,
    ),
    "zh": lazy_pattern(
        r"(?<![原本])(?:(?P<ahead>(?:[将將拟擬]|(?<![原本])定|[预預][计計])[于於在]?|(?:推[迟遲]|延[期长長]|押[后後])[至到])"
        r"|早在|自[从從])(?:当地时间|當地時間)?$"
    ),
}
SETTLED = 8.0
"""The log-odds that they stand for. No other wording reaches it."""
# Some of the phrases that the model was fitted on are labelled wrongly, which makes it too cautious.
_SHARPENING = 1.3
_WORD = lazy_pattern(r"[a-z]+|['’](?:s|ll)\b|[,;:]")
_AUXILIARIES = frozenset(
    """will shall would 'll ’ll won must can could should to is are am was were has have had be been being
    did since until due""".split()
)
_IRREGULAR_PASTS = frozenset(
    """said told began took came went met lost left made held found gave fell rose struck sank broke shot
    spoke saw became sent ran hit burst blew fled flew drove threw wrote got paid sold bought brought caught
    fought led heard shook swept stood withdrew""".split()
)
_DETERMINER = lazy_pattern(
    r"(?:\b(?:[Tt]he|[Aa]n?|[Ii]ts|[Hh]is|[Hh]er|[Tt]heir|[Oo]ur|[Tt]hat|deadly)|\w['’]s)\s$"
)
_NOUN = lazy_pattern(
    r"\.?,?\s(?!(?:the|a|an|and|or|to|in|at|on|of|for|by|that|it|he|she|was|is|will)\b)[A-Za-z]"
)
_POSSESSIVE = lazy_pattern(r"(?:\s(?:morning|afternoon|evening|night))?\s?['’]s\b")

_CLAUSE_END = lazy_pattern("[，,。；;：:！？\n]")
_REPORTING = lazy_pattern("表示|[说說称稱]|宣布|[报報]道|通[报報]|[发發]布|消息|透露|[电電讯訊]|[获獲]悉")
_AHEAD = lazy_pattern("[将將拟擬]|[计計][划劃]|[预預][计計定]|[定或][于於]|到期|即日起|推[迟遲]|延[期长長]")
_NUMBERS = lazy_pattern(r"[\d\s年月日]+")


@lru_cache(maxsize=1024)
def odds_ahead(sentence: str, start: int, end: int, lang: str) -> float:
    """The log-odds that the phrase from `start` to `end` names a day after the article's."""
    if settling := _SETTLING[lang].search(sentence, max(start - 48, 0), start):
        return SETTLED if settling["ahead"] else -SETTLED
    odds = _SHARPENING * sum(
        map(weights_of("ahead", lang).get, FEATURES[lang](sentence, start, end), repeat(0.0))
    )
    return min(max(odds, 1 - SETTLED), SETTLED - 1)


def is_nowadays(sentence: str, start: int, end: int, lang: str) -> bool:
    """Whether a "today" may well mean the present age."""
    if sentence.endswith(("of ", "Even ", "even ", "exists ", "前的", "后的", "後的"), 0, start):
        return not sentence.endswith(("as of ", "As of "), 0, start)
    if lang == "zh" and not (
        sentence.endswith("到", 0, start) or sentence.startswith(tuple("的这這，,。"), end)
    ):
        return False
    odds = odds_nowadays(sentence, start, end, lang)
    if lang == "en" and _NOWADAYS_IN_THE_PRESENT < odds <= _NOWADAYS[lang]:
        return not _tells_a_happening(sentence, start, end)
    return odds > _NOWADAYS[lang] or _OF_THE_AGE.match(sentence, end) is not None


@lru_cache(maxsize=1024)
def odds_nowadays(sentence: str, start: int, end: int, lang: str) -> float:
    """The model's log-odds that a "today" means the present age."""
    if lang == "en" and _is_plainly_the_day(sentence, start, end):
        return -SETTLED
    return sum(map(weights_of("nowadays", lang).get, FEATURES[lang](sentence, start, end), repeat(0.0)))


def _is_plainly_the_day(sentence: str, start: int, end: int) -> bool:
    """Most "today"s stand next to what was done, and need no model."""
    *_, earlier, before = ["", "", *sentence[max(start - 30, 0) : start].split()]
    after = "".join(sentence[end : end + 16].split()[:1])
    if before in ("earlier", "later", "early", "late") or _is_past_verb(after):
        return True
    return _is_past_verb(before) and earlier not in ("is", "are") and not earlier.endswith("ly")


def _tells_a_happening(sentence: str, start: int, end: int) -> bool:
    clause = _CLAUSE_BREAK.split(sentence[max(start - 300, 0) : start])[-1]
    clause += _CLAUSE_BREAK.split(sentence[end : end + 300])[0]
    verbs = _verbs(_WORD.findall(clause.lower()))
    # In "is established" the word in -ed tells of a state.
    return not _OF_THE_AGE.match(sentence, end) and any(
        verb in ("will", "was", "were", "due") or (verb == "ED" and before not in ("is", "are", "be", "been"))
        for before, verb in pairwise(["", *verbs])
    )


def is_name(sentence: str, start: int, end: int) -> bool:
    """Whether an English phrase only says which thing is meant: "the Jan. 6 riot", "Friday's vote"."""
    return bool(
        _POSSESSIVE.match(sentence, end)
        or (_DETERMINER.search(sentence, max(start - 8, 0), start) and _NOUN.match(sentence, end))
    )


def _is_past_verb(word: str) -> bool:
    return word in _IRREGULAR_PASTS or (word[-2:] == "ed" and len(word) > 3 and word != "need")


def weights_file(question: str, lang: str) -> Path:
    return Path(__file__).with_name(f"{question}-{lang}.tsv")


@cache
def weights_of(question: str, lang: str) -> dict[str, float]:
    cells = weights_file(question, lang).read_text("utf-8").split()
    return dict(zip(cells[::2], map(float, cells[1::2]), strict=True))


def _english(sentence: str, start: int, end: int) -> list[str]:
    before = _WORD.findall(sentence[max(start - 110, 0) : start].lower())[::-1]
    after = _WORD.findall(sentence[end : end + 70].lower())
    if is_name(sentence, start, end):
        # What the sentence does with the thing says little of when the thing is.
        nouns = [word for word in after[:4] if word[0] not in "'’,"]
        before = before[before[:1] in (["the"], ["a"], ["its"]) :]
        return ["name", *("n:" + noun for noun in nouns[:3]), *("nb:" + word for word in before[:2])] + [
            "nv:" + verb for verb in _verbs(before)[:1] + ["_" + verb for verb in _verbs(after)[:1]]
        ]
    before = before[before[:1] == ["on"] :]
    first, second = [*before, "^", "^"][:2]
    features = ["bias", "l1:" + first, "l2:" + second, f"l12:{second}_{first}", "r1:" + "".join(after[:1])]
    features += ["l1past"] * _is_past_verb(first)
    features += ["l:" + word for word in before[:8]]
    left, right = _verbs(before), _verbs(after)
    if left:
        features += ["v:" + left[0], "vv:" + "_".join(left[:2]), "vvv:" + "_".join(left[:3])]
        features += ["w:" + verb for verb in left[1:]]
    # A date that opens its clause goes with the verb after it.
    side = "r" if left and first not in (",", ";", ":", "and", "but", "that") else "o"
    features += [f"{side}past"] * ("ED" in map(_verb_class, after[:8]))
    features += [f"{side}v:{''.join(right[:1])}", f"{side}vv:{'_'.join(right[:2])}"]
    return features + [f"{side}:{word}" for word in after[:6]]


def _verbs(words: list[str]) -> list[str]:
    return list(filter(None, map(_verb_class, words)))


@lru_cache(maxsize=50_000)
def _verb_class(word: str) -> str:
    return word if word in _AUXILIARIES else "ED" * _is_past_verb(word)


def _chinese(sentence: str, start: int, end: int) -> list[str]:
    """Chinese marks only the future: 将于20日, 20日将. In 20日表示将, the marker belongs to what was said."""
    *earlier, before = _CLAUSE_END.split(_NUMBERS.sub("", sentence[max(start - 40, 0) : start]))
    clauses = _CLAUSE_END.split(_NUMBERS.sub("", sentence[end : end + 40]))
    # A date that opens a sentence is a clause of its own, and its verb is in the next.
    after = "".join(clauses[:2]) if len(clauses[0]) <= 5 and len(before) <= 4 else clauses[0]
    before, (after, *said) = _REPORTING.split(before)[-1], _REPORTING.split(after)
    features = ["bias", "l1:" + before[-1:], "l2:" + before[-2:], "r1:" + after[:1], "r2:" + after[:2]]
    features += ["reports"] * bool(said) + ["ahead"] * bool(_AHEAD.search(before) or _AHEAD.search(after))
    for side, text in (("l", before[-12:]), ("r", after[:20]), ("e", "".join(earlier[-1:]))):
        features += [side + "ahead"] * bool(_AHEAD.search(text))
        features += [f"{side}:{text[place : place + 2]}" for place in range(len(text) - 1) if side != "e"]
    return features


FEATURES = {"en": _english, "zh": _chinese}
