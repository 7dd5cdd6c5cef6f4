"""The report: a run as one self-contained page. `templates/report.html` has its markup and wording."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from graphsum.model.documents import SUPPLIED
from graphsum.model.messages import counted
from graphsum.model.rankings import BUDGET_UNITS
from graphsum.model.report import Article, ArticleSentence, Report, Story
from graphsum.model.results import every_sentence
from graphsum.output.articles import shades_of
from graphsum.output.pages import clipped, language_of, render
from graphsum.output.summaries import apart_heading, event_headings, notes_on, spans_days
from graphsum.text.characters import HAN_RUN, normalise
from graphsum.text.joining import separator_after
from graphsum.text.languages import LANGUAGES

_COMMON_HAN = range(0x4E00, 0xA000)
_FILTER_WORDS = {"since": "since", "until": "until", "topic": "on topic", "match": "matching"}


def report_page(report: Report) -> str:
    return render(
        "report.html",
        report=report,
        title=report.title,
        simplified=_simplified_pairs(report),
        run=report.run,
        dates=sorted(date for story in report.stories for date in story.dates),
        budget=_budget(report.run.parameters),
        run_filters=_spoken(report.run.parameters),
        page_filters=_spoken(asdict(report.filters)),
        apart_heading=apart_heading,
        event_headings=event_headings,
        every_sentence=every_sentence,
        labels=_labels,
        machine_translators=_machine_translators,
        notes_on=notes_on,
        paragraphs=_paragraphs,
        separator_after=separator_after,
        shades_of=_shades,
        spans_days=spans_days,
    )


def _simplified_pairs(report: Report) -> str:
    """For the filter: Traditional characters, each followed by its Simplified form, that the page needs."""
    texts = [member.title or member.name for story in report.stories for member in story.members]
    articles = (article for story in report.stories for article in story.articles)
    texts += [side.text for article in articles for s in article.sentences for side in s.sides]
    used = set("".join(HAN_RUN.findall("".join(texts))))
    if not used:
        return ""
    forms = {character: normalise(character) for character in map(chr, _COMMON_HAN)}
    needed = {forms.get(character) for character in used}
    return "".join(old + new for old, new in forms.items() if old != new and new in needed)


def _budget(parameters: Mapping[str, Any]) -> str:
    unit = next(unit for unit in BUDGET_UNITS if unit in parameters)
    noun = {"words": "word", "sentences": "sentence", "chars": "character"}.get(unit)
    return counted(parameters[unit], noun) if noun else f"{parameters[unit] * 100:g}% of the sentences"


def _spoken(filters: Mapping[str, Any]) -> str:
    parts = []
    for name, words in _FILTER_WORDS.items():
        if value := filters.get(name):
            text = clipped(" or ".join(value) if name == "topic" else value)
            parts.append(f"{words} “{text}”" if name in ("topic", "match") else f"{words} {text}")
    return ", ".join(parts)


def _labels(story: Story, words: int) -> list[tuple[str, str]]:
    """A language and a label, for each language that the story has keywords in; or its headline."""
    if headline := story.summary.headline:
        return [(language_of(headline), headline)]
    labels = []
    for lang, keywords in sorted(story.head.keywords.items()):
        if keywords:
            first, *others = (clipped(word, 40) for word in keywords[:words])
            first = first.capitalize() if first.islower() else first
            labels.append((lang, LANGUAGES[lang].list_separator.join([first, *others])))
    member = story.articles[0].member
    return labels or [(member.lang, clipped(member.title or member.name, 200))]


def _machine_translators(article: Article) -> str:
    names = {s.translation.translator or "" for s in article.sentences if s.translation}
    return ", ".join(sorted(names - {SUPPLIED}))


def _paragraphs(sentences: Sequence[ArticleSentence]) -> list[list[ArticleSentence]]:
    """A gap ends one. A translated sentence has a row to itself, to stay level with its translation."""
    paragraphs: list[list[ArticleSentence]] = []
    for sentence in sentences:
        follows = paragraphs and paragraphs[-1][-1].position + 1 == sentence.position
        if follows and not sentence.starts_paragraph and not sentence.translation:
            paragraphs[-1].append(sentence)
        else:
            paragraphs.append([sentence])
    return paragraphs


def _shades(sentences: Sequence[ArticleSentence]) -> dict[int, int]:
    """By id, for what was not picked: from 0 for the lowest score in a language to 4 for the highest."""
    sides = [side for sentence in sentences if not sentence.pick for side in sentence.sides]
    shades: dict[int, int] = {}
    for lang in {side.lang for side in sides}:
        scores = {side.id: side.score for side in sides if side.lang == lang and side.score is not None}
        shades |= shades_of(scores)
    return shades
