import datetime
import pickle

import numpy as np
import pytest

from graphsum.model.errors import OptionError
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record, record_from


def record(fields, **options):
    return record_from(fields, ReadOptions(**options), 4)


def test_known_fields_are_checked_and_the_rest_are_metadata():
    fields = {
        "ID": 7,
        " Title ": "Owls\n hunt",
        "topic": 2.0,
        "Date": "5 March 2024",
        "link": "https://a.example",
    }
    assert record({**fields, "lang": "English", "Body": " Owls\r\nhunt. ", "desk": ["night"]}) == Record(
        text=" Owls\r\nhunt. ",
        id="7",
        title="Owls hunt",
        topic="2",
        date="2024-03-05",
        url="https://a.example",
        lang="en",
        metadata={"desk": ["night"]},
        row=4,
    )


def test_text_wins_over_its_other_names_and_two_of_those_need_a_choice():
    assert record({"body": "b", "text": "a"}).text == "a"
    assert record({"body": "b", "content": "c"}) == Problem(
        "failed", "the text could be in any of 'body', 'content'; choose one with --text-field", 4
    )
    assert record({"body": "b", "content": "c"}, text_field="Content").metadata == {"body": "b"}


def test_an_empty_field_name_leaves_the_field_as_metadata():
    found = record({"text": "a", "date": "soon"}, date_field="")
    assert (found.date, found.metadata) == (None, {"date": "soon"})


def test_a_partial_date_and_an_unknown_language_are_kept_as_metadata():
    found = record({"text": "a", "Published": "March 2024", "Language": "Elvish"})
    assert (found.date, found.lang, found.metadata) == (None, None, {"date": "March 2024", "lang": "Elvish"})
    assert record({"text": "a", "Language": "fr"}).lang == "fr"


@pytest.mark.parametrize(
    ("name", "code"), [("zh-CN", "zh"), ("zh_Hant", "zh"), ("简体中文", "zh"), ("EN-gb", "en")]
)
def test_languages_go_by_many_names(name, code):
    assert record({"text": "a", "lang": name}).lang == code


def test_ready_sentences_stay_paired_with_their_translations():
    found = record(
        {"sentences": ["Owls hunt. Bats too.", " ", "Steel rusts."], "translations": ["甲", "", "乙"]}
    )
    assert found.text == "Owls hunt. Bats too.\nSteel rusts."
    assert (found.sentences, found.translations) == (("Owls hunt. Bats too.", "Steel rusts."), ("甲", "乙"))


def test_a_text_that_says_more_than_the_sentences_is_not_lost():
    assert record({"text": "A. B.", "sentences": ["A.", "B."]}).metadata == {}
    assert record({"text": "A. B.", "sentences": ["A."]}).metadata == {"text": "A. B."}


def test_unstorable_characters_are_replaced_without_moving_offsets():
    found = record({"text": "a\0b\ud83dc", "title": "t\0", "note\0": {"k": "\udc00"}})
    assert (found.text, found.title, found.metadata) == ("a b\ufffdc", "t", {"note ": {"k": "\ufffd"}})


def test_python_values_become_json():
    extras = {"seen": datetime.date(2024, 3, 5), "tags": {"b", "a"}, "score": float("nan"), "big": 2**70}
    found = record({"text": "a", "id": np.int64(3), "title": float("nan"), **extras})
    assert (found.id, found.title) == ("3", None)
    assert found.metadata == {"seen": "2024-03-05", "tags": ["a", "b"], "score": None, "big": str(2**70)}


@pytest.mark.parametrize("fields", [{"text": " \n"}, {"text": None}, {"sentences": []}, {"text": "\0"}])
def test_no_text_is_skipped(fields):
    assert record(fields) == Problem("skipped", "the text is empty", 4)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"words": "a"}, "--text-field (found: 'words')"),
        ({"text": 5}, "not a string"),
        ({"text": "a", "topic": ["x"]}, "--topic-field"),
        ({"text": "a", "id": 1.2345e22}, "lost digits"),
        ({"text": "a", "date": "soon"}, "'soon' is not a date"),
        ({"sentences": ["a", 1]}, "list of strings"),
        ({"sentences": ["a", "b"], "translations": ["甲"]}, "has 1 for 2"),
        ({"text": "a", "translations": ["甲"]}, "has 1 for 0"),
    ],
)
def test_a_bad_field_fails_with_its_cause(fields, cause):
    problem = record(fields)
    assert (problem.outcome, problem.row) == ("failed", 4)
    assert cause in problem.reason


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("encoding", "klingon"),
        ("encoding", "hex"),
        ("date_order", "ymd"),
        ("input_format", "doc"),
        ("text_field", ""),
    ],
)
def test_a_bad_option_is_named(name, value):
    with pytest.raises(OptionError, match="--" + name.replace("_", "-")):
        ReadOptions(**{name: value})


def test_options_survive_pickling():
    options = ReadOptions(encoding="big5", date_order="dmy")
    assert pickle.loads(pickle.dumps(options)) == options
