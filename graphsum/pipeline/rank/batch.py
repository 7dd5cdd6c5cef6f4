"""The work on clusters: from sentences to edges, scores, picks and keywords. It needs no store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from graphsum.graph.affinity import EXACT_SENTENCES, KEPT_EDGES, language_groups
from graphsum.graph.cluster import Cluster, analyse
from graphsum.graph.edges import pack
from graphsum.graph.keywords import find_keywords
from graphsum.methods.options import RankOptions
from graphsum.methods.scores import Scores, settle_ties
from graphsum.methods.selection import Selection
from graphsum.model.arrays import Floats, offsets_of, owners_of
from graphsum.model.documents import Article
from graphsum.model.rankings import Keywords, Layer, PackedGraph, PickedSummary, RankedSide, Ranking
from graphsum.text.weights import TermWeights
from graphsum.text.words import Segmenter

UNFOCUSED = "no sentence shares a word with --query, so the summaries are not focused"


@dataclass(frozen=True)
class RankTask:
    options: RankOptions
    weights: TermWeights | None
    clusters: Sequence[Sequence[Article]]
    stored: Sequence[Mapping[Layer, Sequence[str]]]
    """For each cluster, the graphs that the store already has."""
    stores_edges: bool = True


def rank_clusters(task: RankTask) -> list[Ranking]:
    options, sizes = task.options, list(map(len, task.clusters))
    articles = [article for cluster in task.clusters for article in cluster]
    batch = analyse(articles, task.weights, Segmenter(options.user_dict or ""), translated=options.translated)
    document_keywords, cluster_keywords = _keywords(batch, sizes)
    score, select = options.implementation.load()
    rankings, first = [], 0
    # igraph's last digits vary with its threads.
    with _thread_pools(options.method).limit(limits=1):
        for cluster, stored, keywords in zip(batch.split(sizes), task.stored, cluster_keywords, strict=True):
            cluster.stored = stored
            scores = score(cluster, options)
            selections = select(cluster, scores, options)
            last = first + len(cluster.articles)
            rankings.append(
                _ranking(cluster, task, scores, selections, keywords, document_keywords[first:last])
            )
            first = last
    return rankings


def language_totals(cluster: Cluster, scores: Scores) -> Floats:
    """For both sides, by row: what the scores in its language add up to, and are divided by to be stored."""
    langs = np.concatenate([cluster.original.langs, cluster.output.langs])
    codes, languages = np.unique(langs, return_inverse=True)
    languages, totals = languages.reshape(2, -1), np.zeros(len(codes))
    if scores.original is not None:
        totals += np.bincount(languages[0], scores.original, len(codes))
    if scores.translation is not None:
        translated = cluster.translated
        for language in np.unique(languages[1][translated]):
            totals[language] += scores.translation[translated & (languages[1] == language)].sum()
    return totals[languages]


@cache
def _thread_pools(method: str) -> ThreadpoolController:
    """Looked up once for each method, after its libraries have been imported."""
    return ThreadpoolController()


def _ranking(
    cluster: Cluster,
    task: RankTask,
    scores: Scores,
    selections: Sequence[Selection],
    keywords: Keywords,
    document_keywords: list[Keywords],
) -> Ranking:
    options, translated, totals = task.options, cluster.translated, language_totals(cluster, scores)
    original = translation = None
    if scores.original is not None:
        original = _ranked(cluster, scores.original / totals[0])
    if scores.translation is not None:
        translation = _ranked(cluster, scores.translation / totals[1])

    def score_of(row: int) -> float:
        side = translation if translation is not None and translated[row] else original
        assert side is not None
        return side.scores[row]

    summaries = []
    for selection in selections:
        places = {row: place for place, row in enumerate(selection.reading_order or sorted(selection.picks))}
        rows = selection.picks
        summaries.append(
            PickedSummary(
                rows,
                [places[row] for row in rows],
                list(map(score_of, rows)),
                [row in selection.apart for row in rows],
                selection.over_budget,
                options.per == "document",
            )
        )
    graphs = {
        layer: PackedGraph(
            len(edges), pack(edges) if task.stores_edges and layer not in cluster.stored else None
        )
        for layer, edges in cluster.graphs.items()
    }
    ranked_edges = sum(graph.edges for graph in graphs.values())
    if options.edge_scope:
        within = int(cluster.is_within(cluster.edges()).sum())
        ranked_edges = within if options.edge_scope == "within" else ranked_edges - within
    is_pruned = (
        bool(graphs)
        and cluster.size > EXACT_SENTENCES
        and max(map(len, language_groups(cluster.original.langs))) > EXACT_SENTENCES
    )
    return Ranking(
        original,
        translation,
        summaries,
        graphs,
        ranked_edges,
        KEPT_EDGES if is_pruned else None,
        scores.convergence,
        scores.copy_of if options.implementation.counts_copies_once else None,
        keywords,
        document_keywords,
        options.query is None or bool(cluster.relevance(options.query).any()),
    )


def _ranked(cluster: Cluster, scores: Floats) -> RankedSide:
    scores = settle_ties(scores)
    ranks = np.empty(cluster.size, int)
    ranks[np.lexsort((-scores, cluster.owners))] = cluster.positions + 1
    return RankedSide(scores.tolist(), ranks.tolist())


def _keywords(batch: Cluster, sizes: list[int]) -> tuple[list[Keywords], list[Keywords]]:
    """Of each document and each cluster, in every language that it has text in."""
    clusters = owners_of(offsets_of(sizes))
    documents: list[Keywords] = [{} for _ in batch.articles]
    stories: list[Keywords] = [{} for _ in sizes]
    for side in filter(None, (batch.original, batch.translation)):
        langs = side.langs[batch.offsets[:-1]]
        codes, languages = np.unique(langs, return_inverse=True)
        groups = len(codes) * clusters + languages
        per_document, per_group = find_keywords(side, batch.owners, groups)
        for index, (lang, group) in enumerate(zip(langs.tolist(), groups.tolist(), strict=True)):
            documents[index][lang] = per_document[index]
            stories[group // len(codes)][lang] = per_group[group]
    return documents, stories
