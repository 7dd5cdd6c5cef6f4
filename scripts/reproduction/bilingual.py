"""The methods of Wan's "Using Bilingual Information for Cross-Language Document Summarization" (ACL 2011).

The paper's Chinese references are not public, so these are other data, and no reproduction of its table.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphsum import Evaluation, Run
from reproduction.corpus import NTREX, WMT, Corpus, read_records
from reproduction.markdown import marked, table, with_interval, with_test
from reproduction.plots import Panel, plot

BASELINES = ("baseline-en", "baseline-cn")
SYSTEMS: dict[str, dict[str, Any]] = {
    **{method: {"method": method} for method in (*BASELINES, "simfusion", "corank")},
    "coverage --to zh": {"method": "coverage", "to": "zh"},
}
METRICS = ("ROUGE-2", "ROUGE-W-1.2", "ROUGE-L", "ROUGE-SU4")
SWEEPS = (
    ("simfusion", "lambda_", "λ", [step / 10 for step in range(11)]),
    ("corank", "alpha", "α", [step / 10 for step in range(1, 10)]),
)
# The references are headlines.
ONE_SENTENCE = {"clustering": "none", "per": "document", "sentences": 1}


def comparison(data: Path, out: Path) -> Iterator[str]:
    corpus = Corpus(data / WMT, data / WMT)
    runs = {name: corpus.rank(**options, **ONE_SENTENCE) for name, options in SYSTEMS.items()}
    found = {name: corpus.score(run, runs["baseline-cn"]) for name, run in runs.items()}
    found["the first sentence"] = _first_translations(data / WMT)
    yield "# Chinese summaries of English news"
    yield (
        f"WMT news: one sentence for each of {runs['corank'].documents} articles, against translations of "
        "its headline. F × 100 over segmented words, with 95% intervals."
    )
    columns = ["method", *METRICS, "ROUGE-2 less baseline-cn's"]
    yield table(columns, ([name, *_scores(evaluation)] for name, evaluation in found.items()))
    yield from _sweeps(corpus, {name: found[name].scores["ROUGE-2"].f.mean for name in BASELINES}, out)
    yield from _topics(data / NTREX)


def _first_translations(path: Path) -> Evaluation:
    """`lead` does not translate, so it gets the translations as documents."""
    translated = [{"id": row["id"], "sentences": row["translations"]} for row in read_records(path)]
    corpus = Corpus(translated, path)
    return corpus.score(corpus.rank(method="lead", **ONE_SENTENCE))


def _scores(found: Evaluation) -> list[str]:
    difference = with_test(found.comparisons["ROUGE-2"].f) if found.comparisons else ""
    return [*(with_interval(found.scores[metric].f) for metric in METRICS), difference]


def _sweeps(corpus: Corpus, baselines: dict[str, float], out: Path) -> Iterator[str]:
    panels = []
    for method, option, symbol, values in SWEEPS:
        runs = [corpus.rank(method=method, **ONE_SENTENCE, **{option: value}) for value in values]
        scores = [corpus.score(run).scores["ROUGE-2"].f for run in runs]
        rows: list[list[object]] = [["ROUGE-2 F", *map(marked, scores)]]
        if method == "corank":
            rows.append(["most steps", *(run.steps for run in runs)])
            rows.append(["converged", *(_converged(run) for run in runs)])
        yield f"`{method}` by {symbol}:"
        yield table([symbol, *map(str, values)], rows)
        panels.append(Panel(symbol, "ROUGE-2 F", values, {method: scores}, baselines))
    yield plot(out / "bilingual-sweep.png", panels)


def _topics(path: Path) -> Iterator[str]:
    corpus = Corpus([row for row in read_records(path) if row.get("topic")], path)
    rows = []
    for name, options in SYSTEMS.items():
        run = corpus.rank(**options, clustering="given", per="cluster", sentences=5)
        summaries = corpus.store.show(run=run.id)
        picked = sum(len(summary.sentences) for summary in summaries)
        iteration = [run.steps, f"{run.residual:.1e}", _converged(run)] if run.steps else [""] * 3
        rows.append([name, len(summaries), picked, *iteration])
    yield f"NTREX: five sentences for each of {run.clusters} topics ({run.documents} articles), unscored."
    yield table(["method", "summaries", "sentences", "most steps", "largest residual", "converged"], rows)


def _converged(run: Run) -> str:
    return "yes" if run.converged else "no"
