import pytest

from graphsum.translation.chat import read_translations

SENTENCES = ["The port has reopened.", "Ships are coming in."]
ONE, TWO = "港口已重新开放。", "船只正在进港。"


@pytest.mark.parametrize(
    "reply",
    [
        f"[1] {ONE}\n[2] {TWO}",
        f"1. {ONE}\n\n2、{TWO}",
        f"**1.** {ONE}\r\n- 【2】译文：{TWO}",
        f"```text\n[1] {ONE}\n[2] {TWO}\n```",
        f"<think>\n[1] 草稿\n</think>\n[1] {ONE}\n[2] {TWO}",
        f"1. 先想一想\n</think>[1] {ONE}\n[2] {TWO}",
        f"以下是翻译：\n[1]\n{ONE}\n[2]\n{TWO}\n\n希望对您有帮助！",
        f"[1] {SENTENCES[0]}\n{ONE}\n[2] {SENTENCES[1]} {TWO}",
        f"[1] {SENTENCES[0]}\n[1] {ONE}\n[2] {SENTENCES[1]}\n[2] {TWO}",
    ],
)
def test_translations_are_found_inside_a_models_habits(reply):
    assert read_translations(reply, SENTENCES) == [ONE, TWO]


@pytest.mark.parametrize(
    "reply",
    [
        "",
        f"[1] {ONE}{TWO}",
        f"[1] {ONE}\n[3] {TWO}",
        f"[1] {ONE}\n[2] {TWO}\n[3] 好。",
        f"<think>[1] {ONE}\n[2] {TWO}",
    ],
)
def test_a_miscounted_reply_gives_nothing(reply):
    assert read_translations(reply, SENTENCES) == [None, None]


@pytest.mark.parametrize(
    "line",
    [
        "",
        SENTENCES[1],
        "I cannot help with that.",
        "抱歉，我无法翻译。",
        "船 are coming in.",
        TWO * 9,
        "船只\n正在进港。",
    ],
)
def test_an_echo_refusal_loop_or_broken_line_is_no_translation(line):
    assert read_translations(f"[1] {ONE}\n[2] {line}", SENTENCES) == [ONE, None]


def test_a_lone_sentence_needs_no_number_and_keeps_its_own():
    assert read_translations("Sure:\n1.5亿人观看了比赛。", ["150 million watched the match."]) == [
        "1.5亿人观看了比赛。"
    ]
    assert read_translations("[1] 2. 打开门。", ["2. Open the door."]) == ["2. 打开门。"]


def test_one_line_given_for_two_sentences_is_neithers():
    assert read_translations(f"[1] {ONE}\n[2] {ONE}", SENTENCES) == [None, None]


@pytest.mark.parametrize(
    ("line", "english"),
    [
        ("The port has reopened.", "The port has reopened."),
        ("English: The port has reopened.", "The port has reopened."),
        (f"{ONE} The port has reopened.", "The port has reopened."),
        (f"{ONE}\nThe port (港口) has reopened.", "The port (港口) has reopened."),
        (ONE, None),
        ("The 港口已 reopened.", None),
        ("Sorry, I can't translate that.", None),
        ("The port has reopened.\nThat is the literal sense.", None),
        ("The port has reopened, " + "and ships are coming in, " * 4, None),
    ],
)
def test_an_english_translation_is_checked_as_a_chinese_one_is(line, english):
    assert read_translations(f"[1] {line}\n[2] {SENTENCES[1]}", [ONE, TWO], "en") == [english, SENTENCES[1]]
