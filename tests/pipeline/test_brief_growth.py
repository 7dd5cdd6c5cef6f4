"""Wire copies and long stories: the work is about linear, and the brief is still right."""

import random
import sys
from datetime import datetime, timedelta

import pytest

from graphsum import Store
from graphsum.claims.judgement import judge_by_words

WIRE = (
    "An earthquake and tsunami struck the city of Palu on Sulawesi on Friday, killing {dead} people. "
    "Waves six metres high swept away houses along the Palu waterfront. "
    "Rescue teams from Jakarta were searching a collapsed hotel for survivors."
)


def word(seed):
    chance = random.Random(str(seed))
    return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(4))


def copy(number, dead=384, byline=""):
    moment = datetime(2018, 9, 29) + timedelta(seconds=10 * number)
    text = WIRE.format(dead=dead) + byline
    return {"id": f"copy{number}", "date": moment.isoformat(), "title": "Tsunami strikes Palu", "text": text}


def near_copy(number, dead=384):
    return copy(number, dead, f" Reporting by {word(number).title()} {word(-number).title()}.")


def hearing(number):
    first, second = word(number), word(-number)
    text = f"The inquiry heard of {first} and {second}. Its judge will publish the {first} records."
    moment = datetime(1960, 1, 1) + timedelta(days=20 * number)
    return {"id": f"hearing{number}", "date": moment.isoformat(), "title": f"Day of {first}", "text": text}


def one_story(articles):
    store = Store(":memory:")
    store.add(articles)
    if len(stories := store.stories(limit=None)) > 1:
        store.merge(story=[story.id for story in stories])
    return store


def work_of_brief(store):
    """Calls of functions, and pairs that are judged."""
    calls = [0]

    def count_call(*_):
        calls[0] += 1

    judge_by_words.cache_clear()
    sys.setprofile(count_call)
    try:
        store.brief(since="1900", jobs=1)
    finally:
        sys.setprofile(None)
    return calls[0], judge_by_words.cache_info().misses + 20


def rising_toll(number):
    return near_copy(number, dead=100 + number)


@pytest.mark.parametrize("make", [copy, near_copy, rising_toll, hearing])
def test_four_times_the_articles_take_about_four_times_the_work(make):
    one_story(map(make, range(1, 4))).brief()
    few, many = (work_of_brief(one_story(map(make, range(1, n + 1)))) for n in (40, 160))
    assert many[0] < 5.5 * few[0]
    assert many[1] < 5.5 * few[1]


def test_a_new_toll_overturns_every_earlier_copy_however_far_back(store):
    store.add(near_copy(number, 384 if number < 30 else 832) for number in range(1, 60))
    (event,) = store.brief().events
    assert "832" in event.text
    assert "384" not in event.text


def test_many_edited_copies_are_each_held_to_their_own_version(store):
    store.add(map(near_copy, range(1, 30)))
    store.brief()
    edits = [near_copy(number) for number in range(1, 30)]
    for edit in edits:
        edit["text"] = edit["text"].replace("struck", "hit")
    edits[17]["text"] += (added := " President Widodo has sent soldiers to guard fuel depots.")
    store.add(edits, on_conflict="replace")
    (event,) = store.brief().events
    assert (event.documents, event.text) == (("copy18",), added.strip())


def test_a_long_story_is_one_entry_that_does_not_repeat_itself():
    told = "A barge struck the Harrow bridge in thick fog and closed the crossing. "
    store = one_story(each | {"text": told + each["text"]} for each in map(hearing, range(1, 13)))
    (entry,) = store.brief(since="1900").events
    assert (len(entry.documents), entry.text.count("barge")) == (12, 1)


@pytest.mark.parametrize("batches", [[1000], [3000], [5, 500, 1, 300]])
def test_near_copies_alone_in_a_store_are_one_event(store, batches):
    done = 1
    for count in batches:
        store.add(map(near_copy, range(done, done + count)))
        done += count
        assert len(store.events()) == 1
