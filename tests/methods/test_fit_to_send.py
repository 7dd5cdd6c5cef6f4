"""What a reader would stop at: scraps, dangling references, stale figures and chatter."""

import pytest

from graphsum import summarize
from graphsum.text.prose import Kind
from tests.methods.test_coverage import FLOOD, article, picked, story
from tests.support import read_sentences

BUDGETS = range(15, 100, 5)


def summaries(sentences, **fields):
    return [picked(summarize([article("a", sentences, **fields)], words=n)[0]) for n in BUDGETS]


def test_leftover_budget_is_not_filled_with_questions_or_loose_quotations():
    scraps = ['{| border="2" width="30%" | The flood cut power to the eastern districts.', "(It was wet.)"]
    scraps += ["Dredge?", "Why?", "Who will pay for the levee?", '"We lost everything in the flood."']
    assert picked(summarize([article("a", [*FLOOD[:2], *scraps])], words=200)[0]) == FLOOD[:2]


@pytest.mark.parametrize(
    ("source", "leaning"),
    [
        ("Governor Ida Marsh toured by boat.", "She said the levee, the bridge and the farms were ruined."),
        ("Governor Ida Marsh toured by boat.", "Marsh said the levee, the bridge and the farms were ruined."),
        ("One councillor spoke at length.", "The remarks followed the Avel River flood in Port Selden."),
        (
            "Voters rejected a property tax in May.",
            "A similar tax would pay for the Avel River levee, the bridge and the farms.",
        ),
        ("A package came by post.", "The package was lost near the levee, the bridge and the farms."),
        (
            "Ten diesel pumps were switched on at dawn.",
            "However, water reached the levee, the bridge and the farms.",
        ),
    ],
)
def test_a_sentence_comes_with_what_it_leans_on_or_not_at_all(source, leaning):
    found = summaries([*FLOOD[:3], source, leaning, *FLOOD[3:]])
    assert any(leaning in texts for texts in found)
    assert all(source in texts for texts in found if leaning in texts)


@pytest.mark.parametrize(
    ("sentence", "sources"),
    [
        ("Similar floods struck Tern Bay in May.", [0]),
        ("Crews found similar damage at Tern Bay.", [0]),
        ("Port Selden has a levee similar to Avel's.", []),
        ("Port Selden lost a similar sum to Avel's.", []),
        ("Port Selden banned barges and similar craft.", []),
    ],
)
def test_a_comparison_leans_on_earlier_text_unless_it_names_both_sides(sentence, sources):
    assert read_sentences([FLOOD[0], sentence]).kinds[1] == (Kind.LEANING if sources else Kind.PROSE)


@pytest.mark.parametrize(
    "leaning", ["他说洪水冲毁了岚溪县的桥梁和农田。", "该公司的仓库在岚溪县洪水中被冲毁。"]
)
def test_a_chinese_sentence_comes_with_what_it_leans_on(leaning):
    source = "一家茶叶公司的经理李明接受了采访。"
    sentences = ["岚溪县周一发生洪水，桥梁和农田被冲毁。", "救援队把四千名居民转移到学校。", source, leaning]
    found = [picked(summarize([article("a", sentences)], chars=n)[0]) for n in range(20, 90, 5)]
    assert leaning in found[-1]
    assert all(source in texts for texts in found if leaning in texts)


def test_an_opening_that_points_at_nothing_is_left_out():
    teaser = "(CNN)They were huddled on a roof above the Avel River flood in Port Selden."
    assert not any(teaser in texts for texts in summaries([teaser, *FLOOD]))


DISPUTES = [
    ("The council will spend 5 million dollars on the levee.", "5 million", "5 billion"),
    ("The council has approved the plan for a new levee.", "has approved", "has not approved"),
    ("市议会已经批准修建新堤坝的计划。", "已经批准", "没有批准"),
    ("市议会将拨款5万元修建新的堤坝。", "5万", "5亿"),
]


@pytest.mark.parametrize(("first", "old", "new"), DISPUTES)
def test_the_later_article_has_the_last_word(first, old, new):
    later = first.replace(old, new)
    records = [article(f"a{n}", [first], date="2024-05-06") for n in range(3)]
    assert story([*records, article("b", [later], date="2024-05-07")], words=200) == [later]


@pytest.mark.parametrize("date", [None, "2024-05-06"])
@pytest.mark.parametrize(("first", "old", "new"), DISPUTES)
def test_sources_of_one_time_that_disagree_are_both_heard(first, old, new, date):
    other = first.replace(old, new)
    records = [article("a", [first], date=date), article("b", [other], date=date)]
    assert sorted(story(records, sentences=2)) == sorted([first, other])


def test_a_toll_is_overturned_in_any_words(store):
    later = "The death toll from the Avel River flood in Port Selden has risen to 31, the mayor said."
    store.add([article("a", FLOOD, date="2024-05-06"), article("b", [later], date="2024-05-08")])
    store.rank(per="cluster", clustering="one", words=200)
    assert later in store.show()[0].text
    assert FLOOD[0] not in store.show()[0].text
    assert store.explain("a:0").reason == "a later article says otherwise, in b:0"


MEETING = """\
Ana: Good morning everyone, can you hear me?
Ben: Yes, I can hear you.
Ana: Okay, so, um, the supplier cannot deliver the batteries before the spring launch.
Ben: Yeah, the the batteries, um, I mean the launch, the supplier, uh...
Cy: The battery supplier has raised its price twice since the summer.
Ana: Then we have decided to move the release to May and switch to Voltaic.
Ben: Okay, sounds good.
Cy: Thanks everyone, see you at the launch next week.
"""


def test_a_meeting_gives_its_decision_with_the_speaker_and_no_chatter():
    sentences = summarize(MEETING, words=30)[0].sentences
    assert ("Ana", "Then we have decided to move the release to May and switch to Voltaic.") in [
        (sentence.speaker, sentence.text) for sentence in sentences
    ]
    assert {sentence.speaker for sentence in summarize(MEETING, words=300)[0].sentences} == {"Ana", "Cy"}
    assert "Thanks" not in summarize(MEETING, words=300)[0].text


def test_a_paper_gives_its_aim_and_its_result_and_nothing_that_points_at_the_page():
    aim = "In this paper, we propose a model that predicts harbour silting from tide records."
    result = "Our results show that the model predicts harbour silting better than yearly surveys."
    pointer = "Figure 2 shows the harbour silting that the model predicts from tide records."
    places = ["Selden", "Ansel", "Kessel", "Tarrow", "Harrow", "Brennick", "Teslow", "Kolvar", "Avel", "Tern"]
    details = [f"Samples from {place} were dried and weighed by a technician." for place in places]
    opening = "Harbours fill with silt, and dredging them is costly (Quill et al., 2019)."
    texts = picked(summarize([article("a", [opening, aim, *details, pointer, result])], words=45)[0])
    assert {aim, result} <= set(texts)
    assert pointer not in texts


VOTE = [
    "Selden's parliament passed a harbour safety law on Tuesday by 61 votes to 40.",
    "The law requires a pilot on every cargo ship that enters Selden Bay.",
]
PREVIEW = "Selden's parliament is expected to vote on a harbour safety law next week."
BACKGROUND = "Two people died in March when a cargo ship struck the Selden Bay bridge."


@pytest.mark.parametrize("dates", [("2024-05-06", "2024-05-14"), (None, None)])
def test_a_preview_is_dropped_once_the_outcome_is_in(store, dates):
    store.add([article("a", [PREVIEW, BACKGROUND], date=dates[0]), article("b", VOTE, date=dates[1])])
    store.rank(per="cluster", clustering="one", words=200)
    texts = picked(store.show()[0])
    assert texts[0] == VOTE[0]
    assert PREVIEW not in texts
    assert store.explain("a:0").reason == "it looks ahead, and the outcome is in b:0"


def test_a_preview_stays_while_it_is_the_latest_word():
    records = [article("a", [BACKGROUND], date="2024-03-06"), article("b", [PREVIEW], date="2024-05-06")]
    assert PREVIEW in story(records, words=200)


@pytest.mark.parametrize("words", [15, 40, 200])
def test_a_story_opens_on_its_main_fact_and_not_on_a_teaser_or_a_notice(words):
    teaser = ["It was a long night for everyone.", *VOTE]
    notices = ["You can sign up for our newsletter and get the top stories by email."]
    reaction = ["Shipping lines complained on Wednesday about the cost of Selden's harbour safety law."]
    texts = story([article("a", notices), article("b", teaser), article("c", reaction)], words=words)
    assert texts[0] == VOTE[0]
    assert notices[0] not in texts


def test_a_story_does_not_fill_its_last_words_from_the_middle_of_another_article():
    stub = "Selden Bay harbour is fairly shallow."
    other = [
        "Shipping lines complained on Wednesday about the cost of Selden's harbour safety law.",
        BACKGROUND,
        stub,
    ]
    records = [article("a", VOTE), article("b", other)]
    assert story(records, words=36) == VOTE
    assert stub in story(records, words=200)


def test_a_short_summary_does_not_put_another_happening_beside_its_lead():
    other = [
        "A storm flooded the mining town of Kolvar on Friday and killed 40 people, officials said.",
        "The flood destroyed a bridge and cut power to thousands of people.",
    ]
    records = [article("a", FLOOD), article("b", other)]
    for words in range(30, 75, 5):
        texts = set(story(records, words=words))
        assert texts <= set(FLOOD) or texts <= set(other)
    assert {FLOOD[0], other[0]} <= set(story(records, words=500))


def test_a_short_summary_still_says_where_a_story_stands():
    later = "Port Selden reopened its rail bridge on Friday, three weeks after the Avel River flood."
    records = [article("a", FLOOD, date="2024-05-06"), article("b", [later], date="2024-05-27")]
    assert {FLOOD[0], later} <= set(story(records, words=45))


def test_an_opening_that_takes_up_its_title_is_not_taken_for_a_notice():
    opening = "The Selden Times website has launched a video page where readers can watch the flood online."
    sentences = [opening, *FLOOD[1:]]
    assert read_sentences(sentences).kinds[0] == Kind.AWKWARD
    titled = article("a", sentences, title="Selden Times launches flood video page")
    assert opening in picked(summarize([titled], words=200)[0])
    assert opening not in picked(summarize([article("a", sentences)], words=200)[0])
