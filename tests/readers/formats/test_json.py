import json

import pytest

from graphsum.readers.records import Problem, Record

TWO = [{"text": "Owls hunt."}, {"text": "Steel rusts."}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(TWO),
        json.dumps(TWO, indent=2),
        json.dumps({"status": "ok", "links": [{"rel": "next"}], "articles": TWO}),
        json.dumps({"response": {"docs": TWO}}, indent=2),
        json.dumps({"content": TWO, "page": 1}),
        json.dumps({"2024": {"3": TWO}}),
        "\n".join(json.dumps(item) for item in TWO),
        "\n".join(json.dumps(item, indent=2) for item in TWO),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a"])
def test_records_are_found_in_any_usual_shape(read, name, content):
    assert [record.text for record in read(name, content)] == ["Owls hunt.", "Steel rusts."]


def test_a_lone_object_is_the_whole_file_and_its_text_is_verbatim(read):
    content = json.dumps({"text": " The ferry left\r\nat dawn. ", "comments": [{"text": "Good."}]})
    assert read("a.json", content) == [
        Record(" The ferry left\r\nat dawn. ", metadata={"comments": [{"text": "Good."}]})
    ]


def test_the_keys_of_an_object_of_records_are_their_ids(read):
    assert [record.id for record in read("a.json", json.dumps(dict(zip("xy", TWO, strict=True))))] == [
        "x",
        "y",
    ]


def test_broken_json_names_the_place(read):
    [problem] = read("a.json", '[\n {"text": "a"},\n {"text" "b"}\n]')
    assert "line 3, column 10" in problem.reason


def test_a_bad_line_costs_only_itself(read):
    content = b'{"text": "a"}\n\n{"text": \n42\n{"text": "caf\xe9"}\n{"text": "b"}'
    first, *problems, last = read("a.jsonl", content, encoding="utf-8")
    assert (first, last) == (Record("a", row=1), Record("b", row=6))
    assert [(problem.outcome, problem.row) for problem in problems] == [
        ("failed", 3),
        ("failed", 4),
        ("failed", 5),
    ]
    assert "--encoding" in problems[2].reason


def test_what_python_writes_beyond_the_standard_is_read(read):
    content = json.dumps({"text": "Cut \ud83d\u2028here", "score": float("nan")})
    assert read("a.jsonl", content) == [Record("Cut \ufffd\u2028here", metadata={"score": None}, row=1)]


def dated(*dates):
    return "".join(json.dumps({"text": "a", "date": date}) + "\n" for date in dates)


def test_another_row_settles_whether_the_day_comes_first(read):
    assert [item.date for item in read("a.jsonl", dated("5/3/2024", "25/3/2024"))] == [
        "2024-03-05",
        "2024-03-25",
    ]
    assert [item.date for item in read("a.jsonl", dated("3/25/2024", "5/3/2024"))] == [
        "2024-03-25",
        "2024-05-03",
    ]


def test_rows_that_show_both_orders_settle_nothing(read):
    content = dated("25/3/2024", "5/3/2024", "3/26/2024")
    first, problem, last = read("a.jsonl", content)
    assert (first.date, last.date) == ("2024-03-25", "2024-03-26")
    assert isinstance(problem, Problem)
    assert problem.row == 2
    assert "--date-order" in problem.reason
    assert read("a.jsonl", content, date_order="mdy")[1].date == "2024-05-03"


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_data_frame_saved_by_columns_gives_its_rows(read, name):
    content = json.dumps({"id": {"0": "x", "1": "y"}, "text": {"0": "Owls hunt.", "1": "Steel rusts."}})
    assert [(item.id, item.text) for item in read(name, content)] == [
        ("x", "Owls hunt."),
        ("y", "Steel rusts."),
    ]


@pytest.mark.parametrize("wrap", [lambda hit: hit, lambda hit: [hit], lambda hit: {"hits": {"hits": [hit]}}])
def test_a_nested_field_is_named_by_its_path(read, wrap):
    hit = {
        "tags": [{"tag": "birds"}],
        "_source": {"title": "Night", "body": {"plain": "Owls hunt.", "size": 2}},
    }
    [record] = read(
        "a.json", json.dumps(wrap(hit)), text_field="_source.body.plain", title_field="_source.title"
    )
    assert (record.title, record.text) == ("Night", "Owls hunt.")
    assert record.metadata == {"tags": [{"tag": "birds"}], "_source": {"body": {"size": 2}}}


def test_a_keyed_object_without_text_is_reported(read):
    first, problem, last = read("a.json", json.dumps({"x": TWO[0], "y": {"txt": "Bats fly."}, "z": TWO[1]}))
    assert (first.id, problem.outcome, problem.row, last.id) == ("x", "failed", 2, "z")


def test_comments_do_not_silently_stand_in_for_their_post(read):
    post = "Owls hunt. " * 10
    content = json.dumps({"id": "p1", "selftext": post, "comments": TWO})
    [problem] = read("a.jsonl", content)
    assert (problem.outcome, problem.row) == ("failed", 1)
    assert "'selftext'" in problem.reason
    assert [record.text for record in read("a.jsonl", content, text_field="selftext")] == [post]
    assert len(read("a.jsonl", content, text_field="text")) == 2


def test_a_named_field_that_no_record_has_gets_a_warning(read):
    content = '{"text": "a"}\n{"text": "b", "key": 1}\n'
    assert [record.id for record in read("a.jsonl", content, id_field="key")] == [None, "1"]
    *_, problem = read("a.jsonl", content, id_field="kee")
    assert problem.outcome == "warning"
    assert "'kee', which --id-field names" in problem.reason
