"""A text's sentences with the part that each plays: as its file marks it, or else as its wording shows."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from graphsum.model.documents import BODY, Part, Role, Stretch
from graphsum.text.characters import has_han, lazy_pattern
from graphsum.text.kickers import kicker_length
from graphsum.text.languages import PAIRED
from graphsum.text.splitting import split_sentences
from graphsum.text.turns import find_turns
from graphsum.text.wrapping import Span

_STOP = lazy_pattern(
    r"[.!?…。！？][\"'”’)\]）」』*†⁰¹²³⁴-⁹,\s]*(?:\[[^\[\]]{1,20}\]|(?<!\d\.)(?<!\d)\d{1,3})*$"
)
_NUMBERING = (
    r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,4}\.|[A-H](?:\.\d)*\.?)\s+(?=[^\W\da-z])"
    r"|[一二三四五六七八九十\d]{1,3}、|第.{1,3}[章节節]\s*|[（(][一二三四五六七八九十]{1,3}[)）]"
)
_NUMBERED = lazy_pattern(_NUMBERING)
_RUN_IN_HEADING = lazy_pattern(r"\d\.\d(?:\.\d)?\.? [A-Z][a-z]+[^.]{0,70}\.$")
_REFERENCES = (
    "references?(?: and notes| cited)?|bibliography|(?:works|literature) cited|sources|citations"
    "|further reading|external links|[参參]考(?:文[献獻]|[资資]料)"
)
_NOTES = "(?:foot|end)?notes|[注註][释釋]"
_THANKS = (
    "acknowledge?ments?|funding|author contributions|about the authors?|致[谢謝]"
    r"|(?-i:About(?: [A-Z]\S*){1,4})"
)
_CONTENTS = "(?:table of )?contents|目\\s*[录錄]"
_NAMED_SECTION = lazy_pattern(
    rf"""(?:\#+\s|{_NUMBERING})?(?i:(?P<reference>{_REFERENCES})|(?P<footnote>{_NOTES})|(?P<byline>{_THANKS})"""
    rf"|(?P<furniture>{_CONTENTS})|(?P<abstract>abstract|摘\s*要)|introduction|conclusions?"
    r"|(?:appendix|附[录錄])[^.]{0,60})\s*[:：.]?$"
)
_RUN_IN_ABSTRACT = re.compile(r"(?i:abstract)\s*[.:—–-]|SUMMARY:|摘\s*要\s*[:：]")
CAPTION = lazy_pattern(
    r"(?:(?i:figure|fig\.?|table|chart|exhibit|algorithm|listing) ?"
    r"[A-Z]?(?:\d{1,3}(?:[.-]\d{1,2})?|[IVX]{1,4})"
    r"(?:\s*[:|—–]|\.(?!\d)|$| (?=[A-Z][a-z]+ ))"
    r"|[图圖表] ?\d{1,3}(?:[.-]\d{1,2})?[\s:：](?![中所显给是为列]))"
)
_CAPTION_INSIDE = lazy_pattern(r"(?<!in )(?<!see )(?:Figure|Table) \d{1,2}: ")
_OPENINGS: dict[Role, str] = {
    "caption": CAPTION.pattern,
    "footnote": r"[⁰¹²³⁴-⁹†‡]|\[\^\w{1,20}\]:",
    "reference": r"(?:\[\d{1,3}\]\s+[^\Wa-z]|[A-Z][\w'’-]+, (?:[A-Z]\.[ -]?)+(?:,|and |& |\(?\d{4}))"
    r"(?=.{0,400}\b(?:19|20)\d\d|(?<=\d{4}))",
    "byline": r"(?i:key ?words(?: and phrases)?|index terms)\s*[:.—–]|[关關][键鍵][词詞字]\s*[:：]",
    "furniture": r"©|(?i:copyright) (?:©|c |\(c\)|\d{4})|Permission to make digital"
    r"|[\d.]{0,8}+[^.]{0,100}+(?:\. ?){5}\s*\d+$",
}
_OPENING = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _OPENINGS.items()))
_THANKING = lazy_pattern(
    r"(?:We|I|The authors?) (?:would |also |wish to |like to )*+(?:thanks?|(?:are|am|is) grateful)\b"
    r".*(?:review|comment|grant|support|help|discussion|fund|feedback|suggestion)"
    r"|(?:This|The) (?:work|research|study)\b.{0,40} (?:supported|funded) (?:in part |partly )?(?:by|under)"
)
_CITES = lazy_pattern(r"\b(?:1[89]|20)\d\d|https?:|www\.|\bpp?\. ?\d")
_COLUMNS = lazy_pattern(r"\t|\S {3,}\S.* {3,}|^\|.*\|$")
_FIGURE = lazy_pattern(r"[\d($±+−-](?<!\S.)(?:(?<=\d)|\d)[\d.,%()±/]*+(?!\S)")
_RUN_OF_FIGURES = lazy_pattern(r" \d[\d.%()]*+(?: [(-]?\d[\d.%()]*+){4}")
# One quick look that spares most paragraphs the patterns for single sentences. With all digits made the
# same, the engine can skip to each.
_ONE_DIGIT = bytes.maketrans(b"123456789", b"000000000")
_MAY_HOLD_MORE = re.compile(rb"0(?!0)(?:[%)]? [(-]?0|\.0\.? [A-Z]|: |\.(?:(?<=[e.] 0\.)|(?<=[e.] 00\.)))")
_MATHEMATICS = lazy_pattern("[=∑∏∫∈≤≥≈∀∃←→|{}]")
_WORD = lazy_pattern(r"[A-Za-z]{3,}|[^\W\x00-\u2e7f]")
_BULLET = lazy_pattern(r"[-*+•◦▪●○■□–·>\"“'‘(\[]")
_LONGEST_HEADING = 90
_LONGEST_CHINESE_HEADING = 30
_LONGEST_ASIDE = 700
_LONGEST_FRONT_MATTER = 2000
_SHORTEST_PAPER = 5000


def read_structure(
    text: str,
    lang: str = "en",
    stretches: Sequence[Stretch] = (),
    given: list[Span] | None = None,
    title: str | None = None,
) -> tuple[list[Span], list[Part]]:
    """The sentences as spans, unless they are `given`, and a part for each."""
    has_speakers = any(stretch.part.speaker or stretch.part.time is not None for stretch in stretches)
    turns = [] if has_speakers or given is not None else find_turns(text)
    # A table's rows open on labels too.
    tabled = sum(stretch.end - stretch.start for stretch in stretches if stretch.part.role == "table")
    if not turns or 2 * tabled > len(text):
        spans = split_sentences(text, lang) if given is None else given
        parts = _marked(spans, stretches)
        if has_speakers:
            return spans, parts
        parts = _with_sections(text, spans, _inferred(text, spans, parts))
        if given is None and lang in PAIRED and parts and parts[0].role == "body":
            start, end = spans[0]
            if size := kicker_length(text[start:end], title):
                spans[:1] = (start, start + len(text[start : start + size].rstrip())), (start + size, end)
                parts.insert(0, Part("furniture"))
        return spans, parts

    opening = text[: turns[0].start]
    spans = split_sentences(opening, lang)
    parts = _inferred(opening, spans, _marked(spans, stretches))
    for turn in turns:
        start = turn.words_start
        said = [(start + a, start + b) for a, b in split_sentences(text[start : turn.end], lang)]
        spoken = Part(speaker=turn.speaker, time=turn.time)
        spans += said
        parts += [spoken if part.role == "body" else part for part in _marked(said, stretches)]
    return spans, _with_sections(text, spans, parts)


def ends_with_stop(text: str) -> bool:
    return text.endswith(".") or _STOP.search(text[-30:]) is not None


def is_figures(text: str) -> bool:
    """Whether it has more numbers than a sentence would."""
    figures = len(_FIGURE.findall(text))
    return figures >= 4 and figures > len(_WORD.findall(text))


def is_formula(text: str) -> bool:
    return bool(_MATHEMATICS.search(text)) and 2.5 * sum(map(len, _WORD.findall(text))) < len(text)


def is_section_name(text: str) -> bool:
    """Whether it is a heading that many documents have, such as "References"."""
    return len(text) <= _LONGEST_HEADING and _NAMED_SECTION.match(text) is not None


def is_numbered(text: str) -> bool:
    return _NUMBERED.match(text) is not None


def _marked(spans: Sequence[Span], stretches: Sequence[Stretch]) -> list[Part]:
    """A sentence belongs to the stretch in which it starts."""
    if not stretches:
        return [BODY] * len(spans)
    parts = []
    for start, _ in spans:
        stretch = stretches[bisect_right(stretches, start, key=lambda stretch: stretch.start) - 1]
        parts.append(stretch.part if stretch.start <= start < stretch.end else BODY)
    return parts


def _inferred(text: str, spans: list[Span], parts: list[Part]) -> list[Part]:
    """The parts, with a role for what is not marked but is plainly no prose."""
    firsts, paragraphs = _paragraphs(text, spans)
    roles = [parts[first].role for first in firsts[:-1]]
    # Where a file marks its headings, a short line without the mark is something else.
    finds_headings = "heading" not in roles
    last = len(paragraphs) - 1
    thanks_from = 0.7 * len(paragraphs) if len(text) > _SHORTEST_PAPER else last
    for index, paragraph in enumerate(paragraphs):
        if roles[index] != "body":
            continue
        role = _role_of_paragraph(paragraph)
        is_short = len(paragraph) <= _LONGEST_HEADING and firsts[index + 1] - firsts[index] == 1
        if (is_short and index < last) and (
            _NAMED_SECTION.match(paragraph)
            or (finds_headings and _is_heading(paragraph, role, paragraphs[index + 1]))
        ):
            role = "heading"
        elif index > thanks_from and _is_thanks(paragraph):
            role = "byline"
        roles[index] = role
    _mark_front_matter(paragraphs, roles)
    if "heading" in roles:
        _mark_named_sections(paragraphs, roles)

    found = [BODY] * len(spans)
    figures = text.encode("ascii", "replace").translate(_ONE_DIGIT)
    for index, role in enumerate(roles):
        first, stop = firsts[index], firsts[index + 1]
        if role != "body":
            found[first:stop] = [Part(role)] * (stop - first)
        elif "=" in paragraphs[index] or _MAY_HOLD_MORE.search(figures, spans[first][0], spans[stop - 1][1]):
            found[first:stop] = _parts_of_prose([text[start:end] for start, end in spans[first:stop]])
    return found


def _paragraphs(text: str, spans: list[Span]) -> tuple[list[int], list[str]]:
    """The number of each paragraph's first sentence, with the count of all at the end; and the texts."""
    if not spans:
        return [0], []
    firsts, paragraphs = [0], []
    opening = closing = spans[0][0]
    for number, (start, end) in enumerate(spans):
        if "\n" in text[closing:start]:
            firsts.append(number)
            paragraphs.append(text[opening:closing])
            opening = start
        closing = end
    return [*firsts, len(spans)], [*paragraphs, text[opening:closing]]


def _is_heading(line: str, role: Role, following: str) -> bool:
    """`role` is what the line would be otherwise."""
    if len(line) > _LONGEST_CHINESE_HEADING and has_han(line):
        return False
    if line.startswith(("# ", "## ", "### ")):
        return True
    if role != "body" or line[-1] in ".,;:，；：、" or line[0].islower() or _BULLET.match(line):
        return False
    if is_numbered(line) and is_numbered(following):
        # The next item of a list is as deep as this one, and a subsection is deeper.
        leads = following.split()[0].strip(".").count(".") > line.split()[0].strip(".").count(".")
    else:
        leads = ends_with_stop(following) and not following[0].islower() and line.count(" ") < 10
    return (
        leads and not ends_with_stop(line) and bool(_WORD.search(line)) and len(_FIGURE.findall(line, 3)) < 2
    )


def _is_thanks(paragraph: str) -> bool:
    return len(paragraph) < 2 * _LONGEST_ASIDE and _THANKING.match(paragraph) is not None


def _role_of_paragraph(paragraph: str) -> Role:
    if len(paragraph) > _LONGEST_ASIDE:
        return "body"
    if opening := _OPENING.match(paragraph):
        return next(role for role in _OPENINGS if opening[role] is not None)
    if paragraph[-1:] == "." or "。" in paragraph or ends_with_stop(paragraph):
        return "body"
    has_gaps = "\t" in paragraph or "|" in paragraph or "   " in paragraph
    return "table" if (has_gaps and _COLUMNS.search(paragraph[4:])) or is_figures(paragraph) else "body"


def _parts_of_prose(sentences: list[str]) -> Iterator[Part]:
    """Text taken from print has its subheadings, captions and tables run into its paragraphs."""
    section = None
    is_after_label = False
    for sentence in sentences:
        role: Role = "body"
        if sentence[0].isdigit() and len(sentences) > 1 and _RUN_IN_HEADING.match(sentence):
            role, section = "heading", sentence.removesuffix(".")
        elif _RUN_OF_FIGURES.search(sentence):
            role = "table"
        elif is_after_label or (": " in sentence and _CAPTION_INSIDE.search(sentence)):
            role = "caption"
        elif "=" in sentence and is_formula(sentence):
            role = "formula"
        is_after_label = len(sentence) < 14 and CAPTION.fullmatch(sentence) is not None
        role = "caption" if is_after_label else role
        yield Part(role, section) if section or role != "body" else BODY


def _mark_front_matter(paragraphs: list[str], roles: list[Role]) -> None:
    """What stands above a paper's abstract names its authors."""
    if "heading" not in roles and not any(map(_RUN_IN_ABSTRACT.match, paragraphs)):
        return
    size = 0
    for index, paragraph in enumerate(paragraphs):
        named = roles[index] == "heading" and _NAMED_SECTION.match(paragraph)
        if (named and named["abstract"]) or _RUN_IN_ABSTRACT.match(paragraph):
            roles[:index] = [
                "byline" if role in ("body", "heading", "table") else role for role in roles[:index]
            ]
            return
        size += len(paragraph)
        if size > _LONGEST_FRONT_MATTER or (len(paragraph) > 300 and ends_with_stop(paragraph)):
            return


def _mark_named_sections(paragraphs: list[str], roles: list[Role]) -> None:
    """Gives their role to the references, notes, thanks and contents under a heading that announces them."""
    headings = [index for index, role in enumerate(roles) if role == "heading"]
    for heading, end in pairwise([*headings, len(roles)]):
        named = _NAMED_SECTION.match(paragraphs[heading])
        under = [index for index in range(heading + 1, end) if roles[index] not in ("furniture", "caption")]
        if not named or not under:
            continue
        role: Role
        # A manual's chapter on references, or the notes of a meeting, are prose under the same names.
        if named["reference"] and 3 * sum(bool(_CITES.search(paragraphs[index])) for index in under) >= len(
            under
        ):
            role = "reference"
        elif named["footnote"] and heading > len(roles) / 2 and paragraphs[under[0]][0] in "1[¹①":
            role = "footnote"
        elif named["byline"] and heading > len(roles) / 2 and len(under) <= 3:
            role = "byline"
        elif named["furniture"]:
            role, under = "furniture", [index for index in under if not ends_with_stop(paragraphs[index])]
        else:
            continue
        for index in under:
            roles[index] = role


def _with_sections(text: str, spans: list[Span], parts: list[Part]) -> list[Part]:
    """A heading is in its own section. One that is run into a paragraph holds for that paragraph alone."""
    section = None
    placed = parts.copy()
    for number, (start, end) in enumerate(spans):
        part = parts[number]
        if part is not BODY and part.role == "heading" and part.section is None:
            is_same = number and parts[number - 1] == part and "\n" not in text[spans[number - 1][1] : start]
            name = " ".join(text[start:end].lstrip("# ").split())
            section = (f"{section} {name}" if is_same else name)[: 2 * _LONGEST_HEADING]
        elif section is None and _RUN_IN_ABSTRACT.match(text, start):
            section = "Abstract" if text[start].isascii() else "摘要"
            part = Part("heading") if is_section_name(text[start:end]) else part
        if section and not part.section:
            placed[number] = _in_section(part, section)
    return placed


@lru_cache(maxsize=16)
def _in_section(part: Part, section: str) -> Part:
    """Sentences share one object, which is then pickled once."""
    return Part(part.role, section, part.speaker, part.time)
