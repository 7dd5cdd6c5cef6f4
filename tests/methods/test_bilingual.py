import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphsum import NotFoundError, TranslationError
from tests import dense

TOPICS = ["t0", "t1", "t2", "t3"]


def sides(store, records, topic):
    """The ids and the affinities of the English side, then of the Chinese."""
    for lang, field in [("en", "sentences"), ("zh", "translations")]:
        ids, _, texts = dense.topic_rows(store, topic, lang)
        yield ids
        yield dense.affinity(texts, [sentence for record in records for sentence in record[field]])


def picked_ids(store, topic):
    query = """SELECT sentence_id FROM summary_sentences JOIN clusters USING (cluster)
        WHERE topic = ? ORDER BY pick"""
    return [id_ for (id_,) in store.sql(query, [topic])]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("method", "share"), [("baseline-en", 0), ("baseline-cn", 1), ("simfusion", 0.8)])
def test_the_pagerank_methods_solve_the_papers_equations(store, seed, method, share):
    records = dense.irregular_records(seed, translated=True)
    store.add(records)
    run = store.rank(method=method, clustering="given")
    for topic in TOPICS:
        english_ids, english, chinese_ids, chinese = sides(store, records, topic)
        fused = share * chinese + (1 - share) * english
        expected = dense.pagerank(fused) / dense.pagerank(fused).sum()
        scored = chinese_ids if share else english_ids
        assert_allclose(dense.stored_scores(store, run, scored), expected, atol=1e-7, rtol=0)
        assert picked_ids(store, topic) == [chinese_ids[row] for row in dense.pick(expected, fused, 5)]
    assert store.sql("SELECT DISTINCT lang FROM ranked_sentences").rows == [("zh" if share else "en",)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("alpha", [0.2, 0.5, 0.9])
def test_corank_reaches_the_limit_of_the_coupled_iteration(store, seed, alpha):
    records = dense.irregular_records(seed, translated=True)
    store.add(records)
    run = store.rank(method="corank", alpha=alpha, clustering="given")
    assert run.converged
    assert 0 <= run.residual < 1e-10
    assert run.steps == store.sql("SELECT max(steps) FROM clusters")[0][0] > 1
    for topic in TOPICS:
        english_ids, english, chinese_ids, chinese = sides(store, records, topic)
        u, v = dense.corank(english, chinese, alpha)
        assert_allclose(dense.stored_scores(store, run, chinese_ids), u, atol=2e-7, rtol=0)
        assert_allclose(dense.stored_scores(store, run, english_ids), v, atol=2e-7, rtol=0)
        assert picked_ids(store, topic)[:2] == [chinese_ids[row] for row in dense.pick(u, chinese, 2)]


def test_all_three_kinds_of_edge_are_stored_with_the_papers_weights(store):
    records = dense.irregular_records(2, translated=True)
    store.add(records)
    run = store.rank(method="corank", clustering="given")
    expected = {}
    for topic in TOPICS:
        english_ids, english, chinese_ids, chinese = sides(store, records, topic)
        for kind, sources, targets, matrix in [
            ("EN-EN", english_ids, english_ids, np.triu(english)),
            ("CN-CN", chinese_ids, chinese_ids, np.triu(chinese)),
            ("EN-CN", english_ids, chinese_ids, dense.bridge(english, chinese)),
        ]:
            expected |= {(kind, sources[i], targets[j]): matrix[i, j] for i, j in np.argwhere(matrix)}
    rows = store.sql("SELECT kind, source_id, target_id, weight FROM edges")
    assert len(rows) == run.edges
    assert {row[:3]: row[3] for row in rows} == pytest.approx(expected, abs=1e-7)


def test_simfusion_with_lambda_one_is_the_chinese_baseline(store):
    store.add(dense.irregular_records(3, translated=True))
    query = "SELECT sentence_id, score, rank, pick FROM latest_ranked_sentences ORDER BY 1"
    store.rank(method="simfusion", lambda_=1, clustering="given")
    fused = store.sql(query)
    store.rank(method="baseline-cn", clustering="given")
    assert store.sql(query) == fused


def test_an_iteration_that_oscillates_is_reported_and_recorded(store, caplog):
    sentences = ["Cats nap.", "Dogs bark.", "Cats chase dogs."]
    store.add({"sentences": sentences, "translations": ["猫睡觉。", "狗叫。", "猫追狗。"]})
    run = store.rank(method="corank", alpha=1)
    assert (run.converged, run.steps) == (False, 20_000)
    assert "did not converge" in caplog.text


def test_missing_translations_are_counted_and_the_command_named(store):
    store.add([{"sentences": ["Cats nap."], "translations": ["猫睡觉。"]}, "Dogs bark. Owls hunt."])
    with pytest.raises(TranslationError, match=r"2 of 3 English sentences .* `graphsum translate`"):
        store.rank(method="corank")
    assert store.runs() == []


def test_native_chinese_documents_are_passed_over_and_counted(store, caplog):
    store.add("港口重开。货轮进港。")
    with pytest.raises(NotFoundError, match="needs English documents"):
        store.rank(method="simfusion")
    store.add({"sentences": ["Cats nap."], "translations": ["猫睡觉。"]})
    assert store.rank(method="simfusion").documents == 1
    assert "passes over 1 native Chinese document" in caplog.text
    (sentence,) = store.show()[0].sentences
    assert (sentence.text, sentence.original, sentence.machine_translated) == ("猫睡觉。", "Cats nap.", False)


def test_traditional_and_simplified_sentences_are_linked(store):
    store.add("機場關閉。机场关闭。")
    store.rank(method="collab")
    assert store.sql("SELECT kind, weight FROM edges").rows == [("CN-CN", 1.0)]


def test_a_user_dictionary_changes_the_terms_and_the_signature(store, tmp_path):
    store.add("星河港口公司成立。港口重开。")
    plain = store.rank(method="collab")
    words = tmp_path / "words.txt"
    words.write_text("星河港口公司 100000\n", "utf-8")
    with_words = store.rank(method="collab", user_dict=words)
    assert (plain.edges, with_words.edges) == (1, 0)
    assert plain.signature != with_words.signature
