import sqlite3
from contextlib import closing
from dataclasses import astuple

import pytest

from graphsum import NotFoundError, OptionError, Store
from graphsum.methods import corank
from graphsum.methods.registry import METHODS
from tests import dense

SETTINGS = [
    *({"method": method} for method in METHODS),
    *({"method": "collab", "links": links} for links in ("uniform", "inter", "intra")),
    {"method": "collab", "per": "cluster", "query": "ferry", "position_bias": 1},
    {"method": "corank", "query": "港口", "alpha": 0.8},
    {"method": "coverage", "to": "zh", "per": "cluster", "query": "storm"},
]
PETS = [
    {"id": "a", "sentences": ["Cats nap.", "Dogs bark.", "Cats chase dogs."]},
    {"id": "b:1", "sentences": ["Cats purr.", "Steel rusts."]},
]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """One cluster with translated documents, a wire copy and a native Chinese document."""
    store = Store(tmp_path_factory.mktemp("mixed") / "graphsum.db")
    records = dense.irregular_records(5, translated=True)[:3]
    native = {"id": "native", "sentences": ["港口遭遇风暴。", "风暴过后渡轮返回港口。"]}
    store.add([*records, {**records[0], "id": "copy"}, native])
    return store


@pytest.fixture
def pets(store):
    store.add(PETS)
    store.rank(method="collab", clustering="one", sentences=1)
    return store


def tamper(store, statement):
    with closing(sqlite3.connect(store.path)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize("settings", SETTINGS, ids=lambda settings: " ".join(map(str, settings.values())))
def test_the_parts_add_up_to_the_stored_score(mixed, settings, caplog):
    mixed.rank(clustering="one", sentences=2, **settings)
    caplog.clear()
    rows = mixed.sql("SELECT sentence_id, score, rank, pick FROM latest_ranked_sentences").rows
    for id_, score, rank, pick in rows[::2]:
        about = mixed.explain(id_)
        assert (about.id, about.score, about.rank) == (id_, score, rank)
        assert sum(astuple(about.support)) == pytest.approx(score, rel=1e-12)
        assert min(astuple(about.support)) >= 0
        assert pick in (None, about.pick)
        assert about.reason
    assert rows
    assert not caplog.messages


def test_support_is_what_the_walk_hands_over_each_stored_edge(store):
    store.add(PETS)
    store.rank(method="collab", links="uniform", clustering="one")
    about = store.explain("a:2")
    handed = store.sql(
        """SELECT neighbor_id, scope, 0.85 * score * weight / (
            SELECT sum(weight) FROM neighbors WHERE sentence_id = edge.neighbor_id) AS amount
        FROM neighbors AS edge JOIN scores ON scores.sentence_id = neighbor_id
        WHERE edge.sentence_id = ? ORDER BY round(amount, 9) DESC, neighbor_id""",
        [about.id],
    )
    assert [(s.id, s.part, s.amount) for s in about.supporters] == [
        (id_, f"{scope}_document", pytest.approx(amount)) for id_, scope, amount in handed
    ]
    assert about.support.cross_document == pytest.approx(sum(a for _, scope, a in handed if scope == "cross"))
    assert about.support.base == pytest.approx(store.explain("b:1:1").score)


@pytest.mark.parametrize(
    "settings",
    [{"method": "collab"}, {"method": "simfusion"}, {"method": "baseline-cn"}, {"method": "baseline-en"}],
)
def test_every_sentence_has_the_same_base_where_restarts_are_uniform(mixed, settings):
    mixed.rank(clustering="one", **settings)
    ids = mixed.sql("SELECT sentence_id FROM latest_ranked_sentences WHERE document LIKE 't0%' LIMIT 5")
    bases = [mixed.explain(id_).support.base for (id_,) in ids]
    assert bases == pytest.approx([bases[0]] * 5)


def test_corank_owes_all_to_its_edges_and_most_across_languages_to_the_translation(store):
    store.add(
        {"id": "a", "sentences": ["Ships sail.", "Ships dock."], "translations": ["轮船起航。", "轮船靠岸。"]}
    )
    store.rank(method="corank", alpha=0.25)
    about = store.explain("a:0")
    assert astuple(about.support) == pytest.approx((0, 0.125, 0, 0.375))
    assert (about.supporters[0].text, about.supporters[0].part) == ("轮船起航。", "cross_language")


def test_simfusion_counts_the_english_cosines_as_cross_language_support(store):
    store.add(
        {"id": "a", "sentences": ["Ships sail.", "Ships dock."], "translations": ["轮船起航。", "货轮靠岸。"]}
    )
    store.rank(method="simfusion")
    about = store.explain("a:0")
    assert astuple(about.support) == pytest.approx((0.075, 0, 0, 0.425))
    assert [supporter.text for supporter in about.supporters] == ["Ships dock."]


@pytest.mark.parametrize(("method", "lang"), [("baseline-en", "en"), ("baseline-cn", "zh"), ("collab", "en")])
def test_either_language_leads_to_the_one_that_was_scored(store, method, lang):
    store.add({"sentences": ["Ships sail."], "translations": ["轮船起航。"]})
    store.rank(method=method)
    about = store.explain(1)
    assert about == store.explain(2)
    assert (about.lang, about.pick) == (lang, 1)


def test_a_sentence_can_be_named_in_every_way_that_it_is_printed(pets):
    about = pets.explain("b:1:0")
    assert about.text == "Cats purr."
    assert about == pets.explain(about.id) == pets.explain(str(about.id)) == pets.explain(f"#{about.id}")


def test_the_reason_tells_a_pick_from_a_sentence_that_was_passed_over(pets):
    picked, passed = pets.explain("a:2"), pets.explain("a:1")
    assert (picked.pick, passed.pick) == (1, None)
    assert "ranked highest" in picked.reason
    assert "budget" in passed.reason


@pytest.mark.parametrize(
    ("sentence", "error", "message"),
    [
        (99, NotFoundError, "no sentence 99"),
        ("a:3", NotFoundError, "its last is 2"),
        ("z:0", NotFoundError, "no document named 'z'"),
        *(
            (bad, OptionError, "DOCUMENT:POSITION")
            for bad in ("a", "", "a:-1", "²", "9" * 30, True, 1.5, None)
        ),
    ],
)
def test_a_sentence_that_is_not_there_is_refused_with_the_cause(pets, sentence, error, message):
    with pytest.raises(error, match=message):
        pets.explain(sentence)


def test_an_earlier_run_is_explained_as_it_was_whatever_came_later(pets):
    before = pets.explain("a:2")
    pets.add([{"id": "a", "text": "Cats sleep. Cats eat."}, {"id": "c", "text": "Dogs chase cats."}])
    pets.rank(method="collab")
    assert pets.explain("a:2", run=1) == before
    with pytest.raises(NotFoundError, match="try run=1"):
        pets.explain(before.id)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE sentence_scores SET score = 1.1 * score WHERE sentence_id = 1",
        "UPDATE runs SET parameters = json_set(parameters, '$.method', 'newer')",
        "UPDATE runs SET parameters = json_set(parameters, '$.newer', 1)",
    ],
)
def test_scores_that_this_version_would_not_give_are_not_split(pets, caplog, change):
    before = pets.explain("a:2")
    tamper(pets, change)
    about = pets.explain("a:2")
    assert (about.score, about.pick) == (before.score, 1)
    assert (about.support, about.supporters, about.reason) == (None, (), None)
    assert "cannot split the stored score" in caplog.text


def test_picks_that_this_version_would_not_make_get_no_reason(pets, caplog):
    tamper(pets, "UPDATE picks SET sentence_id = 1 WHERE sentence_id = 3")
    about = pets.explain(1)
    assert (about.pick, about.reason) == (1, None)
    assert about.support is not None
    assert "cannot give the reason" in caplog.text


def test_a_split_of_scores_that_did_not_converge_is_called_approximate(mixed, monkeypatch, caplog):
    monkeypatch.setattr(corank, "MAX_STEPS", 2)
    mixed.rank(method="corank", clustering="one")
    about = mixed.explain("t0/d0:0")
    assert sum(astuple(about.support)) == pytest.approx(about.score)
    assert "the split is approximate" in caplog.text
