import networkx
import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphsum import summarize
from tests import dense

TOPICS = ["t0", "t1", "t2", "t3"]


def matrices(store, records, topic):
    ids, owners, texts = dense.topic_rows(store, topic)
    whole = dense.affinity(texts, [sentence for record in records for sentence in record["sentences"]])
    within = whole * np.equal.outer(owners, owners)
    return ids, np.array(owners), whole, within


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("links", "share"), [("intra", 1), ("inter", 0), ("uniform", None), ("union", 0.5), ("union", 0.2)]
)
def test_scores_and_picks_are_those_of_the_papers_equations(store, seed, links, share):
    records = dense.irregular_records(seed)
    store.add(records)
    lambda_ = share if links == "union" else None
    run = store.rank(method="collab", links=links, lambda_=lambda_, clustering="given", sentences=3)
    picked = {
        s.document: [x.position for x in sorted(s.sentences, key=lambda x: x.pick)] for s in store.show()
    }
    for topic in TOPICS:
        ids, owners, whole, within = matrices(store, records, topic)
        if share is None:
            expected = dense.pagerank(whole)
        else:
            expected = share * dense.pagerank(within) + (1 - share) * dense.pagerank(whole - within)
        expected /= expected.sum()
        assert_allclose(dense.stored_scores(store, run, ids), expected, atol=1e-7, rtol=0)
        for number, owner in enumerate(dict.fromkeys(owners)):
            own = owners == owner
            assert picked[f"{topic}/d{number}"] == dense.pick(expected[own], whole[own][:, own], 3)


@pytest.mark.parametrize("links", ["uniform", "intra", "inter"])
def test_scores_are_networkx_pagerank_of_the_stored_edges(store, links):
    store.add(dense.irregular_records(7))
    run = store.rank(method="collab", links=links, clustering="given", damping=0.7)
    for cluster in range(1, run.clusters + 1):
        scores = dict(
            store.sql("SELECT sentence_id, score FROM ranked_sentences WHERE cluster = ?", [cluster])
        )
        graph = networkx.Graph()
        graph.add_nodes_from(scores)
        graph.add_weighted_edges_from(
            store.sql("SELECT source_id, target_id, weight FROM edges WHERE cluster = ?", [cluster])
        )
        assert scores == pytest.approx(
            networkx.pagerank(graph, alpha=0.7, tol=1e-13, max_iter=1000), abs=1e-8
        )


def test_position_bias_moves_the_restart_to_early_sentences(store):
    records = dense.irregular_records(1)
    store.add(records)
    run = store.rank(method="collab", links="uniform", clustering="given", position_bias=1.5)
    ids, owners, whole, _ = matrices(store, records, "t0")
    positions = np.array([list(owners[:row]).count(owner) for row, owner in enumerate(owners)])
    expected = dense.pagerank(whole, restart=(positions + 1.0) ** -1.5)
    assert_allclose(dense.stored_scores(store, run, ids), expected / expected.sum(), atol=1e-7)


def test_a_query_brings_its_answer_to_the_top():
    text = "Cats nap. Cats purr. Cats chase dogs. Cats and dogs nap. The owl hunts mice."
    assert "owl" not in summarize(text, method="collab", sentences=1)[0].text
    assert (
        summarize(text, method="collab", sentences=1, query="What do owls eat?")[0].text
        == "The owl hunts mice."
    )


def test_the_sentence_that_joins_the_others_scores_strictly_highest():
    first, second, third = summarize("Cats nap. Dogs bark. Cats chase dogs.", method="collab")[0].sentences
    assert third.score > first.score == second.score


@pytest.mark.parametrize("text", ["It is. So it is.", "Owls hunt. Steel rusts."])
def test_without_edges_scores_are_equal_and_ties_go_by_position(store, text):
    store.add(text)
    assert store.rank(method="collab", sentences=1).edges == 0
    rows = store.sql("SELECT score, rank, pick FROM ranked_sentences ORDER BY position")
    assert rows.rows == [(0.5, 1, 1), (0.5, 2, None)]


def test_each_language_of_a_cluster_is_its_own_graph(store):
    store.add(["GDP rose fast. GDP fell later. Owls hunt.", "本市GDP增长。港口重开。本市港口扩建。"])
    store.rank(method="collab", clustering="one", per="cluster", sentences=2)
    assert store.sql("SELECT kind, count(*) FROM edges GROUP BY 1").rows == [("CN-CN", 2), ("EN-EN", 1)]
    totals = dict(store.sql("SELECT lang, sum(score) FROM ranked_sentences GROUP BY 1"))
    assert totals == pytest.approx({"en": 1, "zh": 1})
    assert len(store.show()) == 1
