"""What leads a brief, what an entry holds, and what is gathered at the end."""

import io
import random
import zipfile

import numpy as np
import pytest

from graphsum import Store
from graphsum.methods.brief.importance import Importance, Stream
from graphsum.output.briefs import SOURCES_IN_BRIEF, brief_file, lay_out, outline_of
from graphsum.text.headlines import Candidate
from graphsum.text.openings import Opening, Openings, TermCounts, pack_openings

DAY = "2024-05-06"
FERRY = {
    "id": "ferry",
    "title": "Ninety feared dead as ferry capsizes off Kessel",
    "text": "A ferry capsized off the port of Kessel on Monday, killing 90 people, officials said. "
    "Helicopters pulled 200 survivors from the water. The government has ordered an inquiry.",
}
RATING = {
    "id": "rating",
    "title": "Agency lowers rating of Corvane Aggregates notes",
    "text": "A rating agency lowered the notes of Corvane Aggregates by one notch, citing weak demand. "
    "The company has 40 million dollars of notes outstanding.",
}


def name(seed):
    chance = random.Random(seed)
    return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(3)).title()


def dividend(number):
    text = f"Quarterly dividend {10 + number} cts vs {9 + number} cts. Pay June {1 + number}. Record May 20."
    return {"id": f"dividend{number}", "title": f"{name(number)} sets quarterly dividend", "text": text}


def chinese_dividend(number):
    company = "".join(random.Random(number).sample("华泰恒丰瑞鑫宏远嘉盛龙腾凯达康润宝隆", 3))
    text = f"{company}公告，每10股派发现金红利{number + 1}.5元，股权登记日为5月{number + 7}日。"
    return {"id": f"dividend{number}", "title": f"{company}：每10股派{number + 1}.5元", "text": text}


def add(store, *articles):
    store.add([{"date": DAY} | article for article in articles])


def one_story(store):
    if len(stories := store.stories(limit=None)) > 1:
        store.merge(story=[story.id for story in stories])


@pytest.fixture(scope="module")
def wire():
    with Store(":memory:") as store:
        add(store, *map(dividend, range(12)), RATING, RATING | {"id": "rating-again"}, FERRY)
        yield store, store.brief()


def test_a_disaster_leads_and_formulaic_items_come_last_with_every_article_accounted_for(wire):
    store, brief = wire
    assert [event.documents[0] for event in brief.events if not event.routine] == ["ferry", "rating"]
    assert all(event.routine and not event.sentences for event in brief.events[2:])
    assert sum(len(event.documents) for event in brief.events) == 15
    assert store.brief(number=1) == brief
    assert store.check() == []


@pytest.mark.parametrize("format_", ["text", "markdown", "html", "docx"])
def test_routine_items_have_the_last_section_in_every_format(wire, format_):
    content = brief_file(wire[1], format_)
    if format_ == "docx":
        content = zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")
    news, routine = content.decode().split("Routine items")
    assert "quarterly dividend" not in news
    assert "12 articles" in routine
    assert all(dividend(number)["title"] in routine for number in range(12))


def test_a_message_gives_only_some_routine_titles_and_their_number(wire):
    section = outline_of(lay_out(wire[1]), SOURCES_IN_BRIEF).sections[-1]
    assert (section.facts, section.groups[0][0].text.count("dividend")) == (["12 articles"], SOURCES_IN_BRIEF)


def test_a_formula_is_learnt_from_the_stream_in_any_language(store):
    add(store, *map(chinese_dividend, range(12)), FERRY)
    brief = store.brief(lang="zh")
    assert {event.routine for event in brief.events if event.documents != ("ferry",)} == {True}
    assert "例行消息" in brief_file(brief, "text").decode()


@pytest.mark.parametrize("articles", [[dividend(0), FERRY], list(map(dividend, range(12)))])
def test_nothing_is_routine_without_its_like_or_without_other_news(store, articles):
    add(store, *articles)
    assert not any(event.routine for event in store.brief().events)


def article(id_, title, text):
    return {"id": id_, "title": title, "text": text}


@pytest.mark.parametrize(
    "articles",
    [
        [
            article(
                "lead",
                "Oru imposes trade sanctions on Tarrow",
                "Oru doubled its tariffs on Tarrow's exports.",
            ),
            article(
                "a", "Man hurt in fight outside bar", "Police said a man was hurt in a fight at a Kessel bar."
            ),
            RATING,
        ],
        [
            article(
                "lead", "央行宣布降息 本币汇率大跌", "央行周一宣布下调基准利率，本币对美元汇率跌至十年最低。"
            ),
            article("a", "歌手晒生日照 粉丝送祝福", "一名歌手周一晒出生日照片，不少粉丝留言送上祝福。"),
            article("b", "青川公司推出新款软件", "青川公司周一推出一款办公软件，下月开始销售。"),
        ],
    ],
)
def test_major_economic_news_leads_in_either_language(store, articles):
    add(store, *articles)
    assert store.brief().events[0].documents == ("lead",)


def test_grave_news_is_not_routine_though_it_is_written_to_a_formula(store):
    quakes = [
        article(
            f"quake{n}",
            f"Earthquake kills {200 + n} in {name(50 + n)}",
            f"An earthquake killed {200 + n} people in {name(50 + n)}. The government declared an emergency.",
        )
        for n in range(8)
    ]
    add(store, *map(dividend, range(12)), *quakes)
    assert {(event.documents[0][:5], event.routine) for event in store.brief().events} == {
        ("quake", False),
        ("divid", True),
    }


def test_a_second_story_on_one_happening_gives_way_to_other_news():
    titles = ["Ferry capsizes off Kessel", "Kessel ferry capsizes in storm", "Tarrow raises harbour tax"]
    openings = pack_openings([Opening(title, title, "en") for title in titles], [()] * 3)
    new = [
        Candidate(n, n, n, None, 0, "en", openings[n], title, title, 1, None, None)
        for n, title in enumerate(titles)
    ]
    terms, articles = np.unique(Openings.of(openings).terms, return_counts=True)
    model = Importance(Stream(new, new, TermCounts(terms, articles, articles), 3, []))
    assert model.order([[0], [1], [2]], np.array([0, -0.1, -1])) == [0, 2, 1]
    assert model.order([[0, 1], [2]], np.array([0, 0, 0.5])) == [0, 1]


def test_what_is_watched_is_not_routine(store):
    add(store, *map(dividend, range(12)), FERRY)
    store.watch("add", name(3))
    events = store.brief().events
    assert {event.headline for event in events if event.text} == {FERRY["title"], dividend(3)["title"]}


def test_a_routine_item_stands_where_the_editor_places_it(store):
    add(store, *map(dividend, range(12)), FERRY)
    last = store.brief().events[-1]
    store.edit(event=last.event, place=1)
    first = lay_out(store.brief(number=1)).items[0].event
    assert (last.routine, first.event, first.routine) == (True, last.event, False)


@pytest.mark.parametrize(
    "marks",
    [
        {"title": "Opinion: The war dead deserve a better president"},
        {"title": "The war dead deserve a better president", "url": "https://example.org/opinion/war"},
        {"title": "Why should we trust a president who forgets the war dead?"},
    ],
)
def test_opinion_does_not_lead_over_news(store, marks):
    text = "I think we have forgotten the soldiers killed in the war. Our president should be ashamed."
    add(store, {"id": "column", "text": text} | marks, RATING)
    assert [event.documents for event in store.brief().events] == [("rating",), ("column",)]


def test_a_story_has_one_entry_which_opens_on_the_happening_and_not_on_a_reaction(store):
    reaction = {
        "id": "a-reaction",
        "title": "'Never again': why the Kessel ferry families are angry",
        "text": "They waited on the quay all night. Families of the Kessel ferry passengers want answers.",
    }
    add(store, reaction, FERRY)
    one_story(store)
    (entry,) = store.brief().events
    assert (entry.headline, len(entry.documents)) == (FERRY["title"], 2)
    assert entry.sentences[0].text.startswith("A ferry capsized")


def test_a_new_toll_is_told_even_where_another_happening_leads_the_story(store):
    add(store, FERRY)
    store.brief()
    arrest = "Police arrested the owner of Norlund Lines on Tuesday on charges of manslaughter and fraud."
    toll = "The death toll from the ferry that capsized off the port of Kessel has risen to 112."
    title = "Police arrest Norlund Lines owner for manslaughter"
    add(
        store,
        {"id": "toll", "date": "2024-05-07", "title": "Kessel ferry toll rises to 112", "text": toll},
        {"id": "arrest", "date": "2024-05-12", "title": title, "text": arrest},
    )
    store.watch("add", "Norlund Lines")
    one_story(store)
    (entry,) = store.brief().events
    assert ([sentence.text for sentence in entry.sentences], len(entry.changes)) == ([arrest, toll], 1)


def test_a_preview_is_dropped_once_the_outcome_is_in(store):
    preview = "The Tarrow parliament is expected to vote on the harbour tax bill later on Monday."
    outcome = "The Tarrow parliament passed the harbour tax bill by 61 votes to 39 on Monday."
    rest = " The harbour tax would pay for a new sea wall in Tarrow."
    add(
        store,
        {"id": "a", "title": "Tarrow parliament set to vote on harbour tax bill", "text": preview + rest},
        {"id": "b", "title": "Tarrow parliament passes harbour tax bill", "text": outcome + rest},
    )
    (entry,) = store.brief().events
    assert (entry.sentences[0].text, preview in entry.text) == (outcome, False)
    assert entry.headline == store.events()[0].headline == "Tarrow parliament passes harbour tax bill"


@pytest.mark.parametrize(
    "residue",
    [
        "青川大桥今日恢复通车 限载四十吨|交通|青川_城市新闻网\n\n",
        "青川大桥今日恢复通车，限载四十吨。\n\n",
        "相信大家最近都很关心这件事吧。\n\n",
    ],
)
def test_the_first_sentence_gives_the_fact_in_the_headline(store, residue):
    lead = "记者从市交通局获悉，封闭三个月的青川大桥6日恢复通车，货车限载四十吨。"
    add(
        store,
        {
            "id": "bridge",
            "title": "青川大桥今日恢复通车 限载四十吨",
            "text": f"{residue}{lead}维修共花费1200万元。",
        },
    )
    assert store.brief().events[0].text == f"{lead}维修共花费1200万元。"


def test_an_excerpts_broken_end_is_left_out_and_a_page_of_menus_is_only_listed(store):
    menus = "Ten tips for a tidy garden.\n\nThe best sandals of the summer.\n\nOur favourite soup recipes."
    add(
        store,
        FERRY | {"text": FERRY["text"] + " The captain of the ferry told reporters in Kessel that he had..."},
        {"id": "menus", "title": "Oru council approves new railway station", "text": menus},
    )
    ferry, listed = store.brief(words=200).events
    assert "captain" not in ferry.text
    assert (listed.documents, listed.sentences) == (("menus",), ())
