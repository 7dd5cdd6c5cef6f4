import json
import os
import random

import pytest

from graphsum import InputError, NotFoundError, OptionError, Store
from graphsum.methods.options import CLUSTERINGS, COUNTED_CLUSTERINGS
from tests import dense
from tests.support import EXAMPLES, run_graphsum, write_jsonl

# Four stories, each in one language.
ARTICLES = [
    json.loads(line)
    for path in sorted(EXAMPLES.rglob("*.jsonl"))
    if path.parent.name != "ferry-fire"
    for line in path.read_text("utf-8").splitlines()
]


def clusters(store, run):
    found = {}
    query = "SELECT cluster, name FROM cluster_members JOIN documents ON id = document_id WHERE run_id = ?"
    for cluster, name in store.sql(query, [run.id]):
        found.setdefault(cluster, set()).add(name)
    return found


def count(store, table):
    return store.sql(f"SELECT count(*) FROM {table}")[0][0]


@pytest.mark.parametrize("method", ["collab", "coverage"])
def test_file_order_and_hash_seed_change_nothing(tmp_path, method):
    results = []
    for seed in (1, 2):
        records = ARTICLES + dense.irregular_records(0)
        random.Random(seed).shuffle(records)
        store = Store(tmp_path / f"{seed}.db")
        store.ingest(write_jsonl(tmp_path / "in.jsonl", records))
        environment = {**os.environ, "PYTHONHASHSEED": str(seed)}
        run_graphsum("rank", "--db", store.path, "--method", method, "--words", 30, env=environment)
        scores = store.sql(
            "SELECT cluster, document, position, score, rank, pick FROM ranked_sentences ORDER BY 2, 3"
        )
        results.append((store.runs()[0].signature, scores, [(s.text, s.keywords) for s in store.show()]))
    assert results[0] == results[1]


def test_the_signature_follows_options_and_content(store):
    store.add(ARTICLES[:3])
    signatures = [
        store.rank(method="collab", **options).signature for options in ({}, {"alpha": 0.1}, {"words": 99})
    ]
    store.add("Owls hunt.")
    filtered = store.rank(method="collab", topic=ARTICLES[0]["topic"])
    store.add("Cats nap.")
    assert signatures[0] == signatures[1] != signatures[2]
    assert store.rank(method="collab", topic=ARTICLES[0]["topic"]).signature != filtered.signature


@pytest.mark.parametrize("clustering", CLUSTERINGS)
def test_every_clustering_places_every_document_once(store, clustering):
    store.add(ARTICLES)
    run = store.rank(
        method="lead", clustering=clustering, clusters=4 if clustering in COUNTED_CLUSTERINGS else None
    )
    found = clusters(store, run)
    assert sorted(name for names in found.values() for name in names) == sorted(a["id"] for a in ARTICLES)
    sizes = {"one": 1, "none": len(ARTICLES), "events": len(store.events())}
    assert list(found) == list(range(1, sizes.get(clustering, 4) + 1))
    assert list(map(len, found.values())) == sorted(map(len, found.values()), reverse=True)
    if clustering in ("auto", "given", "average"):
        topics = {a["id"]: a["topic"] for a in ARTICLES}
        assert all(len({topics[name] for name in names}) == 1 for names in found.values())


def test_given_clusters_need_topics(store, caplog):
    store.add("Cats nap.")
    with pytest.raises(InputError, match="`folders_as_topics`"):
        store.rank(clustering="given")
    store.add([{"text": "Owls hunt.", "topic": "a"}, "Dogs bark."])
    assert store.rank(method="lead", clustering="given").clusters == 3
    assert "2 documents without a topic" in caplog.text


def test_runs_over_the_same_clusters_and_weights_share_their_edges(store):
    store.add(dense.irregular_records(0, translated=True))
    query = "SELECT sentence_id, score, pick FROM latest_ranked_sentences ORDER BY 1"
    store.rank(method="corank", clustering="given")
    nodes, built = count(store, "graph_nodes"), store.sql(query)
    for method in ("collab", "simfusion", "baseline-cn", "corank"):
        store.rank(method=method, clustering="given")
    assert (count(store, "graph_nodes"), store.sql(query)) == (nodes, built)
    store.add({"text": "The ferry and the storm.", "topic": "other"})
    store.rank(method="collab", clustering="given", topic="t0")
    assert count(store, "graph_nodes") > nodes, "new text changes the term weights"


def test_a_run_that_fails_leaves_nothing(tmp_path):
    def interrupt(stage, done, total):
        if stage == "Ranking" and done:
            raise KeyboardInterrupt

    store = Store(tmp_path / "graphsum.db", progress=interrupt)
    store.add(ARTICLES)
    with pytest.raises(KeyboardInterrupt):
        store.rank(method="collab")
    assert [count(store, table) for table in ("runs", "rankings", "graphs", "term_weights")] == [0, 0, 0, 0]


def test_filters_choose_documents_and_say_how_many_have_no_date(store, caplog):
    store.add(
        [
            {"id": "a", "text": "Acme opens a port.", "date": "2024-03-01", "topic": "x"},
            {"id": "b", "text": "Acme closes a mill.", "date": "2024-03-31T23:30:00", "topic": "y"},
            {"id": "c", "text": "Owls hunt.", "date": "2024-04-01", "topic": "y"},
            {"id": "d", "text": "Acme is undated."},
        ]
    )
    everything = store.rank(method="lead")
    for filters, names in [
        ({"until": "2024-03"}, "ab"),
        ({"since": "2024-03-31"}, "bc"),
        ({"match": "acme"}, "abd"),
        ({"match": "acme", "topic": ["y", "z"]}, "b"),
    ]:
        assert sorted(summary.document for summary in store.show(run=everything.id, **filters)) == list(names)
        store.rank(method="lead", **filters)
        assert sorted(summary.document for summary in store.show()) == list(names)
    assert "leaves out 1 document without a date" in caplog.text
    with pytest.raises(NotFoundError, match="no document passes"):
        store.rank(since="7d")


@pytest.mark.parametrize("clustering", ["auto", "given"])
def test_an_update_places_new_documents_and_recomputes_only_their_clusters(store, clustering):
    bridge = [article for article in ARTICLES if article["topic"] == "bridge-closure"]
    late = [bridge[-1], *(article for article in ARTICLES if article["topic"] == "stolen-violin")]
    store.add(article for article in ARTICLES if article not in late)
    base = store.rank(method="collab", clustering=clustering, per="cluster", words=40)
    before, rankings = clusters(store, base), count(store, "rankings")
    first = store.show()
    store.add(late)
    run = store.rank(update=True)

    (grown,) = [number for number, names in before.items() if bridge[0]["id"] in names]
    fresh = {max(before) + 1: {article["id"] for article in late[1:]}}
    assert clusters(store, run) == before | {grown: {article["id"] for article in bridge}} | fresh
    assert count(store, "rankings") == rankings + 2
    assert (run.base_run_id, run.parameters, count(store, "term_weights")) == (base.id, base.parameters, 1)
    assert set(fresh) <= {summary.cluster for summary in store.show(new=True)} <= {grown, *fresh}
    assert store.show(run=base.id) == first


@pytest.mark.parametrize("clustering", ["auto", "given", "one", "none"])
def test_an_update_follows_a_changed_document_and_keeps_its_number(store, clustering):
    store.add(ARTICLES)
    base = store.rank(method="lead", clustering=clustering)
    assert store.rank(update=True).signature == base.signature
    assert store.show(new=True) == []
    store.add({**ARTICLES[0], "text": "Correction follows. " + ARTICLES[0]["text"]})
    assert clusters(store, store.rank(update=True)) == clusters(store, base)
    (changed,) = store.show(new=True)
    assert changed.text.startswith("Correction follows.")


def test_an_update_keeps_the_options_of_its_run(store):
    store.add("Cats nap.")
    with pytest.raises(NotFoundError, match="no run yet"):
        store.rank(update=True)
    store.rank(method="collab", words=20)
    assert store.rank(update=True, method="collab", words=20).id == 2
    for other in ({"words": 21}, {"sentences": 1}, {"method": "lead"}):
        with pytest.raises(OptionError, match="`update` keeps the options of run 2"):
            store.rank(update=True, **other)


def test_keywords_label_clusters_and_documents_in_both_languages(examples):
    examples.rank(method="lead", per="cluster")
    labels = [summary.keywords[:4] for summary in examples.show()]
    for word in ("bridge", "violin", "whale", "茶"):
        assert sum(any(word in keyword.lower() for keyword in label) for label in labels) == 1
    examples.rank(method="corank", match="whale")
    query = "SELECT DISTINCT document_id IS NULL, lang FROM keywords WHERE run_id = 2 ORDER BY 1, 2"
    assert examples.sql(query).rows == [(0, "en"), (0, "zh"), (1, "en"), (1, "zh")]


def test_the_number_of_an_emptied_cluster_is_never_given_again(store):
    store.add([{"id": name, "text": f"Depot {name} is open.", "topic": name} for name in "ab"])
    store.rank(method="lead", clustering="given")
    store.add({"id": "b", "text": "Depot b is shut.", "topic": "a"})
    assert clusters(store, store.rank(update=True)) == {1: {"a", "b"}}
    store.remove(run=1)
    store.add({"id": "c", "text": "Depot c is open.", "topic": "c"})
    assert clusters(store, store.rank(update=True)) == {1: {"a", "b"}, 3: {"c"}}


@pytest.mark.parametrize("method", ["lead", "coverage"])
def test_articles_are_ordered_by_the_instant_of_their_dates(store, method):
    dates = {"Owls hunt.": "2024-03-05T06:10:00Z", "Cats nap.": "2024-03-05T14:00:00+09:00"}
    dates |= {"Dogs bark.": "2024-03-04T23:30:00-08:00", "Bees hum.": None}
    store.add({"text": text, "date": date} for text, date in dates.items())
    store.rank(method=method, clustering="one", per="cluster")
    assert store.show()[0].text == "Cats nap. Owls hunt. Dogs bark. Bees hum."
