"""Who says a sentence. Where the speaker is not plain, there is none."""

import re
from collections import defaultdict
from collections.abc import Sequence

from graphsum.model.entities import ORGANISATION, PERSON, PLACE, Mention, Referent
from graphsum.text.characters import simplified

# Each name is replaced by one private character that tells its kind, so that patterns can speak of names.
_MARKS = {PERSON: "\ue000", ORGANISATION: "\ue001", PLACE: "\ue002"}
_P, _O, _L = _MARKS.values()
_ANY_MARK = re.compile(f"[{_P}-{_L}]")

_SAYS = (
    r"(?:said|says|told|tells|added|stated|warned|noted|wrote|argued|explained|announced|insisted|claimed)"
)
_VERB = (
    rf"(?: (?:also|has|had|have|later|earlier|then|further|today|yesterday|\w+ly))* {_SAYS}\b(?! to\b| by\b)"
)
_ASIDE = r"(?:\.? ?[<(][^<>()]{1,30}[>)]|\.|>)?"
_AGENT = r"(?:spokes(?:man|woman|person)|officials?|statement)"
_CLAUSE = r"""(?:^|[,;:"”'’] |["”]|\b[Bb]ut )<?"""
_TITLES = rf"(?:(?:[A-Z][\w.'’-]*|[{_O}{_L}](?:['’]s)?|former|the) )*"
_NOT_SUBJECT = "".join(f"(?<! {word} )" for word in ("of", "to", "by", "for", "and", "with"))
_APPOSITION = rf'(?:,[^"“”;]{{3,120}}?,| of (?:the )?[{_O}{_L}]{_ASIDE})?'
_ENGLISH = re.compile(
    # How each form can start, which spares most places all the rest.
    rf"""(?=[{_P},;:"”'’AaBbHhSs]|^)(?:"""
    rf"{_NOT_SUBJECT}(?P<a>{_P}){_APPOSITION}{_VERB}"
    rf"|{_CLAUSE}(?:[Tt]he |An? |an? )?(?P<b>{_O}){_ASIDE}"
    rf'(?: {_AGENT}|, (?:an?|the|which)\b[^,"“”;]{{3,100}},)?{_VERB}'
    rf"""|[,"”'’] ?(?:said|says|added|wrote|explained) (?:[\w.{_O}{_L}'’-]+ ){{0,6}}?(?P<c>{_P})"""
    r"(?=[,.:;]|$| (?:of|in|at|on|from|during|who)\b| \()"
    rf"|\b[Aa]ccording to {_TITLES}(?P<d>[{_P}{_O}])(?=[,.])"
    rf"|\b(?P<person>[Hh]e|[Ss]he){_VERB}"
    rf"|{_CLAUSE}(?P<body>[Ii]t|[Tt]he (?:company|firm)){_VERB})"
)
_ANY_ENGLISH_VERB = re.compile(rf"{_SAYS}\b|ccording to")

_CHINESE_SAYS = (
    "(?:表示|指出|强调|认为|透露|坦言|直言|写道|宣布|回应称?|介绍说?|解释说?|声称"
    "|(?<![简名自堪俗被])称(?![为之作号呼赞])|说(?![明法服话的了过])|告诉)"
)
_CHINESE_MANNER = (
    r"(?:[还也则曾又就并均却]|随后|此前|日前|近日|[今昨当][天日晚]|公开|明确|进一步|同时|多次|\d+[年月日]|发文|发布?(?:声明|公告|微博)"
    rf"|(?:在|接受|通过)[^，。；：“”{_P}]{{1,25}}?(?:[上中时里]|采访|微博)|[对向](?:记者|媒体|{_O}(?:记者)?))*"
)
_CHINESE = re.compile(
    rf"(?<![对向与和跟给被让将把、及同于{_P}])(?P<a>{_P}){_CHINESE_MANNER}{_CHINESE_SAYS}"
    rf"|(?:^|[，。；”\"据])(?:\d+[年月日])*{_L}?(?P<b>{_O})(?:方面|发言人)?{_CHINESE_MANNER}{_CHINESE_SAYS}"
    rf"|(?:^[^，。；]{{0,3}}?，?|[”\"])(?<!其)(?P<person>[他她]){_CHINESE_MANNER}{_CHINESE_SAYS}"
)
_CLOSERS = ("”", '"')
_ANY_CHINESE_VERB = re.compile(_CHINESE_SAYS)


def find_speakers(
    sentences: Sequence[str], lang: str, mentions: Sequence[Mention], referents: Sequence[Referent]
) -> dict[int, int]:
    """By the position of a sentence, the referent whose words it quotes or reports."""
    if not mentions:
        return {}
    pattern, any_verb = (_CHINESE, _ANY_CHINESE_VERB) if lang == "zh" else (_ENGLISH, _ANY_ENGLISH_VERB)
    named: dict[int, list[Mention]] = defaultdict(list)
    for mention in mentions:
        named[mention.position].append(mention)
    speakers: dict[int, int] = {}
    # Whom "he" and "the company" would stand for.
    antecedents: dict[str, int | None] = {PERSON: None, ORGANISATION: None}
    is_quoting = False
    for position, written in enumerate(sentences):
        sentence, own = simplified(written) if lang == "zh" else written, named.get(position, [])
        is_quoting = is_quoting and not sentence.startswith(_CLOSERS) and _closes_soon(sentences, position)
        speaker = speakers.get(position - 1) if is_quoting else None
        if not is_quoting and (verb := any_verb.search(sentence)):
            masked = _masked(sentence, own, referents)
            if (found := pattern.search(masked)) and (group := found.lastgroup):
                before = own[: len(_ANY_MARK.findall(masked, 0, found.start(group)))]
                if group not in ("person", "body"):
                    speaker = own[len(before)].referent
                else:
                    kind = PERSON if group == "person" else ORGANISATION
                    speaker = antecedents[kind]
                    is_quoted = any(mark in sentence[: verb.start()] for mark in '"“')
                    if not is_quoted and any(
                        referents[m.referent].kind == kind and m.referent != speaker for m in before
                    ):
                        speaker = None
            if speaker is None:  # Someone unnamed has the floor.
                antecedents = dict.fromkeys(antecedents)
        elif not is_quoting:
            for kind in antecedents:
                if others := {m.referent for m in own if referents[m.referent].kind == kind}:
                    is_subject = len(others) == 1 and own[0].referent in others and own[0].start < 5
                    antecedents[kind] = (
                        own[0].referent
                        if is_subject
                        else antecedents[kind]
                        if others == {antecedents[kind]}
                        else None
                    )
        if speaker is not None:
            speakers[position] = speaker
            if referents[speaker].kind == ORGANISATION:
                antecedents[PERSON] = None
            antecedents[referents[speaker].kind] = speaker
        if speaker is None or "“" in sentence or is_quoting:
            is_quoting = speaker is not None and not any(c in sentence.rpartition("“")[2] for c in _CLOSERS)
    return speakers


def _closes_soon(sentences: Sequence[str], position: int) -> bool:
    """Whether the open quotation ends with one of the next few sentences, and not inside it."""
    for sentence in sentences[position : position + 3]:
        if sentence.startswith(_CLOSERS):
            return True
        if any(mark in sentence for mark in ("“", *_CLOSERS)):
            return "“" not in sentence and sentence.rstrip("。.").endswith(_CLOSERS)
    return False


def _masked(sentence: str, mentions: Sequence[Mention], referents: Sequence[Referent]) -> str:
    sentence, done = _ANY_MARK.sub(" ", sentence), 0
    pieces: list[str] = []
    for mention in mentions:
        pieces += sentence[done : mention.start], _MARKS[referents[mention.referent].kind]
        done = mention.stop
    return " ".join("".join([*pieces, sentence[done:]]).split())
