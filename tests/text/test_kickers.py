import pytest

from graphsum import Store, summarize
from graphsum.text.structure import read_structure

REST = "the ferry to Verrin sailed again on Tuesday after six weeks of repairs."
CHINESE = "维林渡轮在停航六周之后恢复运营，首班船载客二百人。"


def units(text, lang="en", title=None):
    spans, parts = read_structure(text, lang, title=title)
    return [(text[start:end], part.role) for (start, end), part in zip(spans, parts, strict=True)]


@pytest.mark.parametrize(
    ("kicker", "sentence"),
    [
        ("Canada", f"Two of the owners said {REST}"),
        ("UK", f"The BBC has reported that {REST}"),
        ("2019 harbour dispute", f"According to the port, {REST}"),
        ("2003_Verrin_infobox", f"President Ansel said {REST}"),
        ("2003_Verrin_pre-war_infobox", f"President Ansel said {REST}"),
        ("right right", f"Kolvar Lines said {REST}"),
        ("Welsh news", f"Kolvar Lines said {REST}"),
        ("India", f"India's ports office said {REST}"),
    ],
)
def test_a_label_before_the_first_sentence_is_a_unit_of_its_own(kicker, sentence):
    assert units(f"{kicker} {sentence}") == [(kicker, "furniture"), (sentence, "body")]


@pytest.mark.parametrize(
    "opening",
    [
        "Vitamin A makers said",
        "Formula One teams said",
        "Readers of The Times heard that",
        "WASHINGTON -- A spokesman said",
        "Pakistan President Ansel said",
        "Chris Christie said",
        "Big Three carmakers said",
    ],
)
def test_a_sentence_keeps_its_own_first_words(opening):
    assert units(f"{opening} {REST}") == [(f"{opening} {REST}", "body")]


@pytest.mark.parametrize(
    ("kicker", "gap", "opening"),
    [
        ("停航六周的渡轮今天复航", " ", "据港务局消息，"),
        ("停航六周的渡轮今天复航", "", "新华社维林3月4日电 "),
        ("停航六周的渡轮今天复航", "      ", ""),
        ('"""', "", ""),
    ],
)
def test_a_chinese_headline_is_parted_from_the_first_sentence(kicker, gap, opening):
    assert units(kicker + gap + opening + CHINESE, "zh") == [
        (kicker, "furniture"),
        (opening + CHINESE, "body"),
    ]


def test_a_chinese_dateline_stays_with_its_sentence():
    text = f"中新网维林3月4日电 据港务局消息，{CHINESE}"
    assert units(text, "zh") == [(text, "body")]


def test_a_repeated_title_is_parted_only_where_a_sentence_opens_after_it():
    title = "维林渡轮在停航六周之后恢复运营"
    text = f"{title}，首班船载客二百人，比去年同期多出三十人。"
    assert units(text, "zh", title) == [(text, "body")]
    with Store(":memory:") as store:
        store.add([{"id": "a", "title": title, "text": f"{title}3月4日，{CHINESE}"}])
        assert store.sql("SELECT text FROM sentences ORDER BY id").rows == [(title,), (f"3月4日，{CHINESE}",)]


def test_a_summary_leaves_the_label_out():
    assert summarize(f"Canada The port said {REST}")[0].text == f"The port said {REST}"
