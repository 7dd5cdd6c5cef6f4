"""Measure `ask`: ROUGE on DUC 2006, picks inside QMSum's gold spans, silence, and time by the store's size.

Usage: python scripts/measure_answers.py DATA_FOLDER [--time STORE...]

Each figure is given for the half that `ask` was tuned on, for the other half, and for all. `--time`
takes stores of scripts/generate_corpus.py, and also ranks the first.
"""

import argparse
import gzip
import json
import shutil
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from graphsum import Store, Summary, rouge

EVERYDAY = Path(__file__).with_name("everyday_questions.txt").read_text("utf-8").splitlines()
"""Written by a model, without a look at what the articles hold."""
TIMED = 20


def read(data: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(data / f"{name}.jsonl.gz") as lines:
        return list(map(json.loads, lines))


def report(label: str, values: Sequence[float], tuned: Sequence[bool] | None = None) -> None:
    """In percent. Unless told otherwise, every other value was tuned on."""
    tuned = tuned or [index % 2 == 0 for index in range(len(values))]
    halves = ([v for v, is_tuned in zip(values, tuned, strict=True) if is_tuned == t] for t in (True, False))
    cells = (f"{100 * statistics.fmean(part):.1f}" for part in (*halves, values))
    print(f"| {label} ({len(values)}) | {' | '.join(cells)} |", flush=True)


def report_rouge(label: str, summaries: Sequence[Any], topics: Sequence[dict[str, Any]]) -> None:
    """A question that gets no answer scores 0."""
    picks = ([s.text for s in sorted(each.sentences, key=lambda s: s.pick)] for each in summaries)
    scores = [own and rouge(own, t["references"], limit=250) for own, t in zip(picks, topics, strict=True)]
    for metric in ("ROUGE-1", "ROUGE-2"):
        report(f"DUC 2006, {label}: {metric} recall", [s[metric].recall.mean if s else 0 for s in scores])


def focused(store: Store, topic: str, query: str, **budget: Any) -> Summary:
    store.rank(topic=topic, clustering="one", per="cluster", query=query, jobs=1, **budget)
    [summary] = store.show()
    store.remove(keep_runs=0)
    return summary


def measure_news(data: Path) -> None:
    topics, articles = read(data, "duc2006-topics"), read(data, "duc2006")
    budget, titled = {"words": 250, "overflow": True}, "{title}. {query}"
    with Store(":memory:") as store:
        store.add(({**article, "topic": None} for article in articles), jobs=1)
        for label, form in (("title and question", titled), ("question alone", "{query}")):
            answers = [store.ask(form.format(**topic), **budget) for topic in topics]
            report_rouge(label, answers, topics)
            report(f"DUC 2006, {label}: silent", [not answer for answer in answers])
        report("everyday questions: silent", [not store.ask(question) for question in EVERYDAY])
    with Store(":memory:") as store:
        store.add(articles, jobs=1)
        summaries = [focused(store, topic["topic"], titled.format(**topic), **budget) for topic in topics]
        report_rouge("rank --query, topics given", summaries, topics)


def measure_meetings(data: Path) -> None:
    texts = {meeting["id"]: meeting["text"] for meeting in read(data, "qmsum")}
    questions = [question for question in read(data, "qmsum-topics") if question.get("spans")]
    tuned = [question["topic"] in sorted(texts)[::2] for question in questions]

    def inside(question: dict[str, Any], answer: Any) -> float:
        lines = [texts[question["topic"]].count("\n", 0, sentence.start) for sentence in answer.sentences]
        hits = [any(first <= line <= last for first, last in question["spans"]) for line in lines]
        return statistics.fmean(hits or [0])

    with Store(":memory:") as store:
        store.add(read(data, "qmsum"), jobs=1)
        shares = [inside(q, store.ask(q["query"], document=q["topic"], words=70)) for q in questions]
        report("QMSum: picks inside the gold spans", shares, tuned)
        shares = [inside(q, focused(store, q["topic"], q["query"], words=70)) for q in questions]
        report("QMSum, rank --query: picks inside the gold spans", shares, tuned)


def timed_questions(store: Store) -> list[str]:
    """Made of the store's own titles, since a generated corpus has no real words."""
    [(size,)] = store.sql("SELECT count(*) FROM documents")
    titles = store.sql("SELECT title FROM documents WHERE id % ? = 0", [max(size // TIMED, 1)])
    forms = ("What happened to {}?", "How many {}?", "Describe {}. What were the causes?", "Who {}?")
    return [forms[index % len(forms)].format(title.lower()) for index, (title,) in enumerate(titles)]


def measure_time(path: Path) -> None:
    """Processor time of the quickest of three calls, so warm."""
    store = Store(path, read_only=True)

    def seconds(question: str) -> float:
        started = time.process_time()
        store.ask(question)
        return time.process_time() - started

    questions = timed_questions(store)
    times = [1000 * min(seconds(question) for _ in range(3)) for question in questions]
    answered = sum(bool(store.ask(question)) for question in questions)
    [(documents,)] = store.sql("SELECT count(*) FROM current_documents")
    print(
        f"{documents:,} articles: mean {statistics.fmean(times):.0f} ms, slowest {max(times):.0f} ms; "
        f"{answered} of {len(questions)} answered"
    )


def measure_rank(path: Path) -> None:
    """Processor time, on a copy of a store that has no run yet."""
    with TemporaryDirectory() as folder:
        store = Store(shutil.copy(path, folder))
        started = time.process_time()
        run = store.rank(jobs=1)
        print(f"a full rank of {run.documents:,} articles: {time.process_time() - started:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", metavar="DATA_FOLDER")
    parser.add_argument("--time", type=Path, nargs="+", default=[], metavar="STORE")
    given = parser.parse_args()
    if given.data:
        print("| percent (of how many) | tuned on | held out | all |\n| --- | ---: | ---: | ---: |")
        measure_news(given.data)
        measure_meetings(given.data)
    for path in given.time:
        measure_time(path)
    if given.time:
        measure_rank(given.time[0])


if __name__ == "__main__":
    main()
