import json

import pytest

from graphsum import NotFoundError, OptionError, Store
from tests.news import (
    ELECTION,
    EVENTS,
    INQUIRY,
    MINE,
    NEWS,
    SINKING,
    STORIES,
    article,
    event_of,
    events_in,
    names,
    stories_in,
)


@pytest.fixture
def news(store):
    store.add(NEWS)
    store.track()
    yield store
    assert store.check() == []


def test_reports_of_one_happening_are_an_event_and_what_follows_joins_its_story(news):
    assert (events_in(news), stories_in(news)) == (EVENTS, STORIES)
    story = news.stories()[0]
    assert story.headline == "Ferry Marigold sinks off Port Ansel"
    assert (story.first_date, story.last_date, story.documents) == ("2024-03-01", "2024-03-21", 5)


@pytest.mark.parametrize("latest_first", [False, True])
def test_articles_that_come_one_by_one_or_backwards_find_the_same_groups(store, latest_first):
    seen = {}
    for each in sorted(NEWS, key=lambda each: each["date"], reverse=latest_first):
        store.add([each])
        assert store.track().documents == 1
        seen[each["id"]] = event_of(store, each["id"]).id
    assert (events_in(store), stories_in(store)) == (EVENTS, STORIES)
    assert all(name in store.events(event=id_)[0].documents for name, id_ in seen.items())
    assert store.check() == []


def test_an_undated_article_is_placed_by_its_text(news):
    news.add([{**ELECTION[0], "id": "undated", "date": None, "title": "Varga wins Teslow election"}])
    event = event_of(news, "undated")
    assert (event.documents, event.last_date) == (("election-1", "election-2", "undated"), "2024-03-02")


def test_an_edit_stays_in_its_event_and_a_rewrite_or_a_new_date_is_placed_afresh(news):
    before = event_of(news, "sinking-1").id
    edited = {**SINKING[0], "text": SINKING[0]["text"].replace("38", "52")}
    rewritten = {**ELECTION[1], "id": "sinking-2"}
    news.add([edited, rewritten, {**SINKING[2], "date": "2024-09-02"}], on_conflict="replace")
    assert news.events(event=before)[0].documents == ("sinking-1",)
    assert set(event_of(news, "sinking-2").documents) == names(ELECTION) | {"sinking-2"}
    assert event_of(news, "sinking-3").first_date == "2024-09-02"


def test_a_corrected_title_becomes_the_headline(news):
    news.add([{**MINE[0], "title": "Kolvar miners walk out"}], on_conflict="replace")
    assert event_of(news, "mine-1").headline == "Kolvar miners walk out"


def test_a_removal_leaves_the_rest_in_place_and_no_headline_behind(news):
    event, mine = event_of(news, "sinking-1"), event_of(news, "mine-1")
    (gone,) = [each["id"] for each in SINKING if each["title"] == event.headline]
    news.remove(document=[gone, "mine-1"])
    (story,) = news.stories(event=event.id)
    assert set(story.events[0].documents) == names(SINKING) - {gone}
    assert event.headline not in (story.headline, story.events[0].headline)
    with pytest.raises(NotFoundError, match=f"no event {mine.id}"):
        news.events(event=mine.id)
    news.add(MINE)
    assert event_of(news, "mine-1").id > mine.id


def test_a_rebuild_keeps_the_ids(news):
    before = news.stories()
    news.track(rebuild=True)
    assert news.stories() == before


def test_results_of_different_companies_are_different_events(store):
    table = "Shr {0} cts vs {1} cts. Net {0},000 vs {1},000. Revs {0}.2 mln vs {1}.4 mln. Year ended March."
    companies = ["HARROW", "BELLWICK", "TOSK", "ANDRUM", "KESTREL", "VOLANT"]
    store.add(
        article(name, "04-02", f"{name} INC 1ST QTR NET", table.format(20 + n, 40 + n))
        for n, name in enumerate(companies)
    )
    assert stories_in(store) == {frozenset([name]) for name in companies}


def test_listing_places_waiting_documents_unless_the_store_is_read_only(store):
    store.add(NEWS)
    assert Store(store.path, read_only=True).events() == []
    assert len(store.events()) == 4


def test_lists_are_filtered_ordered_and_paged(news):
    def firsts(**options):
        return [event.documents[0] for event in news.events(**options)]

    assert firsts() == ["sinking-1", "inquiry-1", "election-1", "mine-1"]
    assert firsts(limit=2, offset=1) == ["inquiry-1", "election-1"]
    assert firsts(order="latest", limit=1) == firsts(since="2024-03-21") == ["inquiry-1"]
    assert firsts(story=news.stories()[0].id, order="earliest") == ["sinking-1", "inquiry-1"]
    assert [story.documents for story in news.stories(match="prosecutors")] == [5]


CORRECTIONS = {
    "move a document": lambda s: s.move(document="sinking-3", to=event_of(s, "mine-1").id),
    "move an event": lambda s: s.move(event=event_of(s, "inquiry-1").id, to=event_of(s, "mine-1").story),
    "merge events": lambda s: s.merge(event=[event_of(s, n).id for n in ("mine-1", "election-1")]),
    "merge stories": lambda s: s.merge(story=[event_of(s, n).story for n in ("mine-1", "election-1")]),
    "split an event": lambda s: s.split(document="sinking-2"),
    "split a story": lambda s: s.split(event=event_of(s, "inquiry-1").id),
}
TOGETHER = {
    "move a document": (events_in, {"sinking-3", "mine-1"}),
    "move an event": (stories_in, names(INQUIRY, MINE)),
    "merge events": (events_in, names(ELECTION, MINE)),
    "merge stories": (stories_in, names(ELECTION, MINE)),
    "split an event": (events_in, {"sinking-2"}),
    "split a story": (stories_in, names(INQUIRY)),
}


@pytest.mark.parametrize("kind", CORRECTIONS)
def test_a_correction_survives_new_articles_edits_and_a_rebuild(news, kind):
    groups_in, together = TOGETHER[kind]
    correction = CORRECTIONS[kind](news)
    assert correction.documents == len(together)
    assert together in groups_in(news)
    assert news.check() == []
    edits = [{**each, "text": each["text"] + " More follows."} for each in NEWS]
    news.add([{**SINKING[0], "id": "copy"}, *edits], on_conflict="replace")
    for rebuild in (False, True):
        news.track(rebuild=rebuild)
        assert together in {group - {"copy"} for group in groups_in(news)}
        assert "sinking-1" in event_of(news, "copy").documents
        event = event_of(news, min(together))
        assert event.id == correction.event if correction.event else event.story == correction.story


def test_old_ids_lead_to_the_oldest_through_several_merges(news):
    events = sorted(
        (event_of(news, name) for name in ("sinking-1", "election-1", "mine-1")), key=lambda e: e.id
    )
    news.merge(event=[events[1].id, events[2].id])
    assert news.merge(event=[events[2].id, events[0].id]).event == events[0].id
    assert {news.events(event=event.id)[0].id for event in events} == {events[0].id}
    assert news.sql("SELECT count(*) FROM events WHERE merged_into = ?", [events[0].id])[0] == (2,)
    assert [story.id for story in news.stories(story=events[2].story)] == [events[1].story]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda s: s.move(document="mine-1"), OptionError, "to"),
        (lambda s: s.move(document="mine-1", event=1, to=2), OptionError, "or else"),
        (lambda s: s.move(document=["mine-1", "nothing"], to=1), NotFoundError, "named 'nothing'"),
        (lambda s: s.move(event=1, to=99), NotFoundError, "no story 99"),
        (lambda s: s.merge(event=[1, 1]), OptionError, "at least twice"),
        (lambda s: s.merge(event=1, story=2), OptionError, "at least twice"),
        (lambda s: s.split(document="mine-1"), OptionError, "all of event"),
        (lambda s: s.split(document=["sinking-1", "election-1"]), OptionError, "more than one event"),
    ],
)
def test_a_correction_that_makes_no_sense_changes_nothing(news, call, error, message):
    before = news.stories()
    with pytest.raises(error, match=message):
        call(news)
    assert news.stories() == before


def test_the_commands_list_and_correct(news, cli):
    story = news.stories()[0]
    assert f"2024-03-01 to 2024-03-21  2       5          {story.headline}" in cli("stories").stdout
    assert "  - inquiry-2\n" in cli("stories", "--story", story.id).stdout
    assert "--offset 1" in cli("events", "--limit", 1).stderr
    nothing = cli("events", "--since", "2030")
    assert (nothing.returncode, nothing.stdout, nothing.stderr) == (0, "", "no event matches\n")
    assert "1 document: Divers search" in cli("split", "--document", "sinking-3").stdout
    lines = cli("events", "--story", story.id, "--format", "jsonl").stdout.splitlines()
    assert sorted(json.loads(line)["corrected"] for line in lines) == [False, True, True]
    for command, listed in (("events", news.events()), ("stories", news.stories())):
        for format_ in ("csv", "markdown", "json"):
            assert listed[0].headline in cli(command, "--format", format_).stdout


CHINESE_SINKING = article(
    "沉船",
    "03-01",
    "渡轮在风暴中沉没，38名乘客溺亡",
    "一艘渡轮在风暴中沉没，38名乘客溺亡。救生艇从海上救起210名乘客。",
)
CHINESE_HARVEST = article("丰收", "03-01", "小麦丰收", "今年小麦喜获丰收，农民正在抢收。粮食价格保持稳定。")


@pytest.mark.parametrize("arrival", ["together", "chinese later", "english later"])
def test_one_event_holds_both_languages_whichever_comes_first(store, arrival):
    chinese = [CHINESE_SINKING, CHINESE_HARVEST]
    parts = {"together": [NEWS + chinese], "chinese later": [NEWS, chinese], "english later": [chinese, NEWS]}
    for part in parts[arrival]:
        store.add(part)
        store.track()
    assert events_in(store) == EVENTS - {names(SINKING)} | {names(SINKING, chinese[:1]), names(chinese[1:])}
    store.remove(document="沉船")
    assert store.check() == []


def test_a_later_article_finds_the_other_language_through_the_index(news):
    news.add(CHINESE_HARVEST)
    before = news.events()
    assert {event.id for event in before} >= {event_of(news, "sinking-1").id}
    news.add(CHINESE_SINKING)
    assert news.track().documents == 1
    assert event_of(news, "沉船").id == next(e.id for e in before if "sinking-1" in e.documents)


def test_a_glossary_links_what_the_dictionary_cannot(news, tmp_path):
    news.add(article("市长", "03-01", "娥黛在帖城获胜", "娥黛在帖城获胜，娥黛将于春天上任。"))
    assert event_of(news, "市长").documents == ("市长",)
    (glossary := tmp_path / "names.txt").write_text("娥黛 = Odile Varga\n帖城 = Teslow\n", "utf-8")
    news.track(glossary=glossary)
    assert "election-1" in event_of(news, "市长").documents


def test_why_names_the_closest_articles_and_the_words_that_they_share(news, cli):
    news.add(CHINESE_SINKING)
    reason = news.why("sinking-1")
    assert (reason.event, reason.corrected) == (event_of(news, "sinking-1").id, False)
    links = {link.document: link for link in reason.links}
    assert links.keys() == names(SINKING[1:], INQUIRY, [CHINESE_SINKING])
    assert "Marigold" in links["inquiry-1"].words
    assert links["inquiry-1"].days_apart == 19
    assert "passengers = 乘客" in links["沉船"].words
    assert "No other document of the event is like it." in cli("why", "mine-1").stdout
    assert json.loads(cli("why", "mine-1", "--format", "json").stdout)["links"] == []
    with pytest.raises(NotFoundError, match="no document named 'nobody'"):
        news.why("nobody")


def test_evaluate_scores_events_against_a_users_labels(store):
    store.add(record | {"topic": record["id"].partition("-")[0]} for record in NEWS)
    assert store.evaluate(run=store.rank(clustering="events", method="lead").id).b_cubed_f == 1
    # In the one story of two topics, 3 documents have a precision of 3/5, and 2 of 2/5.
    precision = (3 * 3 / 5 + 2 * 2 / 5 + 3) / 8
    found = store.evaluate(run=store.rank(clustering="stories", method="lead").id)
    assert found.b_cubed_f == pytest.approx(2 * precision / (precision + 1))
