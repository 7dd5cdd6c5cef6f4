import json

import pytest

from graphsum.readers import Problem, Record

TWO = [{"text": "Owls hunt."}, {"text": "Steel rusts."}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(TWO),
        json.dumps(TWO, indent=2),
        json.dumps({"status": "ok", "links": [{"rel": "next"}], "articles": TWO}),
        json.dumps({"response": {"docs": TWO}}, indent=2),
        json.dumps({"content": TWO, "page": 1}),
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
