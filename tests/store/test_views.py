import sqlite3
from contextlib import closing

import pytest

from tests import dense

# Users' SQL depends on these.
RANKED = "run_id cluster document_id document sentence_id position lang text score rank pick"
COLUMNS = {
    "documents": "id name title topic lang date url source text current",
    "current_documents": "id name title topic lang date url source text current",
    "sentences": "id document_id position lang text start end translation_of translator",
    "runs": "id method parameters signature created_at",
    "cluster_members": "run_id cluster document_id copy_of copies",
    "edges": "run_id source_id target_id kind scope weight",
    "neighbors": "run_id sentence_id neighbor_id kind scope weight",
    "scores": "run_id sentence_id score",
    "summary_sentences": "run_id cluster document_id pick sentence_id text",
    "ranked_sentences": RANKED,
    "latest_ranked_sentences": RANKED,
    "keywords": "run_id cluster document_id lang rank keyword",
}


@pytest.fixture
def plain(store):
    """A stock connection to a store with a run of CoRank and one of CollabSum."""
    store.add(reversed(dense.irregular_records(5, translated=True)))
    store.rank(method="corank", clustering="given")
    store.rank(method="collab", clustering="given", sentences=2)
    with closing(sqlite3.connect(store.path)) as connection:
        yield connection


def test_every_promised_column_is_there_for_a_stock_client(plain):
    for name, columns in COLUMNS.items():
        assert plain.execute(f"SELECT {', '.join(columns.split())} FROM {name}").fetchall(), name


def test_edges_have_one_direction_and_neighbors_both(plain):
    edges = plain.execute("SELECT run_id, source_id, target_id, kind, scope, weight FROM edges").fetchall()
    sentences = {id_: rest for id_, *rest in plain.execute("SELECT id, lang, document_id FROM sentences")}
    for _, source, target, kind, scope, _ in edges:
        (source_lang, source_document), (target_lang, target_document) = sentences[source], sentences[target]
        assert kind == f"{source_lang}-{target_lang}".upper().replace("ZH", "CN")
        assert (source_lang, target_lang) == ("en", "zh") or source < target
        assert scope == ("within" if source_document == target_document else "cross")
    turned = [(run, target, source, *rest) for run, source, target, *rest in edges]
    assert sorted(plain.execute("SELECT * FROM neighbors")) == sorted(edges + turned)


@pytest.mark.parametrize(
    ("links", "scopes"), [("intra", "within"), ("inter", "cross"), ("union", "cross within")]
)
def test_a_runs_edges_are_those_that_it_ranked(store, links, scopes):
    store.add(dense.irregular_records(5))
    run = store.rank(method="collab", links=links, clustering="given")
    counts = dict(store.sql("SELECT scope, count(*) FROM edges GROUP BY 1"))
    assert (list(counts), sum(counts.values())) == (scopes.split(), run.edges)


def test_rank_counts_per_run_document_and_language(plain):
    query = """SELECT rank,
        row_number() OVER (PARTITION BY run_id, document_id, lang ORDER BY score DESC, position)
        FROM ranked_sentences"""
    assert all(stored == counted for stored, counted in plain.execute(query))


def test_picks_agree_between_the_views(plain):
    ranked = plain.execute("SELECT run_id, sentence_id, pick FROM ranked_sentences WHERE pick IS NOT NULL")
    assert sorted(ranked) == sorted(plain.execute("SELECT run_id, sentence_id, pick FROM summary_sentences"))
    assert plain.execute("SELECT DISTINCT run_id FROM latest_ranked_sentences").fetchall() == [(2,)]
    nameless = plain.execute("SELECT DISTINCT run_id FROM summary_sentences WHERE document_id IS NULL")
    assert nameless.fetchall() == [(1,)]


def steps(connection, query):
    """How much work a query is, in hundreds of SQLite's instructions."""
    counted = []
    connection.set_progress_handler(lambda: counted.append(1), 100)
    assert connection.execute(query).fetchall()
    return len(counted)


@pytest.mark.parametrize(
    ("view", "condition"),
    [
        ("ranked_sentences", "document = 'd7'"),
        ("ranked_sentences", "run_id = 1 AND document_id = 7"),
        ("latest_ranked_sentences", "document = 'd7'"),
        ("latest_ranked_sentences", "sentence_id = 20"),
        ("scores", "run_id = 1 AND sentence_id = 20"),
        ("neighbors", "sentence_id = 20"),
        ("neighbors", "run_id = 1 AND sentence_id = 20"),
        ("edges", "run_id = 1 AND cluster = 3"),
        ("summary_sentences", "run_id = 1 AND document_id = 7"),
    ],
)
def test_lookups_use_an_index(store, view, condition):
    store.add({"id": f"d{n}", "text": "Cats nap. Cats purr. Cats chase dogs. Dogs nap."} for n in range(600))
    store.rank(method="collab", clustering="none")
    with closing(sqlite3.connect(store.path)) as connection:
        whole = steps(connection, f"SELECT * FROM {view}")
        assert steps(connection, f"SELECT * FROM {view} WHERE {condition}") < whole / 100


@pytest.mark.parametrize("condition", ["1", "run_id = 1", "run_id = 1 AND cluster = 1"])
def test_a_scan_of_edges_costs_the_same_for_each_edge_however_large_the_graph(store, condition):
    store.add({"sentences": [f"Cats nap {n}." for n in range(150)]})
    run = store.rank(method="collab")
    with closing(sqlite3.connect(store.path)) as connection:
        assert steps(connection, f"SELECT * FROM edges WHERE {condition}") < run.edges


def test_a_scan_of_neighbors_costs_about_two_of_edges(store):
    store.add({"sentences": [f"Cats nap {n}." for n in range(120)]})
    store.rank(method="collab")
    with closing(sqlite3.connect(store.path)) as connection:
        for condition in ("1", "run_id = 1"):
            edges = steps(connection, f"SELECT * FROM edges WHERE {condition}")
            assert steps(connection, f"SELECT * FROM neighbors WHERE {condition}") < 3 * edges
