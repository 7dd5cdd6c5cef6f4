import json

import pytest

from graphsum import OptionError, TranslationError, summarize
from graphsum.pipeline.translate import TRIAL_SENTENCES
from tests.translation.test_chat import KEY, SENTENCES, TRANSLATIONS, server  # noqa: F401 - a fixture

GATES = {"id": "gates", "sentences": SENTENCES}


@pytest.fixture
def chat(server):  # noqa: F811
    return server


def made(report):
    return report.translated, report.cached, report.failed


def test_each_text_is_translated_once_per_translator(store, chat):
    store.add([GATES, {"id": "again", "sentences": SENTENCES[:2]}, "港口重开。"])
    assert made(store.translate(translator="m", endpoint=chat.url)) == (6, 0, 0)
    store.add({"id": "later", "sentences": SENTENCES[1:]})
    assert made(store.translate(translator="m", endpoint=chat.url)) == (0, 3, 0)
    assert made(store.translate(translator="m", endpoint=chat.url)) == (0, 0, 0)
    assert chat.batches == [SENTENCES]
    assert KEY.encode() not in store.path.read_bytes()


def test_an_interrupted_translation_resumes(store, chat):
    store.add(GATES)
    reply = json.dumps(
        {"choices": [{"message": {"content": f"[1] {TRANSLATIONS[0]}"}, "finish_reason": "stop"}]}
    )
    chat.faults += [(200, reply, {}), (401, "", {})]
    with pytest.raises(TranslationError, match="401"):
        store.translate(translator="m", endpoint=chat.url, batch_size=1)
    assert made(store.translate(translator="m", endpoint=chat.url)) == (3, 0, 0)
    assert chat.batches[-1] == SENTENCES[1:]


def test_a_sentence_without_a_usable_translation_fails_the_command_and_is_not_stored(store, chat, cli):
    store.add({"sentences": ["Who knows?", *SENTENCES]})
    done = cli("translate", "--translator", "m", "--endpoint", chat.url)
    assert (done.returncode, done.stdout) == (1, "4 translated, 0 from the cache, 1 failed\n")
    assert "not translated: Who knows? [#1]" in done.stderr
    assert [text for (text,) in store.sql("SELECT text FROM sentences WHERE lang = 'zh'")] == TRANSLATIONS


def test_a_sentence_that_a_filter_refuses_is_named_and_the_rest_are_stored(store, chat, caplog):
    store.add(GATES)
    chat.rule = lambda body: SENTENCES[2] in str(body) and (400, "Content Exists Risk", {})
    assert made(store.translate(translator="m", endpoint=chat.url)) == (3, 0, 1)
    assert caplog.messages == [f"not translated: {SENTENCES[2]} [#3]"]


def test_a_run_takes_the_supplied_translation_else_the_newest_unless_one_is_named(store, chat):
    store.add(
        [
            {"id": "a", "sentences": SENTENCES[:1], "translations": ["零号门开了。"]},
            {"id": "b", "sentences": SENTENCES[1:2]},
        ]
    )
    assert made(store.translate(translator="old", endpoint=chat.url, include_supplied=True)) == (2, 0, 0)
    assert made(store.translate(translator="new", endpoint=chat.url)) == (1, 0, 0)

    def translators(**options):
        store.rank(method="baseline-cn", clustering="one", **options)
        return [sentence.translator.partition("@")[0] for sentence in store.show()[0].sentences]

    assert translators() == ["supplied", "new"]
    assert translators(translator="old") == ["old", "old"]
    with pytest.raises(TranslationError, match="1 of 2 English sentences lack"):
        translators(translator="supplied")
    with pytest.raises(TranslationError, match="no translations by other; it has some by new@"):
        translators(translator="other")


def test_summarize_translates_in_one_step_and_labels_the_result(chat, cli, tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(SENTENCES))
    for format_ in ("text", "markdown"):
        done = cli(
            "summarize",
            "a.txt",
            "--method",
            "corank",
            "--translator",
            "m",
            "--endpoint",
            chat.url,
            "--format",
            format_,
        )
        assert all(
            text in done.stdout
            for text in (SENTENCES[0], TRANSLATIONS[0], "Machine translation by m@127.0.0.1")
        )
    (summary,) = summarize(GATES, to="zh", sentences=1, translator="m", endpoint=chat.url)
    assert summary.text in TRANSLATIONS
    assert summary.sentences[0].machine_translated


def test_an_endpoint_needs_a_model(store, chat):
    with pytest.raises(OptionError, match="`endpoint` needs `translator`"):
        store.translate(endpoint=chat.url)


def test_only_a_translator_that_has_never_succeeded_is_given_up(store, chat):
    echoed = [f"Who knows {n}?" for n in range(2 * TRIAL_SENTENCES)]
    store.add({"id": "b", "sentences": ["3-1", *echoed]})
    with pytest.raises(TranslationError, match="any of the first"):
        store.translate(translator="m", endpoint=chat.url, batch_size=1)
    assert len(chat.batches) == TRIAL_SENTENCES
    store.add({"id": "a", "sentences": SENTENCES[:1]})
    assert made(store.translate(translator="m", endpoint=chat.url)) == (1, 0, len(echoed))
    store.add({"id": "c", "sentences": SENTENCES[1:]})
    assert made(store.translate(translator="m", endpoint=chat.url)) == (3, 0, len(echoed))


def test_search_explain_and_graphs_tell_machine_translation_from_supplied(store, chat, cli):
    store.add([GATES, {"id": "port", "sentences": ["The port is shut."], "translations": ["港口关闭了。"]}])
    store.translate(translator="m", endpoint=chat.url)
    store.rank(method="corank", clustering="none")
    for command in (("search", "号门"), ("explain", "gates:0")):
        assert "Machine translation by m@127.0.0.1" in cli(*command).stdout
    for command in (("search", "港口"), ("search", "gate"), ("explain", "port:0")):
        assert "Machine" not in cli(*command).stdout
    makers = {maker for cluster in (1, 2) for maker in store.to_igraph(cluster).vs["translator"]}
    assert makers == {None, "supplied", "m@127.0.0.1"}


def test_filters_keep_other_documents_from_the_endpoint(store, chat, cli):
    records = [GATES, {"id": "secret", "text": "The merger is off."}]
    summarize(records, method="corank", match="gate", translator="m", endpoint=chat.url)
    store.add(records)
    assert cli("translate", "--match", "gate", "--translator", "m", "--endpoint", chat.url).returncode == 0
    assert chat.batches == [SENTENCES, SENTENCES]


def test_untranslated_documents_can_be_left_out(store, caplog):
    store.add([{**GATES, "translations": TRANSLATIONS}, {"id": "rest", "text": "Who knows? Nobody."}])
    with pytest.raises(TranslationError, match=r"2 of 6 .* `skip_untranslated` leaves out 1 document"):
        store.rank(method="corank")
    assert store.rank(method="corank", skip_untranslated=True).documents == 1
    assert "leaves out 1 document" in caplog.text
    assert store.rank(update=True).documents == 1


def test_without_a_store_the_advice_is_an_option():
    with pytest.raises(TranslationError, match=r"translator=MODEL adds them$"):
        summarize([GATES], method="corank", skip_untranslated=True)


def translated_into(store, lang):
    query = f"SELECT text FROM sentences WHERE translation_of IS NOT NULL AND lang = '{lang}' ORDER BY id"
    return [text for (text,) in store.sql(query)]


def test_each_direction_translates_only_the_originals_in_the_other_language(store, chat):
    store.add([{"id": "a", "sentences": SENTENCES[:2]}, {"id": "b", "sentences": [*TRANSLATIONS[2:], "AP"]}])
    assert made(store.translate(to="en", translator="m", endpoint=chat.url)) == (3, 0, 0)
    assert "Chinese into English" in chat.seen[0]["body"]["messages"][0]["content"]
    assert made(store.translate(translator="m", endpoint=chat.url)) == (2, 0, 0)
    assert made(store.translate(to="en", translator="m", endpoint=chat.url)) == (0, 0, 0)
    assert chat.batches == [TRANSLATIONS[2:], SENTENCES[:2]]
    assert translated_into(store, "en") == [*SENTENCES[2:], "AP"]
    assert translated_into(store, "zh") == TRANSLATIONS[:2]
    assert store.check() == []


@pytest.mark.parametrize(("to", "sources"), [("zh", SENTENCES), ("en", TRANSLATIONS)])
def test_a_translation_can_be_limited_to_a_runs_summaries(store, chat, to, sources):
    store.add({"id": "gates", "sentences": sources})
    first = store.rank(sentences=1)
    store.rank(sentences=2)
    for run, new in ((first.id, 1), (None, 1)):
        report = store.translate(to=to, picked=True, run=run, translator="m", endpoint=chat.url)
        assert made(report) == (new, 0, 0)
    asked = [sentence for batch in chat.batches for sentence in batch]
    assert sorted(asked) == [sentence.text for sentence in store.show()[0].sentences]
    with pytest.raises(OptionError, match="goes with"):
        store.translate(to=to, run=first.id)


def test_english_translations_are_found_and_explained_but_change_no_run(store, chat, tmp_path):
    store.add([{"id": "a", "sentences": SENTENCES[:1], "translations": TRANSLATIONS[:1]}])
    store.add({"id": "b", "sentences": TRANSLATIONS[1:]})
    before = store.rank(to="zh", clustering="one")
    store.report(tmp_path / "before.html")
    store.translate(to="en", translator="m", endpoint=chat.url)
    store.report(tmp_path / "after.html")
    assert (tmp_path / "after.html").read_text() == (tmp_path / "before.html").read_text()
    assert store.rank(to="zh", clustering="one").signature == before.signature

    (hit,) = store.search("gate 2")
    assert (hit.lang, hit.text, hit.original) == ("en", SENTENCES[2], TRANSLATIONS[2])
    for sentence in (hit.id, "b:1"):
        about = store.explain(sentence)
        assert (about.lang, about.text, about.translation) == ("zh", TRANSLATIONS[2], SENTENCES[2])
        assert (about.translator, about.score) == (hit.translator, hit.score)
    assert store.check() == []
