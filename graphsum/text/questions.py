"""What an English or Chinese question asks about, and what kind of answer it wants."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal, cast

from graphsum.text.characters import has_han, lazy_pattern, normalise
from graphsum.text.forms import forms_of
from graphsum.text.interrogatives import is_question
from graphsum.text.words import Segmenter, is_stop_word, term_of

Kind = Literal["figure", "date", "name", "place", "reason"]

FRAMING_WEIGHT = 0.1
_GENERAL_WEIGHT = 0.5


def _terms(words: str) -> frozenset[str]:
    return frozenset(map(term_of, words.split()))


# These say that something is being asked, and nothing of what about.
_FRAMING = _terms("""
    describe discuss discussion explain summarize summarise summary tell say said talk mention note identify
    list give given provide include specify show outline detail information example overview please know known
    think thought opinion view happen occur latest recent current news update regarding concerning surrounding
    related involve main mainly key major various kind type sort way thing point extent nature status aspect
    possible particular significant take taken took make made get got go going went come came like want need
    people person whole meeting topic done learn elaborate contribute
    介绍 总结 概括 说明 解释 描述 讨论 告诉 请问 请 情况 发生 最新 最近 目前 消息 新闻 进展 有关 相关 主要
    方面 内容 事情 事件 一下 看法 知道 进行 时间 人数 人 事 说 做 会议 具体
""")
# These say which side of a subject is meant, and an answer often does without them.
_GENERAL = _terms("""
    cause reason effect impact result outcome consequence factor step measure effort action method procedure
    problem issue challenge development trend reaction react response respond advantage disadvantage benefit
    drawback pros cons argument perspective evidence use important successful attempt try lead led role
    group team present presentation decide decision conclusion propose suggest recommend agree disagree
    dispute controversy debate situation relationship stance attitude final overall conclude introduce
    争端 争议 态度 原因 影响 结果 后果 措施 反应 回应 造成 导致 采取 问题 作用 意义 发展
""")
# The words in which news reports what a question asks in other words.
_SYNONYMS = [
    group.split(",")
    for group in """
        die,died,dies,dead,death,killed,fatalities,toll injured,injuries,wounded,hurt
        pay,paid,bought,acquired,spent
        buy,bought,purchase,acquire,acquisition,takeover resign,resignation,quit,step_down,stepped_down
        arrest,detained cost,price US,U.S.,United_States UK,U.K.,United_Kingdom UN,U.N.,United_Nations
        EU,European_Union storm,cyclone,hurricane,typhoon
        explosion,blast,explode movie,film car,automobile,auto begin,began,start
        死亡,遇难,丧生,罹难,身亡,死 受伤,伤者,轻伤,重伤 失踪,失联 收购,并购,买下 辞职,请辞,下台
        获救,救出,营救 逮捕,被捕,拘捕 去世,逝世,病逝,离世
    """.split()
]
_SYNONYMS_OF = {term_of(word): group for group in _SYNONYMS for word in group}

_SPELLINGS = [
    (re.compile(pattern), other)
    for pattern, other in (
        (r"(?<=\w{3})is(?=(?:e[sd]?|ing|ations?)$)", "iz"),
        (r"(?<=\w{3})iz(?=(?:e[sd]?|ing|ations?)$)", "is"),
        (r"(?<=\w{3})our(?=s?$)", "or"),
        (r"(?<=[a-z]{2}[blmv])or(?=s?$)", "our"),
        (r"(?<=[a-z]{2})(?=[A-Z])", " "),
        (r"^([A-Z])([A-Z])([A-Z])$", r"\1 \2 \3"),
    )
]

# How a question asks for each kind, and the measure of `claims` that it then wants. The last few are the
# endings of a question put as a noun phrase.
_OPENING = r"(?:^\W*|, (?=\w+ (?:did|do|does|is|was|are|were|will|has|have)\b))"
_CUES = [
    (cast(Kind, kind), measure, lazy_pattern(pattern, re.IGNORECASE))
    for kind, measure, pattern in (
        ("reason", None, r"\bwhy\b|\bwhat (?:caused|reason)\b|为什么|为何|因何|什么原因|原因是什么"),
        (
            "date",
            None,
            rf"{_OPENING}(?:(?:since|until|by) )?when\b(?![^,]*, wh|[^,]*, how)|\bwhen\W*$"
            r"|\b(?:what|which) (?:year|date|day|month|century|decade)\b"
            r"|什么时[候间期]|何时|哪一?[年天]|几月(?:几[日号])?",
        ),
        ("figure", "age", r"\bhow old\b|\bwhat age\b|几岁|多少岁|多大(?:年[纪龄]|岁数)"),
        ("figure", "duration", r"\bhow long\b|多久|多长时间|(?<![哪这近前])几(?:年|天|个月|小时)"),
        ("figure", "length", r"\bhow (?:far|tall|deep|wide)\b|多[远深宽长]"),
        ("figure", "share", r"\bwhat (?:percentage|percent|share|proportion)\b|百分之(?:几|多少)"),
        (
            "figure",
            "money",
            r"(?<!by )\bhow much(?: money| (?=did|does|do|will|would|was|is|has|were)\b)|多少钱",
        ),
        (
            "figure",
            None,
            r"\bhow (?:many|much|big|large|strong|high|fast|heavy|often)\b"
            r"|^number of|多少[人名个]?|(?<!哪)几(?!乎)[人名个级次架家]?|多[大高]"
            r"|^\W*what(?:'s| is| was)?(?= (?:the )?(?:\w+ )?"
            r"(?:toll|magnitude|price|cost|number|score|amount|population|rate)\b)",
        ),
        (
            "place",
            None,
            rf"{_OPENING}where\b|\bwhere\W*$|\b(?:what|which) (?=(?:[\w.]+ )?"
            r"(?:city|country|state|town)\b)"
            r"|哪里|哪儿|何处|什么地方|在哪|哪[个座些]?(?=国|城市|地|省)",
        ),
        (
            "name",
            None,
            rf"{_OPENING}(?:(?:by|to) )?who(?:m|se)?\b|\bwhom?\W*$|^\W*which\b"
            r"|谁|哪[个位家支所部款座片套]",
        ),
        ("date", None, r"(?:时间|日期)(?:是什么)?\W*$"),
        ("figure", None, r"(?<=[数额量价率入])\W*$"),
        ("place", None, r"地点\W*$"),
    )
]
_PERSON = lazy_pattern(r"\bwho(?:m|se)?\b|谁|哪位", re.IGNORECASE)
_GAP = lazy_pattern(r"\b(?:what|which|how)\b|什么|哪|怎|如何", re.IGNORECASE)
_REQUEST = lazy_pattern(
    r"^\W*(?:please )?(?:describe|discuss|explain|summari[sz]e|tell|identify|include|list|give|provide"
    r"|specify|note|outline|track)\b|\bwhat(?:'s| is| has)? (?:happen|going on|known|the latest|new\b)"
    r"|\bwhat (?:did|does|do|has|have) .* (?:say|said|think|discuss|talk)\b"
    r"|介绍|总结|概括|描述|发生了?什么|怎么回事|(?:情况|进展)(?:如何|怎)|最新(?:消息|进展|情况)",
    re.IGNORECASE,
)
TOLLS = {"dead": _terms("die 死亡"), "injured": _terms("injured 受伤"), "missing": _terms("missing 失踪")}
_CHINESE_ASKING = re.compile("为什么|为何|什么样?|怎么样?|怎样|如何|哪些|是否|有没有|[吗呢了]|(?=死了)")
_PERSONAL = re.compile(
    r"\b(?:do|can|should|could|shall) [Ii]\b|\bmy\b|\b[Hh]ow (?:to|do you)\b|我(?:该|应该|要|的)"
)
_ABOUT = re.compile(
    r"(?:(?:who|what)(?:'s| is| was| are)|tell me about|what (?:is known|do we know) about|谁是|介绍一下)?"
    r"\s*(.+?)(?:是谁|是什么人)?[\s?.。]*",
    re.IGNORECASE | re.DOTALL,
)
_SAID = lazy_pattern(
    r"(?:what (?:has|have|had|did|does|do) (.{1,60}?) (?:said|say|been saying)( (?:about|on|of) .+?)?"
    r"|(.{2,15}?)([对就].+?)?[都曾]?(?:[说讲][了过]些?什么|怎么说的?|有何表态))[\s?.。]*",
    re.IGNORECASE,
)
_TYPED_SPACE = lazy_pattern(r"(?<=[一-鿿])\s+(?=[一-鿿])")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.?!])\s+(?=[A-Z])|(?<=[。?!])(?=.)|\n")
_DAY_OR_MONTH, _YEAR_SIGN = re.compile(r"(?<=\d) ([月日])(?!\S)"), re.compile(r"(?<=\d{4}) 年(?!\S)")
_CLAUSE_END = re.compile(r"[,;:()/]\s|[、()/]|\b(?:in the end|in total|so far)\b(?! of)")
_HELPER = re.compile(r"\b(?:did|does|will) (?!the\b)")
_PAST = frozenset(
    "won lost bought sold paid built shot stole stolen wrote written found beat sank struck hit held".split()
)
_LAST_VERB = re.compile(r"\b(?:[Ww]here|[Ww]hen|[Ww]hy|[Hh]ow) (?:did|does|do|will) .+ ([a-z]+)\W*$")
_DETERMINER = r"(?:\b(?:the|an?|his|her|its|their)|'s)"
# These only frame most questions, but are the whole point of "Who made it?".
_LIGHT_DEED = re.compile(r"^\W*who (made|makes|took|takes|gave|gives|got|leads|led)\b", re.IGNORECASE)
_PARTICLES = frozenset("bin ibn al el de da del van von der la le of".split())
_NAME_TAGS = frozenset(["nr", "nrt", "nrfg", "ns", "nt", "nz"])
_LONGEST_NAME, _CHINESE_NAME = 5, 3
_SHORT_QUESTION = 7


@dataclass(frozen=True)
class Asked:
    """A word of a question."""

    word: str
    others: tuple[str, ...]
    """The words and phrases that may stand for it."""
    weight: float
    """Before its rarity is known: 1, or less for a word that frames the question."""
    name: int | None
    """Which of the question's names it is part of. A year is a name too."""
    parts: tuple[str, ...] = ()
    """The single words of its longer translations."""

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.word, *self.others)

    @property
    def pieces(self) -> list[str]:
        """What a text may have alone: its `parts`, and a long Chinese word's pairs of characters."""
        is_long = len(self.word) > 2 and has_han(self.word) and self.word.isalpha()
        return [*self.parts, *(self.word[at : at + 2] for at in range(len(self.word) - 1) if is_long)]

    @property
    def is_framing(self) -> bool:
        return self.weight <= FRAMING_WEIGHT


@dataclass(frozen=True)
class Question:
    text: str
    lang: str
    """`zh` if it has Chinese in it, else `en`."""
    words: tuple[Asked, ...]
    opening: int
    """How many of the words its first sentence has. The others go into detail."""
    is_personal: bool
    """It asks for advice, as "How do I" does."""
    kind: Kind | None
    """What it wants, if that is one fact."""
    measure: str | None
    """Of a figure, as `Amount.measure` has it."""
    gap: int
    """How many of the words stand before the "what" or "how many" that the answer would replace."""
    is_broad: bool
    """It asks several things, or for an account, or it only names a subject."""
    phrase: str | None
    """What may be a bare name: all of a short question, or the X of "Who is X?"."""
    speaker: str | None = None
    """The X of "What has X said?"."""
    has_topic: bool = False
    """It asks what the speaker said of something."""

    @property
    def is_telling(self) -> bool:
        """Whether it has a word that does more than frame it."""
        return not all(asked.is_framing for asked in self.words)

    @property
    def is_short(self) -> bool:
        """Whether it asks one thing, so that an answer must have nearly all of it."""
        return self.opening == len(self.words) and sum(a.weight == 1 for a in self.words) <= _SHORT_QUESTION

    @property
    def wants_person(self) -> bool:
        return _PERSON.search(self.text) is not None

    @cached_property
    def deed(self) -> int | None:
        """Which of the words says what was done, where that shows: "won", "arrested", "did X die", 收购."""
        has_helper, last = _HELPER.search(self.text) is not None, _LAST_VERB.search(self.text)
        for index, asked in enumerate(self.words):
            follows_name = index > 0 and self.words[index - 1].name is not None
            is_verb = asked.word.endswith("ed") or asked.word in _PAST or (has_helper and follows_name)
            is_verb |= index == 0 and self.text.lower().startswith(f"who {asked.word} ")
            is_verb |= last is not None and last[1] == asked.word
            # As in "the stolen violin".
            is_verb = is_verb and not re.search(rf"{_DETERMINER} {re.escape(asked.word)}\b", self.text)
            if has_han(asked.word):
                ends_clause = re.search(rf"{re.escape(asked.word)}(?:[了过的?？]|$)", self.text) is not None
                is_verb = ends_clause and _tag(asked.word) == "v"
            if is_verb and asked.name is None and asked.weight == 1:
                return index
        return None

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(term_of(form) for asked in self.words for form in asked.forms)


def read_question(text: str, segmenter: Segmenter = Segmenter()) -> Question:  # noqa: B008 - it is frozen
    # `normalise` would close up the spaces that part a Chinese query's words.
    plain = normalise(
        _TYPED_SPACE.sub("、", text.encode(errors="replace").decode().replace("\0", " "))
    ).strip()
    sentences = [sentence for sentence in _SENTENCE_END.split(plain) if any(map(str.isalnum, sentence))]
    phrase = _phrase(plain, segmenter) if len(sentences) == 1 else None
    asking = [
        at
        for at, sentence in enumerate(sentences)
        if is_question(sentence.replace('"', "")) or _GAP.search(sentence)
    ]
    kind, measure, rest, is_broad = None, None, "", True
    # Sentences that ask nothing set the scene for the one that does.
    if sentences and len(asking) <= 1 and not any(map(_REQUEST.search, sentences)):
        sentence = sentences[at := asking[0] if asking else -1]
        found = _GAP.search(sentence)
        if cued := next(((*cue[:2], own) for cue in _CUES if (own := cue[2].search(sentence))), None):
            kind, measure, found = cued
            sentences[at] = f"{sentence[: found.start()]}, what {sentence[found.end() :]}"
        rest, is_broad = sentence[found.end() :] if found else "", not (asking or cued)
    words: dict[str, Asked] = {}
    opening, light = 0, _LIGHT_DEED.search(plain)
    for word, name, sentence in _words(sentences, segmenter):
        asked = _asked(word, name, is_deed=light is not None and light[1] == word)
        words.setdefault(term_of(_SYNONYMS_OF.get(term_of(word), [word])[0]), asked)
        opening = opening if sentence else len(words)
    if kind == "figure":
        measure = next((toll for toll, terms in TOLLS.items() if terms & words.keys()), measure)
    lang = "zh" if has_han(plain) else "en"
    gap = next((at for at, asked in enumerate(words.values()) if asked.word in rest), len(words))
    is_broad |= len(words) == 1 and not (rest or kind)  # As in "Brexit?".
    is_personal = _PERSONAL.search(plain) is not None
    return Question(
        text, lang, tuple(words.values()), opening, is_personal, kind, measure, gap, is_broad, phrase,
        *_speaker(plain),
    )  # fmt: skip


def _asked(word: str, name: int | None, *, is_deed: bool) -> Asked:
    term = term_of(word)
    weight = 1.0
    if name is None and not is_deed:
        weight = FRAMING_WEIGHT if term in _FRAMING else _GENERAL_WEIGHT if term in _GENERAL else 1.0
    others = {term_of(form): form.replace("_", " ") for form in forms_of(word)} if weight == 1 else {}
    forms = [
        *_spellings(word),
        *others.values(),
        *(form.replace("_", " ") for form in _SYNONYMS_OF.get(term, ())),
    ]
    return Asked(word, tuple(dict.fromkeys(form for form in forms if form != word)), weight, name)


def _spellings(word: str) -> list[str]:
    """British for American and the reverse, and GenXers as Gen Xers."""
    return [respelt for pattern, other in _SPELLINGS if (respelt := pattern.sub(other, word)) != word]


def _words(sentences: list[str], segmenter: Segmenter) -> Iterator[tuple[str, int | None, int]]:
    """The content words, each with the number of its name and of its sentence."""
    names = 0
    for number, sentence in enumerate(sentences):
        clauses = [_cut(clause, segmenter) for clause in _CLAUSE_END.split(sentence)]
        latin = [word for clause in clauses for word in clause if word.isascii() and word.isalpha()]
        # In a headline's or a shout's capitals no name stands out.
        shows_names = len(latin) <= _LONGEST_NAME or sum(map(str.islower, latin)) * 4 >= len(latin)
        for index, clause in enumerate(clauses):
            named = [shows_names and is_name(word) for word in clause]
            if index == 0 and clause and clause[0].istitle():
                is_plain = term_of(clause[0]) in _FRAMING or term_of(clause[0]) in _GENERAL
                named[0] = named[0] and not is_plain and (len(clause) == 1 or named[1])
            for place, word in enumerate(clause):
                continues = place and named[place - 1] and (word + clause[place - 1]).isalpha()
                names += named[place] and not (continues and not has_han(word))
                if not is_stop_word(word):
                    yield word.removesuffix("'s"), names if named[place] else None, number


def _cut(clause: str, segmenter: Segmenter) -> list[str]:
    """The segmenter cuts a Chinese name that it does not know into characters, so those are joined again."""
    words: list[str] = []
    for piece in _CHINESE_ASKING.split(clause):
        for is_loose, run in groupby(segmenter.words(piece), _is_loose_character):
            group = list(run)
            words += ["".join(group)] if is_loose else group
    # The segmenter takes the 案 of "张三案" for part of the name.
    words = [
        word[:-1] if len(word) > 3 and word[-1] == "案" and _tag(word) == "nr" else word for word in words
    ]
    # A month or a day is one word with its number, and a year is its number alone.
    return _DAY_OR_MONTH.sub(r"\1", _YEAR_SIGN.sub("", " ".join(words))).split()


def _is_loose_character(word: str) -> bool:
    return (
        len(word) == 1
        and has_han(word)
        and not (is_stop_word(word) or word in _FRAMING or word in "年月日死")
    )


def is_name(word: str) -> bool:
    if has_han(word):
        return len(word) > 1 and word.isalpha() and _tag(word) in _NAME_TAGS
    return not is_stop_word(word) and (word != word.lower() or bool(re.fullmatch(r"(?:19|20)\d\d", word)))


def _tag(word: str) -> str:
    import rjieba

    return str(rjieba.tag(word)[0][1])


def _speaker(question: str) -> tuple[str | None, bool]:
    found = _SAID.fullmatch(question)
    return (found[1] or found[3], bool(found[2] or found[4])) if found else (None, False)


def _phrase(question: str, segmenter: Segmenter) -> str | None:
    found = _ABOUT.fullmatch(question)
    phrase = found[1].strip("\"'“” ") if found else ""
    words = segmenter.words(phrase)
    if has_han(phrase):
        is_whole = (
            len(phrase) <= _CHINESE_NAME
            or len(_cut(phrase, segmenter)) == 1
            or all(is_name(w) or len(w) == 1 for w in words)
        )
        is_asking = _CHINESE_ASKING.search(phrase) or any(cue.search(phrase) for _, _, cue in _CUES)
        return phrase if is_whole and not is_asking else None
    is_plain = not any(is_stop_word(word) and word not in _PARTICLES for word in words)
    return phrase if is_plain and 0 < len(words) <= _LONGEST_NAME else None
