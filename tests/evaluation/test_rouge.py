import json
from dataclasses import asdict, astuple
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsum.evaluation.rouge import METRICS, RougeSettings, Score, rouge
from graphsum.model.errors import OptionError

ZERO = dict.fromkeys(METRICS, Score(0, 0, 0))


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def assert_scores_match(row):
    scores = rouge(row["candidate"], row["references"], RougeSettings(row["stem"], row["limit"]))
    for metric, score in scores.items():
        assert asdict(score) == pytest.approx(row["scores"][metric.removeprefix("ROUGE-")], abs=1e-4), metric


def unigrams(candidate, reference, **settings):
    score = rouge([candidate], [[reference]], RougeSettings(**settings))["ROUGE-1"]
    return pytest.approx((score.recall, score.precision))


@pytest.mark.parametrize("row", rows_of(Path(__file__).with_name("rouge_scores.jsonl")))
def test_small_cases_score_as_in_rouge_155(row):
    assert_scores_match(row)


def test_news_summaries_score_as_in_rouge_155(data):
    rows = rows_of(data / "rouge-golden.jsonl")
    assert {row["stem"] for row in rows} == {True, False}
    for row in rows:
        assert_scores_match(row)


def test_stemming_joins_the_forms_of_a_word():
    assert unigrams("Ferries took cars", "ferry takes car") == (1, 1)
    assert unigrams("Ferries took cars", "ferry takes car", stem=False) == (0, 0)


def test_the_limit_cuts_in_pick_order():
    settings, references = RougeSettings(limit=2), [["owls hunt"]]
    assert rouge(["owls hunt", "steel rusts"], references, settings)["ROUGE-1"].f == 1
    assert rouge(["steel rusts", "owls hunt"], references, settings) == ZERO


def test_the_limit_cuts_references_and_counts_words_between_spaces():
    assert unigrams("far-off ships", "far-off ships sank", limit=2) == (1, 1)


@pytest.mark.parametrize("unit", ["word", "char"])
def test_chinese_text_matches_itself(unit):
    scores = rouge(["大桥今天通车"], [["大桥今天通车"]], RougeSettings(unit=unit))
    assert scores.pop("ROUGE-W-1.2").precision == pytest.approx(1)
    assert set(scores.values()) == {Score(1, 1, 1)}


def test_chinese_is_counted_by_word_or_by_character():
    assert unigrams("大桥明天通车。", "大桥今天通车！") == (2 / 3, 2 / 3)
    assert unigrams("大桥明天通车。", "大桥今天通车！", unit="char") == (5 / 6, 5 / 6)


def test_the_limit_counts_the_chinese_unit_and_not_punctuation():
    assert unigrams("大桥，今天关闭", "大桥今天通车", limit=2) == (1, 1)
    assert unigrams("大桥，今年关闭", "大桥今天通车", limit=4, unit="char") == (3 / 4, 3 / 4)


@pytest.mark.parametrize("unit", ["word", "char"])
def test_latin_words_and_numbers_stay_whole_in_chinese(unit):
    assert unigrams("gdp 6.5", "GDP涨了6.5", unit=unit) == (2 / 4, 1)
    assert unigrams("dpg涨5.6", "GDP涨了6.5", unit=unit) == (1 / 4, 1 / 3)


@pytest.mark.parametrize("unit", ["word", "char"])
def test_traditional_characters_match_simplified_ones(unit):
    assert unigrams("大橋今天通車", "大桥今天通车", unit=unit) == (1, 1)


def test_english_is_scored_by_word_whatever_the_unit_or_a_chinese_name_in_it():
    assert unigrams("The port of Ningbo (宁波) took 1,200", "the port of Ningbo took 1 200", unit="char") == (
        1,
        1,
    )


@pytest.mark.parametrize(
    ("candidate", "references"),
    [([], [["owls hunt"]]), (["", "?"], [["大桥通车"]]), (["owls"], []), (["owls"], [[]]), ([], [[]])],
)
def test_empty_texts_score_zero(candidate, references):
    assert rouge(candidate, references, RougeSettings(limit=5)) == ZERO


texts = st.lists(st.text("ab c.大桥", max_size=25), max_size=4)


@given(texts, st.lists(texts, max_size=3), st.none() | st.integers(1, 9))
def test_scores_are_shares_and_ignore_the_order_of_references(candidate, references, limit):
    scores = rouge(candidate, references, RougeSettings(limit=limit))
    assert all(0 <= value <= 1 + 1e-12 for score in scores.values() for value in astuple(score))
    assert scores["ROUGE-L"].recall <= scores["ROUGE-1"].recall
    assert scores == rouge(candidate, references[::-1], RougeSettings(limit=limit))


def test_only_the_metrics_asked_for_are_given():
    assert rouge(["a b"], [["a b"]], RougeSettings(), ["ROUGE-2"]) == {"ROUGE-2": Score(1, 1, 1)}
    with pytest.raises(OptionError, match="ROUGE-SU4"):
        rouge(["a"], [["a"]], RougeSettings(), ["ROUGE-9"])


@pytest.mark.parametrize(("candidate", "references"), [("a b", [["a b"]]), (["a b"], ["a b"])])
def test_a_string_is_not_taken_for_a_list_of_sentences(candidate, references):
    with pytest.raises(OptionError, match="list of sentences"):
        rouge(candidate, references, RougeSettings())


@pytest.mark.parametrize("options", [{"limit": 0}, {"limit": 2.5}, {"limit": True}, {"unit": "byte"}])
def test_settings_out_of_range_are_refused(options):
    with pytest.raises(OptionError):
        RougeSettings(**options)


def test_the_signature_records_every_setting():
    assert RougeSettings().signature() == "rouge:1.5.5|stem:yes|limit:none|unit:word|refs:pooled"
    assert (
        RougeSettings(False, 150, "char").signature() == "rouge:1.5.5|stem:no|limit:150|unit:char|refs:pooled"
    )
