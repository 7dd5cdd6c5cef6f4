"""What goes on the page when not everything fits."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from graphsum.report.contents import Article, Line, Link, Member, Node
from graphsum.results import Summary

STORIES = 50
SUMMARY_SENTENCES = 40
PICTURE_ARTICLES = 12
PICTURE_NODES = 64
PICTURE_LINKS_OF_A_KIND = 48


def articles_per_story(stories: int) -> int:
    """The fewer stories share the page, the more room each has."""
    return min(max(600 // max(stories, 1), 12), 100)


def lines_per_article(articles: int) -> int:
    return min(max(12_000 // max(articles, 1), 60), 1_000)


def most_central_first(members: Sequence[Member]) -> list[Member]:
    """Copies come last. Scores compare only within a language, so the story's main language leads."""
    speakers = Counter(member.lang for member in members)
    return sorted(
        members,
        key=lambda m: (
            m.copy_of is not None,
            -speakers[m.lang],
            m.lang,
            -m.picked_score,
            -m.best_score,
            m.id,
        ),
    )


def shortened(summary: Summary) -> Summary:
    """Its first picks, still in reading order."""
    return replace(summary, sentences=tuple(s for s in summary.sentences if s.pick <= SUMMARY_SENTENCES))


def choose_members(candidates: Sequence[Member], cited: Sequence[Member], most: int) -> list[Member]:
    """All that are cited, and the first of the others while there is room; in the run's order, by date."""
    others = [member for member in candidates[:most] if member not in cited]
    return sorted([*cited, *others[: max(most - len(cited), 0)]], key=lambda member: member.id)


def choose_lines(lines: Sequence[Line], most: int) -> list[Line]:
    """The picks, then the best of the others; in reading order."""
    return sorted(sorted(lines, key=_precedence)[:most], key=lambda line: line.position)


def choose_nodes(articles: Sequence[Article], layers: Collection[str]) -> list[Node]:
    """Each article in turn gives its best sentence, on every side that the run has a graph for."""
    drawn = sorted(articles, key=lambda a: (a.member.copy_of is not None, -a.member.picked_score))
    turns = sorted(
        (
            (line.pick is None, turn, article, line)
            for article in drawn[:PICTURE_ARTICLES]
            for turn, line in enumerate(sorted(article.lines, key=_precedence))
        ),
        key=lambda entry: entry[:2],
    )
    nodes: list[Node] = []
    for _, _, article, line in turns:
        sides = [line.original] if "original" in layers or line.translation is None else []
        if "translation" in layers and line.translation is not None:
            sides.append(line.translation)
        if len(nodes) + len(sides) > PICTURE_NODES:
            break
        nodes += (Node(article, line, side) for side in sides)
    return sorted(nodes, key=lambda node: (node.article.number, node.line.position))


def strongest_links(links: Sequence[Link]) -> list[Link]:
    """Of each kind, so that the strong kinds do not crowd out the weak."""
    taken: Counter[str] = Counter()
    kept = []
    for link in sorted(links, key=lambda link: (-link.weight, link)):
        taken[link.kind] += 1
        if taken[link.kind] <= PICTURE_LINKS_OF_A_KIND:
            kept.append(link)
    return kept


def _precedence(line: Line) -> tuple[bool, int]:
    return line.pick is None, line.pick or line.rank
