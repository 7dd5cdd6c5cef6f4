"""Measure `ask` and `search`, on the parts of each set that `fit_answers.py` does not fit on.

Usage: python scripts/measure_answers.py DATA_FOLDER WORK_FOLDER [PART...] [--models] [--sample N]
       python scripts/measure_answers.py --time STORE...

The parts are `answers`, `silence`, `search`, `summaries` and `meetings`. The work folder keeps the stores.
`--time` takes any stores with titles, such as those of scripts/generate_corpus.py.
"""

import argparse
import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from question_sets import FOLDS, NEWS, Item, Sets, fold_of
from scipy.sparse import csc_array

from graphsum import Answer, Store, Summary, rouge
from graphsum.text.characters import has_han, normalise
from graphsum.text.words import Segmenter
from graphsum.translation.dictionary import Dictionary

EVERYDAY = Path(__file__).with_name("everyday_questions.txt").read_text("utf-8").splitlines()
"""Written by a model, without a look at what the articles hold."""
TIMED = 20
TIMED_FORMS = (
    ("What happened to {}?", "How many {}?", "Describe {}. What were the causes?", "Who {}?"),
    ("{}是怎么回事？", "{}有多少？", "介绍{}。原因是什么？", "谁{}？"),
)


class Baseline:
    """BM25 of the sentence plus BM25 of its document, on stems, or on Chinese words and pairs of characters.

    Across languages, Chinese is read as its glosses. It is never silent.
    """

    def __init__(self, store: Store, *, across: bool) -> None:
        self.across, self.columns = across, {}
        rows = store.sql("SELECT document_id, text FROM sentences ORDER BY id").rows
        self.texts, self.owners = [text for _, text in rows], np.array([owner for owner, _ in rows])
        cells = [
            (row, self.columns.setdefault(term, len(self.columns)), count)
            for row, text in enumerate(self.texts)
            for term, count in self._terms(text).items()
        ]
        sentences, terms, counts = map(np.array, zip(*cells, strict=True))
        self.of_sentences = self._weigh(
            csc_array((counts, (sentences, terms)), (len(rows), len(self.columns))), 0.3
        )
        shape = self.owners.max() + 1, len(self.columns)
        self.of_documents = self._weigh(csc_array((counts, (self.owners[sentences], terms)), shape), 0.75)

    def first(self, question: str) -> str:
        asked = [self.columns[term] for term in self._terms(question) if term in self.columns]
        scores = (
            self.of_sentences[:, asked].sum(axis=1) + self.of_documents[:, asked].sum(axis=1)[self.owners]
        )
        return self.texts[scores.argmax()]

    def _terms(self, text: str) -> dict[str, float]:
        if self.across:
            return Dictionary().terms(text)
        pairs = re.findall(r"(?=([一-鿿]{2}))", normalise(text)) if has_han(text) else []
        return Counter([*Segmenter().terms(text), *pairs])

    @staticmethod
    def _weigh(counts: csc_array, b: float) -> csc_array:
        lengths, holders = counts.sum(axis=1), np.diff(counts.indptr)
        rarity = np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5)).repeat(holders)
        half = 1.2 * (1 - b + b * lengths[counts.indices] / lengths.mean())
        return csc_array(
            (rarity * counts.data / (counts.data + half), counts.indices, counts.indptr), counts.shape
        )


def first_of(answer: Answer) -> str:
    sentences = [*answer.sentences, *(s for other in answer.other_languages for s in other.sentences)]
    return sentences[0].text if sentences else ""


def sample_of(items: Sequence[Item], given: argparse.Namespace) -> Sequence[Item]:
    return random.Random(0).sample(items, given.sample) if given.sample < len(items) else items


def measure_answers(sets: Sets, given: argparse.Namespace) -> None:
    print("| set | questions | BM25 | right | silent | closest passages | sure (0.8) | of those, right |")
    sure: list[bool] = []
    for label, every in sets.held_out().items():
        items = sample_of(every, given)
        stores = {name: sets.store(name) for name in {item.store for item in items}}
        plain = float("nan")
        if not given.no_baseline:
            baselines = {name: Baseline(store, across="store" in label) for name, store in stores.items()}
            plain = statistics.fmean(i.is_answered_by(baselines[i.store].first(i.question)) for i in items)
        answers = [stores[item.store].ask(item.question, models=given.models) for item in items]
        right = [item.is_answered_by(first_of(a)) for item, a in zip(items, answers, strict=True)]
        own = [is_right for is_right, a in zip(right, answers, strict=True) if a.confidence >= 0.8]
        sure += own
        shares = right, [not a for a in answers], [a.is_tentative for a in answers]
        cells = (f"{value:.2f}" for value in (plain, *map(statistics.fmean, shares)))
        print(
            f"| {label} | {len(items)} | {' | '.join(cells)} | {len(own)} | {np.mean(own or [np.nan]):.2f} |",
            flush=True,
        )
    print(f"Of {len(sure)} answers with a confidence of 0.8 or more, {statistics.fmean(sure):.3f} are right.")


def measure_silence(sets: Sets, given: argparse.Namespace) -> None:
    """Each question is put to a store that lacks its passage, and a quarter of the others."""
    print("| its passage removed | questions | silent | silent, or only closest passages |")
    for label in ("XQuAD, English", "XQuAD, Chinese", "NewsQA"):
        items = sample_of(sets.held_out()[label], given)
        stores = [sets.store(items[0].store, fold) for fold in range(FOLDS)]
        answers = [stores[fold_of(i.document)].ask(i.question, models=given.models) for i in items]
        shares = [not a for a in answers], [not a or a.is_tentative for a in answers]
        print(
            f"| {label} | {len(items)} |", *(f"{statistics.fmean(own):.2f} |" for own in shares), flush=True
        )


def measure_search(sets: Sets, given: argparse.Namespace) -> None:
    for name in NEWS:
        store, titled = sets.store(name), [record for record in sets.documents(name) if record.get("title")]
        records = random.Random(0).sample(titled, min(given.sample, 120))
        found = [r["id"] in (hit.document for hit in store.search(r["title"], limit=5)) for r in records]
        print(
            f"{name}: a headline finds its article in the first five hits {sum(found)} of {len(found)} times"
        )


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


def measure_summaries(sets: Sets, given: argparse.Namespace) -> None:
    topics, articles = sets.read("duc2006-topics"), sets.read("duc2006")
    budget, titled = {"words": 250, "overflow": True}, "{title}. {query}"
    with sets.store("duc2006") as store:
        for label, form in (("title and question", titled), ("question alone", "{query}")):
            answers = [store.ask(form.format(**topic), models=given.models, **budget) for topic in topics]
            report_rouge(label, answers, topics)
            report(f"DUC 2006, {label}: silent", [not answer for answer in answers])
        report("everyday questions: silent", [not store.ask(q, models=given.models) for q in EVERYDAY])
    if given.no_baseline:
        return
    with Store(":memory:") as store:
        store.add(articles, jobs=1)
        summaries = [focused(store, topic["topic"], titled.format(**topic), **budget) for topic in topics]
        report_rouge("rank --query, topics given", summaries, topics)


def measure_meetings(sets: Sets, given: argparse.Namespace) -> None:
    texts = {meeting["id"]: meeting["text"] for meeting in sets.read("qmsum")}
    questions = [question for question in sets.read("qmsum-topics") if question.get("spans")]
    tuned = [question["topic"] in sorted(texts)[::2] for question in questions]

    def inside(question: dict[str, Any], answer: Any) -> float:
        lines = [texts[question["topic"]].count("\n", 0, sentence.start) for sentence in answer.sentences]
        hits = [any(first <= line <= last for first, last in question["spans"]) for line in lines]
        return statistics.fmean(hits or [0])

    with sets.store("qmsum") as store:
        shares = [inside(q, store.ask(q["query"], document=q["topic"], words=70)) for q in questions]
        report("QMSum: picks inside the gold spans", shares, tuned)
        if given.no_baseline:
            return
        shares = [inside(q, focused(store, q["topic"], q["query"], words=70)) for q in questions]
        report("QMSum, rank --query: picks inside the gold spans", shares, tuned)


def timed_questions(store: Store) -> list[str]:
    """Made of the store's own titles, since a generated corpus has no real words."""
    [(size,)] = store.sql("SELECT count(*) FROM documents")
    titles = store.sql("SELECT title FROM documents WHERE id % ? = 0", [max(size // TIMED, 1)])
    return [
        TIMED_FORMS[has_han(title)][index % 4].format(title.lower()) for index, (title,) in enumerate(titles)
    ]


def measure_time(path: Path, models: bool) -> None:
    """Processor time of the quicker of two calls, so warm. It also runs on the released version."""
    store, options = Store(path), {"models": True} if models else {}

    def seconds(question: str) -> float:
        started = time.process_time()
        store.ask(question, **options)
        return time.process_time() - started

    questions = timed_questions(store)
    times = [1000 * min(seconds(question) for _ in range(2)) for question in questions]
    [(documents,)] = store.sql("SELECT count(*) FROM current_documents")
    print(f"{documents:,} articles: mean {statistics.fmean(times):.0f} ms, slowest {max(times):.0f} ms")


PARTS = {
    "answers": measure_answers,
    "silence": measure_silence,
    "search": measure_search,
    "summaries": measure_summaries,
    "meetings": measure_meetings,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", metavar="DATA_FOLDER")
    parser.add_argument("work", type=Path, nargs="?", metavar="WORK_FOLDER")
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--models", action="store_true")
    parser.add_argument("--sample", type=int, default=10**6, metavar="N", help="questions of each set")
    parser.add_argument("--no-baseline", action="store_true", help="leave out BM25 and `rank --query`")
    parser.add_argument("--time", type=Path, nargs="+", default=[], metavar="STORE")
    given = parser.parse_args()
    for part in (given.parts or PARTS) if given.work else ():
        PARTS[part](Sets(given.data, given.work), given)
    for path in given.time:
        measure_time(path, given.models)


if __name__ == "__main__":
    main()
