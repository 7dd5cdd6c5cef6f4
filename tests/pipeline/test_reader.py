"""The reader's language: reports in it first, then stored translations, and then a gloss."""

import csv
import io
import zipfile

import pytest

from graphsum import Store
from graphsum.output.briefs import brief_file, brief_lines
from graphsum.output.events import event_lines, story_lines
from graphsum.output.timelines import timeline_lines
from graphsum.text.characters import has_han
from tests.pipeline.test_translate_shown import FROST, endpoint  # noqa: F401
from tests.support import EXAMPLES, stored_bytes

DAM = {
    "id": "dam",
    "date": "2025-04-02",
    "sentences": [
        "The Harlow dam burst on April 2 and flooded 300 homes.",
        "Engineers blamed a cracked wall.",
    ],
    "translations": ["哈洛大坝4月2日决堤，淹没了300所房屋。", "工程师将事故归咎于一堵开裂的墙。"],
}


def told(result):
    return [*result.sentences, *(s for other in result.other_languages for s in other.sentences)]


def bilingual(brief):
    return [e for e in brief.events if e.sentences and {s.lang for s in e.sources} == {"en", "zh"}]


@pytest.fixture
def ferry(store):
    store.ingest(EXAMPLES / "ferry-fire")
    return store


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_events_and_stories_are_headed_by_their_own_reports_in_the_language(ferry, lang):
    titles = dict(ferry.sql("SELECT name, title FROM documents WHERE lang = ?", [lang]))
    [story] = ferry.stories(match="Solveig", lang=lang)
    assert story.headline in titles.values()
    assert ferry.timeline(story=story.id, lang=lang).title == story.headline
    assert ferry.timeline(story=story.id, lang=lang, title="渡轮 ferry").title == "渡轮 ferry"
    assert all(each.headline in titles.values() for each in ferry.compare(lang=lang))
    for event, before in zip(ferry.events(lang=lang), ferry.events(), strict=True):
        assert event.headline in ([titles[n] for n in event.documents if n in titles] or [before.headline])


@pytest.mark.parametrize("made_for, lang", [("zh", "en"), ("en", "zh")])
def test_a_kept_brief_is_told_as_it_would_have_been_for_that_reader(store, tmp_path, made_for, lang):
    other = Store(tmp_path / "other.db")
    for day in sorted((EXAMPLES / "ferry-fire").iterdir())[:2]:
        kept, wanted = store.brief(day, lang=made_for), other.brief(day, lang=lang)
        read = store.brief(number=kept.number, lang=lang)
        assert read.lang == lang
        assert [(e.event, e.status, e.documents) for e in read.events] == [
            (e.event, e.status, e.documents) for e in kept.events
        ]
        assert {(e.headline, e.text) for e in bilingual(read)} == {
            (e.headline, e.text) for e in bilingual(wanted)
        }
        assert store.brief(number=kept.number).events == kept.events
    assert bilingual(read)[0].status == "update" and bilingual(read)[0].text != bilingual(kept)[0].text


def test_another_language_brings_back_nothing_that_was_edited_out(store):
    entry = bilingual(store.brief(EXAMPLES / "ferry-fire", lang="zh"))[0]
    edited = store.edit(event=entry.event, headline="我的标题", drop=[entry.sentences[0].id])
    [before], [after] = (
        [e for e in brief.events if e.event == entry.event]
        for brief in (edited, store.brief(number=1, lang="en"))
    )
    assert after.headline == "我的标题" and told(after) == told(before)


def test_supplied_translations_serve_headlines_entries_answers_and_timelines(store):
    store.add([DAM])
    [entry] = store.brief().events
    [story], first = store.stories(lang="zh"), DAM["translations"][0]
    assert story.headline == first and story.translated_headline.original == entry.headline
    assert f"{first} (translated)" in "".join(story_lines([story], "text"))
    assert next(csv.DictReader(event_lines(story.events, "csv")))["original_headline"] == entry.headline
    [read] = store.brief(number=1, lang="zh").events
    assert (read.headline, read.sentences[0].text, read.gloss) == (first, first, ())
    answer = store.ask("大坝淹没了多少所房屋？")
    assert (answer.sentences[0].text, answer.sentences[0].original) == (first, DAM["sentences"][0])
    assert store.ask("How many homes did the dam flood?").sentences[0].text == DAM["sentences"][0]
    timeline = store.timeline(story=story.id, lang="zh")
    assert timeline.days[0].text.startswith(first) and "(译文)" in "".join(timeline_lines(timeline, "text"))


def test_titles_are_translated_once_and_go_only_with_their_own_article(store, endpoint):  # noqa: F811
    store.add(FROST)
    options = {"to": "en", "endpoint": endpoint.options["endpoint"], "translator": "m"}
    assert (
        store.translate(skip_titles=True, **options).titles == 0 and FROST[0]["title"] not in endpoint.lines
    )
    assert [store.translate(**options).titles for _ in range(2)] == [2, 0]
    made = {e.documents[0]: e.headline for e in store.events(lang="en")}
    assert all(headline.startswith("Rendering") for headline in made.values())
    brief = store.brief(lang="en")
    assert not any(e.gloss or has_han(e.headline + told(e)[0].text) for e in brief.events)
    store.remove(document=["frost"], vacuum=True)
    assert made["frost"].encode() not in stored_bytes(store)
    assert [e.headline for e in store.events(lang="en")] == [made["port"]]


def test_an_entry_with_nothing_in_the_language_has_a_labelled_gloss_in_every_format(store, tmp_path):
    (tmp_path / "names.txt").write_text("白沙港 = Whitesand Harbour", "utf-8")
    store.add(FROST)
    brief = store.brief(lang="en", top=1, glossary=tmp_path / "names.txt")
    words = {gloss.text: gloss.original for event in brief.events for gloss in event.gloss}
    assert words.items() >= {"frost": "霜冻", "Whitesand Harbour": "白沙港"}.items()
    word = zipfile.ZipFile(io.BytesIO(brief_file(brief, "docx"))).read("word/document.xml").decode()
    for page in (word, *("".join(brief_lines(brief, format_)) for format_ in ("text", "markdown", "html"))):
        assert page.count("Word-by-word gloss") == 2 and "frost (霜冻)" in page
    rows = csv.DictReader(brief_lines(brief, "csv"))
    assert {row["text"]: row["original"] for row in rows if row["role"] == "gloss"} == words
    assert not any(event.gloss for event in store.brief(number=1, lang="zh").events)


def test_a_gloss_in_chinese_leaves_out_slang_and_the_parts_of_names(store):
    text = "Police in California arrested the top lobster seller of the UK on Monday."
    store.add([{"title": "Police arrest top lobster seller and prime minister at Game Street", "text": text}])
    [entry] = store.brief(lang="zh").events
    words = {gloss.original: gloss.text for gloss in entry.gloss}
    assert words.items() >= {"lobster": "龙虾", "arrest": "逮捕"}.items()
    assert words["prime minister"] in ("首相", "总理")
    assert "Game" not in words and not {"小攻", "腐国"} & {*words.values()}


def test_a_gloss_in_chinese_gives_the_sense_of_the_news_or_none(store):
    title = "Teachers strike as state party denies cutting Canadian funds"
    store.add([{"title": title, "text": "The teachers walked out on Monday, and the party denied any cuts."}])
    [entry] = store.brief(lang="zh").events
    words = {gloss.original: gloss.text for gloss in entry.gloss}
    assert words.items() >= {"Teachers": "教师", "party": "政党", "denies": "否认", "cutting": "削减"}.items()
    assert words["Canadian"] == "加拿大" and words.keys().isdisjoint({"strike", "state"})
