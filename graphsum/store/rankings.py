"""Writing the rankings of clusters, with their graphs."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import count, repeat
from typing import Any

from sqlalchemy import Table

from graphsum.model.arrays import offsets_of
from graphsum.model.digests import digest
from graphsum.model.rankings import Layer, LoadedCluster, Ranking
from graphsum.store import schema
from graphsum.store.session import Session, as_json

_NUMBERED = (schema.rankings, schema.graphs, schema.graph_nodes, schema.members, schema.summaries)
# Parents before children.
_TABLES = (*_NUMBERED, schema.ranking_graphs, schema.sentence_scores, schema.picks, schema.run_clusters)


def stored_graphs(session: Session, keys: Collection[str]) -> dict[str, list[str]]:
    """The packed links of those graphs that the store has."""
    graphs: dict[str, list[str]] = {}
    for key, graph_id in _graph_ids(session, keys).items():
        graphs[key] = graph_links(session, graph_id)
    return graphs


def graph_links(session: Session, graph_id: int) -> list[str]:
    return list(session.column("SELECT links FROM graph_nodes WHERE graph_id = ? ORDER BY id", [graph_id]))


def add_rankings(session: Session, run_id: int, ranked: Collection[tuple[LoadedCluster, Ranking]]) -> None:
    keys = [cluster.graph_keys[layer] for cluster, ranking in ranked for layer in ranking.graphs]
    rows = _Rows(session, _graph_ids(session, keys))
    for cluster, ranking in ranked:
        rows.add(run_id, cluster, ranking)
    for table in _TABLES:
        session.insert(table, rows.of[table])


def _graph_ids(session: Session, keys: Iterable[str]) -> dict[str, int]:
    query = 'SELECT "key", id FROM graphs WHERE "key" IN (SELECT value FROM json_each(?))'
    return dict(session.rows(query, [as_json(list(keys))]))


class _Nodes:
    """The sentence, document and language of each row of a cluster, on one side."""

    def __init__(self, cluster: LoadedCluster, *, translated: bool) -> None:
        self.sentences: list[int] = []
        self.documents: list[int] = []
        self.langs: list[str] = []
        for article in cluster.articles:
            translation_ids = article.translation_ids if translated else None
            self.sentences += translation_ids or article.sentence_ids
            self.documents += [article.id] * len(article.sentences)
            self.langs += ["zh" if translation_ids else article.lang] * len(article.sentences)


class _Rows:
    """The rows of many rankings, gathered so that each table takes one statement."""

    def __init__(self, session: Session, graph_ids: Mapping[str, int]) -> None:
        self.graph_ids = graph_ids
        self.of: dict[Table, list[tuple[Any, ...]]] = {table: [] for table in _TABLES}
        self.first_ids = {table: session.next_id(table) for table in _NUMBERED}

    def add(self, run_id: int, cluster: LoadedCluster, ranking: Ranking) -> None:
        plan, convergence = cluster.plan, ranking.convergence
        original = _Nodes(cluster, translated=False)
        output = (
            _Nodes(cluster, translated=True) if any(a.translations for a in cluster.articles) else original
        )
        sizes = len(plan.documents), len(original.sentences), ranking.ranked_edges, ranking.kept_edges
        iteration = (
            (convergence.steps, convergence.residual, convergence.converged) if convergence else [None] * 3
        )
        labels = as_json(ranking.keywords), *(plan.group[:3] if plan.group else [None] * 3)
        ranking_id = self._append(schema.rankings, plan.key, *sizes, *iteration, *labels)
        self.of[schema.run_clusters].append((run_id, plan.number, ranking_id, plan.topic))
        sides = {Layer.ORIGINAL: [original], Layer.TRANSLATION: [output], Layer.BRIDGE: [original, output]}
        sides[Layer.DICTIONARY] = [original]
        for layer in ranking.graphs:
            graph_id = self._add_graph(cluster.graph_keys[layer], layer, ranking, sides[layer])
            self.of[schema.ranking_graphs].append((ranking_id, graph_id))
        self._add_members(ranking_id, cluster, ranking)
        self._add_summaries(ranking_id, ranking, output)

    def _next_id(self, table: Table) -> int:
        return self.first_ids[table] + len(self.of[table])

    def _append(self, table: Table, *values: Any) -> int:
        id_ = self._next_id(table)
        self.of[table].append((id_, *values))
        return id_

    def _add_graph(self, key: str, layer: Layer, ranking: Ranking, sides: list[_Nodes]) -> int:
        graph = ranking.graphs[layer]
        if graph.links is None:
            return self.graph_ids[key]
        graph_id = self._append(
            schema.graphs, key, layer.value, len(graph.links), graph.edges, ranking.kept_edges
        )
        links = iter(graph.links)
        for nodes in sides:
            ids = count(self._next_id(schema.graph_nodes))
            self.of[schema.graph_nodes] += zip(
                ids, repeat(graph_id), nodes.sentences, nodes.documents, nodes.langs, links
            )
        return graph_id

    def _add_members(self, ranking_id: int, cluster: LoadedCluster, ranking: Ranking) -> None:
        articles, copy_of = cluster.articles, ranking.copy_of or {}
        offsets = offsets_of([len(article.sentences) for article in articles]).tolist()
        picks: list[int | None] = [None] * offsets[-1]
        for summary in ranking.summaries:
            for pick, row in enumerate(summary.rows, 1):
                picks[row] = pick
        copies = Counter(copy_of.values())
        events = cluster.plan.group and cluster.plan.group.events
        for index, article in enumerate(articles):
            first = copy_of.get(index, index)
            member_id = self._append(
                schema.members,
                ranking_id,
                article.id,
                None if first == index else articles[first].id,
                None if ranking.copy_of is None else copies[first] + 1,
                article.translation_ids and as_json(article.translation_ids),
                as_json(ranking.document_keywords[index]),
                *(events[index] if events else (None, None)),
            )
            rows = slice(offsets[index], offsets[index + 1])
            sides = (ranking.original, article.sentence_ids), (ranking.translation, article.translation_ids)
            scored = [(side, ids) for side, ids in sides if side and ids]
            for side, ids in scored:
                # Where both sides have scores, the picks are the translations.
                picked = picks[rows] if side is scored[-1][0] else repeat(None)
                self.of[schema.sentence_scores] += zip(
                    repeat(member_id), ids, side.scores[rows], side.ranks[rows], picked
                )

    def _add_summaries(self, ranking_id: int, ranking: Ranking, output: _Nodes) -> None:
        for summary in ranking.summaries:
            document_id = output.documents[summary.rows[0]] if summary.is_of_document else None
            sentence_ids = [output.sentences[row] for row in summary.rows]
            content = digest(document_id, sorted(sentence_ids))[:16]
            summary_id = self._append(schema.summaries, ranking_id, document_id, summary.over_budget, content)
            self.of[schema.picks] += zip(
                repeat(summary_id), count(1), summary.places, sentence_ids, summary.scores, summary.apart
            )
