"""Which headline and sentences an entry has, and when its headline is enough."""

import pytest

from tests.claims.test_changes import briefed
from tests.pipeline.test_brief_order import RATING, add, one_story

LEAD = "The Tarrow parliament passed the harbour tax bill by 61 votes to 39 on Monday, its speaker said."
BODY = [
    "The bill will raise 40 million crowns a year for a new sea wall, and takes effect in July.",
    '"It is a sad day for all of us, and I hope that you will remember it.',
    'We will not forget," she added.',
    "Opposition parties said the tax would drive fishing boats to ports across the border.",
    "The old sea wall was breached twice last winter, flooding 300 homes near the harbour.",
    "What would the founders of the town have made of it all?",
    "Work on the new wall is expected to start in the autumn and to last three years.",
]
VOTE = {"id": "vote", "title": "Tarrow parliament passes harbour tax bill", "text": " ".join([LEAD, *BODY])}
BRIDGE = (
    "青川大桥恢复通车，货车限载四十吨",
    "记者从市交通局获悉，封闭三个月的青川大桥6日恢复通车，货车限载四十吨。",
)
COMMENT = (
    "青川大桥的事，为什么我们都看错了？",
    "说起青川大桥，相信大家都不陌生吧。这些年来，它承载了太多人的回忆，也见证了这座城市的起起落落。"
    "不得不说，一座桥的命运，其实就是我们每一个普通人的命运啊！有人欢喜有人愁，生活不就是这样吗？"
    "小编觉得，与其天天抱怨，倒不如静下心来好好想一想，我们到底想要什么样的生活。"
    "或许很多年以后再回头看，这些都算不了什么了。你怎么看呢？欢迎大家在评论区留言，说说你的看法。",
)


def test_an_entry_stops_before_a_doubtful_sentence_and_more_words_give_more(store):
    add(store, VOTE)
    few, more, most = (
        [sentence.text for sentence in store.brief(since="2024", words=words).events[0].sentences]
        for words in (None, 150, 1000)
    )
    assert few[:2] == [LEAD, BODY[0]]
    assert not {BODY[1], BODY[2], BODY[5]} & set(few + more)
    assert set(few) < set(more) <= set(most)


def test_a_plain_report_heads_the_entry_before_a_commentary(store):
    add(store, *({"id": title, "title": title, "text": text} for title, text in (COMMENT, BRIDGE)))
    one_story(store)
    (entry,) = store.brief().events
    assert (entry.headline, entry.text, len(entry.documents)) == (*BRIDGE, 2)


def test_a_commentary_on_a_known_story_is_only_listed(store):
    entry = briefed(store, BRIDGE, COMMENT)
    assert (entry.status, entry.headline, entry.sentences) == ("update", COMMENT[0], ())


def test_the_days_outcome_heads_the_entry_and_not_an_earlier_stage(store):
    stage = "A compromise on the harbour tax bill is gaining support in the Tarrow parliament, members said."
    title = "Harbour tax bill gaining support in Tarrow parliament"
    add(
        store,
        {"id": "a", "date": "2024-05-06T09:00", "title": title, "text": stage},
        VOTE | {"date": "2024-05-06T17:00"},
    )
    one_story(store)
    (entry,) = store.brief().events
    assert (entry.headline, stage in entry.text) == (VOTE["title"], False)


@pytest.mark.parametrize("name", ["vote", "copy"])
def test_what_an_edit_or_a_copy_adds_at_the_end_of_a_long_article_is_told(store, name):
    add(store, VOTE)
    store.brief()
    added = "Police later detained two dockers who had chained themselves to a crane."
    again = VOTE | {"id": name, "date": "2024-05-07", "text": f"{VOTE['text']} {added}"}
    store.add([again, RATING | {"date": "2024-05-07"}], on_conflict="replace")
    assert added in [event.text for event in store.brief().events]


def test_another_outlets_report_of_yesterdays_fact_is_only_listed(store):
    add(store, VOTE)
    store.brief()
    text = (
        "Tarrow's parliament approved the harbour tax bill on Monday, voting 61 to 39 after a long debate. "
        "Members sat until late in the evening, and the public gallery was full for most of the day. "
        "The chamber, which was built in 1890, has seldom seen so many visitors at one time. "
        "Several of them had brought sandwiches and flasks of tea, and some had waited since the morning. "
        "Ushers had to ask for silence more than once."
    )
    title = "Harbour tax bill passed by Tarrow parliament"
    add(store, {"id": "late", "date": "2024-05-07", "title": title, "text": text}, RATING)
    assert {event.documents: bool(event.text) for event in store.brief().events} == {
        ("rating",): True,
        ("late",): False,
    }
