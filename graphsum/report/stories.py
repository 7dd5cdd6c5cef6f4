"""A story: its label and summary, which open into its graph and articles."""

from collections.abc import Iterator, Mapping

from graphsum.export.summaries import notes_on
from graphsum.messages import counted
from graphsum.report import labels
from graphsum.report.articles import article_section, number_badge
from graphsum.report.contents import Article, Story
from graphsum.report.markup import Content, Html, tag
from graphsum.report.picture import figure
from graphsum.results import SummarySentence


def story_section(story: Story) -> Html:
    head, anchor = story.head, labels.story_anchor(story)
    by_name = {article.member.name: article for article in story.articles}
    cited = {sentence.document for sentence in story.summary.sentences}
    return tag(
        "section.story",
        tag(
            "h2",
            ([labels.written_in(lang, "span", label), " "] for lang, label in labels.story_labels(story)),
            id=f"{anchor}-label",
        ),
        labels.facts(
            tag("b", counted(head.documents, "source")),
            f"{counted(story.copies, 'copy', 'copies')} among them" if story.copies else None,
            f"{story.passing:,} within the filters" if story.passing < head.documents else None,
            labels.date_range(story.dates),
            head.topic and ["topic ", labels.written_in("en", "span", head.topic)],
            f"cluster {head.cluster}",
        ),
        tag("ul.summary", (_summary_item(story, sentence, by_name) for sentence in story.summary.sentences)),
        _summary_notes(story),
        tag("ul.sources.cited", (_source(a) for a in story.articles if a.member.name in cited)),
        _inside(story),
        id=anchor,
        aria_labelledby=f"{anchor}-label",
    )


def _summary_item(story: Story, sentence: SummarySentence, by_name: Mapping[str, Article]) -> Html:
    article = by_name[sentence.document]
    line = next(line for line in article.lines if line.position == sentence.position)
    citation = tag("sup", str(article.number)) if story.summary.document is None else None
    links = [
        tag("a", labels.written_in(side.lang, "span", side.text), citation, href=f"#{anchor}")
        for side in line.sides
        for anchor in [labels.sentence_anchor(side.id)]
    ]
    return tag("li.pair" if line.translation else "li", (tag("p", link) for link in links))


def _summary_notes(story: Story) -> Iterator[Html]:
    for note in notes_on(story.summary):
        yield tag("p.note", tag("span.caution", note))
    if (shown := len(story.summary.sentences)) < story.summary_sentences:
        yield _left_out(story, f"These are the first {shown} of {story.summary_sentences:,} picks.")
    if story.summary.document is not None and story.head.documents > 1:
        yield tag("p.note.lead-in", "Summary of the most central article:")


def _source(article: Article) -> Html:
    title = labels.written_in(article.member.lang, "span", labels.title_of(article))
    link = tag("a", title, href=f"#{labels.article_anchor(article)}")
    return tag("li", number_badge(article), tag("span", link, " ", labels.date_of(article)))


def _inside(story: Story) -> Html:
    shown, total = len(story.articles), story.head.documents
    articles = counted(total, "article") if shown == total else f"{shown} of {total:,} articles"
    numbers = {article.member.document_id: article.number for article in story.articles}
    return tag(
        "details",
        tag("summary", articles, " and the sentence graph" if story.picture else "", tag("span.found")),
        tag(
            "div.overview",
            figure(story, story.picture) if story.picture else None,
            tag("div", tag("ul.sources", map(_source, story.articles)), _missing_articles(story), _key()),
        ),
        (article_section(article, numbers) for article in story.articles),
    )


def _missing_articles(story: Story) -> Html | None:
    missing = story.passing - sum(article.passes for article in story.articles)
    return _left_out(story, f"Left out: {counted(missing, 'less central article')}.") if missing else None


def _left_out(story: Story, message: str) -> Html:
    command = f"graphsum show --run {story.summary.run} --cluster {story.head.cluster}"
    return tag("p.note", message, " ", tag("code", command), " prints the story's summaries in full.")


def _key() -> Content:
    shades = (tag(f"span.swatch.shade-{shade}") for shade in (1, 2, 3, 4))
    return tag("p.note.key", tag("span.sample", "Picked"), tag("span", "Lower score ", shades, " higher"))
