# ruff: noqa: E501

import csv
import io
import json

import lxml.html
import pytest

from graphsum import NotFoundError, OptionError, Store
from tests.support import EXAMPLES

DAM = [
    (
        "2024-03-05T18:00Z",
        "Wire",
        "The Orla dam burst on Monday, flooding three villages in the valley below.",
    ),
    ("2024-03-05T09:00Z", "Post", "Three villages were flooded when the Orla dam burst on Monday night."),
    (
        "2024-03-08",
        "Post",
        "Police arrested the chief engineer of the Orla dam on Thursday on suspicion of negligence. "
        "A public inquiry into the Orla dam will open on March 20 in the capital.",
    ),
    (
        "2024-09-10",
        "Wire",
        "A court jailed the chief engineer of the Orla dam for six years today. "
        "Inspectors had found deep cracks in the wall of the Orla dam on 12 January 2024.",
    ),
]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("timeline") / "news.db")
    store.ingest(EXAMPLES, jobs=1)
    store.add({"date": date, "outlet": outlet, "text": text, "topic": "dam"} for date, outlet, text in DAM)
    return Store(store.path, read_only=True)


def told(timeline):
    return {day.date: day.text for day in timeline.days}


@pytest.mark.parametrize(
    ("sentence", "day"),
    [
        ("Three aid workers kidnapped on March 28 were freed by the rebels yesterday.", "2021-10-07"),
        ("The president refused to hand over papers on the Jan. 6 attack to the panel.", "2021-10-08"),
        ("The crew of the rig, which sank on April 22, has sued its owner for damages.", "2021-10-08"),
        ("The death toll from Monday's earthquake in the northern valley has risen to forty.", "2021-10-08"),
        ("The rig sank in a heavy storm on September 22, its owner said on Thursday.", "2021-09-22"),
        ("Monday's earthquake killed forty people in the northern valley.", "2021-10-04"),
        ("The owner sold the rig to a foreign company on 25 June that year.", None),
    ],
)
def test_a_sentence_is_filed_under_the_day_of_its_main_happening(store, sentence, day):
    store.add([{"date": "2021-10-08", "text": sentence}])
    assert list(told(store.timeline(days=5))) == [day] * bool(day)


def test_an_entry_does_not_repeat_its_own_day(store, cli):
    store.add(
        [{"date": "2021-10-08", "text": "The rig that lost power on Monday sank in a storm on Thursday."}]
    )
    assert cli("timeline").stdout.count(" = 2021-") == 1


def test_an_entry_is_under_the_day_on_which_it_happened_and_a_plan_has_none(news):
    days = told(news.timeline(topic="dam", days=10, sentences=1))
    assert list(days) == ["2024-01-12", "2024-03-04", "2024-03-07", "2024-09-10"]
    assert all(map(str.__contains__, days.values(), ["cracks", "burst", "arrested", "jailed"]))


def test_the_dates_bound_the_entries_and_not_the_articles(news):
    assert list(told(news.timeline(topic="dam", until="2024-02"))) == ["2024-01-12"]
    assert list(told(news.timeline(topic="dam", since="2024-03-05", until="2024-03"))) == ["2024-03-07"]


def test_the_day_that_most_articles_tell_is_chosen_first_with_its_first_report(news):
    [day] = news.timeline(topic="dam", days=1).days
    assert (day.date, day.reports) == ("2024-03-04", 2)
    assert [source.outlet for source in day.first_reports] == ["Post"]


def test_outlets_share_the_credit_where_their_dates_are_level(news):
    first = news.timeline(topic="ferry-fire").days[0]
    assert {source.outlet for source in first.first_reports} >= {"Kessel Post", "Northern Wire"}


def test_no_entry_repeats_another_and_a_changed_figure_is_no_repeat(news):
    days = told(news.timeline(topic="ferry-fire", sentences=5))
    assert [day for day, text in days.items() if "14 people" in text] == ["2025-11-03"]
    assert [day for day, text in days.items() if "risen to 31" in text] == ["2025-11-04"]


@pytest.mark.parametrize("query", ["ferry fire", "ferry fire zebra", "渡轮火灾"])
def test_a_query_finds_its_story_and_no_other_ferry(news, query):
    assert list(told(news.timeline(query=query))) == ["2025-11-03", "2025-11-04", "2025-11-06"]


def test_a_day_is_told_in_the_reader_s_language_where_it_can_be(news):
    days = told(news.timeline(topic="ferry-fire", lang="zh"))
    assert "31人" in days["2025-11-04"]
    assert "Solveig Star" in days["2025-11-06"]


def test_a_story_is_tracked_first_and_gives_the_title(examples):
    with pytest.raises(NotFoundError):
        Store(examples.path, read_only=True).timeline(story=1)
    assert examples.timeline(story=1)
    [story] = examples.stories(topic="ferry-fire", limit=1)
    timeline = examples.timeline(story=story.id)
    assert (timeline.title, timeline.story, len(timeline.days)) == (story.headline, story.id, 3)


@pytest.mark.parametrize(
    "options", [{"query": "Palu tsunami"}, {"query": "?"}, {"since": "2030"}, {"topic": []}], ids=str
)
def test_an_empty_timeline_says_why(news, options):
    timeline = news.timeline(**options)
    assert not timeline
    assert timeline.note


@pytest.mark.parametrize("date", [None, "2024", "2024-03", "0001-01-01", "9999-12-31"])
def test_an_article_without_a_usable_day_still_tells_its_full_dates(store, tmp_path, date):
    store.add([{"date": date, "text": "The Orla dam was opened by the queen on 4 May 1961."}, "!"])
    timeline = store.timeline(output=tmp_path / "page.html")
    assert list(told(timeline)) == ["1961-05-04"]


def test_the_command_prints_each_format(news, cli):
    def printed(format_, *more):
        done = cli("timeline", "--topic", "dam", "--days", 4, "--db", news.path, "--format", format_, *more)
        assert done.returncode == 0
        return done.stdout

    days = told(news.timeline(topic="dam", days=4))
    assert {day["date"]: day["text"] for day in map(json.loads, printed("jsonl").splitlines())} == days
    assert [day["date"] for day in json.loads(printed("json"))["days"]] == list(days)
    assert {row["date"] for row in csv.DictReader(io.StringIO(printed("csv")))} == set(days)
    assert "2024-03-07  Police arrested" in printed("text")
    assert "First reported by Post" in printed("text")
    assert "## 7 Mar 2024" in printed("markdown")
    assert printed("jsonl", "--since", "2030") == ""
    assert printed("text", "--since", "2030").startswith("There is no timeline")


def test_the_page_plots_the_articles_and_each_mark_leads_to_its_entry(news, tmp_path):
    timeline = news.timeline(topic="dam", days=4, title="<script>", output=tmp_path / "dam.html")
    page = lxml.html.fromstring((tmp_path / "dam.html").read_text("utf-8"))
    assert page.xpath("//h1/text()") == ["Timeline: <script>"]
    assert page.xpath("//svg/a/@href") == [f"#{id_}" for id_ in page.xpath("//ol/li/@id")]
    assert len(page.xpath("//svg/a")) == len(timeline.days)
    bars = page.xpath("//svg/rect/title/text()")
    assert bars == ["4–10 Mar 2024: 3 articles", "9–15 Sep 2024: 1 article"]


def test_the_store_is_never_the_output(news):
    with pytest.raises(OptionError):
        news.timeline(output=news.path)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("The Orla dam burst early on Saturday morning, flooding the valley.", "2024-03-09"),
        ("The Orla dam burst on Thursday, after inspectors passed its wall on Monday.", "2024-03-07"),
        ("据海湾日报3月8日报道，奥拉大坝于3月6日决堤，洪水淹没了三个村庄。", "2024-03-06"),
    ],
)
def test_a_sentence_stands_under_the_one_day_that_it_tells(store, text, day):
    store.add([{"date": "2024-03-08", "text": text}])
    assert list(told(store.timeline(days=5))) == [day]


BID = [
    ("03-04T15:10", "NGA makes offer for Corlane", "North Gate Airways said it has offered to buy Corlane Group for 52 dollars a share in cash."),
    ("03-04T15:46", "Corlane has no comment on NGA offer", "Corlane Group said it had no comment on an offer from North Gate Airways."),
    ("03-05T08:58", "Corlane rejects NGA bid", "Corlane Group said its board has rejected the takeover bid of North Gate Airways as grossly inadequate."),
    ("03-05T18:51", "NGA sues Corlane over bid", "North Gate Airways said it filed suit in a state court against Corlane Group, seeking to overturn its poison pill."),
    ("03-09T10:30", "Corlane wins court order against NGA bid", "A federal judge issued an order that bars North Gate Airways from buying more stock of Corlane Group."),
    ("03-12T09:00", "Corlane wins court order against NGA bid", "A federal judge issued an order that bars North Gate Airways from buying more stock of Corlane Group."),
    ("03-13T09:00", "Sunjet rejects bid", "Sunjet Group said its board has rejected the takeover bid of Redwing Airways as grossly inadequate."),
    ("03-16T16:10", "NGA drops bid for Corlane", "North Gate Airways announced that it has withdrawn its bid for Corlane Group. NGA first made a bid for Corlane on 12 June 1979, and failed."),
]  # fmt: skip


@pytest.fixture(scope="module")
def wire():
    with Store(":memory:") as store:
        store.add({"date": f"1987-{time}", "title": title, "text": text} for time, title, text in BID)
        yield store


def test_each_turn_is_told_once_without_comment_asides_or_another_story(wire):
    days = wire.timeline(query="NGA bid for Corlane").days
    assert [sentence.text for day in days for sentence in day.sentences] == [
        BID[index][2].partition(" NGA first")[0] for index in (0, 2, 3, 4, 7)
    ]
    assert [day.date[5:] for day in days] == ["03-04", "03-05", "03-09", "03-16"]


def test_a_later_turn_that_one_article_reports_without_the_query_s_name_has_an_entry(store):
    later = [
        ("06-20", "Pilots sue airline chief", "Pilots have sued Ann Vey, the chief of North Gate Airways, over the cost of her failed bid. She spent millions on the bid for Corlane."),
        ("11-02", "Vey resigns", "Ann Vey has resigned as the chief of North Gate Airways. Her bid for Corlane failed in March."),
    ]  # fmt: skip
    store.add({"date": f"1987-{time}", "title": title, "text": text} for time, title, text in BID + later)
    days = told(store.timeline(query="NGA bid for Corlane"))
    assert "have sued" in days["1987-06-20"]
    assert "has resigned" in days["1987-11-02"]


@pytest.mark.parametrize(
    ("sound", "unfit"),
    [
        ("Police arrested the owner of the Orla dam today.", "A court has been shown footage of the flood that hit the Orla valley on March 4, 2021."),
        ("Police arrested the owner of the Orla dam today.", "On Monday Ann Vey, the governor of, ordered an inquiry into the Orla dam."),
        ("10月8日，警方逮捕了青河水库的负责人。", "青河水库溃坝死亡人数升至15人据海湾日报11月8日报道，一名伤者在医院去世。"),
        ("10月8日，警方逮捕了青河水库的负责人。", "青河水库原站长获得特赦，将于当地时间11月8日零时，也就是北京时间7日夜里出狱。"),
        ("10月8日，警方逮捕了青河水库的负责人。", "11月8日，青河县法院已经签收上述执行异议书。"),
        ("10月8日，警方逮捕了青河水库的负责人。", "11月8日，备受关注的青河水库溃坝案迎来了新进展。"),
    ],
)  # fmt: skip
def test_a_sentence_that_is_incomplete_or_of_another_day_is_no_entry(store, sound, unfit):
    store.add([{"date": "2021-10-08", "text": sound}, {"date": "2021-11-08", "text": unfit}])
    assert told(store.timeline()) == {"2021-10-08": sound}


def test_the_first_report_is_of_the_entry_s_own_fact(wire):
    days = wire.timeline(query="NGA bid for Corlane").days
    assert [day.first_reports[0].title for day in days] == [BID[index][1] for index in (0, 2, 4, 7)]


def test_a_happening_that_is_retold_under_later_dates_has_one_entry(store):
    reports = [
        ("10-08", "青河水库溃坝致12人死亡", "10月8日凌晨，青河县青河水库发生溃坝，造成12人死亡，三个村庄被淹。"),
        ("10-08", "青河水库溃坝 三个村庄被淹", "青河水库8日凌晨溃坝，下游三个村庄被淹，已有12人死亡。"),
        ("10-09", "青河水库溃坝已致12人死亡", "青河县青河水库发生溃坝，三个村庄被淹，造成12人死亡。"),
        ("10-20", "青河水库负责人被批捕", "10月20日，记者从检察院获悉，青河水库负责人已于10月18日被批准逮捕。"),
    ]  # fmt: skip
    store.add({"date": f"2021-{day}", "title": title, "text": text} for day, title, text in reports)
    days = store.timeline(query="青河水库").days
    assert [(day.date, day.reports) for day in days] == [("2021-10-08", 3), ("2021-10-18", 1)]


def test_no_first_report_is_named_where_an_earlier_article_may_have_the_fact(store, cli):
    reports = [
        ("03-04", "Orla dam bursts", "More soon"),
        ("06-20", "Orla dam inquiry opens", "An inquiry opened today. The Orla dam burst on March 4, killing twelve."),
    ]  # fmt: skip
    store.add({"date": f"2024-{day}", "title": title, "text": text} for day, title, text in reports)
    [day] = store.timeline(days=1, until="2024-03-04").days
    assert ("burst on March 4" in day.text, day.first_reports) == (True, ())
    for format_ in ("text", "markdown", "html", "csv"):
        printed = cli("timeline", "--days", 1, "--until", "2024-03-04", "--format", format_).stdout
        assert "killing twelve" in printed
        assert "First reported" not in printed


def test_a_namesake_has_no_entry_and_an_announced_resignation_has_one(store):
    reports = [
        ("2022-05-10", "Mayor Harper charged", "Prosecutors charged Ronald Harper, the mayor of Orla, with fraud today."),
        ("2024-03-04", "Harper named minister", "The president appointed Alice Harper as justice minister today."),
        ("2024-04-08", "Senate opens inquiry into Harper", "The Senate opened an inquiry into Alice Harper today."),
        ("2024-05-17", "Harper to quit", "Justice minister Alice Harper has announced that she will resign on 30 June."),
    ]  # fmt: skip
    store.add({"date": day, "title": title, "text": text} for day, title, text in reports)
    assert told(store.timeline(query="Harper")) == {day: text for day, _, text in reports[1:]}


def test_the_words_of_a_name_in_their_plain_sense_give_no_entry(store):
    reports = [
        ("2024-03-04", "Western Stone gets state loan", "The bank Western Stone received an emergency loan from the state today."),
        ("2024-04-08", "State takes over Western Stone", "Parliament voted today to nationalise the bank Western Stone."),
        ("2024-05-17", "Trawler hits stones off western cape", "A trawler struck stones off the western cape and sank today."),
    ]  # fmt: skip
    store.add({"date": day, "title": title, "text": text} for day, title, text in reports)
    assert told(store.timeline(query="Western Stone")) == {day: text for day, _, text in reports[:2]}


def test_a_part_of_an_unknown_person_s_name_gives_no_timeline(store):
    texts = "Jean Vey has resigned as mayor.", "Charles Orr has won the shooting contest."
    store.add({"date": "2024-03-04", "text": text} for text in texts)
    assert not store.timeline(query="Jean Charles Menezes shooting")


def test_a_day_from_years_before_has_an_entry_only_if_the_dates_ask_for_it(wire):
    assert "1979-06-12" not in told(wire.timeline(query="NGA bid for Corlane", days=20))
    assert "1979-06-12" in told(wire.timeline(query="NGA bid for Corlane", days=20, since="1970"))


def test_a_query_whose_only_name_is_unknown_has_no_timeline(wire):
    assert not wire.timeline(query="takeover bid for Zenbrook")


@pytest.mark.parametrize("query", ["李子柒 微念", "吴亦凡案"])
def test_a_chinese_query_finds_articles_that_have_its_names_apart(store, query):
    store.add(
        [{"date": "2021-10-26", "text": "10月25日，李子柒和吴亦凡在法院正式起诉微念公司，法院已经立案。"}]
    )
    assert store.timeline(query=query).days[0].date == "2021-10-25"


def test_a_long_timeline_keeps_to_its_days_and_sentences(store):
    goods = "coal iron salt wool rice corn tea oil gas tin zinc lead silk wine fish".split()
    store.add(
        {
            "date": f"2024-{month:02}-{day:02}",
            "text": f"The port shipped {100 * month + day} tonnes of {good} to the north today. "
            f"Customs officers seized {500 * month + day} crates of forged {good} labels. "
            f"Dockers won {900 * month + day} dollars in overtime pay for handling {good}.",
        }
        for month in (1, 2, 3)
        for day, good in enumerate(goods, 1)
    )
    assert [len(day.sentences) for day in store.timeline(days=40, sentences=2).days] == [2] * 40


def test_yesterday_is_spelt_out_under_its_own_day(store, cli):
    store.add([{"date": "2021-10-08", "text": "The oil rig sank in a heavy storm off the coast yesterday."}])
    assert "(yesterday = 2021-10-07)" in " ".join(cli("timeline").stdout.split())
