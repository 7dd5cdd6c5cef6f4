import csv
import io
import json

import pytest

from graphsum.model.documents import BODY
from graphsum.output.summaries import summary_lines
from graphsum.pipeline.ingest import splitting
from graphsum.text.splitting import split_sentences

DECISION = "The board will buy a second ferry for the island route in May."
CUES = f"WEBVTT\n\n01:05.000 --> 01:09.000\n<v Ana Ruiz>{DECISION}\n"
PAPER = (
    f"{DECISION}\n\nReferences\n\nRuiz, A. 2011. The second ferry of the island route is bought. Quay Press."
)


def test_roles_and_sections_are_stored_and_searchable_and_only_body_is_picked(store):
    store.add(PAPER)
    assert store.sql("SELECT DISTINCT role, section FROM sentences ORDER BY position").rows == [
        ("body", None),
        ("heading", "References"),
        ("reference", "References"),
    ]
    assert [hit.text for hit in store.search("Quay")] == ["Quay Press."]
    store.rank(words=100)
    assert store.show()[0].text == DECISION
    assert store.check() == []


def test_a_speaker_and_a_time_stand_beside_the_verbatim_sentence(store, tmp_path):
    (tmp_path / "board.vtt").write_text(CUES)
    store.ingest(tmp_path / "board.vtt")
    store.rank()
    summaries = store.show()
    [sentence] = summaries[0].sentences
    assert (summaries[0].text, sentence.speaker, sentence.time) == (DECISION, "Ana Ruiz", 65)
    for format_ in ("text", "markdown"):
        assert f"Ana Ruiz (1:05): {DECISION}" in "".join(summary_lines(summaries, format_))
    [row] = csv.DictReader(io.StringIO("\n".join(summary_lines(summaries, "csv"))))
    assert (row["text"], row["speaker"], row["time"]) == (DECISION, "Ana Ruiz", "65.0")
    assert json.loads("".join(summary_lines(summaries, "jsonl")))["sentences"][0]["speaker"] == "Ana Ruiz"
    store.report(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text().count("Ana Ruiz (1:05): ") == 2


def test_a_better_reading_is_a_new_version_that_keeps_translations_and_runs(store, monkeypatch):
    def without_parts(text, lang, stretches, given, title):
        spans = given or split_sentences(text, lang)
        return spans, [BODY] * len(spans)

    record = {
        "id": "a",
        "sentences": [DECISION, "Keywords: ferries"],
        "translations": ["五月买船。", "关键词"],
    }
    with monkeypatch.context() as earlier:
        earlier.setattr(splitting, "read_structure", without_parts)
        store.add(record)
    store.rank()
    before = store.show()
    again = {"id": "a", "text": "\n".join(record["sentences"])}
    assert (store.add(again).updated, store.add(again).unchanged) == (1, 1)
    assert store.show() == before
    assert translations(store) == [("body", "五月买船。"), ("byline", "关键词")]
    store.add({"id": "a", "text": f"Fares stay. {DECISION}"})
    assert translations(store) == [("body", "五月买船。")]
    assert store.check() == []


def translations(store):
    return store.sql(
        """SELECT role, sentences.text FROM sentences
        WHERE document_id IN (SELECT id FROM current_documents)
        AND translation_of IS NOT NULL ORDER BY position"""
    ).rows


@pytest.mark.parametrize(
    ("topics", "warns"),
    [
        (("Quay", "quay"), True),
        (("new-quay", "New Quay"), True),
        (("码头", "碼頭"), True),
        (("1.1", "11"), False),
    ],
)
def test_two_spellings_of_a_topic_are_named_in_a_warning(store, caplog, topics, warns):
    store.add([{"id": index, "topic": topic, "text": DECISION} for index, topic in enumerate(topics)])
    assert store.rank(clustering="given").clusters == 2
    assert all(repr(topic) in caplog.text for topic in topics) == warns


def test_a_raised_figure_is_no_part_of_the_word_before_it(store):
    store.add("The survey² counted 10⁶ eels.")
    assert [len(store.search(word)) for word in ("survey", "10⁶", "106")] == [1, 1, 0]


def test_the_labels_in_a_reports_tables_are_no_speakers(store, tmp_path):
    rows = "".join(
        f"<tr><td>{label}：第{n}项收入</td><td>{n}00</td><td>{n}50</td></tr>"
        for n in range(9)
        for label in ("加", "减")
    )
    (page := tmp_path / "report.html").write_text(f"<table>{rows}</table><p>本报告未经审计。</p>", "utf-8")
    store.ingest(page)
    assert store.sql("SELECT DISTINCT speaker FROM sentences").rows == [(None,)]
