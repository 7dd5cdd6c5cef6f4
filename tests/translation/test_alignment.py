import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsum.model.errors import TranslationError
from graphsum.translation.alignment import align
from scripts.measure_alignment import count_right, running_text

EXAMPLES = Path(__file__).parents[2] / "examples"
REPORTS = [
    json.loads(line) for line in (EXAMPLES / "whale-rescue/wire-reports.jsonl").read_bytes().splitlines()
]
ENGLISH, CHINESE = REPORTS[0]["sentences"], REPORTS[0]["translations"]


def pairs(english, chinese):
    return [(english[item.start : item.end], item.translation) for item in align(english, chinese)]


def example(name):
    return (EXAMPLES / "whale-rescue" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("english_gap", [" ", "\n", "\r\n\r\n"])
@pytest.mark.parametrize("chinese_gap", ["", "\n"])
def test_each_sentence_gets_its_translation_however_the_sides_are_laid_out(english_gap, chinese_gap):
    assert pairs(english_gap.join(ENGLISH), chinese_gap.join(CHINESE)) == list(
        zip(ENGLISH, CHINESE, strict=True)
    )


def test_split_sentences_are_joined_and_merged_ones_share_a_span():
    found = dict(pairs(example("village-voice.en.txt"), example("village-voice.zh.txt")))
    assert found["The school closed. The shop closed too."] == "学校停了课，商店也关了门。"
    assert [text.count("。") for source, text in found.items() if source.startswith("Fisherman")] == [2]


def test_a_sentence_left_out_has_no_translation():
    kept = [None if "志愿者" in text else text for text in CHINESE]
    assert pairs(" ".join(ENGLISH), "".join(filter(None, kept))) == list(zip(ENGLISH, kept, strict=True))


def test_a_translators_note_belongs_to_no_sentence():
    note = "本文由本刊编辑部根据外电编译，内容略有删节，未经许可不得转载，欢迎各位读者来信指正。\n"
    assert pairs("\n".join(ENGLISH), note + "\n".join(CHINESE)) == list(zip(ENGLISH, CHINESE, strict=True))


def test_paragraph_breaks_settle_what_lengths_cannot():
    english = "Owls glide over dark fields.\n\nFoxes creep along the hedges."
    assert (
        pairs(english, "猫头鹰掠过田野。静悄悄。\n\n狐狸沿着树篱潜行。")[0][1] == "猫头鹰掠过田野。静悄悄。"
    )
    assert pairs(english, "猫头鹰掠过田野。\n\n静悄悄。狐狸沿着树篱潜行。")[0][1] == "猫头鹰掠过田野。"


def test_traditional_characters_are_matched_and_kept():
    english = "The president said the economy was weak. Students and doctors protested at the airport."
    assert [text for _, text in pairs(english, "總統說經濟疲軟。學生和醫生在機場抗議。")] == [
        "總統說經濟疲軟。",
        "學生和醫生在機場抗議。",
    ]


def test_a_text_longer_than_the_band_stays_in_step_after_a_missing_passage():
    english = [f"Depot {10 * n + 1} shipped {10 * n + 7003} crates of pears." for n in range(500)]
    chinese = [None if 200 <= n < 220 else f"{10 * n + 1}号仓库运出{10 * n + 7003}箱梨。" for n in range(500)]
    found = pairs(" ".join(english), "".join(filter(None, chinese)))
    assert len(set(found) & set(zip(english, chinese, strict=True))) >= 495


@pytest.mark.parametrize(
    ("english", "chinese", "reason"),
    [
        (" ".join(ENGLISH), " \n", "Chinese text is empty"),
        ("".join(CHINESE), " ".join(ENGLISH), "given as English is in another language"),
        (" ".join(ENGLISH), " ".join(ENGLISH), "given as Chinese is in another language"),
        (
            "The train leaves at noon.",
            "電車は正午に出発しますので、おくれないでください。",
            "another language",
        ),
        (" ".join(ENGLISH), "".join(CHINESE[:3]), "characters where about"),
        (
            " ".join(ENGLISH),
            json.loads((EXAMPLES / "tea-frost.jsonl").read_bytes().splitlines()[0])["text"],
            "differ",
        ),
    ],
    ids=["empty", "swapped", "both English", "Japanese", "abridged", "another article"],
)
def test_a_pair_that_is_no_translation_is_refused_with_the_reason(english, chinese, reason):
    with pytest.raises(TranslationError, match=reason):
        align(english, chinese)


NOISE = st.text(' \n\r.。?“”"07🙂\xa0', max_size=4)


@given(st.lists(st.tuples(st.integers(0, len(ENGLISH) - 1), st.integers(0, 9), NOISE, NOISE), max_size=12))
def test_no_english_is_lost_whatever_is_dropped_or_put_between(parts):
    english = " ".join([*ENGLISH[:3], *(ENGLISH[n] + noise for n, fate, noise, _ in parts if fate != 8)])
    chinese = "".join([*CHINESE[:3], *(CHINESE[n] + noise for n, fate, _, noise in parts if fate != 9)])
    try:
        found = pairs(english, chinese)
    except TranslationError:
        assert any(fate >= 8 for _, fate, _, _ in parts)
        return
    assert "".join("".join(source for source, _ in found).split()) == "".join(english.split())
    assert all(source == source.strip() and text != "" for source, text in found)
    remaining = iter(chinese)
    assert all(character in remaining for _, text in found for character in text or "")


def test_nineteen_in_twenty_ntrex_sentences_get_their_own_translation(data):
    records = [json.loads(line) for line in (data / "ntrex.jsonl").read_bytes().splitlines()]
    right = 0
    for record in records:
        english, chinese = running_text(record)
        right += sum(count_right(record, english, align(english, chinese)))
    assert right >= 0.95 * sum(len(record["sentences"]) for record in records)
