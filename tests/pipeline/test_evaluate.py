import json

import pytest

from graphsum import InputError
from tests.support import write_jsonl

DOCUMENTS = [
    {
        "id": "a",
        "topic": "pets",
        "text": "Cats nap. Dogs bark. Cats chase dogs.",
        "references": ["Cats chase dogs."],
    },
    {
        "id": "b",
        "topic": "pets",
        "text": "Owls hunt mice. Bats fly.",
        "references": ["Owls hunt voles daily."],
    },
    {"id": "c", "topic": "port", "text": "大桥今天通车。", "references_zh": ["大桥今天通车"]},
    {"id": "d", "text": "Nobody summarised this."},
]


@pytest.fixture
def references(store, tmp_path):
    path = write_jsonl(tmp_path / "corpus.jsonl", DOCUMENTS)
    store.ingest(path)
    return path


def test_each_summarys_scores_are_stored_and_their_mean_reported(store, references):
    store.rank(method="lead", sentences=1, clustering="none")
    store.evaluate(references)
    evaluation = store.evaluate(references)
    rows = store.sql(
        """SELECT name, recall, precision FROM rouge_scores JOIN documents ON id = document_id
        WHERE metric = 'ROUGE-1' ORDER BY 1"""
    )
    assert rows.rows == [("a", 1 / 3, 1 / 2), ("b", 1 / 2, 2 / 3), ("c", 1, 1)]
    recall = evaluation.scores["ROUGE-1"].recall
    assert recall.low < recall.mean == pytest.approx((1 / 3 + 1 / 2 + 1) / 3)
    assert (evaluation.summaries, evaluation.without_references) == (3, 1)
    assert evaluation.clustering_f == pytest.approx(2 / 3 * 2 / 3 + 1 / 3)


def test_the_limit_cuts_in_pick_order(store, references):
    store.rank(method="collab", clustering="none")
    store.evaluate(references, limit=3)
    assert store.sql("SELECT f FROM rouge_scores WHERE document_id = 1 AND metric = 'ROUGE-2'").rows == [(1,)]


def test_two_runs_are_compared_summary_by_summary(store, references, cli):
    store.rank(method="lead", sentences=1)
    store.rank(method="collab", sentences=1)
    printed = json.loads(
        cli("evaluate", references, "--against", 1, "--unit", "char", "--format", "json").stdout
    )
    assert printed["comparisons"]["ROUGE-1"]["recall"]["mean"] == pytest.approx(2 / 3 / 3)
    assert "unit:char" in printed["signature"]
    assert "+22.22" in cli("evaluate", references, "--against", 1).stdout
    assert len(cli("evaluate", references, "--format", "csv").stdout.splitlines()) == 1 + 5 * 3


def test_a_cluster_is_scored_against_its_topic(store, references, tmp_path):
    topics = write_jsonl(
        tmp_path / "topics.jsonl", [{"topic": "pets", "references": ["Cats nap. Owls hunt mice."]}]
    )
    store.rank(method="lead", per="cluster", clustering="given", sentences=2)
    assert store.evaluate(topics).scores["ROUGE-2"].f.mean == 1
    store.rank(method="lead")
    with pytest.raises(InputError, match="no summary of run 2 has a reference"):
        store.evaluate(topics)


def test_without_references_topics_still_score_the_clusters(store, tmp_path):
    corpus = write_jsonl(tmp_path / "corpus.jsonl", [{"id": "a", "text": "Cats nap."}])
    store.ingest(corpus)
    store.rank(method="lead")
    with pytest.raises(InputError, match="no references in what was named"):
        store.evaluate(corpus)
    store.add({"id": "b", "text": "Owls hunt.", "topic": "birds"})
    store.rank(method="lead")
    evaluation = store.evaluate(corpus)
    assert (evaluation.scores, evaluation.clustering_f) == ({}, 1)


def test_only_summaries_with_the_same_references_are_compared(store, references, tmp_path, caplog):
    store.rank(method="lead")
    store.rank(method="lead", topic="pets")
    store.evaluate(references, against=1)
    assert caplog.messages == ["runs 2 and 1 are compared on only the 2 summaries that both have"]
    with pytest.raises(InputError, match="needs references"):
        store.evaluate(against=1)

    texts = {"sentences": ["The port is open."], "translations": ["港口开了。"]}
    record = {
        "id": "e",
        "topic": "news",
        "references": ["Port open."],
        "references_zh": ["港口开放"],
        **texts,
    }
    bilingual = write_jsonl(tmp_path / "bilingual.jsonl", [record])
    store.ingest(bilingual)
    english = store.rank(topic="news")
    store.rank(topic="news", to="zh")
    with pytest.raises(InputError, match="no summaries with the same references"):
        store.evaluate(bilingual, against=english.id)


def test_naming_what_holds_no_references_is_told_apart_from_naming_nothing(store, references, cli, tmp_path):
    store.rank(method="lead")
    assert "no references in what was named" in cli("evaluate", tmp_path).stderr
    assert "without references" in cli("evaluate").stderr
