import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from graphsum import NotFoundError, OptionError, Store


@pytest.fixture(scope="module")
def unranked(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("unranked") / "graphsum.db")
    english = ["The ferries left Zürich.", "Cats and dogs nap.", "Dogs, not cats, bark.", "AT&T rose 6.5%."]
    store.add(
        [
            {
                "id": "port",
                "title": "海運快訊",
                "text": "今年港口吞吐量上升。他到了香港，口渴了。本市GDP增长。",
            },
            {
                "id": "old",
                "text": "颱風登陸臺灣。\u2f24 桥 通 车。",
                "date": "2020-01-05",
                "topic": "weather",
            },
            {"id": "en", "title": "Quarterly roundups", "sentences": english, "date": "2024-03-05"},
            {"id": "odd", "sentences": ["Splendid🙂 inter\u00adnational ﬁnance."]},
            {"id": "pair", "sentences": ["Whales sing."], "translations": ["鲸鱼唱歌。"]},
        ]
    )
    return store


def places(hits):
    return [f"{hit.document}:{hit.position}" for hit in hits]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("港口", "port:0"),
        ("吐", "port:0"),
        ("港口上升", "port:0"),
        ("“港口上升”", ""),
        ("吞吐量 今年", "port:0"),
        ("gdp增長", "port:2"),
        ("ＧＤＰ", "port:2"),
        ("台风", "old:0"),
        ("臺灣", "old:0"),
        ("大橋", "old:1"),
        ("FERRY zurich", "en:0"),
        ("Zurich’s ferry's", "en:0"),
        ("dogs cats", "en:1 en:2"),
        ('"cats and dogs"', "en:1"),
        ('nap,"cats and"', "en:1"),
        ('"dogs cats', "en:1 en:2"),
        ("dogs NOT cats", "en:2"),
        ("ferries OR cats", ""),
        ("text:cats", ""),
        ("ca*", ""),
        ("at&t 6.5%", "en:3"),
        ("splendid international finance", "odd:0"),
        ("", ""),
        ("* ( -", ""),
    ],
)
def test_a_hit_holds_every_word_and_nothing_is_an_operator(unranked, text, found):
    assert sorted(places(unranked.search(text))) == found.split()


@given(st.text(st.characters() | st.sampled_from(list('"“”*^:()+-{}\0 港a'))))
@example("NEAR(cats dogs, 2) AND \udcff'; DROP TABLE sentences; --")
@example(" ".join(f"w{number}" for number in range(3000)))
def test_any_text_is_a_valid_query(unranked, text):
    assert len(unranked.search(text, limit=1)) <= 1


def test_a_translation_is_found_with_its_source_and_without_a_run(unranked):
    (hit,) = unranked.search("鯨魚")
    assert (hit.text, hit.original, hit.lang) == ("鲸鱼唱歌。", "Whales sing.", "zh")
    assert (hit.run, hit.cluster, hit.score, hit.pick) == (None, None, None, None)


@pytest.mark.parametrize(
    ("text", "filters", "count"),
    [
        ("cats", {"since": "2024"}, 2),
        ("cats", {"until": "2023"}, 0),
        ("cats", {"limit": 1}, 1),
        ("台风", {"topic": "weather"}, 1),
        ("cats", {"topic": "weather"}, 0),
        ("cats", {"match": "ferry"}, 2),
        ("cats", {"match": "roundup ferry"}, 2),
        ("cats", {"match": "roundup whale"}, 0),
        ("港口", {"match": "海运"}, 1),
    ],
)
def test_filters_narrow_a_search_and_match_sees_titles(unranked, text, filters, count):
    assert len(unranked.search(text, **filters)) == count


def test_bad_arguments_are_refused(unranked):
    with pytest.raises(NotFoundError, match="no run 3"):
        unranked.search("cats", run=3)
    with pytest.raises(OptionError, match="`limit`"):
        unranked.search("cats", limit=0)
    with pytest.raises(OptionError, match="some text"):
        unranked.search(None)


def test_of_equal_matches_the_more_salient_comes_first(store):
    store.add({"id": "a", "sentences": ["Red steel rusts.", "Red cats nap.", "Cats purr.", "Cats nap."]})
    assert places(store.search("red")) == ["a:0", "a:1"]
    store.rank(method="collab", links="intra", sentences=1)
    hits = store.search("red")
    assert places(hits) == ["a:1", "a:0"]
    assert [(hit.run, hit.cluster, hit.pick) for hit in hits] == [(1, 1, 1), (1, 1, None)]
    assert hits[0].score == store.explain(hits[0].id).score


def test_a_small_cluster_does_not_win_by_having_fewer_sentences_to_share_its_score(store):
    large = ["Red cats nap.", "Cats purr.", "Cats hunt.", "Owls nap.", "Steel rusts."]
    store.add([{"id": "small", "text": "Red flags fly."}, {"id": "large", "sentences": large}])
    store.rank(method="collab", clustering="none")
    assert places(store.search("red")) == ["large:0", "small:0"]


def test_words_side_by_side_match_better(store):
    store.add({"id": "a", "sentences": ["Whales saw pilots.", "Saw pilot whales.", *["Owls hunt."] * 5]})
    assert places(store.search("pilot whales")) == ["a:1", "a:0"]


@pytest.mark.parametrize("method", ["collab", "baseline-cn", "corank"])
def test_both_languages_have_the_score_and_pick_of_the_one_that_was_ranked(store, method):
    store.add({"sentences": ["GDP rose."], "translations": ["GDP增长。"]})
    store.rank(method=method)
    assert sorted((hit.lang, hit.score, hit.pick) for hit in store.search("gdp")) == [
        ("en", 1, 1),
        ("zh", 1, 1),
    ]


def test_a_search_sees_the_current_text_unless_a_run_is_named(store):
    store.add({"id": "a", "text": "Cats nap."})
    store.rank(method="lead")
    store.add([{"id": "a", "text": "Cats purr."}])
    assert [(hit.text, hit.run) for hit in store.search("cats")] == [("Cats purr.", None)]
    assert [(hit.text, hit.run) for hit in store.search("cats", run=1)] == [("Cats nap.", 1)]


def test_a_corrected_translation_is_found_only_in_the_run_that_took_it(store):
    store.add({"id": "a", "sentences": ["Ships sail."], "translations": ["轮船靠岸。"]})
    store.rank(method="corank")
    store.add({"id": "a", "sentences": ["Ships sail."], "translations": ["轮船起航。"]})
    assert [hit.text for hit in store.search("轮船")] == ["轮船起航。"]
    assert not store.search("靠岸")
    assert [hit.text for hit in store.search("轮船", run=1)] == ["轮船靠岸。"]


def test_the_index_follows_a_title_that_changes_or_goes(store):
    for title in ("Cats", "Owls", "猫头鹰"):
        store.add({"id": "a", "title": title, "text": "They nap."})
        assert store.search("nap", match=title)
        store.rank(method="lead")
    assert not store.search("nap", match="cats")
    assert store.check() == []
    store.remove(document="a")
    assert store.sql("SELECT count(*) FROM title_search_content").rows == [(0,)]


@pytest.fixture(scope="module")
def desk():
    records = {
        "spread": ("Software news", "Norlund met investors. It bought Tarrow after a deal with its bank."),
        "together": (
            "Business",
            "Markets rose. Norlund closed the Tarrow deal after many months of long talks.",
        ),
        "headline": ("Harbour dredging to start", "Work begins in May. It will take a year."),
        "mention": ("Council", "Harbour dredging is to start. Dredging the harbour is to start soon."),
        "aid": ("Relief", "Aid came. The university aided them."),
        "aids": ("Science", "A long report on the spread of AIDS says nothing at all of the universe."),
        "loose": ("文化", "中华为了发展。"),
        "huawei": ("科技", "华为今天在深圳发布了多款新的手机。"),
        "clauses": ("货车限重48吨，须绕行", "桥面已经封闭。"),
        "apart": ("人物", "劳动者很光荣，树枝很多。"),
    }
    with Store(":memory:") as store:
        store.add({"id": name, "title": title, "text": text} for name, (title, text) in records.items())
        yield store


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Norlund Tarrow deal", "together:1 spread:1"),
        ("investors Tarrow bank", "spread:1"),
        ("software investors", "spread:0"),
        ("Harbour dredging to start", "headline:0 mention:0 mention:1"),
        ("dredging year", "headline:1"),
        ("AIDS", "aids:0 aid:0 aid:1"),
        ("aid", "aid:0 aid:1 aids:0"),
        ("universe", "aids:0 aid:1"),
        ("华为", "huawei:0 loose:0"),
        ("劳荣枝", ""),
        ("货车限重48吨，须绕行", "clauses:0"),
    ],
)
def test_titles_and_whole_articles_match_and_the_closest_match_is_first(desk, text, found):
    assert places(desk.search(text)) == found.split()


def test_pages_cover_all_the_hits_and_each_knows_the_total(store, monkeypatch):
    monkeypatch.setattr("graphsum.pipeline.search.STRETCH", 4)
    store.add({"id": f"d{n}", "text": f"Aid came on day {n}. More aid is due."} for n in range(6))
    store.add([{"id": "first", "text": "AIDS spread."}, {"id": "last", "text": "Aid ended."}])
    for per, total in (("sentence", 14), ("document", 8)):
        pages = [store.search("AIDS", per=per, limit=3, offset=offset) for offset in range(0, 18, 3)]
        assert {(page.total, page.articles) for page in pages} == {(total, 8)}
        hits = [hit for page in pages for hit in page]
        assert hits == store.search("AIDS", per=per, limit=None)
        assert (len({hit.id for hit in hits}), hits[0].document) == (total, "first")


def test_a_story_gives_one_hit_and_the_command_says_how_to_go_on(examples, cli):
    examples.track()
    stories = dict(
        examples.sql("SELECT name, story_id FROM event_documents JOIN documents ON id = document_id")
    )
    found = [stories[hit.document] for hit in examples.search("police", per="story")]
    assert sorted(found) == sorted({stories[hit.document] for hit in examples.search("police", limit=None)})
    total = examples.search("ferry").total
    told = cli("search", "ferry", "--limit", "2", "--offset", "2", "--db", examples.path).stderr
    assert f"2 of {total} hits" in told
    assert "--offset 4" in told
