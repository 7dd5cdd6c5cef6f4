"""Who says what: from an event or a story to its English and Chinese sources, compared."""

from collections.abc import Sequence

from graphsum.claims.revisions import Revision
from graphsum.graph.batch import analyse
from graphsum.methods.coverage.comparison import compare_languages
from graphsum.methods.options import RankOptions
from graphsum.model.comparisons import Comparison, Difference, SharedFact
from graphsum.model.events import Event, Story
from graphsum.model.results import SummarySentence, cite
from graphsum.pipeline.reader import for_reader
from graphsum.store import events
from graphsum.store.documents import citable_articles
from graphsum.store.event_lists import Listing, list_events, list_stories
from graphsum.store.filters import filtered_documents
from graphsum.store.placements import placements_of, settings
from graphsum.store.session import Session
from graphsum.store.summaries import as_translated
from graphsum.text.languages import PAIRED
from graphsum.text.weights import TermWeights
from graphsum.text.words import Segmenter

_LATEST_ARTICLES = 60
"""Of each language."""


def compare(session: Session, listing: Listing, sentences: int, lang: str | None) -> list[Comparison]:
    """Of the story that is named, or else of each event that is listed."""
    options = RankOptions.of(per="cluster", sentences=sentences)
    options.glossary = settings(session)[1]
    listing = listing._replace(in_both_languages=True)
    groups: Sequence[Event | Story]
    if listing.story is not None and listing.event is None:
        groups = list_stories(session, listing)
        members = events.story_document_ids(session, [story.id for story in groups])
    else:
        groups = list_events(session, listing)
        members = events.event_document_ids(session, [event.id for event in groups])
    found = []
    for group in groups:
        ids = members[group.id]
        passing = filtered_documents(session, listing.filters, among=ids) if listing.filters else ids
        placed = sorted(placements_of(session, passing), key=lambda placement: placement.day or 0)
        sides = [[p.document_id for p in placed if p.lang == side][-_LATEST_ARTICLES:] for side in PAIRED]
        if all(sides):
            found.append(_comparison(session, group, [*sides[0], *sides[1]], options, lang))
    return for_reader(session, found, lang, sentences=False)


def _comparison(
    session: Session, group: Event | Story, document_ids: list[int], options: RankOptions, lang: str | None
) -> Comparison:
    articles = citable_articles(session, document_ids)
    cluster = analyse(articles, TermWeights.counted_on(articles), Segmenter(), translated=False)
    found = compare_languages(cluster, options)
    pairs = [*(differing[:2] for differing in found.differences), *found.both]
    rows = [*(row for pair in pairs for row in pair), *found.only_english, *found.only_chinese]
    cited = {
        row: cite(articles[cluster.owners[row]], int(cluster.positions[row]), pick, float(found.scores[row]))
        for pick, row in enumerate(dict.fromkeys(rows), 1)
    }

    def only(side: str, rows: list[int]) -> tuple[SummarySentence, ...]:
        sentences = tuple(cited[row] for row in rows)
        return as_translated(session, sentences) if lang == PAIRED[side] else sentences

    event, story = (group.id, group.story) if isinstance(group, Event) else (None, group.id)
    return Comparison(
        event,
        story,
        group.headline,
        tuple(article.name for article in articles if article.lang == "en"),
        tuple(article.name for article in articles if article.lang == "zh"),
        tuple(
            Difference(cited[english], cited[chinese], *_figures(figures))
            for english, chinese, figures in found.differences
        ),
        tuple(SharedFact(cited[english], cited[chinese]) for english, chinese in found.both),
        only("en", found.only_english),
        only("zh", found.only_chinese),
    )


def _figures(figures: Revision | None) -> tuple[str, float | None, float | None]:
    """Only two of one unit can be set side by side."""
    if figures is None or len(units := {figures.new.unit, figures.old.unit} - {""}) > 1:
        return "", None, None
    counted = figures.counted if figures.counted.islower() else "figure"
    return next(iter(units - {"ordinal"}), counted), float(figures.new.value), float(figures.old.value)
