from graphsum import Store, summarize
from graphsum.graph.keywords import CLUSTER_KEYWORDS, DOCUMENT_KEYWORDS
from tests import dense


def keywords(store, document=None, lang="en", topic=None):
    """Of a document, or of the cluster with a topic."""
    rows = store.sql(
        """SELECT keyword FROM keywords JOIN clusters USING (run_id, cluster)
        LEFT JOIN documents ON documents.id = document_id
        WHERE name IS ? AND keywords.lang = ? AND clusters.topic IS coalesce(?, clusters.topic)
        ORDER BY rank""",
        [document, lang, topic],
    )
    return [keyword for (keyword,) in rows]


def ranked(records, **options):
    store = Store(":memory:")
    store.add(records)
    store.rank(**{"method": "collab", "clustering": "one", **options})
    return store


def test_each_story_is_labelled_by_what_it_is_about(examples):
    examples.rank(method="collab", clustering="given", per="cluster")
    assert "Harrow Bridge" in keywords(examples, topic="bridge-closure")[:3]
    assert "violin" in keywords(examples, topic="stolen-violin")[:3]
    assert "茶园" in keywords(examples, lang="zh", topic="tea-frost")[:3]
    assert {len(summary.keywords) for summary in examples.show()} == {CLUSTER_KEYWORDS}
    assert len(keywords(examples, "whale-rescue/meridian-wire")) == DOCUMENT_KEYWORDS


def test_function_words_numbers_and_news_filler_are_no_keywords():
    store = ranked({"id": "a", "text": "He said on Monday that it was 74 years. The X ferry said so."})
    assert keywords(store, "a") == ["ferry"]


def test_a_label_has_one_form_of_a_name():
    text = "Canada met Iran. Canada paid. Canadian and Iranian envoys left Iran for Austria and Australia."
    (summary,) = ranked({"id": "a", "text": text}).show()
    names = {word for word in summary.cluster_keywords if word.istitle()}
    assert names == {"Canada", "Iran", "Austria", "Australia"}


def test_a_text_without_content_words_has_none():
    store = ranked({"id": "a", "text": "It is. So it is."})
    assert keywords(store, "a") == keywords(store) == []
    assert store.show()[0].keywords == ()


def test_a_title_adds_weight_but_the_text_decides_the_spelling():
    store = ranked(
        {"id": "a", "title": "WHALE", "text": "Anchors or whales. Anchors and whales. An anchor, a whale."}
    )
    assert keywords(store, "a")[:2] == ["whales", "Anchors"]


def test_what_the_documents_share_leads_their_cluster():
    texts = ["Barge, barge and ferry.", "Crane, crane and ferry.", "Wharf, wharf and ferry."]
    story = [{"id": f"d{number}", "topic": "port", "text": text} for number, text in enumerate(texts)]
    store = ranked([*story, {"sentences": ["Owls hunt."] * 30}], topic="port")
    assert (keywords(store, "d0")[0].lower(), keywords(store)[0]) == ("barge", "ferry")


def test_a_run_on_translations_has_keywords_in_both_languages():
    store = ranked({"id": "a", "sentences": ["The harbour."], "translations": ["港口。"]}, method="corank")
    assert (keywords(store, "a"), keywords(store, "a", "zh")) == (["harbour"], ["港口"])
    assert store.show()[0].cluster_keywords == ("港口",)


def test_keywords_do_not_depend_on_what_is_ranked_alongside():
    records = dense.irregular_records(5)
    together, alone = ranked(records, clustering="given"), ranked(records, clustering="given", topic="t3")
    assert keywords(together, topic="t3") == keywords(alone, topic="t3") != []


def labels(*texts):
    (summary,) = summarize(texts, method="lead", clustering="one", per="cluster")
    return summary.keywords


def test_a_name_stays_whole_and_in_order():
    found = labels(
        "North Korea tested a missile on Monday. The missile of North Korea fell. Korea was blamed.",
        "Osama bin Laden founded al-Qaeda. Osama bin Laden's tape named al-Qaeda and North Korea.",
    )
    assert {"North Korea", "Osama bin Laden", "al-Qaeda", "missile"} <= set(found)
    assert not {"North", "Korea", "Osama", "bin", "Laden", "al", "Qaeda"} & set(found)


def test_a_title_or_a_comma_is_no_part_of_a_name():
    found = labels("Prime Minister Ada Quill flew to Lyon, France. On Monday Prime Minister Ada Quill left.")
    assert {"Ada Quill", "Lyon", "France"} <= set(found)


def test_two_places_with_like_names_are_both_kept():
    found = labels(
        "Niger and Nigeria signed. Nigerian troops left Niger. Nigeria, Austria and Australia agreed."
    )
    assert {"Niger", "Nigeria", "Austria", "Australia"} <= set(found)
    assert "Nigerian" not in found
