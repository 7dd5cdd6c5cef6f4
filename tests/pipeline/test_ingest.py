import gzip
import os
import sqlite3

import pytest

from graphsum import InputError, Store
from tests.readers.samples import write_every_form
from tests.support import EXAMPLES, run_graphsum, write_jsonl


def counts(report):
    return report.added, report.updated, report.unchanged, report.skipped, report.failed


def versions(store):
    return store.sql("SELECT name, text, current FROM documents ORDER BY id").rows


def test_every_format_and_encoding_gives_the_same_sentences(store, tmp_path):
    written = write_every_form(tmp_path / "inbox")
    assert counts(store.ingest(tmp_path / "inbox", jobs=1)) == (len(written), 0, 0, 0, 0)
    found = {}
    for source, text in store.sql(
        "SELECT source, s.text FROM sentences s JOIN documents d ON d.id = document_id ORDER BY position"
    ):
        found.setdefault(source, []).append(text)
    splits = {(article.name, tuple(found[str(path.resolve())])) for path, article in written.items()}
    assert len(splits) == len({article.name for article in written.values()})


def test_offsets_slice_the_stored_text_in_sql_and_in_python(store):
    text = "雨停了🙂。\r\n\r\nCafé opens. " * 50
    store.add(text)
    assert store.sql("SELECT text FROM documents").rows == [(text,)]
    rows = store.sql(
        """SELECT start, "end", sentences.text, substr(documents.text, start + 1, "end" - start)
        FROM sentences JOIN documents ON documents.id = document_id"""
    )
    assert len(rows) == 100
    assert all(text[start:end] == sentence == sliced for start, end, sentence, sliced in rows)


def test_documents_are_named_by_id_by_path_or_by_path_and_hash(store, tmp_path):
    (tmp_path / "news" / "port").mkdir(parents=True)
    (tmp_path / "news" / "port" / "a.txt").write_text("港口重开。", "utf-8")
    rows = write_jsonl(
        tmp_path / "rows.jsonl", [{"id": 7, "text": "Cats nap.", "desk": "pets"}, {"text": "Owls hunt."}]
    )
    (tmp_path / "news" / "b.jsonl.gz").write_bytes(gzip.compress(rows.read_bytes()))
    store.ingest(tmp_path / "news", folders_as_topics=True)
    first, second, third = store.sql(
        "SELECT name, topic, lang, source, metadata FROM documents ORDER BY name"
    )
    assert first == ("7", "news", "en", str((tmp_path / "news" / "b.jsonl.gz").resolve()), '{"desk":"pets"}')
    assert second[0].startswith("news/b.jsonl.gz#")
    assert third[:3] == ("news/port/a.txt", "port", "zh")


def test_the_same_text_again_adds_only_what_is_new(store, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "sentences": ["Cats nap."], "title": "Cats"}])
    store.ingest(path)
    assert counts(store.ingest(path)) == (0, 0, 1, 0, 0)
    write_jsonl(
        path, [{"id": "a", "sentences": ["Cats nap."], "translations": ["猫睡觉。"], "date": "2024-03-05"}]
    )
    assert counts(store.ingest(path)) == (0, 1, 0, 0, 0)
    assert counts(store.ingest(path)) == (0, 0, 1, 0, 0)
    assert store.sql("SELECT id, title, date FROM documents").rows == [(1, "Cats", "2024-03-05")]
    assert store.sql("SELECT text, translation_of, translator, start FROM sentences")[1] == (
        "猫睡觉。",
        1,
        "supplied",
        None,
    )


def test_only_its_own_source_changes_a_documents_details(store, tmp_path):
    own = write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "text": "Cats nap.", "title": "Cat"}])
    other = write_jsonl(
        tmp_path / "b.jsonl", [{"id": "a", "text": "Cats nap.", "title": "Other", "topic": "pets"}]
    )
    store.ingest(own, other)
    assert store.sql("SELECT title, topic FROM documents").rows == [("Cat", "pets")]
    store.ingest(write_jsonl(own, [{"id": "a", "text": "Cats nap.", "title": "Cats"}]), other)
    assert store.sql("SELECT title, topic FROM documents").rows == [("Cats", "pets")]


def test_changed_text_is_a_new_version_and_a_finished_run_keeps_the_old(store, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Cats nap.")
    store.ingest(path)
    store.rank(method="lead")
    path.write_text("Owls hunt.")
    assert counts(store.ingest(path)) == (0, 1, 0, 0, 0)
    store.rank(method="lead")
    assert versions(store) == [("a.txt", "Cats nap.", 0), ("a.txt", "Owls hunt.", 1)]
    assert [store.show(run=run, document="a.txt")[0].text for run in (1, 2)] == ["Cats nap.", "Owls hunt."]
    path.write_text("Cats nap.")
    store.ingest(path)
    assert versions(store) == [("a.txt", "Cats nap.", 1), ("a.txt", "Owls hunt.", 0)]


@pytest.mark.parametrize("same_file", [False, True])
@pytest.mark.parametrize(
    ("policy", "expected", "current"),
    [
        ("report", (1, 0, 0, 0, 1), ["Cats nap."]),
        ("replace", (1, 1, 0, 0, 0), ["Owls hunt."]),
        ("keep-both", (2, 0, 0, 0, 0), ["Cats nap.", "Owls hunt."]),
    ],
)
def test_a_name_with_two_texts_is_settled_by_the_policy(
    store, tmp_path, same_file, policy, expected, current
):
    records = [{"id": "a", "text": "Cats nap."}, {"id": "a", "text": "Owls hunt."}]
    groups = [records] if same_file else [records[:1], records[1:]]
    paths = [write_jsonl(tmp_path / f"{index}.jsonl", group) for index, group in enumerate(groups)]
    report = store.ingest(paths, on_conflict=policy)
    assert counts(report) == expected
    assert all("on_conflict='replace'" in problem.reason for problem in report.problems)
    assert [text for (text,) in store.sql("SELECT text FROM current_documents ORDER BY id")] == current
    before = versions(store)
    store.ingest(paths, on_conflict=policy)
    assert versions(store) == before


def test_every_file_and_row_is_accounted_for_in_sql(store, tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"text": "Cats nap."}\n{broken\n{"text": " "}\n{"text": "Owls hunt."}\n'
    )
    (tmp_path / "b.txt").write_text(
        "Le chat dort dans la maison et les chiens sont dans le jardin avec des amis."
    )
    (tmp_path / ".hidden.txt").write_text("Secret.")
    assert counts(store.ingest(tmp_path, tmp_path / "gone.txt")) == (3, 0, 0, 1, 2)
    assert store.sql("SELECT added, skipped, failed, finished FROM ingests").rows == [(3, 1, 2, 1)]
    problems = store.sql("SELECT outcome, source, row FROM ingest_problems")
    assert [(outcome, os.path.split(source)[1], row) for outcome, source, row in problems] == [
        ("failed", "a.jsonl", 2),
        ("skipped", "a.jsonl", 3),
        ("failed", "gone.txt", None),
    ]
    assert counts(store.ingest(tmp_path)) == (0, 0, 3, 1, 1), "the store's own files are passed over"


def test_a_missing_path_makes_no_store(store, tmp_path):
    with pytest.raises(InputError, match="no such file or folder"):
        store.ingest(tmp_path / "nowhere")
    assert not store.path.exists()


def test_a_file_name_that_is_not_utf8_is_stored_legibly(store, tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.txt")).write_text("Cats nap.")
    store.ingest(tmp_path)
    assert versions(store) == [("caf\\xe9.txt", "Cats nap.", 1)]


def test_each_piped_text_is_a_document_of_its_own(tmp_path):
    for text in ("Cats nap.", "Owls hunt."):
        assert run_graphsum("ingest", "-", cwd=tmp_path, input=text).stdout.startswith("1 added")
    assert [current for _, _, current in versions(Store(tmp_path / "graphsum.db"))] == [1, 1]


def english_and_chinese():
    english = sorted(EXAMPLES.glob("*/*.en.txt"))[0]
    return english.read_text("utf-8"), english.with_name(english.name.replace(".en.", ".zh.")).read_text(
        "utf-8"
    )


def test_a_chinese_file_beside_an_english_one_is_its_translation_even_if_it_comes_later(store, tmp_path):
    english, chinese = english_and_chinese()
    (tmp_path / "x.en.txt").write_text(english, "utf-8")
    store.ingest(tmp_path)
    (tmp_path / "x.ZH.txt").write_bytes(chinese.encode("gb18030"))
    assert counts(store.ingest(tmp_path)) == (0, 1, 0, 0, 0)
    assert counts(store.ingest(tmp_path)) == (0, 0, 1, 0, 0)
    assert store.rank(method="corank").documents == 1
    translated = "".join(
        text for (text,) in store.sql("SELECT text FROM sentences WHERE lang = 'zh' ORDER BY position")
    )
    assert "".join(translated.split()) == "".join(chinese.split())


def test_a_pair_that_is_no_translation_is_reported_and_the_english_kept(store, tmp_path):
    (tmp_path / "x.en.txt").write_text(english_and_chinese()[0], "utf-8")
    (tmp_path / "x.zh.txt").write_text("港口重开。货轮进港。", "utf-8")
    report = store.ingest(tmp_path)
    assert counts(report) == (1, 0, 0, 0, 1)
    assert report.problems[0].source.endswith("x.zh.txt")
    assert store.sql("SELECT DISTINCT lang FROM sentences").rows == [("en",)]


@pytest.mark.parametrize("field", ["title", "date", "url", "topic"])
def test_new_details_never_change_a_finished_run(store, field):
    record = {"id": "a", "sentences": ["Cats nap."], "translations": ["猫睡觉。"]}
    record |= {"title": "Cats", "date": "2024-03-05", "url": "https://a.example/", "topic": "pets"}
    store.add(record)
    store.rank(method="corank")
    ranked = f"SELECT {field} FROM cluster_members JOIN documents ON id = document_id WHERE run_id = 1"
    before = store.show(run=1), store.sql(ranked)
    assert store.add(record | {field: "2025-01-01", "translations": None}).updated == 1
    assert (store.show(run=1), store.sql(ranked)) == before
    assert store.sql(f"SELECT {field} FROM current_documents").rows == [("2025-01-01",)]
    assert store.rank(method="corank").sentences == 1, "the new version has the translation"
    assert (len(store.search("cats")), store.check()) == (1, [])


def test_a_text_that_returns_with_another_title_leaves_its_run_alone(store):
    store.add({"id": "a", "text": "Cats nap.", "title": "First"})
    store.rank(method="lead")
    store.add({"id": "a", "text": "Owls hunt."})
    store.add({"id": "a", "text": "Cats nap.", "title": "Second"})
    store.rank(method="lead")
    assert [store.show(run=run)[0].sentences[0].title for run in (1, 2)] == ["First", "Second"]


def test_replacing_one_name_many_times_costs_the_same_each_time(monkeypatch):
    def steps(versions):
        ticks, connect = [], sqlite3.connect

        def counting(*arguments, **options):
            connection = connect(*arguments, **options)
            connection.set_progress_handler(lambda: ticks.append(1), 100)
            return connection

        with monkeypatch.context() as patch, Store(":memory:") as store:
            patch.setattr(sqlite3, "connect", counting)
            store.add([{"id": "a", "text": f"Take {n}."} for n in range(versions)], on_conflict="replace")
        return len(ticks)

    assert steps(400) < 6 * steps(100)
