"""The whole page, with its style and script inside it."""

import base64
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from importlib.resources import files
from typing import Any

from graphsum import __version__
from graphsum.messages import counted
from graphsum.options import BUDGET_UNITS
from graphsum.report import labels
from graphsum.report.contents import Briefing, Story
from graphsum.report.markup import Html, clipped, tag
from graphsum.report.stories import story_section

_FILTER_WORDS = {"since": "since", "until": "until", "topic": "on topic", "match": "matching"}


def render(briefing: Briefing) -> str:
    style, script = _asset("page.css"), _asset("page.js")
    # Were any text to slip through as markup, it could still neither run nor fetch anything.
    policy = (
        f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", name="referrer", content="no-referrer"),
        tag("meta", name="generator", content=f"graphsum {__version__}"),
        tag("title", f"Briefing: run {briefing.run.id}"),
        # Without an icon of its own, a page that is served asks its server for one.
        tag("link", rel="icon", href="data:,"),
        tag("style", style),
    )
    body = tag(
        "body",
        _masthead(briefing),
        _toolbar() if briefing.stories else None,
        tag("main", ([story_section(story), "\n"] for story in briefing.stories), _ending(briefing)),
        tag("nav", tag("ol", _contents(briefing)), aria_label="Stories") if briefing.stories else None,
        _colophon(briefing),
        tag("script", script),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _asset(name: str) -> Html:
    return Html(files("graphsum.report").joinpath(name).read_text("utf-8"))


def _hash(asset: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(asset.encode()).digest()).decode()}"


def _masthead(briefing: Briefing) -> Html:
    parameters, shown = briefing.run.parameters, len(briefing.stories)
    stories = counted(briefing.passing_stories, "story", "stories")
    articles = counted(briefing.passing_documents, "article")
    if shown < briefing.passing_stories:
        articles = f"{sum(story.passing for story in briefing.stories):,} of {articles}"
        stories = f"The {'' if shown == 1 else f'{shown:,} '}largest of {stories}"
    return tag(
        "header.masthead",
        tag("h1", "Briefing"),
        labels.facts(
            tag("b", stories),
            articles,
            labels.date_range(sorted(date for story in briefing.stories for date in story.dates)),
        ),
        tag("p.note", f"Focused on “{clipped(parameters['query'])}”.") if "query" in parameters else None,
        _narrowing("The run ranked only articles", parameters),
        _narrowing("Only stories with articles", asdict(briefing.filters)),
    )


def _narrowing(opening: str, filters: Mapping[str, Any]) -> Html | None:
    parts = []
    for name, words in _FILTER_WORDS.items():
        if value := filters.get(name):
            text = clipped(" or ".join(value) if name == "topic" else value)
            parts.append(f"{words} “{text}”" if name in ("topic", "match") else f"{words} {text}")
    return tag("p.note", f"{opening} {', '.join(parts)}.") if parts else None


def _toolbar() -> Html:
    """Hidden until the script, which it needs, has run."""
    return tag(
        "div.toolbar",
        tag("input", id="filter", type="search", placeholder="Filter stories", aria_label="Filter stories"),
        tag("span", id="count", role="status"),
        tag("label", tag("input", id="picked-only", type="checkbox"), "Picks only"),
        tag("button", "Open all", id="open-all", type="button"),
        role="search",
        hidden="",
    )


def _contents(briefing: Briefing) -> Iterator[Html]:
    def entry(story: Story) -> Html:
        lang, label = labels.story_labels(story, 3)[0]
        size = tag("span.size", f"{story.head.documents:,}")
        return tag("a", labels.written_in(lang, "span", label), size, href=f"#{labels.story_anchor(story)}")

    return (tag("li", entry(story)) for story in briefing.stories)


def _ending(briefing: Briefing) -> Iterator[Html]:
    if not briefing.stories:
        yield tag("p.ending", "No article passes the filters.")
    yield tag("p.ending", "No story on this page has all of those words.", id="nothing", hidden="")
    if missing := briefing.passing_stories - len(briefing.stories):
        documents = briefing.passing_documents - sum(story.passing for story in briefing.stories)
        yield tag(
            "p.ending",
            f"Left out: {counted(missing, 'story', 'stories')} with {counted(documents, 'article')}. ",
            [tag("code", "graphsum report --top N"), " shows more, and "],
            [tag("code", "graphsum search"), " looks through all of them."],
        )


def _colophon(briefing: Briefing) -> Html:
    run = briefing.run
    unit = next(unit for unit in BUDGET_UNITS if unit in run.parameters)
    size = run.parameters[unit]
    noun = {"words": "word", "sentences": "sentence", "chars": "character"}.get(unit)
    budget = counted(size, noun) if noun else f"{size * 100:g}% of the sentences"
    return tag(
        "footer",
        tag(
            "p.note",
            f"Run {run.id}, ranked on {run.created_at[:10]} with {run.method}: ",
            f"{budget} per {run.parameters['per']}. Point at a sentence in an article for its id; ",
            [tag("code", f"graphsum explain ID --run {run.id}"), " says why it was picked or passed over."],
        ),
        tag("p.note", "Signature ", tag("code", run.signature)),
        tag("p.note.keys", "Keys: / to filter, Esc to clear, j and k for the next and previous story."),
    )
