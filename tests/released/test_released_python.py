"""A program written against release 0.1.0: every exported name, method, argument and field."""

import datetime
import json
from dataclasses import asdict

import pytest

import graphsum
from tests.released.sample import ENGLISH, RECORDS, REFERENCES
from tests.released.surface import COLUMNS, FIELDS, select
from tests.support import write_jsonl

WORKERS = {"jobs": 1, "scheduler": None}
FILTERS = {"since": "2024-03", "until": datetime.date(2024, 3, 6), "topic": ["sea"], "match": "noon"}
READING = {f"{name}_field": name[::-1] for name in ("text", "id", "title", "topic", "date", "url")}
READING |= {"encoding": "utf-16", "date_order": "dmy", "input_format": "jsonl"}
ODD_RECORD = {"txet": ENGLISH[0], "di": "a", "eltit": "T", "cipot": "sea", "etad": "02/03/2024", "lru": "u"}
RANKINGS = [
    {"method": "collab", "links": "union", "lambda_": 0.7, "damping": 0.8, "position_bias": 2, "words": 9},
    {"method": "coverage", "to": "zh", "skip_untranslated": True, "chars": 20, "overflow": True},
    {"method": "corank", "alpha": 0.3, "skip_untranslated": True, "sentences": 1},
    {"query": "storms", "per": "cluster", "ratio": 0.5},
    *({"method": name, "skip_untranslated": True} for name in ("simfusion", "baseline-en", "baseline-cn")),
    *({"method": "collab", "links": links} for links in ("uniform", "inter", "intra")),
    *({"method": "lead", "per": "document", "clustering": name} for name in ("auto", "given", "one", "none")),
    *(
        {"method": "lead", "clustering": name, "clusters": 2, "seed": 3}
        for name in ("average", "complete", "divisive", "kmeans", "random")
    ),
]


def assert_is(result, name):
    assert isinstance(result, getattr(graphsum, name))
    assert set(FIELDS[name].split()) <= asdict(result).keys()


def test_every_name_is_exported_and_the_errors_keep_their_bases():
    bases = {
        "GraphsumError": Exception,
        "InputError": Exception,
        "NotFoundError": LookupError,
        "OptionError": ValueError,
        "StoreBusyError": graphsum.StoreError,
        "StoreError": Exception,
        "TranslationError": Exception,
        "WorkerError": Exception,
    }
    assert {*bases, *FIELDS, "Store", "summarize"} <= set(graphsum.__all__)
    for name, base in bases.items():
        error = getattr(graphsum, name)
        assert issubclass(error, base) and issubclass(error, graphsum.GraphsumError)
    assert graphsum.__version__[0].isdigit()


def test_failures_raise_the_same_errors(released, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a store. " * 100)
    for error, call in [
        (graphsum.OptionError, lambda: released.rank(words=0)),
        (graphsum.OptionError, lambda: released.rank(no_such_option=1)),
        (graphsum.NotFoundError, lambda: released.show(run=99)),
        (graphsum.InputError, lambda: graphsum.summarize([" "])),
        (graphsum.TranslationError, lambda: graphsum.summarize(ENGLISH, method="corank")),
        (graphsum.StoreError, graphsum.Store(tmp_path / "notes.txt").runs),
    ]:
        with pytest.raises(error):
            call()


def test_a_store_is_opened_in_the_same_ways(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHSUM_DB", str(tmp_path / "named.db"))
    assert graphsum.Store().path == tmp_path / "named.db"
    stages = []
    with graphsum.Store(path=":memory:", wait=1, progress=lambda stage, _, __: stages.append(stage)) as store:
        report = store.add(records=RECORDS)
        assert store.path is None
    store.close()
    assert_is(report, "IngestReport")
    assert_is(report.problems[0], "IngestProblem")
    assert stages and (report.added, report.skipped) == (5, 1)
    assert report.problems[0].reason in str(report.problems[0])


def test_ingest_add_and_summarize_take_the_reading_options(store, tmp_path):
    path = tmp_path / "odd.data"
    path.write_text(json.dumps(ODD_RECORD), "utf-16")
    assert store.ingest([path], folders_as_topics=False, on_conflict="report", **READING, **WORKERS).added
    assert store.add([ODD_RECORD], on_conflict="keep-both", **READING, **WORKERS).unchanged
    details = ("a", "T", "sea", "2024-03-02", "u")
    assert store.sql("SELECT name, title, topic, date, url FROM documents").rows == [details]
    assert store.add({"id": "a", "text": ENGLISH[1]}, on_conflict="replace").updated
    (summary,) = graphsum.summarize(texts=[ODD_RECORD], jobs=1, **READING)
    assert str(summary) == summary.text == ENGLISH[0]


def test_translate_and_summarize_take_the_translating_options(store, endpoint):
    options = {"translator": "m", "endpoint": endpoint, "batch_size": 1, "timeout": 30, "prefix": None}
    store.add(RECORDS)
    report = store.translate(include_supplied=True, **options, **FILTERS, **WORKERS)
    assert_is(report, "TranslationReport")
    assert (report.translated, report.failed) == (2, 0)
    (summary,) = graphsum.summarize(RECORDS, to="zh", user_dict=None, **options, **FILTERS)
    assert [sentence.original for sentence in summary.sentences] == ENGLISH[3:5]


@pytest.mark.parametrize("options", RANKINGS, ids=lambda options: "-".join(map(str, options.values())))
def test_rank_and_summarize_take_each_option_and_the_run_records_it(store, options):
    store.add(RECORDS[:4])
    run = store.rank(update=False, **options, **WORKERS)
    assert {name.rstrip("_"): value for name, value in options.items()}.items() <= run.parameters.items()
    texts = sorted(summary.text for summary in graphsum.summarize(RECORDS[:4], **options))
    assert texts and texts == sorted(summary.text for summary in store.show())


def test_rank_takes_filters_and_a_dictionary(released, tmp_path):
    (tmp_path / "words.txt").write_text("北岸\n", "utf-8")
    run = released.rank(user_dict=tmp_path / "words.txt", **FILTERS)
    assert_is(run, "Run")
    assert run.documents == 1 and released.runs()[-1] == run


def test_show_search_and_explain_take_their_arguments(released):
    (hit,) = released.search(text="reopened", run=1, limit=1, **FILTERS)
    (summary,) = released.show(run=1, document="port", cluster=hit.cluster, top=1, new=False, **FILTERS)
    explanation = released.explain(sentence="port:0", run=1)
    assert_is(hit, "Hit")
    assert_is(summary, "Summary")
    assert_is(summary.sentences[0], "SummarySentence")
    assert_is(explanation, "Explanation")
    assert explanation == released.explain(hit.id, run=1)
    parts, supporter = explanation.support, explanation.supporters[0]
    total = parts.base + parts.within_document + parts.cross_document + parts.cross_language
    assert total == pytest.approx(hit.score)
    assert {"id", "document", "position", "text", "part", "amount"} <= asdict(supporter).keys()


def test_evaluate_takes_its_arguments(released, tmp_path):
    references = write_jsonl(tmp_path / "references.jsonl", REFERENCES)
    evaluation = released.evaluate(references, run=1, against=2, stem=False, limit=50, unit="char")
    assert_is(evaluation, "Evaluation")
    for metric in ("ROUGE-1", "ROUGE-2", "ROUGE-L", "ROUGE-W-1.2", "ROUGE-SU4"):
        for measure in ("recall", "precision", "f"):
            score = getattr(evaluation.scores[metric], measure)
            difference = getattr(evaluation.comparisons[metric], measure)
            assert score.low <= score.mean <= score.high
            assert difference.low <= difference.mean <= difference.high and 0 < difference.p_value <= 1
    assert released.evaluate(run=1).clustering_f == 1


def test_sql_gives_rows_and_a_new_store_has_every_public_column(store):
    store.add(RECORDS)
    for view, columns in COLUMNS.items():
        assert store.sql(select(view)).columns == tuple(columns.split())
    rows = store.sql(query="SELECT name FROM documents WHERE topic = :topic", parameters={"topic": "books"})
    assert_is(rows, "Rows")
    assert (len(rows), rows[0], list(rows), rows.rows) == (1, ("library",), [("library",)], [("library",)])


def test_pages_files_and_graphs_are_made_in_the_same_ways(released, tmp_path):
    released.report(path=tmp_path / "page.html", run=2, top=1, **FILTERS)
    assert ENGLISH[3] in (tmp_path / "page.html").read_text("utf-8")
    released.export(path=tmp_path / "summaries", run=2, cluster=None, top=1, format="markdown")
    assert ENGLISH[3] in (tmp_path / "summaries").read_text("utf-8")
    networkx, igraph = released.to_networkx(cluster=1, run=4), released.to_igraph(cluster=1, run=4)
    assert sorted(networkx) == sorted(igraph.vs["sentence_id"])
    assert networkx.number_of_edges() == igraph.ecount() == released.runs()[3].edges


def test_remove_takes_its_arguments(released, tmp_path):
    path = write_jsonl(tmp_path / "late.jsonl", [{"id": "late", "date": "2025-01-01", "text": ENGLISH[0]}])
    released.ingest(path)
    choice = {"document": ["late"], "source": path, "since": "2025", "until": datetime.date(2025, 1, 1)}
    assert not released.remove(**choice, confirm=lambda removal: removal.done).done
    removal = released.remove(**choice, vacuum=True)
    assert_is(removal, "Removal")
    assert (removal.done, removal.documents) == (True, ("late",))
    assert released.remove(run=[3, 4]).runs == (3, 4)
