"""A store that release 0.1.0 wrote gives the answers that it gave then, and can be worked on."""

import gzip
import html
import json
from collections import Counter

import pytest

from tests.released.sample import HERE, RECORDS

ANSWERS = json.loads(gzip.decompress((HERE / "answers.json.gz").read_bytes()))
METHODS = {run["id"]: run["method"] for run in ANSWERS["runs"]}


def assert_holds(found, recorded, where=""):
    """Results may have gained fields, but those that they had keep their values."""
    if isinstance(recorded, dict):
        for name, value in recorded.items():
            assert_holds(found[name] if isinstance(found, dict) else getattr(found, name), value, name)
    elif isinstance(recorded, list):
        for item, value in zip(found, recorded, strict=True):
            assert_holds(item, value, where)
    else:
        assert found == pytest.approx(recorded, abs=1e-9), where


def without(recorded, *names):
    return {name: value for name, value in recorded.items() if name not in names}


def counted(rows):
    return Counter(tuple(round(v, 12) if isinstance(v, float) else v for v in row) for row in rows)


def assert_shows_its_runs(store):
    for run, summaries in ANSWERS["show"].items():
        assert_holds(store.show(run=int(run)), summaries)


def test_it_is_sound_and_every_public_view_and_the_users_own_give_the_same_rows(released):
    assert released.check() == []
    for name, (query, rows) in ANSWERS["sql"].items():
        assert rows and counted(released.sql(query)) == counted(rows), name


def test_it_shows_the_same_runs_and_summaries(released):
    assert_holds(released.runs(), ANSWERS["runs"])
    assert_shows_its_runs(released)
    assert_holds(released.show(new=True), ANSWERS["new"])


def test_it_explains_its_sentences_as_it_did(released):
    for recorded in ANSWERS["explain"]:
        found = released.explain(recorded["id"], run=recorded["run"])
        if METHODS[found.run] == "coverage":
            # The papers' methods are fixed. Ours may improve, and then says that it cannot retrace a run.
            recorded = without(recorded, "reason", *([] if found.support else ["support", "supporters"]))
        assert_holds(found, recorded)


def test_it_finds_the_same_sentences(released):
    for text, hits in ANSWERS["search"].items():
        assert hits
        assert_holds(released.search(text), [without(hit, "relevance") for hit in hits])


def test_each_runs_report_holds_its_summaries(released, tmp_path):
    for run, summaries in ANSWERS["show"].items():
        released.report(tmp_path / "report.html", run=int(run))
        page = html.unescape((tmp_path / "report.html").read_text("utf-8"))
        assert all(sentence["text"] in page for summary in summaries for sentence in summary["sentences"])


def test_its_latest_run_can_be_updated_and_the_old_ones_stay_as_they_were(released):
    assert released.add(RECORDS[:4]).unchanged == 4
    released.add([{"id": "shelves", "text": "The library needs shelves for two thousand books."}])
    run, base = released.rank(update=True), ANSWERS["runs"][-1]
    assert (run.id, run.base_run_id, run.documents) == (12, base["id"], base["documents"] + 1)
    assert_holds(run.parameters, base["parameters"])
    clusters = """SELECT document_id, cluster FROM cluster_members WHERE run_id = ?"""
    assert set(released.sql(clusters, [base["id"]])) < set(released.sql(clusters, [run.id]))
    assert_shows_its_runs(released)
    assert released.check() == []


def test_its_translations_serve_a_new_run(released):
    released.rank(method="corank", topic="books", sentences=1)
    ((sentence,),) = [summary.sentences for summary in released.show()]
    assert sentence.machine_translated and "图书馆" in sentence.text
    assert released.rank(method="corank", translator="supplied", skip_untranslated=True).documents == 1


def test_runs_and_documents_can_be_removed_from_it(released):
    assert released.remove(run=9).runs == (9,)
    assert_holds(released.show(run=10), ANSWERS["show"]["10"])
    removal = released.remove(document="码头", vacuum=True)
    assert (removal.runs, removal.versions, removal.evaluations) == ((1, 2, 8, 10), 2, 1)
    assert_holds(released.show(run=4), ANSWERS["show"]["4"])
    assert not released.search("码头")
    assert released.check() == []
