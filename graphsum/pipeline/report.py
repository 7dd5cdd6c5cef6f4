"""From a stored run to its report: what goes on the page when not everything fits."""

import logging
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from graphsum.model.dates import instant
from graphsum.model.errors import OptionError
from graphsum.model.filters import Filters
from graphsum.model.report import Article, ArticleSentence, Head, Link, Member, Report, Story
from graphsum.model.results import Run, SummarySentence, every_sentence
from graphsum.output.files import write_output
from graphsum.output.report import report_page
from graphsum.store import reports as stored
from graphsum.store.clusters import check_not_source
from graphsum.store.filters import filtered_documents
from graphsum.store.session import Session
from graphsum.store.summaries import read_summaries

log = logging.getLogger("graphsum")

STORIES = 50
SUMMARY_SENTENCES = 40
PICTURE_ARTICLES = 12
PICTURE_NODES = 64
PICTURE_LINKS_OF_A_KIND = 48


def write_report(
    session: Session, run: Run, path: Path, title: str, top: int | None, filters: Filters
) -> None:
    # `graphsum report articles.jsonl` is an easy slip, and would overwrite the articles.
    if path.suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"a report is a web page, so its name must end in .html; not {path}")
    check_not_source(session, path)
    report = read_report(session, run, title, top or STORIES, filters)
    write_output(path, report_page(report).encode(errors="replace"))
    shown, passing = len(report.stories), report.passing_stories
    if not shown:
        log.warning("no document passes the filters, so the page has no story")
    elif top is None and shown < passing:
        log.warning("the page has the %d largest of %s stories; --top N sets how many", shown, f"{passing:,}")


def read_report(session: Session, run: Run, title: str, top: int, filters: Filters) -> Report:
    passing = filtered_documents(session, filters, run.id) if filters else None
    heads = stored.read_heads(session, run.id, passing)
    shown = heads[:top]
    # The fewer stories and articles share the page, the more room each has.
    most_articles = min(max(600 // max(len(shown), 1), 12), 100)
    articles = sum(min(head.documents, most_articles) for head in shown)
    most_sentences = min(max(12_000 // max(articles, 1), 60), 1_000)
    stories = [_story(session, run, head, passing, most_articles, most_sentences) for head in shown]
    return Report(
        title, run, filters, stories, len(heads), run.documents if passing is None else len(passing)
    )


def _story(
    session: Session,
    run: Run,
    head: Head,
    passing: Collection[int] | None,
    most_articles: int,
    most_sentences: int,
) -> Story:
    members = stored.read_members(session, head.ranking_id)
    candidates = _most_central_first([m for m in members if passing is None or m.document_id in passing])
    # This finds the cluster's summary, or in a run per document that of its most central one.
    [(_, whole)] = read_summaries(
        session, run.id, cluster=head.cluster, documents=[candidates[0].document_id]
    )
    summary = replace(whole, sentences=_first_picks(whole.sentences))
    others = (replace(other, sentences=_first_picks(other.sentences)) for other in whole.other_languages)
    summary = replace(summary, other_languages=tuple(others))
    names = {sentence.document for sentence in every_sentence(summary)}
    cited = [member for member in members if member.name in names]
    listed = sorted({*candidates, *cited}, key=lambda member: (instant(member.date), member.id))
    shown = _shown_members(listed, candidates, cited, most_articles)
    articles = []
    for number, member in enumerate(listed, 1):
        if member not in shown:
            continue
        sentences = stored.read_sentences(session, member)
        kept = sorted(_best_first(sentences)[:most_sentences], key=lambda sentence: sentence.position)
        picks = sum(sentence.pick is not None for sentence in sentences)
        passes = passing is None or member.document_id in passing
        articles.append(Article(number, member, kept, picks, passes))
    nodes = _nodes(articles, stored.read_layers(session, head.ranking_id)) if head.edges else []
    links = stored.read_links(session, run.id, head.ranking_id, [node.id for node in nodes])
    dates = sorted(member.date[:10] for member in members if member.date)
    return Story(
        head=head,
        dates=dates[:1] + dates[-1:],
        copies=sum(member.copy_of is not None for member in members),
        passing=len(candidates),
        summary=summary,
        summary_sentences=len(every_sentence(whole)),
        members=listed,
        articles=articles,
        nodes=nodes,
        links=strongest_links(links),
    )


def _first_picks(sentences: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
    first = min((sentence.pick for sentence in sentences), default=1)
    return tuple(sentence for sentence in sentences if sentence.pick < first + SUMMARY_SENTENCES)


def _most_central_first(members: Sequence[Member]) -> list[Member]:
    """Copies come last. Scores compare only within a language, so the story's main language leads."""
    speakers = Counter(member.lang for member in members)

    def order(m: Member) -> tuple[bool, int, str, float, float, int]:
        return m.copy_of is not None, -speakers[m.lang], m.lang, -m.picked_score, -m.best_score, m.id

    return sorted(members, key=order)


def _shown_members(
    by_date: Sequence[Member], candidates: Sequence[Member], cited: Sequence[Member], most: int
) -> set[Member]:
    """All that are cited, the first and the last report, and the first candidates while there is room."""
    dated = [member for member in by_date if member.date]
    needed = {*cited, *dated[:1], *dated[-1:]}
    others = [member for member in candidates[:most] if member not in needed]
    return {*needed, *others[: max(most - len(needed), 0)]}


def _best_first(sentences: Sequence[ArticleSentence]) -> list[ArticleSentence]:
    """The picks in their order, then the others by rank."""

    def order(sentence: ArticleSentence) -> tuple[bool, int]:
        ranks = (side.rank for side in sentence.sides if side.rank is not None)
        return sentence.pick is None, sentence.pick or min(ranks)

    return sorted(sentences, key=order)


def _nodes(articles: Sequence[Article], layers: Collection[str]) -> list[ArticleSentence]:
    """Each article in turn gives its best sentence, on every side that the run has a graph for."""
    drawn = sorted(articles, key=lambda a: (a.member.copy_of is not None, -a.member.picked_score))
    turns = [
        turn for article in drawn[:PICTURE_ARTICLES] for turn in enumerate(_best_first(article.sentences))
    ]
    nodes: list[ArticleSentence] = []
    for _, sentence in sorted(turns, key=lambda turn: (turn[1].pick is None, turn[0])):
        sides = [sentence] if "original" in layers or sentence.translation is None else []
        if "translation" in layers and sentence.translation is not None:
            sides.append(sentence.translation)
        if len(nodes) + len(sides) > PICTURE_NODES:
            break
        nodes += sides
    numbers = {article.member.document_id: article.number for article in articles}
    return sorted(nodes, key=lambda node: (numbers[node.document_id], node.position))


def strongest_links(links: Sequence[Link]) -> list[Link]:
    """Of each kind, so that the strong kinds do not crowd out the weak."""
    taken: Counter[str] = Counter()
    kept = []
    for link in sorted(links, key=lambda link: (-link.weight, link)):
        taken[link.kind] += 1
        if taken[link.kind] <= PICTURE_LINKS_OF_A_KIND:
            kept.append(link)
    return kept
