"""The geometry of a story's sentence graph: sentences on a ring, article by article, with edges as chords.

A ring needs no layout algorithm, so it is the same every time and never a tangle. Where a run has graphs
in both languages, English runs down the left and Chinese down the right, in step.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from graphsum.model.report import ArticleSentence, Link

_RADIUS = 170  # The template's view box leaves a margin around this.


class Picture(NamedTuple):
    sentences: int
    """How many it shows, counting a sentence and its translation as one."""
    arcs: list[tuple[int, str, int, int]]
    """An article's id, its SVG path, and the x and y of its number."""
    chords: list[tuple[Link, str, float]]
    """An edge, its SVG path and its opacity; the weakest first."""
    dots: list[tuple[ArticleSentence, int, int, float]]
    """A sentence, its x and y, and its radius."""


def draw(nodes: Sequence[ArticleSentence], strongest_first: Sequence[Link]) -> Picture:
    links = strongest_first[::-1]
    sentences = len({(node.document_id, node.position) for node in nodes})
    angles = _angles(nodes, is_mirrored=sentences < len(nodes))
    strongest = {link.kind: link.weight for link in links}
    best = {node.lang: node.score for node in sorted(nodes, key=lambda node: node.score or 0)}
    return Picture(
        sentences,
        list(_arcs(nodes, angles)),
        [(link, _chord(link, angles), 0.25 + 0.65 * (link.weight / strongest[link.kind])) for link in links],
        [(n, *_point(angles[n.id]), 2.5 + 4.5 * (n.score or 0) / (best[n.lang] or 1)) for n in nodes],
    )


def _angles(nodes: Sequence[ArticleSentence], is_mirrored: bool) -> dict[int, float]:
    """By sentence id, clockwise from the top. An empty place parts each article from the next."""
    places: dict[tuple[int, int], int] = {}
    gaps = 0
    for gaps, (_, article) in enumerate(groupby(nodes, key=lambda node: node.document_id), 1):
        for node in article:
            places.setdefault((node.document_id, node.position), len(places) + gaps)
    step = (math.pi if is_mirrored else math.tau) / (len(places) + gaps)
    return {
        node.id: places[node.document_id, node.position]
        * (-step if is_mirrored and node.lang == "en" else step)
        for node in nodes
    }


def _arcs(nodes: Sequence[ArticleSentence], angles: dict[int, float]) -> Iterator[tuple[int, str, int, int]]:
    spreads: dict[tuple[int, str], list[float]] = {}
    for node in nodes:
        spreads.setdefault((node.document_id, node.lang), []).append(angles[node.id])
    radius = _RADIUS + 15
    for (document_id, _), spread in spreads.items():
        start, end = min(spread) - 0.03, max(spread) + 0.03
        # In two halves: the ends of one arc that nearly closes would not fix its centre.
        middle = (start + end) / 2
        halves = "".join(f"A{radius} {radius} 0 0 1 {_at(angle, radius)}" for angle in (middle, end))
        yield document_id, f"M{_at(start, radius)}{halves}", *_point(middle, radius + 14)


def _chord(link: Link, angles: dict[int, float]) -> str:
    start, end = angles[link.source], angles[link.target]
    if link.kind == "bridge":
        return f"M{_at(start)}L{_at(end)}"
    turn = math.remainder(end - start, math.tau)
    # Near neighbours join close to the ring, and distant ones through the middle.
    bend = _at(start + turn / 2, _RADIUS * 0.8 * (1 - abs(turn) / math.pi) ** 2)
    return f"M{_at(start)}Q{bend} {_at(end)}"


def _point(angle: float, radius: float = _RADIUS) -> tuple[int, int]:
    return round(radius * math.sin(angle)), round(-radius * math.cos(angle))


def _at(angle: float, radius: float = _RADIUS) -> str:
    return "{} {}".format(*_point(angle, radius))
