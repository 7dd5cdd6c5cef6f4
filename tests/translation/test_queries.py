import pytest

from graphsum import OptionError, Store

SENTENCES = {
    "quake": "An earthquake hit the coast.",
    "地震": "沿海地區發生地震。",
    "travel": "他们从外地动身。",
    "dead": "Two sailors died in the storm.",
    "troops": "The troops will withdraw in May.",
    "白宫": "特朗普周一回到白宫。",
    "house": "A white dog ran into the house.",
    "疏散": "9月，3.2万人被疏散。",
    "aid": "Wang Weidong promised 1.2 million tents.",
    "ship": "蓝鲸号已经靠岸。",
}


@pytest.fixture(scope="module")
def reports():
    with Store(":memory:") as store:
        store.add({"id": name, "sentences": [text]} for name, text in SENTENCES.items())
        yield store


def found(store, text, **options):
    return {hit.document for hit in store.search(text, across_languages=True, **options)}


@pytest.mark.parametrize(
    ("text", "documents"),
    [
        ("earthquakes", {"quake", "地震"}),
        ("地震", {"quake", "地震"}),
        ("earthquake 沿海", {"地震"}),
        ("earthquake storm", set()),
        ("死亡", {"dead"}),
        ("撤军", {"troops"}),
        ('Trump in the "White House"', {"白宫"}),
        ("白宫", {"白宫"}),
        ("32,000 evacuated September", {"疏散"}),
        ("王伟东 120万", {"aid"}),
    ],
)
def test_a_search_finds_the_other_language_too(reports, text, documents):
    assert found(reports, text) == documents


def test_a_search_is_translated_only_on_request_and_keeps_its_limit(reports):
    assert [hit.document for hit in reports.search("earthquake")] == ["quake"]
    assert len(found(reports, "earthquake", limit=1)) == 1


def test_a_glossary_gives_the_names_that_the_dictionary_lacks(reports, tmp_path):
    (glossary := tmp_path / "names.txt").write_text("蓝鲸号 = Orca Star", "utf-8")
    assert found(reports, "Orca Star") == set()
    assert found(reports, "Orca Star", glossary=glossary) == {"ship"}
    with pytest.raises(OptionError, match="across_languages"):
        reports.search("Orca", glossary=glossary)


@pytest.mark.parametrize("text", ["", '"', "NEAR( OR *", "地\0震 \ud800", "，", "Ελλάδα"])
def test_any_text_is_a_valid_query(reports, text):
    assert found(reports, text) <= {"quake", "地震"}


def test_a_long_text_is_refused(reports):
    with pytest.raises(OptionError, match="at most 30 words"):
        found(reports, "storm " * 31)
