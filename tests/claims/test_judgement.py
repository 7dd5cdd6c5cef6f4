import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsum.claims.judgement import LIKELY, SURE, relate
from graphsum.claims.reading import claim_of


@pytest.mark.parametrize(
    ("sentence", "amounts"),
    [
        ("The wall cost $5 million.", {("5000000", "dollar")}),
        (
            "Twelve boats sailed 40 km on May 3.",
            {("12", ""), ("40", "kilometre"), ("May", "date"), ("3", "date")},
        ),
        (
            "The flood of 2019 killed at least 12 and injured 30.",
            {("2019", "date"), ("12", "dead"), ("30", "injured")},
        ),
        ("The death toll from the flood has risen to 832.", {("832", "dead")}),
        ("Nine crew members are still missing.", {("9", "missing")}),
        ("The 19th test began at 7:55 am.", {("19", "ordinal"), ("7:55", "clock")}),
        ("One of the boats sank.", set()),
        ("港口转移了3.2万人，运费上涨百分之五。", {("32000", ""), ("5", "percent")}),
        ("事故造成三人死亡、12人受傷。", {("3", "dead"), ("12", "injured")}),
        ("三星在四川建厂。", set()),
    ],
)
def test_figures_are_read_with_their_units(sentence, amounts):
    assert {amount[:2] for amount in claim_of(sentence).amounts} == amounts


@pytest.mark.parametrize(
    ("frame", "one", "other"),
    [
        ("The new harbour wall will cost {} dollars.", "5 million", "5 billion"),
        ("The new harbour wall will cost {}5 million.", "$", "€"),
        ("The new harbour wall is 5 {} long.", "miles", "kilometres"),
        ("The storm sank {} boats in the harbour.", "twelve", "20"),
        ("The board {} approved the harbour wall.", "has", "has not"),
        ("The board {} approved the harbour wall.", "has", "hasn’t yet formally"),
        ("新的防波堤将耗资{}元。", "5万", "5亿"),
        ("港务局{}批准防波堤工程。", "已", "尚未"),
        ("港务局{}同意防波堤工程。", "", "不"),
        ("风暴造成港口{}艘渔船沉没。", "三", "五"),
        ("Police {} the director of the harbour.", "arrested", "released"),
        ("The court found the harbour master {}.", "guilty", "innocent"),
        ("Engineers said the harbour wall is {}.", "safe", "unsafe"),
        ("The port has {} its fees for fishing boats.", "raised", "cut"),
        ("Police named the suspect as {}, a local builder.", "Piet Hallam", "Jon Verrick"),
        ("警方{}了港务局局长。", "逮捕", "释放"),
        ("警方证实，嫌疑人是当地商人{}。", "王伟东", "李国强"),
    ],
)
def test_a_changed_figure_or_name_a_denial_or_an_opposite_overturns(frame, one, other):
    for new, old in ((one, other), (other, one)):
        judgement = relate(frame.format(new), frame.format(old))
        assert (judgement.same, judgement.overturns >= SURE) == (0, True)


@pytest.mark.parametrize(
    ("frame", "one", "other"),
    [
        ("The storm sank {} boats in the harbour.", "twelve", "12"),
        ("The wall will cost {}.", "$5m", "5,000,000 dollars"),
        ("The board {} approved the wall.", "has not", "never"),
        ("The board {} approved the wall.", "has", "has not only"),
        ("港口转移了{}人。", "3.2万", "32000"),
        ("The new harbour wall is {} long.", "5 miles", "8 kilometres"),
        ("The storm left {} people homeless.", "about 3,000", "3,120"),
    ],
)
def test_another_spelling_is_the_same_claim(frame, one, other):
    assert relate(frame.format(one), frame.format(other)).same >= LIKELY


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "Avel Mills said net profit for the quarter rose 5%.",
            "Selden Mills said net profit for the quarter rose 7%.",
        ),
        ("Freight through the port rose 5% in 2022.", "Freight through the port rose 7% in 2023."),
        ("The storm sank 12 boats in the harbour.", "The storm sank 12 boats in the harbour in 3 hours."),
        ("The storm sank 12 boats.", "The school has 300 pupils."),
    ],
)
def test_figures_about_other_things_add_and_do_not_contradict(one, other):
    assert relate(other, one).same == 0
    assert relate(other, one).overturns < SURE


@pytest.mark.parametrize("sentence", ["港口吞吐量不断增长。", "The board has not only approved the wall."])
def test_some_words_only_look_like_denials(sentence):
    assert claim_of(sentence).denials == ()


@given(st.text(st.sampled_from([*"12.,$%三万人死不 ", "⁶", "٣"]) | st.characters()))
def test_any_text_is_judged(sentence):
    assert relate(sentence, sentence).same == 1
    for other in ("Two people died.", "两人死亡。"):
        assert sum(relate(sentence, other)[:6]) == pytest.approx(1)
        assert sum(relate(other, sentence)[:6]) == pytest.approx(1)


def test_a_change_inside_a_chinese_compound_is_no_repeat():
    frame = "公司随后发表声明，称将坚决维护其{}权益，并要求各方尊重事实，不要传播谣言。"
    assert relate(frame.format("非法"), frame.format("合法")).same == 0
