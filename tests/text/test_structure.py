import pytest

from graphsum.readers.paragraphs import prose
from graphsum.text.structure import read_structure

LEAD = "The ferry sailed again on Tuesday, six weeks after a storm tore its ramp away."


def parts(text):
    spans, found = read_structure(text)
    return [(text[start:end], part) for (start, end), part in zip(spans, found, strict=True)]


def sentences(text):
    return [sentence for sentence, _ in parts(text)]


def spoken(text):
    return [(part.speaker, sentence) for sentence, part in parts(text)]


@pytest.mark.parametrize(
    ("role", "paragraph"),
    [
        ("heading", "What the repairs cost"),
        ("heading", "2.1 Costs"),
        ("heading", "一、维修费用"),
        ("caption", "Figure 2. Passengers by month. Winter is left out."),
        ("caption", "表 3 各月乘客人数"),
        ("table", "Spring\t1,200\t14%"),
        ("table", "2019 1,200 14.5 3.1 0.2"),
        ("footnote", "² Counted by the purser."),
        ("reference", "Ruiz, A. and Lund, P. 2011. Ramps. Quay Press."),
        ("reference", "[4] A. Ruiz, Ramps, Quay Press, 2011."),
        ("byline", "Keywords: ferries, ramps"),
        ("furniture", "© 2024 The Harbour Post. All rights reserved."),
        ("body", "Figure 2 shows that winter is quiet."),
        ("body", "图 2 显示冬季乘客较少。"),
        ("body", "1.\tThe council met."),
        ("body", "- a new ramp"),
        ("body", "Fares rose 4% in 2019, 5% in 2020 and 6% in 2021."),
    ],
)
def test_a_paragraph_shows_its_role(role, paragraph):
    first, *middle, last = (part.role for _, part in parts(f"{LEAD}\n\n{paragraph}\n\n{LEAD}"))
    assert (first, set(middle), last) == ("body", {role}, "body")


@pytest.mark.parametrize("heading", ["References", "7. BIBLIOGRAPHY", "Works cited:", "参考文献"])
def test_a_reference_list_lasts_until_the_next_section(heading):
    text = f"{LEAD}\n\n{heading}\n\nAna Ruiz. 2011. Ramps. QP.\n\nBen Lund. Tides."
    text += "\n\nAppendix A\n\nFares rose."
    assert [(part.section, text) for text, part in parts(text) if part.role == "body"] == [
        (None, LEAD),
        ("Appendix A", "Fares rose."),
    ]


def test_prose_under_the_name_of_a_list_is_body():
    assert parts(f"{LEAD}\n\nReferences\n\nA reference names an object.")[-1][1].role == "body"


def test_a_paper_taken_from_print_has_parts_inside_its_paragraphs():
    text = f"{LEAD} 3.1 Counting. We counted. May 0.1 0.2 0.3 0.4 0.5 Table 1: Shares."
    text += " Figure 2. Ramps.\n\nIt ends."
    assert [(part.role, part.section) for _, part in parts(text)] == [
        ("body", None),
        *((role, "3.1 Counting") for role in ("heading", "body", "table", "caption", "caption")),
        ("body", None),
    ]


@pytest.mark.parametrize(
    ("label", "time"),
    [
        ("{}: ", None),
        ("[00:01:05] {}: ", 65),
        ("{} (01:05): ", 65),
        ("{} (Harbour Party): ", None),
        ("{}  1:05\n", 65),
    ],
)
def test_turns_give_speakers_and_their_labels_are_in_no_sentence(label, time):
    ana, ben = label.format("Dr. Ana Ruiz"), label.format("Speaker 2")
    text = prose(f"Date: 5 March\n{ana}shall we buy it, or\n{ben}Yes. Buy it.\n\nToday.\n{ana}Done.")
    assert spoken(text) == [
        (None, "Date: 5 March"),
        ("Dr. Ana Ruiz", "shall we buy it, or"),
        *(("Speaker 2", sentence) for sentence in ("Yes.", "Buy it.", "Today.")),
        ("Dr. Ana Ruiz", "Done."),
    ]
    assert parts(text)[-1][1].time == time


def test_chinese_turns_give_speakers():
    assert spoken("主持人：开会。\n王芳：我同意。\n主持人：通过。") == [
        ("主持人", "开会。"),
        ("王芳", "我同意。"),
        ("主持人", "通过。"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Owl: a bird.\nBat: a mammal.\nEel: a fish.",
        "Note: it is late.\nExample: an owl.\nNote: it is dark.\nExample: a bat.",
        "有网友表示：很好。\n专家指出：不好。\n有网友表示：还行。",
    ],
)
def test_labels_are_not_always_speakers(text):
    assert spoken(text) == [(None, line) for line in text.split("\n")]


@pytest.mark.parametrize("mark", ["¹", "²,³", "12", "2,3", "[4]", "[a]", "[^note]", "†"])
def test_a_note_mark_stays_with_the_sentence_before_it(mark):
    assert sentences(f"It took two years.{mark} Work starts soon.") == [
        f"It took two years.{mark}",
        "Work starts soon.",
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "The order [File No. QH-19-4] cites the law (see Harb. Code 12.5) twice.",
        "The isle (elev. 40 m, popul. 900) is flat.",
        "It is filed as No. QH-19 in Bldg. 4 of the port.",
        "An assoc. professor took 10 gal. of oil to the Dist. court.",
        "It runs version 2.1 Beta.",
        "“船到了吗？”老王问道。",
        "“快走！”站在码头上的船长大声喊。",
        "「船到了。」她低聲說。",
        "“船到了吗？”老王问，“怎么还不来？”",
    ],
)
def test_a_sentence_is_not_cut_at_an_abbreviation_or_before_its_speaker(sentence):
    following = "Nobody came." if sentence.isascii() else "没有人回答。"
    assert sentences(f"{sentence} {following}") == [sentence, following]


@pytest.mark.parametrize("following", ["老王说：“好。”", "没有人回答。", "大家都知道。"])
def test_what_follows_a_quotation_is_not_always_its_speaker(following):
    assert sentences(f"“船到了吗？”{following}") == ["“船到了吗？”", following]
