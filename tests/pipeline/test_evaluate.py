import json
from dataclasses import replace

import numpy as np
import pytest
from lxml import html

from graphsum import Evaluations, GraphsumError, InputError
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


BY_ID = {"a": "Cats chase dogs.", "b": ["Owls hunt voles daily."], "c": ("大桥今天通车",), "d": None}


@pytest.mark.parametrize(
    "given",
    [
        lambda: [BY_ID],
        lambda: [DOCUMENTS],
        lambda: [iter(DOCUMENTS)],
        lambda: [*DOCUMENTS[:2], {"c": "大桥今天通车"}],
        lambda: [pytest.importorskip("pandas").DataFrame(DOCUMENTS)],
        lambda: [pytest.importorskip("pandas").DataFrame(DOCUMENTS).convert_dtypes()],
        lambda: [[{"id": np.str_(name), "references": np.array([BY_ID[name]]).ravel()} for name in "abc"]],
    ],
    ids=["mapping", "records", "iterator", "mixed", "frame", "frame with NA", "arrays"],
)
def test_references_in_memory_score_as_those_in_a_file(store, references, given):
    store.rank(method="lead", sentences=1)
    assert replace(store.evaluate(*given()), id=None) == replace(store.evaluate(references), id=None)


def test_a_mappings_keys_are_topics_in_a_run_per_cluster(store, references):
    store.rank(method="lead", per="cluster", clustering="given", sentences=2)
    assert store.evaluate({"pets": "Cats nap. Owls hunt mice."}).scores["ROUGE-2"].f.mean == 1


@pytest.mark.parametrize("id_", [7, 7.0, np.int64(7)])
def test_a_number_finds_the_document_that_it_named(store, id_):
    store.add({"id": id_, "text": "Cats nap."})
    store.rank(method="lead")
    assert store.evaluate({id_: "Cats nap."}).scores["ROUGE-1"].f.mean == 1


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([{"id": "a", "summary": "Cats nap."}], "found: 'id', 'summary'"),
        ([DOCUMENTS[0], {"references": "Cats nap."}], "record 2: references need an 'id'"),
        ({"a": 3}, "the key 'a'"),
        (["Cats chase dogs all day."], "in a mapping"),
        (["Cats chase dogs all day. " * 50], "in a mapping"),
        (7, "not 7"),
    ],
)
def test_unusable_references_in_memory_are_refused_with_the_cause(store, references, given, cause):
    store.rank(method="lead")
    with pytest.raises(GraphsumError, match=cause):
        store.evaluate(given)


@pytest.fixture
def two_runs(store):
    """References that the second run matches in full, and the first in half."""
    texts = {str(n): f"Ferry {n} sails. Port {n} shuts." for n in range(8)}
    store.add({"id": name, "text": text} for name, text in texts.items())
    for sentences in (1, 2):
        store.rank(method="lead", sentences=sentences)
    return texts


def test_several_runs_are_scored_as_each_is_alone_and_in_the_order_given(store, two_runs):
    together = store.evaluate(two_runs, run=[2, 1, 2], against=1)
    assert store.sql("SELECT id, run_id FROM evaluations ORDER BY id").rows == [
        (one.id, one.run) for one in together
    ]
    alone = [store.evaluate(two_runs, run=run, against=1) for run in (2, 1)]
    assert [replace(one, id=None) for one in together] == [replace(one, id=None) for one in alone]
    assert together.records() == alone[0].records() + alone[1].records()
    assert isinstance(store.evaluate(two_runs, run=[1]), Evaluations)


def test_several_runs_print_as_one_table_with_significant_differences_marked(store, two_runs, cli, tmp_path):
    path = write_jsonl(tmp_path / "refs.jsonl", [{"id": k, "references": v} for k, v in two_runs.items()])
    command = ("evaluate", path, "--run", 1, "--run", 2, "--against", 1)
    printed = cli(*command).stdout
    assert printed == f"{store.evaluate(two_runs, run=[1, 2], against=1)}\n"
    assert [line.split()[:5] for line in printed.splitlines() if line.startswith("recall")] == [
        ["recall", "1", "lead", "8", "50.00"],
        ["recall", "2", "lead", "8", "100.00↑"],
    ]
    assert [one["run"] for one in json.loads(cli(*command, "--format", "json").stdout)] == [1, 2]
    assert len(cli(*command, "--format", "csv").stdout.splitlines()) == 1 + 2 * 5 * 3


def test_runs_with_different_references_are_not_passed_off_as_comparable(store, two_runs, caplog):
    store.rank(method="lead", match="3")
    assert "Signature of run 3" in str(store.evaluate(two_runs, run=[1, 3]))
    assert "different references" in caplog.text


@pytest.mark.parametrize(("runs", "cause"), [([], "empty"), ([1, 9], "no run 9")])
def test_a_bad_list_of_runs_stores_nothing(store, two_runs, runs, cause):
    with pytest.raises(GraphsumError, match=cause):
        store.evaluate(two_runs, run=runs)
    assert not store.sql("SELECT * FROM evaluations")


def test_a_notebook_gets_tables_in_which_a_methods_name_stays_text(store, two_runs):
    one = replace(store.evaluate(two_runs, run=1), method="<b>mine")
    cells = html.fromstring(one._repr_html_()).xpath("//tr[2]/td/text()")
    assert cells[:2] == ["ROUGE-1", "50.00 (50.00 to 50.00)"]
    cells = html.fromstring(Evaluations([one])._repr_html_()).xpath("//tr[2]/td/text()")
    assert cells[:5] == ["recall", "1", "<b>mine", "8", "50.00"]
