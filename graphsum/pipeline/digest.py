"""A summary and a sentence graph of a few articles, for a page. It needs no run and writes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from graphsum.graph.cluster import Cluster, analyse
from graphsum.methods.options import RankOptions
from graphsum.model.browsing import Digest, Listing
from graphsum.model.documents import Article
from graphsum.model.report import ArticleSentence, Link
from graphsum.model.results import SummarySentence, cite
from graphsum.pipeline.rank.batch import language_totals
from graphsum.pipeline.report import PICTURE_NODES, strongest_links
from graphsum.store.documents import citable_articles
from graphsum.store.placements import settings
from graphsum.store.session import Session
from graphsum.store.summaries import other_languages
from graphsum.text.weights import TermWeights
from graphsum.text.words import Segmenter

_OPENING_SENTENCES = 80


def digest(session: Session, listed: Sequence[Listing], lang: str | None) -> Digest:
    """In `lang` if some of the articles are, else in the language of most."""
    articles = list(map(_opening, citable_articles(session, [listing.id for listing in listed])))
    if not articles:
        return Digest((), (), (), (), (), 0, 0)
    lang = lang if any(article.lang == lang for article in articles) else None
    options = RankOptions.of(per="cluster", lang=lang)
    options.glossary = settings(session)[1]
    cluster = analyse(articles, TermWeights.counted_on(articles), Segmenter(), translated=False)
    score, select = options.implementation.load()
    scores = score(cluster, options)
    [chosen] = select(cluster, scores, options)
    assert scores.original is not None
    shares = (scores.original / language_totals(cluster, scores)[0]).tolist()
    picks = {row: pick for pick, row in enumerate(chosen.picks, 1)}

    def cited(row: int) -> SummarySentence:
        return cite(articles[cluster.owners[row]], int(cluster.positions[row]), picks[row], shares[row])

    def node(row: int) -> ArticleSentence:
        article, position = articles[cluster.owners[row]], int(cluster.positions[row])
        written = article.sentence_ids[position], article.lang, article.sentences[position]
        return ArticleSentence(*written, None, shares[row], None, article.id, position, picks.get(row))

    order = chosen.reading_order or sorted(picks)
    apart = [(articles[cluster.owners[row]].lang, cited(row)) for row in order if row in chosen.apart]
    nodes = {row: node(row) for row in _drawn_rows(cluster, shares, chosen.picks)}
    by_id = {listing.id: listing for listing in listed}
    return Digest(
        [cited(row) for row in order if row not in chosen.apart],
        other_languages(session, apart, lang),
        [by_id[article.id] for article in articles],
        list(nodes.values()),
        strongest_links(list(_links(cluster, nodes))),
        cluster.size,
        sum(map(len, cluster.graphs.values())),
    )


def _opening(article: Article) -> Article:
    by_position = ("sentences", "sentence_ids", "spans", "parts")
    return replace(article, **{name: getattr(article, name)[:_OPENING_SENTENCES] for name in by_position})


def _drawn_rows(cluster: Cluster, scores: Sequence[float], picks: Sequence[int]) -> list[int]:
    """The picks, and then each article's best in turn."""
    turns = np.empty(cluster.size, int)
    turns[np.lexsort((-np.array(scores), cluster.owners))] = cluster.positions
    turns[list(picks)] = -1
    return sorted(np.argsort(turns, kind="stable")[:PICTURE_NODES].tolist())


def _links(cluster: Cluster, nodes: dict[int, ArticleSentence]) -> Iterator[Link]:
    for edges in cluster.graphs.values():
        drawn = edges.where(np.isin(edges.source, list(nodes)) & np.isin(edges.target, list(nodes)))
        for source, target, weight in zip(drawn.source, drawn.target, drawn.weight.tolist(), strict=True):
            near, far = nodes[source], nodes[target]
            scope = "within" if near.document_id == far.document_id else "cross"
            yield Link(near.id, far.id, scope if near.lang == far.lang else "bridge", weight)
