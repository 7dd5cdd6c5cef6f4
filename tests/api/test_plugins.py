import json
import os

import pytest

from graphsum import InputError, OptionError, register_method, summarize
from graphsum.methods.registry import METHODS
from tests.support import run_graphsum

TEXT = "Cats nap. Dogs bark at cats all day. Cats chase dogs."


@pytest.fixture(autouse=True)
def forget_methods():
    before = dict(METHODS)
    yield
    METHODS.clear()
    METHODS.update(before)


def by_length(cluster, power=1.0, longest=True):
    return [len(text) ** power * (1 if longest else -1) for text in cluster.sentences]


def test_a_method_takes_its_own_options_and_they_are_part_of_its_run(store, caplog):
    register_method("length", by_length)
    store.add({"id": "a", "text": TEXT})
    first = store.rank(method="length", sentences=1)
    assert (store.show()[0].text, first.parameters["power"]) == ("Dogs bark at cats all day.", 1.0)
    second = store.rank(method="length", sentences=1, longest=False)
    assert (store.show()[0].text, second.signature != first.signature) == ("Cats nap.", True)
    assert store.rank(update=True).signature == second.signature
    assert "ranked highest" in store.explain("a:0").reason
    assert store.check() == []
    store.rank(method="lead", power=2)
    assert caplog.messages == ["`power` has no effect with method='lead'"]
    with pytest.raises(OptionError, match="`power` must be a number"):
        store.rank(method="length", power="2")


def test_a_method_on_the_graph_stores_its_edges_and_is_explained(store):
    register_method(
        "walk", lambda cluster, damping=0.85: cluster.pagerank(damping=damping), remove_redundancy=True
    )
    store.add(TEXT)
    store.rank(method="collab", links="uniform", damping=0.6, sentences=2)
    assert store.rank(method="walk", damping=0.6, sentences=2).edges == 3
    assert store.show(run=2)[0].sentences == store.show(run=1)[0].sentences
    assert store.explain(1, run=2).support == store.explain(1, run=1).support


def test_the_matrices_of_a_cluster_agree():
    def check(cluster):
        cosines = (cluster.vectors() @ cluster.vectors().T).toarray()
        assert cluster.affinity().toarray()[2, :2] == pytest.approx(cosines[2, :2])
        assert (cluster.documents, list(cluster.positions)) == (["0"] * 3, [0, 1, 2])
        return [0] * len(cluster)

    register_method("check", check)
    assert summarize(TEXT, method="check", sentences=1)[0].text == "Cats nap."


@pytest.mark.parametrize("scores", [None, [1], [1, 2, float("nan")], ["a", "b", "c"]])
def test_unusable_scores_are_named(scores):
    register_method("broken", lambda cluster: scores)
    with pytest.raises(InputError, match="scores of the method broken must be a finite number for each"):
        summarize(TEXT, method="broken")


@pytest.mark.parametrize(
    ("name", "score", "cause"),
    [
        ("collab", by_length, "graphsum's own"),
        ("mine", lambda cluster, words=3: [], "option named 'words' already"),
        ("mine", lambda cluster, power: [], "needs a default"),
    ],
)
def test_a_method_that_cannot_work_is_refused(name, score, cause):
    with pytest.raises(OptionError, match=cause):
        register_method(name, score)


def test_an_entry_point_adds_a_method_and_its_flag_and_a_broken_one_stops_nothing(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def score(cluster, power=1.0):\n    return (cluster.positions + 1) ** power"
    )
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    (tmp_path / "mine-1.dist-info/entry_points.txt").write_text(
        "[graphsum.methods]\nlast = mine:score\nlost = gone:score\n"
    )
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")]),
    }
    arguments = "summarize - --method last --power 2 --sentences 1 --format jsonl".split()
    done = run_graphsum(*arguments, input=TEXT, env=environment)
    assert json.loads(done.stdout)["sentences"][0]["score"] == pytest.approx(9 / 14)
    assert done.stderr.startswith("warning: cannot load the method 'lost'")
