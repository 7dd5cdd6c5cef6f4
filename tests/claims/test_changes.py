"""An earlier report or a background line is printed only when sure, and the news is told either way."""

import re

import pytest

from graphsum.claims.changes import is_plain_change
from graphsum.claims.features import Statement
from graphsum.claims.novelty import novelty_of
from graphsum.claims.reports import Search
from graphsum.graph.batch import analyse
from graphsum.model.documents import Article
from graphsum.text.words import Segmenter

PLAIN = {
    "a higher toll": (
        "The flood in Dorrow has killed 12 people.",
        "The death toll in Dorrow has risen to 19.",
    ),
    "a running count": (
        "There are now 40 confirmed cases of measles in the county.",
        "The county has 95 confirmed cases of measles, its health office said.",
    ),
    "a denial": (
        "The harbour wall was damaged in the storm.",
        "The harbour wall was not damaged in the storm.",
    ),
    "an opposite": (
        "The senate approved the pension bill late on Tuesday.",
        "The pension bill was rejected by the senate in a second vote.",
    ),
    "the same words with an opposite": (
        "Police arrested the director of Norvia Steel.",
        "Police released the director of Norvia Steel.",
    ),
    "the same Chinese words with an opposite": ("法院判定前市长林东海有罪。", "法院判定前市长林东海无罪。"),
    "a Chinese toll": ("事故已造成3人死亡。", "截至目前，事故造成7人死亡、12人受伤。"),
}
DOUBTFUL = {
    "a short line": ("She joins us now.", "We will not join."),
    "a denial in a further clause": (
        "A source confirmed that the founder is in Lisbon, but did not disclose his plans.",
        "A source confirmed that the founder is in Lisbon.",
    ),
    "a denial of knowing it": (
        "家属已经为被告人聘请了新的辩护律师。",
        "被告人还不知道家属已经聘请了新的辩护律师。",
    ),
    "a masked name": ("司机林某海随后把货车停在路边并报警。", "司机林东海随后把货车停在路边并报警。"),
    "another spelling": (
        "The envoy met Foreign Minister Karim Mahmoud at the palace.",
        "The envoy met Foreign Minister Karim Mahmud at the palace.",
    ),
    "another source": (
        "The minister met the envoy in Kessel to discuss the fishing dispute, Norpress reported.",
        "The minister met the envoy in Kessel to discuss the fishing dispute, Dagblad reported.",
    ),
    "each day's dead": (
        "Shelling killed 12 people in Dorrow on Friday.",
        "Shelling killed 30 people in Dorrow on Sunday.",
    ),
    "each day's figure": (
        "The bank's total help so far today is 300 mln dlrs.",
        "The bank's total help so far today is 750 mln dlrs.",
    ),
    "each day's market": (
        "Shares on the Dorrow exchange closed higher in thin trading.",
        "Shares on the Dorrow exchange closed lower in thin trading.",
    ),
    "another month": (
        "Dorrow's index of prices rose 0.7 pct in March.",
        "Dorrow's index of prices rose 0.2 pct in April.",
    ),
    "the toll of one district": (
        "The death toll from the floods climbed to 140 across the country, with 20 dead over the border.",
        "Authorities gave a death toll of 60 for the Lenne valley.",
    ),
    "the other side of a vote": (
        "Forty Liberals joined all Greens in support, while 90 voted against it.",
        "Forty Liberals voted with 150 Greens in support of the bill.",
    ),
    "two days in court": (
        "2023年3月9日，前市长离开市中级法院。",
        "2024年6月21日，前市长抵达市中级法院。",
    ),
}


@pytest.mark.parametrize("kind", [*PLAIN, *DOUBTFUL])
def test_only_a_plain_change_is_paired(kind):
    old, new = (PLAIN | DOUBTFUL)[kind]
    assert is_plain_change(Statement(new, 2), Statement(old, 1)) == (kind in PLAIN)


def test_tolls_weeks_apart_are_paired_only_if_one_has_risen():
    old = Statement("Shelling killed 12 people in Dorrow.", 1)
    texts = "Shelling killed 19 people in Dorrow.", "The death toll in Dorrow has risen to 19."
    assert [is_plain_change(Statement(text, 16), old) for text in texts] == [False, True]


def test_a_price_is_revised_by_a_copy_but_not_by_the_next_days_report():
    text = "The central bank entered the market to arrange {} mln dlrs of repurchase agreements."
    settings = [("Central bank adds reserves", f"Funds were trading at {rate} pct.") for rate in (6.1, 5.8)]
    old = Statement(text.format(900), 1, settings[0])
    assert [is_plain_change(Statement(text.format(400), 2, each), old) for each in settings] == [True, False]


@pytest.mark.parametrize(("name", "is_plain"), [("陈立民", True), ("林某海", False)])
def test_an_edit_corrects_a_name_unless_it_only_masks_it(name, is_plain):
    old, new = (
        Statement(f"司机{each}随后把货车停在路边并报警。", article="crash") for each in ("林东海", name)
    )
    assert is_plain_change(new, old) == is_plain


def briefed(store, *articles):
    """The entry for the last of some articles of one story, which come a day apart."""
    for day, (title, text) in enumerate(articles, 6):
        store.add([{"id": f"day{day}", "date": f"2024-05-{day:02}", "title": title, "text": text}])
        if len(events := store.events()) > 1:
            store.merge(event=[event.id for event in events])
        (event,) = store.brief().events
    return event


def test_a_doubtful_change_is_still_told(store):
    text = "The council said the harbour wall at Dorrow was damaged in the storm{}."
    new = text.format(", but did not say how badly the lighthouse had suffered")
    event = briefed(store, ("Storm damages harbour wall", text.format("")), ("Storm damage unclear", new))
    assert (event.text, event.changes) == (new, ())


@pytest.mark.parametrize(
    ("title", "text", "is_recalled"),
    [
        (
            "Norvia's trade deficit widens in March",
            "Norvia's trade deficit widened to 4 billion crowns in March, the Bank of Norvia said.",
            False,
        ),
        (
            "Bank of Norvia acts to curb money supply",
            "The Bank of Norvia told lenders to hold more reserves, to slow the growth of the money supply.",
            True,
        ),
    ],
)
def test_background_is_of_the_same_matter_and_not_only_of_the_same_country(store, title, text, is_recalled):
    old = "Norvia's money supply grew to an estimated 90 billion crowns in January, the Bank of Norvia said."
    event = briefed(store, ("Norvia's money supply grows", old), (title, text))
    assert (event.text, [sentence.text for sentence in event.background]) == (text, [old] * is_recalled)


def test_no_background_says_again_what_the_entry_recalls(store):
    old = "Norvia's money supply grew to an estimated 90 billion crowns in January, the Bank of Norvia said."
    text = (
        "The Bank of Norvia told lenders to hold more reserves, to slow the growth of the money supply. "
        "It had grown by billions of crowns in January."
    )
    event = briefed(
        store, ("Norvia's money supply grows", old), ("Bank of Norvia acts to curb money supply", text)
    )
    assert (event.text, event.background) == (text, ())


@pytest.mark.parametrize("is_outcome", [False, True])
def test_a_known_fact_that_looks_ahead_is_familiar_and_an_outcome_is_not(is_outcome):
    done = "The mayor's sister announced her run for the presidency of Norvia on Monday."
    ahead = "The mayor's sister announced on Monday that she will run for the presidency of Norvia."
    if is_outcome:
        done, ahead = "The bridge at Dorrow closed to traffic.", "The bridge at Dorrow will close to traffic."
    texts = [ahead, done] if is_outcome else [done, ahead]
    articles = [Article(n, str(n), None, None, "en", [text], [n]) for n, text in enumerate(texts)]
    reports = analyse(articles, None, Segmenter()).reports
    novelty = novelty_of(reports, 1, Search(reports, [0]))
    assert (novelty.is_fresh, novelty.is_familiar) == (True, not is_outcome)


@pytest.mark.parametrize(
    ("frame", "title", "names"),
    [
        (
            "Note - Bonus issue of {} new shares for every ten held.",
            "{} HOLDINGS YEAR 2023",
            ("KALVEX", "DORRAN"),
        ),
        ("The death toll from the storm has risen to {}.", "Storm toll rises in {}", ("Tarnow", "Velbrook")),
        ("截至目前，洪灾已造成{}人死亡。", "{}洪灾伤亡人数上升", ("岳阳", "赣州")),
    ],
)
def test_two_firms_or_two_places_are_not_paired(frame, title, names):
    old, new = (
        Statement(frame.format(figure), day, (title.format(name),))
        for figure, day, name in zip((4, 9), (1, 2), names, strict=True)
    )
    assert not is_plain_change(new, old)
    assert is_plain_change(new._replace(setting=old.setting), old)


def test_a_part_of_a_toll_is_not_revised_by_the_whole():
    old = Statement("使馆证实，已有3名中国公民在事故中遇难。", 1, ("3名中国公民在瓦恩渡轮事故中遇难",))
    new = Statement("截至目前，事故已造成128人死亡。", 2, ("瓦恩渡轮事故已致128人死亡",))
    assert not is_plain_change(new, old)


OPENINGS = {
    "en": "The Dorrow council closed the harbour on Monday after a storm. Repairs will take six weeks.\n\n",
    "zh": "青川市交通局6日宣布封闭青川大桥。维修工程预计持续三个月。\n\n",
}


def briefed_again(store, name, lang, line, words):
    for day, (id_, word) in enumerate(zip(("first", name), words, strict=True), 6):
        text = OPENINGS[lang] + line.format(word)
        store.add([{"id": id_, "date": f"2024-05-{day:02}", "text": text}], on_conflict="replace")
        events = store.brief().events
    return " ".join(event.text for event in events)


@pytest.mark.parametrize("name", ["first", "copy"])
@pytest.mark.parametrize(
    ("lang", "line", "words"),
    [
        ("en", "The mayor has {}denied that the harbour wall was unsound.", ("", "not ")),
        ("en", "It is the worst damage since {} hit the quay in 1983.", ("Great Storm Ada Lund", "Pryce")),
        ("en", "The harbour master was {}unable to warn the fishing fleet in time.", ("", "not ")),
        ("zh", "交通局长{}大桥存在质量问题，称将追究施工单位责任", ("否认", "承认")),
        ("zh", "大桥长期封闭，这让{}者们担忧不已，有部分支持者要求公布检测报告。", ("支持", "反对")),
        ("zh", "桥墩底部发现约{}厘米裂缝 施工单位负责人被捕2024-05-06 07:48:04 来源:青川日报", ("6", "9")),
    ],
)
def test_the_altered_sentence_of_an_edit_or_a_copy_is_told(store, name, lang, line, words):
    assert line.format(words[1]) in briefed_again(store, name, lang, line, words)


@pytest.mark.parametrize("name", ["first", "copy"])
@pytest.mark.parametrize(
    ("lang", "line", "words"),
    [
        ("en", "(Reporting by Anna Lund in Dorrow; Editing by {})", ("Tom Pryce", "Maria Okafor")),
        ("en", "Last updated on 6 May 2024 at {} GMT by the Dorrow Herald news desk", ("10:15", "11:40")),
        ("zh", "来源：青川日报 作者：林东海 责任编辑：{}", ("陈立民", "赵晓东")),
    ],
)
def test_another_byline_or_time_stamp_is_no_news(store, name, lang, line, words):
    assert not briefed_again(store, name, lang, line, words)


def test_a_copy_in_a_few_other_words_alters_nothing(store):
    frame = "青川大桥封闭一事近期广{}关注，市检察院也已提前介入此案。{}人员称，施工单位负责人不便接受采访。"
    texts = [OPENINGS["zh"] + frame.format(*words) for words in (("获", "安保"), ("受", "安全"))]
    articles = [
        Article(n, str(n), None, None, "zh", re.findall("[^。\\s]+。", text), [*range(4 * n, 4 * n + 4)])
        for n, text in enumerate(texts)
    ]
    reports = analyse(articles, None, Segmenter()).reports
    assert [novelty_of(reports, row, Search(reports, range(4))).alters for row in (6, 7)] == [None, None]


def test_what_happened_on_the_entrys_own_day_is_no_background(store):
    old = "Norvia's money supply grew to about 90 billion crowns in January, the bank said on 7 May 2024."
    text = "The Bank of Norvia told lenders to hold more reserves, to slow the growth of the money supply."
    event = briefed(
        store, ("Norvia's money supply grows", old), ("Bank of Norvia acts to curb money supply", text)
    )
    assert (event.text, event.background) == (text, ())
