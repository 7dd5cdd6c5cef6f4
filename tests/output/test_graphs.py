import json
from xml.etree import ElementTree

import igraph
import networkx
import numpy as np
import pytest

from graphsum import NotFoundError, OptionError, Store
from graphsum.methods.registry import METHODS
from tests import dense

READERS = {
    "graphml": lambda path: networkx.read_graphml(path, node_type=int),
    "gexf": lambda path: networkx.read_gexf(path, node_type=int),
    "json": lambda path: networkx.node_link_graph(json.loads(path.read_bytes()), edges="edges"),
}
AWKWARD = 'Cats <b>&amp;</b> ]]> "nap" \x00\x1b\ufffe 港口🙂.'


@pytest.fixture(scope="module")
def ranked(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("ranked") / "graphsum.db")
    store.add(dense.irregular_records(5, translated=True))
    store.rank(method="corank", clustering="given")
    return store


def edges_of(graph):
    return sorted((*sorted(ends), e["kind"], e["scope"], e["weight"]) for *ends, e in graph.edges(data=True))


def stored_edges(store, run, cluster):
    query = """SELECT min(source_id, target_id), max(source_id, target_id), kind, scope, weight
        FROM edges WHERE run_id = ? AND cluster = ?"""
    return sorted(store.sql(query, [run, cluster]))


@pytest.mark.parametrize(
    "settings", [*({"method": method} for method in METHODS), {"method": "collab", "links": "inter"}], ids=str
)
def test_a_graph_has_the_edges_and_scores_of_the_views(ranked, settings):
    run = ranked.rank(clustering="given", **settings).id
    graph = ranked.to_networkx(1)
    assert edges_of(graph) == stored_edges(ranked, run, 1)
    assert all("text" in node for node in graph.nodes.values())
    scored = ranked.sql("SELECT sentence_id, score, pick FROM latest_ranked_sentences WHERE cluster = 1")
    nodes = [(id_, node["score"], node.get("pick")) for id_, node in graph.nodes.items() if "score" in node]
    assert sorted(nodes) == sorted(scored)

    same = ranked.to_igraph(np.int64(1))
    ids = same.vs["sentence_id"]
    assert ids == list(graph)
    assert same.vs["score"] == [node.get("score") for node in graph.nodes.values()]
    found = [(*sorted([ids[e.source], ids[e.target]]), e["kind"], e["scope"], e["weight"]) for e in same.es]
    assert sorted(found) == edges_of(graph)


@pytest.mark.parametrize("format", READERS)
def test_a_file_reads_back_as_the_same_graph(ranked, tmp_path, format):
    ranked.export(tmp_path / f"story.{format.upper()}", run=1, cluster=2)
    graph = READERS[format](tmp_path / f"story.{format.upper()}")
    assert not graph.is_directed()
    assert dict(graph.nodes) == dict(ranked.to_networkx(2, run=1).nodes)
    assert edges_of(graph) == stored_edges(ranked, 1, 2) != []


def test_graphml_opens_in_a_reader_that_is_not_networkx(ranked, tmp_path):
    ranked.export(tmp_path / "story.xml", run=1, cluster=1, format="graphml")
    graph = igraph.Graph.Read_GraphML(str(tmp_path / "story.xml"))
    assert graph.vs["text"] == ranked.to_igraph(1, run=1).vs["text"]
    assert sorted(graph.es["weight"]) == sorted(edge[-1] for edge in stored_edges(ranked, 1, 1))
    keys = ElementTree.parse(tmp_path / "story.xml").findall("{*}key")
    assert len({key.get("id") for key in keys}) == len(keys)


@pytest.mark.parametrize("format", READERS)
def test_any_text_stays_text(store, tmp_path, format):
    store.add({"id": "<a>", "title": "</title>\x08", "lang": "en", "sentences": [AWKWARD, "Cats purr."]})
    store.rank(method="collab")
    store.export(tmp_path / f"story.{format}")
    node = READERS[format](tmp_path / f"story.{format}").nodes[1]
    (text,) = store.sql("SELECT text FROM sentences WHERE id = 1")[0]
    unwritable = dict.fromkeys(map(ord, "" if format == "json" else "\x00\x1b\ufffe"), "\ufffd")
    assert (node["document"], node["text"]) == ("<a>", text.translate(unwritable))
    assert "<b>&amp;</b> ]]>" in node["label"]


def test_the_graph_is_the_largest_clusters_unless_told(ranked, tmp_path, caplog):
    def clusters(**options):
        ranked.export(tmp_path / "story.json", run=1, **options)
        return {node["cluster"] for node in READERS["json"](tmp_path / "story.json").nodes.values()}

    by_size = [
        n for (n,) in ranked.sql("SELECT cluster FROM clusters WHERE run_id = 1 ORDER BY documents DESC")
    ]
    assert clusters(top=2) == set(by_size[:2])
    assert not caplog.messages
    assert clusters() == {by_size[0]}
    assert "the largest of 4" in caplog.text


def test_what_cannot_be_exported_is_refused_before_a_file_is_made(ranked, tmp_path):
    with pytest.raises(NotFoundError, match="no cluster 9"):
        ranked.export(tmp_path / "story.gexf", cluster=9)
    with pytest.raises(NotFoundError, match="no cluster 9"):
        ranked.to_igraph(9)
    with pytest.raises(OptionError, match=r"end it in \.graphml"):
        ranked.export(tmp_path / "story.png")
    with pytest.raises(OptionError, match="`format` must be one of"):
        ranked.export(tmp_path / "story.gexf", format="png")
    with pytest.raises(OptionError, match="the store itself"):
        ranked.export(ranked.path, format="csv")
    assert not list(tmp_path.iterdir())
