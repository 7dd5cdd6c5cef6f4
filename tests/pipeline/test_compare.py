import csv
import io
import json

import pytest

from tests.news import MINE, article

ENGLISH = [
    "An earthquake struck a mountain county in Yunnan on Monday, killing 12 people.",
    "Two bridges collapsed, and landslides blocked the main road into the valley.",
    "Insurers in London expect small claims from foreign hotel owners.",
]
CHINESE = [
    "云南一个山区县周一发生地震，造成15人死亡。",
    "两座桥梁倒塌，山体滑坡阻断了进入山谷的主要道路。",
    "当地三所小学已经改为临时住处，志愿者正在分发帐篷和毛毯。",
]


@pytest.fixture
def quake(store):
    store.add([article("wire", "03-04", "Earthquake in Yunnan <b>kills</b> 12", " ".join(ENGLISH)), *MINE])
    store.add(article("ribao", "03-04", "云南发生地震", "".join(CHINESE)))
    return store


def test_each_sentence_falls_into_its_part(quake):
    (found,) = quake.compare()
    assert (found.english_documents, found.chinese_documents) == (("wire",), ("ribao",))
    assert [(d.unit, d.english_figure, d.chinese_figure) for d in found.differences] == [("dead", 12, 15)]
    assert [(fact.english.text, fact.chinese.text) for fact in found.both] == [(ENGLISH[1], CHINESE[1])]
    assert [s.text for s in (*found.only_english, *found.only_chinese)] == [ENGLISH[2], CHINESE[2]]
    assert [story.event for story in quake.compare(story=found.story)] == [None]


def test_only_the_latest_tolls_are_compared(quake):
    quake.add(article("wire-2", "03-05", "Yunnan earthquake toll rises", ENGLISH[0].replace("12", "15")))
    (found,) = quake.compare()
    assert found.differences == ()
    assert ENGLISH[0] not in [sentence.text for sentence in found.sentences]


def test_one_language_alone_leaves_nothing_to_compare(quake, cli):
    mine = quake.why("mine-1").event
    assert quake.compare(event=mine) == quake.compare(match="bridges") == []
    done = cli("compare", "--event", mine, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)) == (0, [])
    assert "both English and Chinese" in done.stderr


@pytest.mark.parametrize("format_", ["text", "markdown", "html", "csv", "jsonl"])
def test_every_format_has_every_part(quake, cli, format_):
    printed = cli("compare", "--format", format_).stdout
    assert all(sentence in printed for sentence in (*ENGLISH, *CHINESE))
    if format_ == "csv":
        parts = [row["part"] for row in csv.DictReader(io.StringIO(printed))]
        assert parts == [*["differences"] * 2, *["both"] * 2, "only_english", "only_chinese"]
    elif format_ != "jsonl":
        assert "dead: 12 in English, 15 in Chinese" in printed
        assert format_ == "text" or "<b>" not in printed.replace("\\<", "")


def test_a_chinese_reader_gets_chinese_headings(quake, cli):
    assert "死亡人数：英文报道为12，中文报道为15" in cli("compare", "--lang", "zh").stdout
