import os
import pickle
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsum.model.errors import InputError
from graphsum.text.characters import normalise
from graphsum.text.words import Segmenter, is_stop_word, term_of

PLAIN = Segmenter()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The U.S. sold 12,480 5G sets, up 6.5%.", "The U.S. sold 12,480 5G sets up 6.5"),
        ("'AT&T's well-known deal,' O’Neil said...twice", "AT&T's well known deal O'Neil said twice"),
        ("rooms 1,2,3 shut.Then_what", "rooms 1 2 3 shut Then what"),
        ("Cafe\u0301 ﬁres co\u00adop Acme™", "Café fires coop Acme"),
        ("产量为12,480吨，Ｇ２０峰会", "产量 为 12,480 吨 G20 峰会"),
        ("截至2019，300人", "截至 2019 300 人"),
        ("?! …", ""),
    ],
)
def test_words_keep_numbers_and_acronyms_whole_and_drop_punctuation(text, words):
    assert PLAIN.words(text) == words.split()


@pytest.mark.parametrize("text", ["長江大橋通車", "⻓ 江 \u2f24 桥 通 ⻋。", "长江\n大桥\u200b通车"])
def test_traditional_spaced_and_look_alike_chinese_gives_the_same_words(text):
    assert PLAIN.words(text) == PLAIN.words("长江大桥通车")


def test_normalising_keeps_case_and_punctuation():
    assert normalise("Ｉt’s 臺 灣。") == "It's 台湾。"


def test_an_endless_run_of_combining_marks_leaves_the_words_around_it():
    assert PLAIN.words("ship " + "\u0301\u0316" * 100_000 + " sails") == ["ship", "sails"]


def test_terms_are_stems_of_content_words():
    assert PLAIN.terms("The nation's ports weren't closing") == ["nation", "port", "close"]
    assert PLAIN.terms("我们的GDP已经增长了") == ["gdp", "增长"]


def test_spellings_of_an_acronym_share_a_term():
    assert {term_of(word) for word in PLAIN.words("US U.S. U.S U.S.'s")} == {"us"}


def test_function_words_are_stop_words_and_content_words_are_not():
    assert all(map(is_stop_word, ["The", "us", "who", "don't", "they've", "can't", "It's", "的", "没有"]))
    assert not any(map(is_stop_word, ["US", "WHO", "WHO's", "world", "fire", "million", "won", "结果"]))


def test_budgets_count_spaced_words_in_english_and_segmented_words_in_chinese():
    assert PLAIN.count_words("A well-known port - shut") == 5
    assert PLAIN.count_words("港口今天关闭。") == 3


@pytest.mark.parametrize("entry", ["云港快线", "雲港快線 50 nz", "\ufeff# lines\r\n\r\n云港快线\tnz\r\n"])
def test_a_user_dictionary_joins_its_words_and_leaves_other_segmenters_alone(entry):
    assert Segmenter(entry).words("云港快线开通") == ["云港快线", "开通"]
    assert "云港快线" not in PLAIN.words("云港快线开通")


def test_mixed_entries_match_in_any_case_and_spacing_but_not_inside_words():
    segmenter = Segmenter("5G基站 10 n\nC++")
    assert segmenter.words("新建5g 基站和15G基站") == ["新建", "5g基站", "和", "15G", "基站"]
    assert segmenter.words("C++ or ABC++") == ["C++", "or", "ABC"]


@pytest.mark.parametrize(
    "line", ["快线 -5", "快线 1.5", "快线 n 5", "快线,5,n", "快线 开通", "12", "线" * 200]
)
def test_a_malformed_dictionary_is_refused_with_its_line(line):
    with pytest.raises(InputError, match="line 2 of the user dictionary"):
        Segmenter(f"港口\n{line}")


def test_segmenters_are_values():
    segmenter = Segmenter("云港快线")
    assert {pickle.loads(pickle.dumps(segmenter)), segmenter, PLAIN} == {segmenter, PLAIN}


def test_ascii_text_gives_the_same_words_beside_other_scripts():
    rng = random.Random(4)
    for _ in range(3000):
        text = "".join(rng.choices([*"aUs1.,'&_- \t\x1c", "000", "U.S."], k=12))
        assert [*PLAIN.words(text), "é"] == PLAIN.words(text + " é")


@given(st.text(st.characters() | st.sampled_from("港\ud800.'s")))
def test_arbitrary_unicode_gives_words_with_terms(text):
    for word in PLAIN.words(text):
        assert word.split() == [word]
        assert term_of(word)


def test_first_use_is_silent_and_writes_no_file(tmp_path):
    code = (
        "from graphsum.text.words import Segmenter as S; assert S('雲港').terms('云港的船') == ['云港', '船']"
    )
    environment = {**os.environ, "HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert not list(tmp_path.iterdir())
