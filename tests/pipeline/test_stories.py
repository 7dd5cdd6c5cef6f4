import random
from itertools import chain

import pytest

from tests.news import INQUIRY, SINKING, article, events_in, names, stories_in

SUBJECTS = {
    "maize": "bought 60,000 tonnes of maize for April shipment, grain importers reported after a tender",
    "steel": "expects lower steel exports, since mills need their plate for shipyards and bridges",
    "savings": "saw household savings reach a record, as depositors shunned shares and property",
    "fleet": "will retire twelve old airliners, and lease wider jets for routes across the ocean",
}


def unrelated(count, day):
    chance = random.Random(0)
    words = ["".join(chance.choices("bdfgklmnprtvz", k=7)) for _ in range(4000)]
    return [article(f"other-{n}", day, None, " ".join(chance.sample(words, 20)) + ".") for n in range(count)]


def on_one_country(days):
    return [
        article(name, day, f"Zandria and its {name}", f"Zandria {text}, the ministry said.")
        for (name, text), day in zip(SUBJECTS.items(), days, strict=True)
    ]


@pytest.mark.parametrize("in_turn", [False, True])
@pytest.mark.parametrize("days", [["03-01"] * 4, ["02-26", "02-28", "03-01", "03-04"]])
def test_on_a_busy_wire_a_country_alone_makes_no_event_or_story(store, days, in_turn):
    parts = [unrelated(300, "03-01"), *([each] for each in on_one_country(days)), SINKING[:2]]
    for part in parts if in_turn else [chain(*parts)]:
        store.add(part)
        store.track()
    assert stories_in(store) >= {frozenset([name]) for name in SUBJECTS}
    assert names(SINKING[:2]) in events_in(store)


def test_a_busy_day_does_not_part_an_inquiry_from_its_disaster(store):
    store.add([*unrelated(300, "03-01"), *SINKING, *INQUIRY])
    assert names(SINKING) | names(INQUIRY) in stories_in(store)


KIDNAPPING = [
    ("03-01", "Journalist Mira Sallow reported missing in Kordu", "has been missing since Monday"),
    ("03-01", "Mira Sallow, journalist, goes missing in Kordu", "went missing on Monday"),
    ("03-02", "Kordu police search for missing journalist Mira Sallow", "is still missing"),
    ("03-19", "Journalist Mira Sallow freed in Kordu", "was freed after three weeks"),
    ("03-28", "Why did the mayor stay silent? Analysts say he may regret it", "was ignored by the mayor"),
]


def test_a_storys_headline_follows_the_outcome_and_not_the_latest_side_angle(store):
    for number, (day, title, fact) in enumerate(KIDNAPPING):
        text = f"The journalist Mira Sallow, kidnapped by gunmen in Kordu, {fact}, police said."
        store.add([article(f"sallow-{number}", day, title, text)])
        (story,) = store.stories()
        assert ("missing" if number < 3 else "freed") in story.headline
    store.remove(document="sallow-3")
    assert "freed" not in store.stories()[0].headline
    assert store.check() == []


TAKEOVER = [
    ("03-02", "Norvik bids for Calder Steel", "made a tender offer"),
    ("03-09", "Calder Steel board backs Norvik bid", "won the board over to its tender offer"),
    ("03-16", "Norvik gets only 20 pct of Calder Steel in bid", "got 20 pct in its tender offer"),
    ("03-23", "Norvik lifts Calder Steel holding to 83 pct", "holds 83 pct after its tender offer"),
]


def test_a_storys_headline_gives_the_later_of_two_figures(store):
    for number, (day, title, fact) in enumerate(TAKEOVER):
        text = f"Norvik, which wants to take over Calder Steel, {fact} for the steelmaker's shares."
        store.add([article(f"calder-{number}", day, title, text)])
    (story,) = store.stories()
    assert "83 pct" in story.headline


def test_on_a_busy_wire_look_alike_reports_of_two_companies_stay_apart(store):
    form = (
        "{0} said its February load factor rose to {1} pct from {2} pct a year earlier. Revenue passenger"
        " miles rose {3} pct, and available seat miles {4} pct. For the year to date, traffic rose {5} pct."
    )
    reports = [
        article(name, "03-01", f"{name} Air February load factor rises", form.format(f"{name} Air", *figures))
        for name, *figures in [("Norvik", 61.2, 58.4, 12, 7, 9), ("Calder", 55.1, 53.9, 4, 2, 3)]
    ]
    store.add([*unrelated(300, "03-01"), *reports, *SINKING[:2]])
    assert stories_in(store) >= {frozenset(["Norvik"]), frozenset(["Calder"])}
    assert names(SINKING[:2]) in events_in(store)


def test_on_a_busy_wire_many_copies_of_a_report_are_one_event(store):
    copies = [SINKING[0] | {"id": f"copy-{number}"} for number in range(40)]
    store.add([*unrelated(300, "03-01"), *copies])
    assert names(copies) in events_in(store)


WITHDRAWAL = [
    (
        "03-01",
        "Rebels take Kordu as Zandria's government falls",
        "Rebel fighters entered Kordu, the capital of Zandria, and the president fled. Thousands of people"
        " rushed to the airport, where foreign troops began an evacuation before their withdrawal.",
    ),
    (
        "03-03",
        "Chaos at Kordu airport as thousands try to flee Zandria",
        "Crowds pressed at the gates of Kordu airport, hoping for evacuation flights out of Zandria. Foreign"
        " troops guard the runway, while rebel fighters man checkpoints on the road from the capital.",
    ),
    (
        "03-09",
        "Allies keep to deadline for leaving Zandria",
        "The evacuation from Kordu airport will end with the withdrawal of foreign troops from Zandria this"
        " month, officials said. They warned of an attack on the crowds, and the rebels refused more time.",
    ),
    (
        "03-12",
        "Suicide bombing kills 90 outside Kordu airport",
        "A suicide bomber killed 90 people, among them 13 foreign troops, in the crowds at a gate of Kordu"
        " airport. The attack halted evacuation flights from Zandria days before the withdrawal deadline.",
    ),
]


@pytest.mark.parametrize("in_turn", [False, True])
def test_a_sudden_turn_joins_the_story_that_it_comes_from(store, in_turn):
    reports = [article(f"kordu-{number}", *each) for number, each in enumerate(WITHDRAWAL)]
    parts = [[*unrelated(20, "03-01"), *SINKING], *([each] for each in reports)]
    for part in parts if in_turn else [chain(*parts)]:
        store.add(part)
        store.track()
    assert names(reports) in stories_in(store)
