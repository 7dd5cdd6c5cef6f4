import doctest
import importlib
import json
import sqlite3

import pandas as pd
import pytest

import graphsum
from graphsum import InputError, OptionError, summarize
from tests.support import EXAMPLES


def test_every_public_name_resolves_and_the_examples_hold():
    assert all(getattr(graphsum, name) for name in graphsum.__all__)
    assert doctest.testmod(importlib.import_module("graphsum.api.summarize")) == (0, 1)


def test_summaries_come_in_the_order_of_the_input_with_offsets_into_it():
    texts = [f"Item{11 - n} is\r\nhere. It waits." for n in range(11)] + ["Item1 is\r\nhere. It waits."]
    summaries = summarize(texts, method="lead", sentences=1)
    assert [int(summary.document) for summary in summaries] == list(range(12))
    for text, summary in zip(texts, summaries, strict=True):
        (sentence,) = summary.sentences
        assert text[sentence.start : sentence.end] == sentence.text
        assert summary.text == " ".join(sentence.text.split())


def test_records_keep_their_own_ids_and_fields():
    records = [{"ID": "x", "body": "Cats nap.", "title": "Cats"}, {"story": "Owls hunt."}]
    assert [(s.document, s.sentences[0].title) for s in summarize(records[:1], method="lead")] == [
        ("x", "Cats")
    ]
    assert summarize(records[1:], method="lead", text_field="story")[0].text == "Owls hunt."


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([], "no text"),
        ("  ", "no text"),
        (None, "not NoneType"),
        (7, "not int"),
        (["Cats nap.", 7], "text 1: it is int"),
    ],
)
def test_what_is_no_text_is_an_input_error(texts, cause):
    with pytest.raises(InputError, match=cause):
        summarize(texts)


@pytest.mark.parametrize(
    "options", [{"word": 5}, {"words": "5"}, {"words": 2.5}, {"per": "story"}, {"query": " "}, {"query": 5}]
)
def test_a_wrong_option_is_an_option_error(options):
    with pytest.raises(OptionError):
        summarize("Cats nap.", **options)


def test_a_tilde_that_names_nobody_is_part_of_a_file_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store = graphsum.Store("~draft.db")
    store.add("Cats nap.")
    store.rank()
    store.report("~draft.html")
    assert {"~draft.db", "~draft.html"} <= {path.name for path in tmp_path.iterdir()}


def test_a_generated_name_never_takes_a_given_id():
    summaries = summarize([{"id": "1", "text": "Cats nap."}, "Owls hunt."])
    assert [(s.document, s.text) for s in summaries] == [("1", "Cats nap."), ("1#", "Owls hunt.")]


def test_a_batch_lines_up_with_its_summaries():
    texts = pd.Series(["Cats nap.", " ", float("nan"), None, "Owls hunt."], index=[9, 8, 7, 6, 5])
    assert [s.text for s in summarize(texts, aligned=True)] == ["Cats nap.", "", "", "", "Owls hunt."]
    assert [s.document for s in summarize(texts)] == ["0", "4"]
    assert [s.sentences for s in summarize([None, ""], aligned=True)] == [(), ()]
    with pytest.raises(OptionError, match="a summary per document"):
        summarize(texts, aligned=True, per="cluster")


def test_data_frames_go_in_and_come_out(store):
    frame = pd.DataFrame(
        {
            "id": [7, 8],
            "body": ["Cats nap.", None],
            "date": pd.to_datetime(["2024-03-05", None]),
            "n": [1.5, None],
        }
    )
    assert [(s.document, s.text) for s in summarize(frame, aligned=True)] == [("7", "Cats nap."), (None, "")]
    assert store.add(frame).added == 1
    found = pd.DataFrame(store.sql("SELECT name, date, count(*) FROM documents"))
    assert found.to_dict("records") == [{"name": "7", "date": "2024-03-05", "count(*)": 1}]
    assert list(pd.DataFrame(summarize(frame))["text"]) == ["Cats nap."]


def test_a_path_is_read_and_a_string_stays_text(tmp_path):
    path = tmp_path / "a.md"
    path.write_text("Cats *nap*.")
    assert summarize(path)[0].text == "Cats nap."
    assert [s.text for s in summarize(["Owls hunt.", path, str(path)])] == [
        "Owls hunt.",
        "Cats nap.",
        str(path),
    ]
    with pytest.raises(InputError, match="no such file"):
        summarize(tmp_path / "gone.txt")


def test_a_notebook_shows_results_as_tables_of_escaped_text(store):
    store.add("Cats <b>nap</b>.")
    store.rank()
    for result in (store.show(), store.show()[0], store.sql("SELECT text FROM documents")):
        assert ">Cats &lt;b&gt;nap&lt;/b&gt;.</td>" in result._repr_html_()


@pytest.mark.parametrize(
    "options",
    [{}, {"sentences": 2}, {"chars": 5}, {"query": "the ferry"}, {"method": "collab"}, {"method": "lexrank"}],
)
def test_a_lone_text_needs_no_store_and_gets_the_summary_that_one_would_give(options, monkeypatch):
    lines = (EXAMPLES / "ferry-fire" / "day-2.jsonl").read_text("utf-8").splitlines()
    texts = [
        *map(json.loads, lines),
        "Ana: We agreed to sail.\nBen: When?\nAna: In May.\nBen: Good.",
        "Cats nap.",
    ]
    stored = [summarize(text, clustering="auto", **options) for text in texts]
    monkeypatch.delattr(sqlite3, "connect")
    assert [summarize(text, **options) for text in texts] == stored
