"""From a stored run to the briefing page."""

import logging
from collections.abc import Collection, Sequence
from pathlib import Path

from graphsum.errors import OptionError
from graphsum.export.files import write_output
from graphsum.filters import Filters
from graphsum.report import choosing
from graphsum.report.contents import Article, Briefing, Head, Picture, Story
from graphsum.report.page import render
from graphsum.results import Run
from graphsum.store import briefing as stored
from graphsum.store.exploring import check_not_source
from graphsum.store.filtering import filtered_documents
from graphsum.store.session import Session
from graphsum.store.summaries import read_summaries

log = logging.getLogger("graphsum")


def write_report(session: Session, run: Run, path: Path, top: int | None, filters: Filters) -> None:
    # `graphsum report articles.jsonl` is an easy slip, and would overwrite the articles.
    if path.suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"a report is a web page, so its name must end in .html; not {path}")
    check_not_source(session, path)
    briefing = read_briefing(session, run, top or choosing.STORIES, filters)
    write_output(path, render(briefing).encode())
    shown, passing = len(briefing.stories), briefing.passing_stories
    if not shown:
        log.warning("no document passes the filters, so the page has no story")
    elif top is None and shown < passing:
        log.warning("the page has the %d largest of %s stories; --top N sets how many", shown, f"{passing:,}")


def read_briefing(session: Session, run: Run, top: int, filters: Filters) -> Briefing:
    passing = filtered_documents(session, filters, run.id) if filters else None
    heads = stored.read_heads(session, run.id, passing)
    shown = heads[:top]
    most_articles = choosing.articles_per_story(len(shown))
    most_lines = choosing.lines_per_article(sum(min(head.documents, most_articles) for head in shown))
    stories = [_story(session, run, head, passing, most_articles, most_lines) for head in shown]
    return Briefing(run, filters, stories, len(heads), run.documents if passing is None else len(passing))


def _story(
    session: Session,
    run: Run,
    head: Head,
    passing: Collection[int] | None,
    most_articles: int,
    most_lines: int,
) -> Story:
    members = stored.read_members(session, head.ranking_id)
    candidates = choosing.most_central_first(
        [member for member in members if passing is None or member.document_id in passing]
    )
    # This finds the cluster's summary, or in a run per document that of its most central one.
    [(_, whole)] = read_summaries(
        session, run.id, cluster=head.cluster, documents=[candidates[0].document_id]
    )
    summary = choosing.shortened(whole)
    names = {sentence.document for sentence in summary.sentences}
    cited = [member for member in members if member.name in names]
    articles = []
    for number, member in enumerate(choosing.choose_members(candidates, cited, most_articles), 1):
        lines = stored.read_lines(session, member)
        picks = sum(line.pick is not None for line in lines)
        passes = passing is None or member.document_id in passing
        articles.append(Article(number, member, choosing.choose_lines(lines, most_lines), picks, passes))
    dates = sorted(member.date[:10] for member in members if member.date)
    return Story(
        head=head,
        dates=dates[:1] + dates[-1:],
        copies=sum(member.copy_of is not None for member in members),
        passing=len(candidates),
        summary=summary,
        summary_sentences=len(whole.sentences),
        articles=articles,
        picture=_picture(session, run, head, articles),
    )


def _picture(session: Session, run: Run, head: Head, articles: Sequence[Article]) -> Picture | None:
    if not head.edges:
        return None
    nodes = choosing.choose_nodes(articles, stored.read_layers(session, head.ranking_id))
    links = stored.read_links(session, run.id, head.ranking_id, [node.sentence.id for node in nodes])
    return Picture(nodes, choosing.strongest_links(links))
