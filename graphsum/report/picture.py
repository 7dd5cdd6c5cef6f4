"""A story's sentence graph as SVG: sentences on a ring, article by article, with edges as chords.

A ring needs no layout algorithm, so it is the same every time and never a tangle. Where a run has graphs
in both languages, English runs down the left and Chinese down the right, in step.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from graphsum.messages import counted
from graphsum.report import labels
from graphsum.report.contents import Link, Node, Picture, Story
from graphsum.report.markup import Html, clipped, tag
from graphsum.text.languages import LANGUAGES

_RADIUS = 170
_MARGIN = 42
_KINDS = {"within": "Within article", "cross": "Across articles", "bridge": "English–Chinese"}


def figure(story: Story, picture: Picture) -> Html:
    angles = _angles(picture.nodes)
    strongest = {link.kind: link.weight for link in reversed(picture.links)}
    sentences = len({node.line.original.id for node in picture.nodes})
    extent = (
        f"{_share(sentences, story.head.sentences, 'sentence')} and "
        f"{_share(len(picture.links), story.head.edges, 'edge')}"
    )
    is_whole = sentences == story.head.sentences and len(picture.links) == story.head.edges
    half = _RADIUS + _MARGIN
    drawing = tag(
        "svg.graph",
        _article_arcs(picture.nodes, angles),
        (_chord(link, angles, link.weight / strongest[link.kind]) for link in reversed(picture.links)),
        _dots(picture.nodes, angles),
        viewBox=f"{-half} {-half} {2 * half} {2 * half}",
        role="img",
        aria_label=f"Sentence graph: {extent}",
    )
    choice = "" if is_whole else ": the top sentences and their strongest edges"
    note = f"{extent}{choice}. Numbers are articles; larger marks score higher."
    legends = tag("ul.legend", _edge_legend(picture.links)), tag("ul.legend", _node_legend(picture.nodes))
    return tag("figure", drawing, tag("figcaption", legends, tag("p.note", note)))


def _share(part: int, whole: int, noun: str) -> str:
    return counted(whole, noun) if part == whole else f"{part:,} of {counted(whole, noun)}"


def _is_mirrored(nodes: Sequence[Node]) -> bool:
    return len({node.line.original.id for node in nodes}) < len(nodes)


def _angles(nodes: Sequence[Node]) -> dict[int, float]:
    """By sentence id, clockwise from the top. An empty place parts each article from the next."""
    places: dict[int, int] = {}
    gaps = 0
    for gaps, (_, group) in enumerate(groupby(nodes, key=lambda node: node.article.number), 1):
        for node in group:
            places.setdefault(node.line.original.id, len(places) + gaps)
    is_mirrored = _is_mirrored(nodes)
    step = math.pi / (len(places) + gaps) if is_mirrored else math.tau / (len(places) + gaps)
    return {
        node.sentence.id: places[node.line.original.id]
        * (-step if is_mirrored and node.sentence.lang == "en" else step)
        for node in nodes
    }


def _point(angle: float, radius: float = _RADIUS) -> tuple[int, int]:
    return round(radius * math.sin(angle)), round(-radius * math.cos(angle))


def _at(angle: float, radius: float = _RADIUS) -> str:
    return "{} {}".format(*_point(angle, radius))


def _article_arcs(nodes: Sequence[Node], angles: dict[int, float]) -> Iterator[Html]:
    arcs: dict[tuple[int, str], list[float]] = {}
    for node in nodes:
        arcs.setdefault((node.article.number, node.sentence.lang), []).append(angles[node.sentence.id])
    radius = _RADIUS + 15
    for (number, _), spread in arcs.items():
        start, end = min(spread) - 0.03, max(spread) + 0.03
        # In two halves: the ends of one arc that nearly closes would not fix its centre.
        middle = (start + end) / 2
        halves = "".join(f"A{radius} {radius} 0 0 1 {_at(angle, radius)}" for angle in (middle, end))
        yield tag("path.arc", d=f"M{_at(start, radius)}{halves}")
        x, y = _point(middle, radius + 14)
        yield tag("text", str(number), x=x, y=y)


def _chord(link: Link, angles: dict[int, float], strength: float) -> Html:
    start, end = angles[link.source], angles[link.target]
    turn = math.remainder(end - start, math.tau)
    # Near neighbours join close to the ring, and distant ones through the middle.
    bend = _at(start + turn / 2, _RADIUS * 0.8 * (1 - abs(turn) / math.pi) ** 2)
    return tag(
        f"path.{link.kind}",
        d=f"M{_at(start)}{'L' if link.kind == 'bridge' else f'Q{bend} '}{_at(end)}",
        opacity=f"{0.25 + 0.65 * strength:.2f}",
        data_ends=f"{link.source} {link.target}",
    )


def _dots(nodes: Sequence[Node], angles: dict[int, float]) -> Iterator[Html]:
    best: dict[str, float] = {}
    for node in nodes:
        best[node.sentence.lang] = max(best.get(node.sentence.lang, 0), node.sentence.score or 0)
    for _, line, sentence in nodes:
        size = 2.5 + 4.5 * (sentence.score or 0) / (best[sentence.lang] or 1)
        yield tag(
            "a",
            tag("title", clipped(sentence.text, 120)),
            _shape(sentence.lang, line.pick is not None, *_point(angles[sentence.id]), size),
            href=f"#{labels.sentence_anchor(sentence.id)}",
            # The keyboard reaches the same sentences in the text, without 64 stops on the way.
            tabindex=-1,
            data_node=sentence.id,
        )


def _shape(lang: str, is_picked: bool, x: int, y: int, size: float) -> Html:
    classes = ".node.picked" if is_picked else ".node"
    if lang != "zh":
        return tag(f"circle{classes}", cx=x, cy=y, r=round(size, 1))
    half = round(size * 0.9, 1)
    return tag(f"rect{classes}", x=round(x - half, 1), y=round(y - half, 1), width=2 * half, height=2 * half)


def _edge_legend(links: Sequence[Link]) -> Iterator[Html]:
    kinds = {link.kind for link in links}
    return (_legend_entry(tag(f"path.{kind}", d="M1 7H27"), _KINDS[kind]) for kind in _KINDS if kind in kinds)


def _node_legend(nodes: Sequence[Node]) -> Iterator[Html]:
    langs = sorted({node.sentence.lang for node in nodes})
    for lang in langs:
        meaning = "Sentence" if len(langs) == 1 else LANGUAGES[lang].name
        yield _legend_entry(_shape(lang, False, 14, 7, 5), meaning)
    yield _legend_entry(_shape(langs[0], True, 14, 7, 5), "Picked")


def _legend_entry(sample: Html, meaning: str) -> Html:
    return tag("li", tag("svg", sample, viewBox="0 0 28 14", aria_hidden="true"), meaning)
