import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsum.text.dates import find_dates
from graphsum.text.splitting import split_sentences

WEDNESDAY = "2024-03-06"


def days(text, lang="en", written=WEDNESDAY):
    return {m.text: m.date for m in find_dates(text, split_sentences(text, lang), lang, written)}


@pytest.mark.parametrize(
    ("sentence", "phrase", "day"),
    [
        ("The dam opened on 20 April 2010.", "20 April 2010", "2010-04-20"),
        ("The dam opened on Apr. 20th, 2010, at noon.", "Apr. 20th, 2010", "2010-04-20"),
        ("The dam opened on the 2nd of March.", "2nd of March", "2024-03-02"),
        ("The log for 2010-04-20 is lost.", "2010-04-20", "2010-04-20"),
        ("The dam opened on March 1 last year.", "March 1 last year", "2023-03-01"),
        ("The dam burst on June 5.", "June 5", "2023-06-05"),
        ("The dam will open on June 5.", "June 5", "2024-06-05"),
        ("The dam is due to open on December 5.", "December 5", "2024-12-05"),
        ("The vote was set for March 20.", "March 20", "2024-03-20"),
        ("The vote was to be held on January 25.", "January 25", "2024-01-25"),
        ("It rained on February 29.", "February 29", "2024-02-29"),
        ("It rained on Friday, March 1.", "March 1", "2024-03-01"),
        ("Today the dam opened.", "Today", "2024-03-06"),
        ("The dam opened this morning.", "this morning", "2024-03-06"),
        ("Yesterday's flood was the worst.", "Yesterday", "2024-03-05"),
        ("It burst last night.", "last night", "2024-03-05"),
        ("It burst the day before yesterday.", "day before yesterday", "2024-03-04"),
        ("It burst three days ago.", "three days ago", "2024-03-03"),
        ("The dam burst early Thursday morning.", "Thursday", "2024-03-07"),
        ("The dam has leaked since Thursday.", "Thursday", "2024-02-29"),
        ("The dam burst last Thursday.", "last Thursday", "2024-02-29"),
        ("It reopens tomorrow.", "tomorrow", "2024-03-07"),
        ("The mayor spoke on Wednesday.", "Wednesday", "2024-03-06"),
        ("The mayor spoke last Wednesday.", "last Wednesday", "2024-02-28"),
        ("The mayor speaks next Wednesday.", "next Wednesday", "2024-03-13"),
        ("The mayor spoke on Monday last week.", "Monday last week", "2024-02-26"),
        ("The mayor said on Friday that the dam will close.", "Friday", "2024-03-01"),
        ("The mayor said that the dam will close on Friday.", "Friday", "2024-03-08"),
        ("On Friday the dam will be closed.", "Friday", "2024-03-08"),
        ("On Friday the mayor said that it will close.", "Friday", "2024-03-01"),
        ("The dam is expected to be opened on Monday.", "Monday", "2024-03-11"),
        ("The trial was adjourned until Monday.", "Monday", "2024-03-11"),
        ("Shops closed ahead of Sunday's vote.", "Sunday", "2024-03-10"),
        ("The ferry had been due to sail on Monday.", "Monday", "2024-03-04"),
    ],
)
def test_an_english_phrase_gives_its_day(sentence, phrase, day):
    assert days(sentence) == {phrase: day}


@pytest.mark.parametrize(
    ("sentence", "phrase", "day"),
    [
        ("大坝于2021年2月6日建成。", "2021年2月6日", "2021-02-06"),
        ("大坝于二〇二一年十二月二十六日建成。", "二〇二一年十二月二十六日", "2021-12-26"),
        ("大坝于２０２１年２月６日建成。", "２０２１年２月６日", "2021-02-06"),
        ("大坝于去年3月1号建成。", "去年3月1号", "2023-03-01"),
        ("6月5日，大坝决口。", "6月5日", "2023-06-05"),
        ("大坝将于6月5日开放。", "6月5日", "2024-06-05"),
        ("市长5日视察了大坝。", "5日", "2024-03-05"),
        ("市长20日视察了大坝。", "20日", "2024-02-20"),
        ("市长将于20日视察大坝。", "20日", "2024-03-20"),
        ("市长20日表示将关闭大坝。", "20日", "2024-02-20"),
        ("市长上月2日视察了大坝。", "上月2日", "2024-02-02"),
        ("大坝昨天决口。", "昨天", "2024-03-05"),
        ("大坝前天决口。", "前天", "2024-03-04"),
        ("大壩後天開放。", "後天", "2024-03-08"),
        ("大坝上周三决口。", "上周三", "2024-02-28"),
        ("大坝上周一决口。", "上周一", "2024-02-26"),
        ("大壩下週日開放。", "下週日", "2024-03-17"),
        ("大坝星期五决口。", "星期五", "2024-03-01"),
        ("大坝将于周五开放。", "周五", "2024-03-08"),
    ],
)
def test_a_chinese_phrase_gives_its_day(sentence, phrase, day):
    assert days(sentence, "zh") == {phrase: day}


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("The market opens every Friday, and on Sundays.", "en"),
        ("She told the Sunday Times and USA Today about Black Friday.", "en"),
        ("It closed a year ago today, and opened the following Monday.", "en"),
        ("In March 2010 output rose, and in May 5 percent was lost.", "en"),
        ("It was due on February 30.", "en"),
        ("Part 12010-04-20 was ordered after the September 11 attacks.", "en"),
        ("地铁5号线每周三停运，一周三次，票价20日元。", "zh"),
        ("须在10日内申请，目前天气良好，农历八月十五日除外。", "zh"),
        ("Le barrage a ouvert le 20 April 2010.", "fr"),
    ],
)
def test_habits_names_and_quantities_are_no_days(text, lang):
    assert find_dates(text, [(0, len(text))], lang, WEDNESDAY) == []


def test_a_day_and_month_may_lie_across_the_new_year():
    assert days("It burst on December 30.", written="2024-01-02") == {"December 30": "2023-12-30"}
    assert days("It reopens on January 5.", written="2023-12-28T23:30:00-08:00") == {
        "January 5": "2024-01-05"
    }
    assert days("大坝31日决口。", "zh", "2024-01-01") == {"31日": "2023-12-31"}


def test_a_chinese_look_back_keeps_its_year_until_the_news_resumes():
    text = "2018年3月9日，大坝开工。次日停工。11月2日至4日，工程复工。3月5日，大坝建成。当天举行了典礼。"
    assert list(days(text, "zh").values()) == [
        *("2018-03-09", "2018-03-10", "2018-11-02", "2018-11-04", "2024-03-05", "2024-03-05")
    ]


@pytest.mark.parametrize("written", [None, "0001-01-01", "9999-12-31"])
def test_without_a_date_to_count_from_only_full_dates_are_read(written):
    assert days("It opened on 2 May 2010, and burst on Friday or May 5.", written=written) == {
        "2 May 2010": "2010-05-02"
    }
    assert days("大坝2010年5月2日建成，昨天决口。", "zh", written) == {"2010年5月2日": "2010-05-02"}


PIECES = (
    "May |5|31|0|, |2010|-|In | and |Oct|（|、|至|9999-12-31|"
    ".|Friday|last |today| days ago|will |年|月|日|周|三|十|上|当|次|昨天|。|\n|é|²"
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=14), st.sampled_from(["en", "zh"]))
def test_phrases_are_slices_of_their_sentences_and_do_not_overlap(pieces, lang):
    text = "".join(pieces)
    spans, done = split_sentences(text, lang), 0
    for mention in find_dates(text, spans, lang, WEDNESDAY):
        first, last = spans[mention.position]
        assert first + mention.start >= done
        assert text[first:last][mention.start :].startswith(mention.text)
        done = first + mention.start + len(mention.text)


THURSDAY = "2025-11-06"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It ran from March 3 to March 5, 2019.", "2019-03-03 2019-03-05"),
        ("It ran from December 30 to January 2, 2019.", "2018-12-30 2019-01-02"),
        ("In 2019, on March 15, the dam burst.", "2019-03-15"),
        ("In 2019, on November 5, the dam burst.", "2019-11-05"),
        ("Last year, on March 15, the dam burst.", "2024-03-15"),
        ("2004: A quake on Dec. 26 kills thousands.", "2004-12-26"),
        ("2004: A quake on Nov. 2 kills thousands.", "2004-11-02"),
        ("He joined in 2009, and left on 25 June that year.", "2009-06-25"),
        ("He left on 25 June that year.", ""),
        ("In May 1921 they fled. On 1 June they were caught.", "1921-06-01"),
        ("On 3 May 1921 they fled.\n\nOn 1 June they were caught.", "1921-05-03"),
        ("The dam, built in 1960, burst on November 4.", "2025-11-04"),
        ("In 1960 it was built. It burst on Monday. It had leaked since June 5.", "2025-11-03 2025-06-05"),
        ("The bonds are due in 2030, and will be sold on January 9.", "2026-01-09"),
        ("It burst on Friday, June 5.", "2026-06-05"),
        ("The council has scheduled an election for June 26.", "2026-06-26"),
        ("The next vote will be on 20 September.", "2026-09-20"),
        ("It rained on 24, 25 and 26 October.", "2025-10-24 2025-10-25 2025-10-26"),
        ("It rained on October 24, 25 and 26, 2019.", "2019-10-24 2019-10-25 2019-10-26"),
        ("On October 24, 25 people died.", "2025-10-24"),
        ("He was sentenced on October 4 to 12 years.", "2025-10-04"),
        ("The log of 19-Oct-25 is lost.", "2025-10-19"),
        ("Fighters of the February 17 brigade left earlier today.", "2025-11-06"),
        ("Crowds crossed the 6 October Bridge.", ""),
        ("Even today, few people have cars.", ""),
        ('He spoke on Monday. "We won today," he said.', "2025-11-03"),
        ("PARIS, Nov 4 (Reuters) - The dam burst yesterday.", "2025-11-04 2025-11-03"),
        ("The mayor said Friday that the dam burst yesterday.", "2025-11-07"),
        ("近30日，连续5日下雨，他被拘留10日。每月15日和每周一至周五开放。", ""),
        ("上周日本地震。本周一些人离开。两周前天津下雨。会后天津表态。", ""),
        ("大坝下下周一开放。", "2025-11-17"),
        ("大坝星期三(11月19日)开放。", "2025-11-19 2025-11-19"),
        ("10月24、25、26日下雨。", "2025-10-24 2025-10-25 2025-10-26"),
        ("2019年，3月15日大坝决口。", "2019-03-15"),
        ("1996年6月末，二人来到合肥。7月1日，二人租房。", "1996-07-01"),
        ("2020年发布的文件即将到期，10月30日公司作出回应。", "2025-10-30"),
        ("大坝今天（4日）开放。昨天下雨。", "2025-11-04 2025-11-04"),
    ],
)
def test_a_day_is_given_only_when_it_is_sure(text, expected):
    lang = "en" if text.isascii() else "zh"
    found = find_dates(text, split_sentences(text, lang), lang, THURSDAY)
    assert [mention.date for mention in found] == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"We won today," he said.', ""),
        ('He was glad. "It is over. We won last night. All is well."', ""),
        ('He said: "Today we won."', ""),
        ("He told Radio 4's Today that it was over.", ""),
        ("It is due on May 6, 2030, and will be paid for on May 6.", "2030-05-06"),
        ('"We won," he said today.', "2025-11-06"),
        ("Today, their descendants use the same path.", ""),
        ("The party is not so strongly established today.", ""),
        ("He left Thursday. She said that he had misread the events yesterday.", "2025-11-06"),
        ("The dam burst on Monday, November 4, 2024. It opened yesterday.", "2024-11-04 2025-11-05"),
        ("The dam burst on Monday, November 4. It opened yesterday, as on 2 May 2010.", "2010-05-02"),
        ("It is the lowest since November 20.", ""),
        ("It burst today.\nNovember 9, 2025 at 10:35 am\nI saw it yesterday.", "2025-11-06 2025-11-09"),
        ("It opens on November 9, 2025 at 10:35 am. It burst yesterday.", "2025-11-09 2025-11-05"),
        (
            "On tonight: Friday 14 November, Saturday 15 November, Sunday 16 November, Monday 17 November.",
            "2025-11-14 2025-11-15 2025-11-16 2025-11-17",
        ),
        ("PARIS, June 4 (Reuters) - The dam burst yesterday.", ""),
        ("大坝决口\n\n新华社南昌6月9日电 大坝昨天决口，2010年5月2日建成。", "2010-05-02"),
        ("市长6月9日电话慰问了灾民。", "2025-06-09"),
        ("大坝今天（6月9日）开放。", ""),
        ("他2026年8月被捕，5日受审。", ""),
        ("大坝将于2026年8月建成，5日开工。", "2025-11-05"),
        ("6月9日，大坝决口。村民撤离。今天水退了。", ""),
        ("6月9日，大坝决口。村民撤离。11月5日水退了。", "2025-06-09 2025-11-05"),
        ("他于2025年11月6日被捕。村民不解。28日，法院开庭。", "2025-11-06"),
        ("11月5日，大坝决口，村民撤离。\n相关阅读：\n4月6日，大桥通车。", "2025-11-05"),
        ("他承认，事发当天是星期六。", ""),
        ("The dam opened last November 8.", "2024-11-08"),
        ("It burst on Tuesday of the next week, the Sunday News says at today.example.org.", ""),
    ],
)
def test_nothing_is_counted_from_a_day_on_which_the_words_may_not_have_been_written(text, expected):
    lang = "en" if text.isascii() else "zh"
    assert list(days(text, lang, THURSDAY).values()) == expected.split()


def test_a_date_with_a_time_of_day_needs_no_support_in_the_text():
    text = "6月9日，大坝决口。村民撤离。今天水退了。"
    assert days(text, "zh", "2025-11-06T10:00:00+08:00") == {"6月9日": "2025-06-09", "今天": THURSDAY}


@pytest.mark.parametrize(
    ("first", "day"),
    [("渡轮明天恢复。", "2025-11-07"), ("大桥今天关闭。", THURSDAY), ("他于3日辞职。", "2025-11-03")],
)
def test_an_articles_date_stands_until_its_text_disputes_it(first, day):
    assert list(days(first + "市政府正在调查原因。" * 6, "zh", THURSDAY).values()) == [day]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3.2019年5月20日，工厂停产。", "2019-05-20"),
        ("五年前的11月5日，大桥通车。", ""),
        ("那年11月5日，大桥通车。", ""),
        ("今天（2025-08-01），大桥通车。", "2025-08-01"),
    ],
)
def test_a_chinese_day_of_another_time_is_not_moved_to_the_articles(text, expected):
    assert list(days(text, "zh", THURSDAY).values()) == expected.split()


def test_a_dateline_may_be_of_the_year_before():
    text = "PARIS, Dec 31 (Reuters) - The dam burst yesterday."
    assert days(text, written="2025-01-01") == {"Dec 31": "2024-12-31", "yesterday": "2024-12-30"}


@pytest.mark.parametrize("written", ["2021-05-19", "2021-06-21", "2021-07-28"])
def test_a_thing_that_is_called_by_its_date_is_not_moved_by_the_tense_of_the_sentence(written):
    text = "The House will vote on a panel to investigate the Jan. 6 riot."
    assert days(text, written=written) == {"Jan. 6": "2021-01-06"}


def test_a_day_to_come_needs_no_verb():
    assert days("It bought wheat for May 15-30 shipment.", written="1987-03-10") == {
        "May 15": "1987-05-15",
        "30": "1987-05-30",
    }


@pytest.mark.parametrize(
    ("text", "written", "url", "day"),
    [
        ("大桥今天正式通车。", "2025-11-04T16:00:00+00:00", None, "2025-11-05"),
        ("大桥今天正式通车。", "2025-11-04T16:00:00-05:00", None, "2025-11-04"),
        ("It opened tonight.", "2025-11-05T02:00:00+00:00", None, None),
        ("It opened tonight.", "2025-11-05T02:00:00+00:00", "https://news.example.ca/a", "2025-11-04"),
        ("It opened tonight.", "2025-11-05T03:00:00+00:00", "https://news.example.co.uk/a", "2025-11-05"),
        ("It opened tonight.", "2025-11-04T21:00:00-05:00", None, "2025-11-04"),
        ("It opened tonight.", "2025-11-04T20:00:00+00:00", None, "2025-11-04"),
        ("It opened this morning.", "2025-11-04T22:00:00+00:00", "https://example.com.au/", "2025-11-05"),
        ("It opened on Tuesday.", "2025-11-05T02:00:00+00:00", None, "2025-11-04"),
    ],
)
def test_a_time_in_utc_is_read_in_the_outlets_zone_or_not_at_all(text, written, url, day):
    found = find_dates(text, [(0, len(text))], "en" if text.isascii() else "zh", written, url)
    assert [mention.date for mention in found] == [day] * bool(day)
