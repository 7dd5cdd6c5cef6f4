import numpy as np
import pytest

from graphsum import InputError
from graphsum.cli import run


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM documents",
        "WITH x AS (SELECT 1) UPDATE documents SET name = 'x'",
        "DROP VIEW edges",
        "CREATE TEMP TABLE scratch (x)",
        "PRAGMA query_only = OFF",
        "PRAGMA user_version = 7",
        "COMMIT",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'copy.db'",
        "SELECT 1; DELETE FROM documents",
        "INSERT INTO sentence_search (sentence_search) VALUES ('delete-all')",
    ],
)
def test_a_statement_that_writes_is_refused(store, tmp_path, monkeypatch, statement):
    monkeypatch.chdir(tmp_path)
    store.add("Cats nap.")
    before = store.path.read_bytes()
    with pytest.raises(InputError):
        store.sql(statement)
    assert store.path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [store.path]


def test_queries_take_parameters_and_may_hold_colons_and_percent_signs(store):
    store.add({"id": "a:b", "text": "Cats nap."})
    assert store.sql("SELECT name FROM documents WHERE name LIKE '%:b' AND lang = ?", ["en"]).rows == [
        ("a:b",)
    ]
    assert store.sql("SELECT :x + 1 AS next", {"x": 1}).columns == ("next",)
    assert store.sql("PRAGMA table_info(edges)")[0][1] == "run_id"
    assert store.sql("SELECT rowid FROM sentence_search('cat')").rows == [(1,)]


@pytest.mark.parametrize(
    ("query", "parameters", "fault"),
    [
        ("SELECT * FROM nowhere", [], "no such table: nowhere; `PRAGMA table_list`"),
        (".tables", [], "`PRAGMA table_list`"),
        ("", [], "the query is empty"),
        ("-- Only a note.", [], "the query is empty"),
        ("SELECT ?", [2**70], "too large"),
    ],
)
def test_a_faulty_query_names_its_fault(store, query, parameters, fault):
    store.add("Cats nap.")
    with pytest.raises(InputError, match=fault):
        store.sql(query, parameters)


def test_a_query_on_the_command_line_may_open_with_a_comment(store, capsys):
    store.add("Cats nap.")
    query = "-- n = documents\nSELECT count(*) AS n FROM documents"
    assert run(["sql", query, "--db", str(store.path), "--format", "csv"]) == 0
    assert capsys.readouterr().out == "n\n1\n"


def test_numpy_values_are_bound_as_what_they_are(ranked):
    query = "SELECT count(*) FROM runs WHERE id = {} AND {}"
    assert ranked.sql(query.format("?", "? = 0.5"), [np.int64(1), np.float32(0.5)]).rows == [(1,)]
    assert ranked.sql(query.format(":id", ":yes = 1"), {"id": np.uint8(2), "yes": np.True_}).rows == [(1,)]
    assert ranked.sql(query.format("?", "?"), np.array([1, 1])).rows == [(1,)]
