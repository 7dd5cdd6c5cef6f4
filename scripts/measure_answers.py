"""Measure `ask`: ROUGE on DUC 2006, picks inside QMSum's gold spans, silence, and time by the store's size.

Usage: python scripts/measure_answers.py DATA_FOLDER [--time STORE...]

Each figure is given for the half that `ask` was tuned on, for the other half, and for all.
"""

import argparse
import gzip
import json
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from graphsum import Store, rouge

EVERYDAY = Path(__file__).with_name("everyday_questions.txt").read_text("utf-8").splitlines()
"""Written by a model, without a look at what the articles hold."""
TIMED = (
    "How many people were killed in the London bombings?",
    "What is the dispute between Google and China about?",
    "Why are oil prices rising?",
    "What did the government say about trade with Japan?",
    "When will the company report its profit for the year?",
    "Who won the French presidential election?",
    "Angela Merkel",
    "How do you make sourdough bread?",
)


def read(data: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(data / f"{name}.jsonl.gz") as lines:
        return list(map(json.loads, lines))


def report(label: str, values: Sequence[float], tuned: Sequence[bool] | None = None) -> None:
    """In percent. Unless told otherwise, every other value was tuned on."""
    tuned = tuned or [index % 2 == 0 for index in range(len(values))]
    halves = ([v for v, is_tuned in zip(values, tuned, strict=True) if is_tuned == t] for t in (True, False))
    cells = (f"{100 * statistics.fmean(part):.1f}" for part in (*halves, values))
    print(f"| {label} ({len(values)}) | {' | '.join(cells)} |", flush=True)


def measure_news(data: Path) -> None:
    topics = read(data, "duc2006-topics")
    with Store(":memory:") as store:
        store.add(({**article, "topic": None} for article in read(data, "duc2006")), jobs=1)
        for label, form in (("title and question", "{title}. {query}"), ("question alone", "{query}")):
            answers = [store.ask(form.format(**topic), words=250, overflow=True) for topic in topics]
            scores = [
                rouge([s.text for s in sorted(a.sentences, key=lambda s: s.pick)], t["references"], limit=250)
                if a
                else None
                for a, t in zip(answers, topics, strict=True)
            ]
            for metric in ("ROUGE-1", "ROUGE-2"):
                report(
                    f"DUC 2006, {label}: {metric} recall", [s[metric].recall.mean if s else 0 for s in scores]
                )
            report(f"DUC 2006, {label}: silent", [not answer for answer in answers])
        report("everyday questions: silent", [not store.ask(question) for question in EVERYDAY])


def measure_meetings(data: Path) -> None:
    texts = {meeting["id"]: meeting["text"] for meeting in read(data, "qmsum")}
    questions = [question for question in read(data, "qmsum-topics") if question.get("spans")]
    inside = []
    with Store(":memory:") as store:
        store.add(read(data, "qmsum"), jobs=1)
        for question in questions:
            answer = store.ask(question["query"], document=question["topic"], words=70)
            lines = [texts[question["topic"]].count("\n", 0, s.start) for s in answer.sentences]
            hits = [any(first <= line <= last for first, last in question["spans"]) for line in lines]
            inside.append(statistics.fmean(hits or [0]))
    tuned = sorted(texts)[::2]
    report("QMSum: picks inside the gold spans", inside, [q["topic"] in tuned for q in questions])


def measure_time(path: Path) -> None:
    """CPU time of the quickest of three calls, so warm."""
    store = Store(path, read_only=True)

    def seconds(question: str) -> float:
        started = time.process_time()
        store.ask(question)
        return time.process_time() - started

    times = [1000 * min(seconds(question) for _ in range(3)) for question in TIMED]
    [(documents,)] = store.sql("SELECT count(*) FROM current_documents")
    print(f"{documents:,} articles: mean {statistics.fmean(times):.0f} ms, slowest {max(times):.0f} ms")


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


if __name__ == "__main__":
    main()
