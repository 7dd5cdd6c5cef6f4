import pytest

from graphsum.evaluation.stemming import stem


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("classes", "class"),
        ("ferries", "ferri"),
        ("ferry", "ferri"),
        ("agreed", "agre"),
        ("feed", "feed"),
        ("shipping", "ship"),
        ("hoped", "hope"),
        ("falling", "fall"),
        ("sing", "sing"),
        ("organization", "organ"),
        ("carefulness", "care"),
        ("controlled", "control"),
        ("technology", "technolog"),
        ("1990s", "1990"),
    ],
)
def test_suffixes_go_by_porters_rules(word, expected):
    assert stem(word) == expected


def test_words_of_three_letters_are_left_alone():
    assert [stem(word) for word in ("was", "its", "day")] == ["was", "its", "day"]


def test_stacked_endings_all_go():
    assert stem("environmental") == stem("environment") == "environ"
    assert stem("professional") == stem("profession") == "profess"


def test_irregular_forms_give_their_base():
    assert [stem(word) for word in ("said", "took", "children")] == ["say", "take", "child"]
