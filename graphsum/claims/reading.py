"""What an English or Chinese sentence asserts: its words and names, its figures, its time and its denials."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from graphsum.claims.amounts import Amount, find_amounts
from graphsum.text.characters import has_han, lazy_pattern, normalise
from graphsum.text.forms import BASE_OF
from graphsum.text.words import Segmenter, is_stop_word, term_of
from graphsum.translation.dictionary import Dictionary

# These stand in the text, as words, while it is cut up.
_FIGURE, _CLAUSE, _GAP = "0figure", "0clause", "0gap"
_BREAK = lazy_pattern(r"[,;:!?。()]|\b(?:but|because|while|although)\b")
_NO_DENIAL = lazy_pattern(
    r"\bnot only\b|\bnot just\b(?=.*\bbut\b)|\bno(?:[.-]| (?:matter|doubt|\w+ than))|\b(?:or not|not least)\b"
    r"|不得不|不[仅但]|而不是|是不是",
    re.IGNORECASE,
)
_DENIAL = lazy_pattern(
    r"not|no|never|neither|nor|none|nobody|nothing|nowhere|cannot|\w+n't|without|unable|den(?:y|ies|ied|ying)"
    r"|(?:refus|fail)(?:e|es|s|ed|ing)?|否认|拒绝|[并尚从绝毫暂均仍还也都]?(?:[不没未无]|没有)[会能再予是曾法有得可要见获被]?|并非"
)
# From the plainest denial to the words with which a translation often renders one.
NEGATIVES = [
    lazy_pattern(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?:not|never|cannot)\b|n't\b|[尚并]未|没有|不[是会能]|并不",
        r"\b(?:no|not|never|cannot|neither|nor|none|nobody|nothing|without)\b|n't\b|[不没未无非]",
        r"\b(?:un(?!it|ion|der|iv|iq|til)\w{3,}|non\w+|dis\w{4,}|i[mnlr]\w+(?:ble|ent|ate)|\w+less|lack\w*|yet"
        r"|fail\w*|refus\w+|den[yi]\w*|declin\w+|reject\w*|resist\w*|far from)\b|[否勿莫缺拒禁免]|阻止",
        r"\b(?:few|little|hardly|barely|rarely|only|ban\w*|stop\w*|avoid\w*|prevent\w*|ignor\w+|against|instead"
        r"|rather|miss\w*|los[te]|free|too|remain\w*|still|doubt\w*|whether|if|until|away|out)\b|[别难仅只才少失]",
    )
]
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_CHINESE_WEEKDAY = lazy_pattern("(?:周|星期|礼拜)([一二三四五六日天])")
_PERIOD = lazy_pattern(
    r"\b(first|second|third|fourth)[- ](?:quarter|half)|第?([一二三四])季度|([上下])半年", re.I
)
_NOW = lazy_pattern(
    r"\b(?:to(?:day|night|morrow)|yesterday|this morning)\b|[今昨明][天日晚晨]|当[天日]", re.I
)
_TO_COME = lazy_pattern(
    r"\b(?:will|would|may|might|could|plans? to|(?:expected|due|set) to)\b|将|计划|拟|可能|预计"
)
_RUNNING = lazy_pattern(
    r"\b(?:toll|total|risen|rose|rises|climb\w*|now|so far|to date|bring\w*)\b"
    r"|[升增]至|人数|累计|截至|目前|已(?:致|造成|导致|有)",
    re.IGNORECASE,
)
_CORRECTS = lazy_pattern(
    r"\b(?:revis|lower|correct|updat|earlier|previous|initial)|[下上]调|修正|更正|此前|核实", re.I
)
_TYPOGRAPHY = lazy_pattern(r"""[\s"'“”‘’`]+""")
_DENIED_WORDS = 3
_RARE, _NAMELESS_STOP_WORD = 1.0, 0.15
_NO_MEANINGS: frozenset[int] = frozenset()
_SEGMENTER = Segmenter()


class Word(NamedTuple):
    text: str
    term: str
    weight: float
    """How rare it is in the news, up to 1."""
    senses: Mapping[str, float]
    """The English terms that it may stand for, if it was read through the dictionary."""
    meanings: frozenset[int]
    opposites: frozenset[int]
    """Numbers of the groups in `meanings.txt`."""


class Mention(NamedTuple):
    amount: Amount
    before: range
    after: range
    """The places of the words beside it in its clause, which say what it measures."""


@dataclass(frozen=True, eq=False)
class Claim:
    text: str
    words: tuple[Word, ...]
    """Without stop words, figures, their units, and words of denial."""
    mentions: tuple[Mention, ...]
    denials: tuple[range, ...]
    """For each word of denial, the places of the words that follow it."""
    times: frozenset[tuple[str, str]]
    """Each with its kind, such as `month`: only two of a kind can disagree."""

    def __add__(self, other: "Claim") -> "Claim":
        """What two sentences say together."""

        def moved(places: range) -> range:
            return range(places.start + len(self.words), places.stop + len(self.words))

        return Claim(
            f"{self.text} {other.text}",
            self.words + other.words,
            (*self.mentions, *(Mention(m.amount, moved(m.before), moved(m.after)) for m in other.mentions)),
            (*self.denials, *map(moved, other.denials)),
            self.times | other.times,
        )

    @cached_property
    def amounts(self) -> frozenset[Amount]:
        return frozenset(mention.amount for mention in self.mentions)

    @cached_property
    def is_chinese(self) -> bool:
        return is_chinese(self.text)

    @cached_property
    def sequence(self) -> list[str]:
        return [word.term for word in self.words]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self.sequence)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.sequence)

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        return set(zip(self.sequence, self.sequence[1:], strict=False))

    @cached_property
    def beginnings(self) -> set[str]:
        """Of its longer terms, so that "investigator" is found in "investigation"."""
        return {term[:5] for term in (self.senses if self.is_chinese else self.terms) if len(term) >= 5}

    @cached_property
    def senses(self) -> dict[str, float]:
        found: dict[str, float] = {}
        for word in self.words:
            for term, weight in word.senses.items():
                found[term] = max(weight, found.get(term, 0))
        return found

    @cached_property
    def meanings(self) -> frozenset[int]:
        return _NO_MEANINGS.union(*[word.meanings for word in self.words])

    @cached_property
    def names(self) -> list[int]:
        """The places of the words that are part of a name."""
        if not self.is_chinese:
            # A capital says nothing in a headline, nor on a common word that opens a sentence.
            places = [p for p, w in enumerate(self.words) if w.text[0].isupper() and (p or w.weight > 0.8)]
            return places if len(places) < len(self.words) else []
        import rjieba

        tagged = {word for word, tag in rjieba.tag(self.text) if tag[:2] in ("nr", "ns", "nt", "nz")}
        return [
            place for place, word in enumerate(self.words) if word.text in tagged or word.text[0].isupper()
        ]

    def may_be_name(self, place: int) -> bool:
        word = self.words[place]
        return word.text[0].isupper() or place in self.names or (has_han(word.text) and word.weight == _RARE)

    @cached_property
    def negatives(self) -> list[int]:
        """How many of its words deny or may do, for each of `NEGATIVES`."""
        return [len(pattern.findall(self.text)) for pattern in NEGATIVES]

    @cached_property
    def cues(self) -> tuple[bool, ...]:
        """Whether it speaks of its own day, of what is to come, and of a count so far."""
        return tuple(cue.search(self.text) is not None for cue in (_NOW, _TO_COME, _RUNNING))

    @cached_property
    def corrects(self) -> bool:
        return _CORRECTS.search(self.text) is not None


def is_chinese(text: str) -> bool:
    """An English sentence may quote a word of Chinese."""
    return has_han(text) and len(text.encode()) > 1.3 * len(text)


def wording_of(sentence: str) -> str:
    """The same for copies that differ only in their spaces and quotation marks."""
    return _TYPOGRAPHY.sub("", sentence)


def claim_of(sentence: str, dictionary: Dictionary | None = None) -> Claim:
    """Through a dictionary, it can be compared with a sentence of the other language."""
    # A cache would take a default that is left out for another call.
    return _read(sentence, dictionary)


@lru_cache(maxsize=2**13)
def _read(sentence: str, dictionary: Dictionary | None) -> Claim:
    # Normalising would make a thousands separator of a clause comma.
    text = normalise(sentence.replace("，", ";"))
    amounts, pieces, done = [], [], 0
    for start, end, amount in find_amounts(text):
        amounts.append(amount)
        pieces.append(text[done:start])
        done = end
    marked = f" {_FIGURE} ".join(piece.replace(_FIGURE, "") for piece in [*pieces, text[done:]])
    times = {_time_of(amount) for amount in amounts if amount.is_time}
    times.update(("period", "".join(found).lower()) for found in _PERIOD.findall(text))
    marked = (
        marked.replace("United States", "US").replace("United Nations", "UN").replace("United Kingdom", "UK")
    )
    if not text.isascii():
        marked = _CHINESE_WEEKDAY.sub(
            lambda day: f" {_WEEKDAYS[min('一二三四五六日天'.index(day[1]), 6)]} ", marked
        )
        marked = re.sub("[·•、“”]", f" {_GAP} ", marked)
    tokens = _SEGMENTER.words(_BREAK.sub(f" {_CLAUSE} ", _NO_DENIAL.sub(" ", marked)))

    words: list[Word] = []
    figures, denials, clauses = [], [], [0]
    for role, run in groupby(tokens, _role_of):
        if role == "word":
            words += _words(list(run), dictionary)
        elif role == _FIGURE:
            figures += [(len(words), len(clauses)) for _ in run]
        elif role == "denial":
            denials += [(len(words), len(clauses)) for _ in run]
        elif role == "weekday":
            times.update((role, day.lower()) for day in run)
        elif role == _CLAUSE:
            clauses.append(len(words))
    clauses.append(len(words))
    mentions = (
        Mention(amount, range(max(at - 3, clauses[clause - 1]), at), range(at, min(at + 2, clauses[clause])))
        for amount, (at, clause) in zip(amounts, figures, strict=False)
    )
    denied = (range(at, min(at + _DENIED_WORDS, clauses[clause])) for at, clause in denials)
    return Claim(text, tuple(words), tuple(mentions), tuple(denied), frozenset(times))


def _time_of(amount: Amount) -> tuple[str, str]:
    if amount.unit == "clock":
        return "clock", amount.value
    return "month" if amount.value.isalpha() else "year" if len(amount.value) == 4 else "day", amount.value


@lru_cache(maxsize=2**16)
def _role_of(token: str) -> str:
    if token in (_FIGURE, _CLAUSE, _GAP):
        return token
    return (
        "denial" if _DENIAL.fullmatch(token.lower()) else "weekday" if token.lower() in _WEEKDAYS else "word"
    )


def _words(tokens: list[str], dictionary: Dictionary | None) -> Iterator[Word]:
    if dictionary is not None and any(map(has_han, tokens)):
        for text, senses in dictionary.read(" ".join(tokens)):
            yield _any_word(text)._replace(senses=senses)
        return
    phrases, skipped = _lexicon().phrases, -1
    for place, token in enumerate(tokens):
        word = _content_word(token, dictionary is not None)
        if word and word.term in phrases and "".join(tokens[place + 1 : place + 2]) in phrases[word.term]:
            skipped = place + 1
            yield _any_word(f"{word.term}_{tokens[skipped]}")
        elif word and place != skipped:
            yield word


@lru_cache(maxsize=2**16)
def _content_word(token: str, with_senses: bool) -> Word | None:
    word = _any_word(token)
    if is_stop_word(token):
        return word._replace(text=token.lower(), weight=_NAMELESS_STOP_WORD) if word.opposites else None
    if with_senses and (readings := Dictionary().read(token)):
        return word._replace(senses=readings[0].terms)
    return word


@lru_cache(maxsize=2**16)
def _any_word(text: str) -> Word:
    term, lexicon = base_of(text), _lexicon()
    meanings, opposites = (frozenset(table.get(term, ())) for table in (lexicon.meanings, lexicon.opposites))
    return Word(text, term, rarities().get(term, _RARE), {term: 1.0}, meanings, opposites)


def base_of(word: str) -> str:
    head, joint, particle = word.partition("_")
    term = term_of(head) if not joint else head
    return BASE_OF.get(term, term) + joint + particle


def synonyms_of(word: str) -> list[str]:
    """The words of either language that share a meaning with it. A phrase has an underscore."""
    lexicon = _lexicon()
    return [other for number in lexicon.meanings.get(base_of(word), ()) for other in lexicon.groups[number]]


class _Lexicon(NamedTuple):
    groups: list[list[str]]
    meanings: dict[str, set[int]]
    opposites: dict[str, set[int]]
    phrases: dict[str, set[str]]
    """By a verb's term, the particles that make another verb of it."""


@cache
def _lexicon() -> _Lexicon:
    lexicon, count = _Lexicon([], defaultdict(set), defaultdict(set), defaultdict(set)), 0
    for line in files(__package__).joinpath("meanings.txt").read_text("utf-8").splitlines():
        sides = [] if line.startswith("#") else line.split("|")
        groups = [(side, group) for side, text in enumerate(sides) for group in text.split(",")]
        for number, (side, group) in enumerate(groups, count):
            for head, joint, particle in (word.partition("_") for word in group.split()):
                term = base_of(head)
                if joint:
                    lexicon.phrases[term].add(particle)
                lexicon.meanings[term + joint + particle].add(number)
                lexicon.opposites[term + joint + particle].update(
                    other for other, (its_side, _) in enumerate(groups, count) if its_side != side
                )
        lexicon.groups.extend(group.split() for _, group in groups)
        count += len(groups)
    return lexicon


@cache
def rarities() -> dict[str, float]:
    lines = files(__package__).joinpath("rarities.tsv").read_text("utf-8").splitlines()
    return {term: float(rarity) for rarity, *terms in map(str.split, lines) for term in terms}
