"""Tells an article's prose from what stands around it, and the sentences that lean on the one before."""

import re
from collections.abc import Sequence
from enum import IntEnum

from graphsum.text.language import has_han


class Kind(IntEnum):
    PROSE = 0
    LEANING = 1
    """It opens on a pronoun or a connective, or ends on "he said"."""
    AWKWARD = 2
    """A question, a lead-in, a likely caption, half of a quotation, or one without its speaker."""
    FRAGMENT = 3
    CREDIT = 4
    """A byline, a caption or a notice."""


_CLOSERS = "\"'”’»)]）」』》】 "
_QUOTES = ('"', "“", "”", "``", "''")
_STOPS = tuple(".!?…。！？；;:：")
_CITATION = re.compile(r"(?:\s*\[[^\[\]]{1,20}\])+$")
_LOWER_CASE_WORD = re.compile(r"[a-z]+\b")
_LONGEST_HEADING = 16
_LONGEST_CREDIT = 45
_CHARACTERS_PER_WORD = 2

_NAME = r"[A-Z][\w.'’-]*"
_CREDIT_OPENING = re.compile(
    rf"""[(\[（【]?(?:
        (?i:by|from\ our\ correspondent)\ {_NAME}(?:[,/|]?\ (?:{_NAME}|and|in|for|of|the|de|van|[\d,|/-]+))+
            (?:,\ [\w ]{{0,30}}(?i:writer|reporter|correspondent|editor)s?)?[.)\]]*$
      | (?i:(?:additional\ )?reporting|writing|editing|written|edited|compiled|photos?|photographs?|pictures?
            |images?|illustration)\ (?i:by|courtesy)\b
      | (?i:(?:file\ )?(?:photo|photograph|image|picture|video|graphic|map|chart|illustration)s?
            (?:\ (?:credit|caption|source))?|pictured|caption|credit|sources?|author|byline
            |related|tags|see\ also|editor['’]s\ note|published|updated|posted)\ ?[:：]
      | (?i:figure|fig\.|table)\ \d+[.:]\s
      | (?i:copyright\ (?:©|\(c\)|\d)|click\ here|read\ more|(?:sign\ up|subscribe)\ (?:for|to|now)\b
            |follow\ us|share\ this|advertisement\W*$|file\ photo\b|https?://\S+$)
      | ©
      | (?:本报|新华社|实习)?(?:记者|通讯员|作者|编辑|责任编辑|责编|来源|摄影|校对|审核|原标题|文|图)
            [\s:：/／|｜丨]
      | 图为|资料图|点击(?:查看|进入|阅读)|扫码关注|[图表]\ ?\d+[\s:：]
    )""",
    re.VERBOSE,
)
_CREDIT_MARK = re.compile(
    "contributed to this (?:article|report|story)|contributed reporting|All rights reserved|AP Photo|/Getty"
    "|, from file|Image: |Photo: |Credit: |版权所有|未经授权|不得转载"
)
_PICTURE_CREDIT = re.compile(r"\W?(?:Image|Photo|Credit|AP Photo)\b.{0,60}$")
_CREDIT_ENDINGS = ("供图", " 摄", "/摄", "／摄")
_LEANING = re.compile(
    r"""[\W_]*(?:
        (?:He|She|They|It|His|Her|Their|Its|These|Those|That|Such|But|And|Or|Nor|So(?!\ far)|Yet|Also|However
          |Still|Then|Thus|Instead|Meanwhile|Moreover|Furthermore|Nevertheless|Nonetheless|Therefore|Otherwise
          |Besides|Likewise|Similarly|Indeed|Others|In\ addition,|As\ a\ result|For\ (?:example|instance)
          |Afterwards?|Consequently|Since\ then|(?:After|Before|Despite)\ (?:that|this),|At\ the\ same\ time,
          |(?:[^\s,]+\ ){1,7}of\ them
          |The\ (?:latter|former)\b(?=,|\ (?:is|was|has|had))
          |This(?!\ (?:year|week|month|morning|evening|weekend|season|paper|article|report|study))
          |(?:In|On|At|By|Last|This|Next|Earlier|Later|Now|Today|Yesterday)
            (?:\ \w+){0,2},?\ (?:he|she|it|they)
        )\b
      | 他|她|它|但|而且|而是|然而|不过|可是|因此|所以|于是|此外|另外|同时|与此同时|其中|对此|为此|随后|并且
      | 这(?:些|样|也|就|一|是)
    )""",
    re.VERBOSE,
)
_UNNAMED_SPEAKERS = tuple(f" {who} {verb}." for who in ("he", "she", "they") for verb in ("said", "added"))
# At the start of an article these refer to nothing earlier.
_FORWARD_POINTERS = ("It", "This", "These", "这")


def classify(sentences: Sequence[str]) -> list[Kind]:
    """The kind of each sentence of one article.

    A missing stop or capital marks a fragment only where the article as a whole uses them.
    """
    endings = [_ending(sentence) for sentence in sentences]
    stopped = [ending in _STOPS for ending in endings]
    stopped_size = sum(len(sentence) for sentence, stop in zip(sentences, stopped, strict=True) if stop)
    uses_stops = stopped_size > 0.65 * sum(map(len, sentences))
    lowered = [_LOWER_CASE_WORD.match(sentence) is not None for sentence in sentences]
    uses_capitals = sum(lowered) < 0.3 * len(sentences)
    kinds: list[Kind] = []
    has_prose = False
    for index, sentence in enumerate(sentences):
        # A text may simply end without a stop; a sign-off is a word or two.
        longest_heading = 2 if index == len(sentences) - 1 else _LONGEST_HEADING
        lacks_capital = uses_capitals and lowered[index] and not has_han(sentence)
        if _is_credit(sentence):
            kind = Kind.CREDIT
            if index and _is_caption(sentences[index - 1], sentence):
                kinds[-1] = max(kinds[-1], Kind.AWKWARD)
        elif (
            (uses_stops and not stopped[index] and _length(sentence) <= longest_heading)
            or (lacks_capital and _length(sentence) <= _LONGEST_HEADING)
            or not any(map(str.isalpha, sentence))
        ):
            kind = Kind.FRAGMENT
        elif _leans(sentence) and (has_prose or not sentence.startswith(_FORWARD_POINTERS)):
            kind = Kind.LEANING
        elif endings[index] in "?？:：" or lacks_capital or _is_loose_quote(sentence):
            kind = Kind.AWKWARD
        else:
            kind = Kind.PROSE
        kinds.append(kind)
        has_prose = has_prose or kind < Kind.FRAGMENT
    return kinds


def _ending(sentence: str) -> str:
    if sentence.endswith("]"):
        sentence = sentence[:-100] + _CITATION.sub("", sentence[-100:])
    return sentence.rstrip(_CLOSERS)[-1:] or " "


def _length(sentence: str) -> int:
    return len(sentence) // _CHARACTERS_PER_WORD if has_han(sentence) else len(sentence.split())


def _is_credit(sentence: str) -> bool:
    is_marked = (
        _CREDIT_OPENING.match(sentence, endpos=400)
        or _CREDIT_MARK.search(sentence)
        or sentence.rstrip(_CLOSERS).endswith(_CREDIT_ENDINGS)
    )
    return bool(is_marked) and _length(sentence) <= _LONGEST_CREDIT


def _leans(sentence: str) -> bool:
    return _LEANING.match(sentence) is not None or sentence.endswith(_UNNAMED_SPEAKERS)


def _is_caption(sentence: str, credit: str) -> bool:
    """Likely but not certain: the sentence before a picture's bare credit may be the article's own."""
    return _PICTURE_CREDIT.match(credit) is not None and _length(sentence) <= _LONGEST_CREDIT


def _is_loose_quote(sentence: str) -> bool:
    marks = sum(map(sentence.count, _QUOTES))
    return marks % 2 == 1 or (marks == 2 and sentence.startswith(_QUOTES) and sentence.endswith(_QUOTES))
