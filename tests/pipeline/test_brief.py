import csv
import io
import json
import os
import shlex
import subprocess

import pytest

from graphsum import InputError, NotFoundError, OptionError, Store
from tests.support import COMMAND, EXAMPLES, write_jsonl

DAYS = sorted((EXAMPLES / "ferry-fire").iterdir())
QUAKE = (
    "An earthquake and tsunami struck the city of Palu on Sulawesi on Friday, killing 384 people. "
    "Waves six metres high swept away houses along the Palu waterfront. "
    "The airport at Palu has been closed since the earthquake."
)
FORMATS = ["text", "markdown", "html", "json", "jsonl", "csv"]
TEA = "Frost has ruined a third of the tea harvest in the Oru hills. Growers expect tea prices to double."


def article(name, date, text, **more):
    return {"id": name, "date": date, "title": name.title(), "text": text, **more}


def names(brief):
    return sorted(name for event in brief.events for name in event.documents)


def event_of(brief, name):
    (event,) = (event for event in brief.events if name in event.documents)
    return event


@pytest.fixture
def quake(store):
    store.add([article("first", "2018-09-29", QUAKE)])
    store.brief()
    return store


def test_each_morning_covers_what_has_come_and_tells_nothing_twice(store):
    told = []
    for number, day in enumerate(DAYS, 1):
        brief = store.brief(day)
        assert brief.number == number
        assert names(brief) == sorted(json.loads(line)["id"] for line in day.read_text("utf-8").splitlines())
        for event in brief.events:
            assert {sentence.document for sentence in event.sentences} <= set(event.documents)
            assert not {sentence.document for sentence in event.background} & set(event.documents)
            told += [sentence.text for sentence in event.sentences]
        assert store.brief(number=number) == brief
    assert len(told) == len(set(told))
    assert sum("risen to 31" in text for text in told) == 1
    nothing = store.brief(*DAYS)
    assert (nothing.number, nothing.events) == (None, ())
    assert store.check() == []


def test_wire_copies_are_one_source_and_the_original_is_cited(store):
    (event,) = store.brief(DAYS[0]).events
    assert (event.status, len(event.documents), event.independent_sources) == ("new", 3, 2)
    assert {source.outlet for source in event.sources} == {"Northern Wire", "Kessel Post", "Tarrow Beacon"}


def test_independent_sources_put_an_event_before_many_copies(store):
    other = "Tea growers in the Oru hills say frost ruined their harvest. A council will pay for bushes."
    hail = "Hail has ruined a third of the grape harvest in the Sel valley. Wine will cost more."
    for n, word in enumerate(["crop", "harvest", "vines", "farms", "fields"]):
        title = f"Hail ruins Sel grape {word}"
        store.add([article(f"copy{n}", "2018-09-29", hail, outlet=f"Paper {n}", title=title)])
    for name, text in ("a", TEA), ("b", other):
        store.add([article(name, "2018-09-29", text, outlet=name, title="Frost ruins Oru tea harvest")])
    brief = store.brief(top=1)
    assert [(event.independent_sources, bool(event.sentences)) for event in brief.events] == [
        (2, True),
        (1, False),
    ]
    assert len(names(brief)) == 7


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (QUAKE, QUAKE.replace("384", "832")),
        (
            QUAKE,
            "The death toll from the Palu earthquake and tsunami on Sulawesi has risen to 832. " + QUAKE[94:],
        ),
        (QUAKE, QUAKE.replace("has been closed", "has not been closed")),
        (QUAKE, QUAKE.replace("six metres", "six feet")),
        (
            "印尼帕卢地震和海啸造成384人死亡。帕卢机场已经关闭。",
            "印尼帕卢地震和海啸的死亡人数升至832人。帕卢机场已经关闭。",
        ),
    ],
)
def test_a_changed_figure_or_a_denial_stands_beside_what_it_replaces(store, before, after):
    store.add([article("first", "2018-09-29", before)])
    store.brief()
    store.add([article("second", "2018-09-30", after)])
    (event,) = store.brief().events
    (new,), (old,) = event.sentences, event.background
    assert event.status == "update"
    assert (new.text in before, old.text in after) == (False, False)
    assert [(change.sentence, change.replaces) for change in event.changes] == [(new.id, old.id)]


def test_a_brief_that_covers_both_figures_gives_the_later(store):
    store.add([article("a", "2018-09-29", QUAKE), article("b", "2018-09-30", QUAKE.replace("384", "832"))])
    (event,) = store.brief().events
    assert "832" in event.text
    assert "384" not in event.text
    assert event.headline == "B"


def test_a_late_article_is_covered_and_overturns_nothing(quake):
    quake.add([article("late", "2018-09-28", QUAKE.replace("384", "48"))])
    (event,) = quake.brief().events
    assert (event.documents, event.changes) == (("late",), ())


def test_a_reworded_copy_is_a_repeat(quake):
    reworded = QUAKE.replace("struck", "hit").replace("swept away", "destroyed")
    quake.add([article("copy", "2018-09-30", reworded)])
    (event,) = quake.brief().events
    assert (event.status, event.documents, event.sentences, event.background) == ("repeat", ("copy",), (), ())


def test_an_edited_article_comes_again_only_with_new_facts(quake):
    quake.add([article("first", "2018-09-29", QUAKE.replace("struck", "hit"))], on_conflict="replace")
    assert quake.brief().events == ()
    added = "President Widodo has sent soldiers to guard fuel depots against looters."
    quake.add([article("first", "2018-09-29", f"{QUAKE} {added}")], on_conflict="replace")
    (event,) = quake.brief().events
    assert (event.status, event.text) == ("update", added)
    assert quake.check() == []


def test_a_kept_brief_outlasts_a_new_title_and_a_rebuild(quake):
    kept = quake.brief(number=1)
    quake.add([article("first", "2018-09-30", QUAKE) | {"title": "Another"}], on_conflict="replace")
    quake.track(rebuild=True)
    assert quake.brief(number=1) == kept
    assert quake.brief().events == ()


def test_a_removed_article_leaves_every_brief(quake):
    quake.add(
        [article("second", "2018-09-30", QUAKE.replace("384", "832")), article("tea", "2018-09-30", TEA)]
    )
    quake.brief()
    quake.remove(document="first")
    assert quake.brief(number=1).events == ()
    assert names(quake.brief(number=2)) == ["second", "tea"]
    assert "384" not in repr(quake.brief(number=2))
    assert quake.check() == []


def test_the_first_brief_covers_the_newest_week_and_the_undated(store):
    dates = {
        "old": "2018-09-23",
        "edge": "2018-09-24",
        "last": "2018-09-30",
        "typo": "2918-09-30",
        "undated": None,
    }
    store.add([article(name, date, f"The {name} report has come.") for name, date in dates.items()])
    assert names(store.brief()) == ["edge", "last", "typo", "undated"]
    assert store.brief().events == ()


def dated(*dates):
    return [article(f"{date}/{n}", date, f"Report {n} has come.") for n, date in enumerate(dates)]


WEEK = [f"2018-09-{day}" for day in (24, 26, 30)]


@pytest.mark.parametrize(
    ("week", "strays"),
    [
        (WEEK, ["2019-09-30"]),
        (WEEK, ["2018-10-30", "2021-09-30"]),
        (WEEK, ["2019-09-30", "2918-09-30"]),
        (WEEK[1:], ["2018-10-08"]),
        (WEEK * 8, ["2019-09-30"] * 5),
    ],
)
def test_no_stray_date_sets_the_first_week(store, week, strays):
    store.add(dated("1918-09-30", "2018-09-23", *week, *strays))
    brief = store.brief()
    assert [name[:10] for name in names(brief)] == sorted(week + strays)
    assert (brief.background.articles, brief.background.until) == (2, "2018-09-23")


def test_a_week_of_news_after_a_pause_is_no_stray(store):
    store.add(dated(*["2018-01-05"] * 6, *WEEK))
    assert len(names(store.brief())) == 3


def test_nothing_in_a_first_brief_is_an_update_or_a_repeat(store):
    store.add([article(f"day{day}", f"2018-09-{day}", f"{QUAKE} It is day {day}.") for day in (20, 25, 30)])
    brief = store.brief()
    assert brief.background.articles == 1
    assert {(event.status, event.background) for event in brief.events} == {("new", ())}
    assert "384" in " ".join(event.text for event in brief.events)


@pytest.mark.parametrize("format_", FORMATS)
def test_a_first_brief_names_its_background_in_every_format(cli, store, format_):
    store.add(dated("2018-01-04", "2018-01-05", *WEEK))
    done = cli("brief", "--format", format_)
    said = done.stderr if format_ in ("jsonl", "csv") else done.stdout.replace("\\", "")
    assert "graphsum brief --until 2018-01-05" in said
    assert ('"articles": 2' if format_ == "json" else "2 articles dated up to 5 Jan 2018") in said


def test_the_command_gives_the_background_of_its_series_even_when_nothing_is_new(cli, store):
    store.add([article("tea", "2018-01-05", TEA), *dated("2018-01-04", *WEEK)])
    empty = store.brief(name="my tea", match="tea")
    assert (empty.number, empty.background.articles) == (None, 1)
    (line,) = cli(*shlex.split(empty.background.command)[1:], "--format", "jsonl").stdout.splitlines()
    assert json.loads(line)["documents"] == ["tea"]
    for number, text in enumerate(["Tea auctions were cancelled.", "A tea tax was passed."], 1):
        store.add([article(f"more{number}", "2018-09-30", text)])
        brief = store.brief(name="my tea")
        assert brief.background == (empty.background if number == 1 else None)
        assert store.brief(name="my tea", number=number) == brief


def test_a_named_series_remembers_its_filters_and_leaves_the_default_alone(store):
    store.add([article("quake", "2018-09-29", QUAKE), article("tea", "2018-09-29", TEA)])
    assert names(store.brief(name="tea", match="tea")) == ["tea"]
    store.add(
        [article("more", "2018-09-30", "Tea auctions were cancelled."), article("x", None, "Rain fell.")]
    )
    assert (names(brief := store.brief(name="tea")), brief.number) == (["more"], 2)
    assert names(store.brief(match="Palu")) == ["quake"]
    assert names(store.brief()) == ["more", "tea", "x"]
    assert store.brief(name="tea", number=2) == brief


def test_a_range_keeps_nothing_and_needs_no_writing(store):
    store.ingest(DAYS)
    brief = store.brief(since="2025-11-06")
    assert (brief.number, [event.status for event in brief.events]) == (None, ["update"])
    assert Store(store.path, read_only=True).brief(since="2025-11-06").events == brief.events
    assert len(names(store.brief())) == 6


def test_the_result_does_not_depend_on_the_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr("graphsum.pipeline.brief.entries._BATCH_ARTICLES", 2)
    one, two = (Store(tmp_path / f"{jobs}.db").brief(EXAMPLES, since="2000", jobs=jobs) for jobs in (1, 2))
    assert one.events == two.events


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"number": 2}, NotFoundError, "no brief 2; the latest is 1"),
        ({"number": 1, "name": "other"}, NotFoundError, "under the name 'other'"),
        ({"number": 1, "words": 9}, OptionError, "takes no `words`"),
        ({"format": "html"}, OptionError, "goes with `output`"),
    ],
)
def test_a_wrong_request_says_what_is_wrong(quake, options, error, message):
    with pytest.raises(error, match=message):
        quake.brief(**options)


def test_a_file_that_cannot_be_written_loses_nothing(store, tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        store.brief(DAYS[0], output=tmp_path / "missing" / "today.html")
    assert len(names(store.brief())) == 3


@pytest.mark.parametrize("format_", FORMATS)
def test_with_nothing_new_the_file_is_left_and_its_brief_is_named(store, tmp_path, caplog, format_):
    page = tmp_path / "today"

    def again():
        caplog.clear()
        before = page.read_bytes(), page.stat().st_mtime_ns
        assert store.brief(output=page, format=format_).number is None
        assert (page.read_bytes(), page.stat().st_mtime_ns) == before
        return caplog.messages[-1]

    store.brief(DAYS[0], output=page, format=format_, title="Morning")
    assert again().endswith("it holds brief 1")
    store.brief(DAYS[1])
    assert "it holds brief 1, and `graphsum brief --number 2 --output" in again()
    store.brief(name="all", output=page, format=format_)
    assert "it holds brief 1 of the series 'all', and" in again()
    page.write_text("My own notes.")
    assert "it matches no recent brief, and `graphsum brief --number 2 --output" in again()


def test_with_nothing_new_a_missing_or_empty_file_says_so(quake, tmp_path):
    (tmp_path / "empty.txt").touch()
    for name in ("missing.txt", "empty.txt"):
        quake.brief(output=tmp_path / name)
        assert "Nothing new." in (tmp_path / name).read_text("utf-8")


def test_two_overlapping_runs_leave_the_news_in_the_file(store, tmp_path):
    command = [*COMMAND, "brief", DAYS[0], "--db", store.path, "--output", tmp_path / "today.html"]
    runs = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    messages = "".join(run.communicate()[1] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert messages.count("it holds brief 1") == 1
    assert "Solveig Star" in (tmp_path / "today.html").read_text("utf-8")


def test_a_write_that_fails_half_way_keeps_the_old_file_and_the_news(store, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    store.brief(DAYS[0], output=(page := tmp_path / "today.html"))
    morning = page.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(InputError, match="no space left"):
        patch.setattr(os, "fsync", full_disk)
        store.brief(DAYS[1], output=page)
    assert page.read_bytes() == morning
    assert store.brief(output=page).number == 2
    assert "risen to 31" in page.read_text("utf-8")


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a device that is always full")
def test_a_brief_that_cannot_be_printed_is_kept_and_says_so(store):
    command = f"{subprocess.list2cmdline(COMMAND)} brief {DAYS[0]} --db {store.path} > /dev/full"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"`graphsum brief --number 1 --db {store.path}` prints it again" in done.stderr
    assert len(names(store.brief(number=1))) == 3


def test_the_page_in_the_inbox_is_not_news_and_a_failed_source_is_named(cli, tmp_path):
    (inbox := tmp_path / "inbox").mkdir()
    write_jsonl(inbox / "news.jsonl", [article("quake", "2018-09-29", QUAKE)])
    assert cli("brief", inbox, "--output", inbox / "today.html").returncode == 0
    assert "killing 384 people" in (inbox / "today.html").read_text("utf-8")
    (inbox / "broken.json").write_text("{")
    again = cli("brief", inbox, "--output", inbox / "today.html")
    assert (again.returncode, "broken.json" in again.stderr, "holds brief 1" in again.stderr) == (
        1,
        True,
        True,
    )
    # Nor is it news once it is an earlier day's page.
    assert cli("brief", inbox, "--output", inbox / "tomorrow.html").returncode == 1
    page = (inbox / "tomorrow.html").read_text("utf-8")
    assert "Nothing new." in page
    assert "broken.json" in page


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_a_reader_sees_the_earlier_report_with_its_date_and_source(cli, store, format_):
    store.brief(DAYS[0])
    printed = cli("brief", DAYS[1], "--format", format_, "--lang", "en").stdout
    assert (
        printed.index("risen to 31")
        < printed.index("Earlier report, 3 Nov 2025:")
        < printed.index("least 14")
    )
    assert "Northern Wire" in printed
    assert "https://northern-wire.example.org/2025-11-04/ferry-fire" in printed
    assert printed.index("in Chinese" if "Written in" in printed else "Chinese sources") < printed.index(
        "领事馆"
    )


def test_a_chinese_reader_gets_a_chinese_page(cli):
    printed = cli("brief", *DAYS[:2], "--lang", "zh").stdout
    assert printed.startswith("简报\n第1期 · 2025年11月3日至4日")


def test_users_text_stays_text(cli, store):
    nasty = "=1+1 <script>alert(1)</script> *said* the \x1b[31m mayor."
    store.add([{"id": "x", "title": nasty, "text": nasty, "url": "javascript:alert(1)", "outlet": nasty}])
    cli("brief", "--title", nasty)
    printed = {
        f: cli("brief", "--number", 1, "--format", f).stdout
        for f in ("html", "markdown", "text", "csv", "jsonl")
    }
    assert "<script>alert" not in printed["html"] + printed["markdown"]
    assert "javascript:" not in printed["html"] + printed["markdown"]
    assert "\x1b" not in printed["text"]
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(printed["csv"])) for cell in row)
    assert json.loads(printed["jsonl"])["documents"] == ["x"]
