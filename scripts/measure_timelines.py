"""Measure `timeline` on Timeline17 and Entities beside a simple baseline, and fit its weights.

Usage: python scripts/measure_timelines.py DATA_FOLDER [--fit] [--tilse]

As in Gholipour Ghalandari and Ifrim (ACL 2020), a system is told the topic's keywords, and each reference's
range, number of days and mean sentences a day. F is that of the mean precision and recall.
Each topic is scored with weights fitted on all the others. `--fit` then writes those fitted on all topics.
`--tilse` scores the same timelines with that package too, which must be importable and needs Perl.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from graphsum import Store
from graphsum.evaluation.references import sentences_of
from graphsum.evaluation.timelines import Days, grams, score_timeline
from graphsum.methods import timeline as method
from graphsum.methods.timeline.candidates import Shape, Weights, usable_ties
from graphsum.methods.timeline.days import day_features
from graphsum.methods.timeline.evidence import Evidence
from graphsum.methods.timeline.sentences import sentence_features
from graphsum.model.filters import Filters
from graphsum.model.timelines import Overlap
from graphsum.pipeline.timeline import Request, gather_evidence, shape_of
from graphsum.store.documents import citable_articles
from graphsum.store.filters import filtered_documents

METRICS = ("aligned ROUGE-1", "aligned ROUGE-2", "dates")
# The paper cuts the references of Entities to the articles' span, and widens the range by a week.
MARGINS = {"timeline17": 0, "entities": 7}
PENALTIES = {"days": 0.01, "sentences": 0.005}
# ROUGE cannot tell whether a sentence reads well alone, so these may not go against the reader.
BOUNDS = {
    "sentences.opening": (0.5, None),
    "sentences.lone_opening": (1.5, None),
    "sentences.on_subject": (0, None),
    "days.named_in_lead": (0, None),
    "sentences.named": (0.5, None),
    "sentences.has_subject": (0.3, None),
    "sentences.unfinished": (None, -1.5),
    "sentences.vague": (None, -1),
    "sentences.landmark": (None, -1),
    "sentences.quoted": (None, -0.3),
    "sentences.personal": (None, -0.8),
}

Choice = tuple[dict[str, np.ndarray], np.ndarray]
"""The features of some candidates, and how good each is."""


@dataclass
class Task:
    corpus: str
    topic: str
    is_watched: bool
    """Whether the features were chosen with this topic's scores in view."""
    reference: Days
    keywords: list[str]
    evidence: Evidence
    shape: Shape
    whole: Evidence
    """Of all the topic's articles, with no query."""

    @cached_property
    def choices(self) -> dict[str, list[Choice]]:
        evidence, wanted = self.evidence, {day.toordinal(): text for day, text in self.reference.items()}
        usable = usable_ties(evidence, self.shape)
        days = np.unique(evidence.days[usable])
        by_day = []
        for day in wanted.keys() & days.tolist():
            ties = np.flatnonzero(usable & (evidence.days == day))
            merits = np.array([overlap(evidence.texts[row], wanted[day]) for row in evidence.rows[ties]])
            by_day.append((sentence_features(evidence, ties), merits**4 / max(merits.max() ** 3, 1e-9)))
        return {
            "days": [(day_features(evidence, days), 1.0 * np.isin(days, list(wanted)))],
            "sentences": by_day,
        }


def overlap(text: str, reference: str) -> float:
    pairs = ((grams(text, size), grams(reference, size)) for size in (1, 2))
    return sum((own & theirs).total() / max(own.total() + theirs.total(), 1) for own, theirs in pairs)


def read(data: Path, name: str) -> list[dict]:
    with gzip.open(data / f"{name}.jsonl.gz") as lines:
        return list(map(json.loads, lines))


def tasks_of(data: Path, corpus: str) -> Iterator[Task]:
    articles = read(data, corpus)
    for index, row in enumerate(read(data, f"{corpus}-timelines")):
        own = [article for article in articles if article["topic"] == row["topic"]]
        span = sorted(article["date"][:10] for article in own)
        with Store(":memory:") as store:
            store.add(own, jobs=1)
            with store._database.reading() as session:
                whole = Evidence(citable_articles(session, filtered_documents(session, Filters())), None)
                for days in row["timelines"]:
                    kept = [day for day in days if corpus != "entities" or span[0] <= day[0] <= span[-1]]
                    reference = {date.fromisoformat(day): text for day, text in kept}
                    first, last = min(reference).toordinal(), max(reference).toordinal()
                    bounds = (date.fromordinal(d) for d in (first - MARGINS[corpus], last + MARGINS[corpus]))
                    size = round(np.mean([len(sentences_of(text)) for text in reference.values()]))
                    query = " ".join(row["keywords"])
                    request = Request(Filters(*map(str, bounds)), None, query, len(reference), size)
                    evidence = gather_evidence(session, request)
                    told = reference, row["keywords"], evidence, shape_of(request, evidence), whole
                    yield Task(corpus, row["topic"], index % 2 == 0, *told)


def fit(tasks: Sequence[Task]) -> Weights:
    """Softmax regression over each set of candidates. Every topic weighs the same."""
    shares = Counter(task.topic for task in tasks)
    weights = {}
    for part, penalty in PENALTIES.items():
        names = list(tasks[0].choices[part][0][0])
        tables, targets = [], []
        for task in tasks:
            total = sum(merits.sum() for _, merits in task.choices[part]) * shares[task.topic] * len(shares)
            tables += [np.column_stack(list(features.values())) for features, _ in task.choices[part]]
            targets += [merits / total for _, merits in task.choices[part]]
        bounds = [BOUNDS.get(f"{part}.{name}", (None, None)) for name in names]
        fitted = regress(tables, targets, penalty, bounds)
        weights[part] = dict(zip(names, fitted.round(3).tolist(), strict=True))
    return weights


def regress(tables: list[np.ndarray], targets: list[np.ndarray], penalty: float, bounds: list) -> np.ndarray:
    table, target, sizes = np.concatenate(tables), np.concatenate(targets), list(map(len, targets))
    starts = np.cumsum([0, *sizes[:-1]])
    totals = np.add.reduceat(target, starts).repeat(sizes)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        logs = scores - np.logaddexp.reduceat(scores, starts).repeat(sizes)
        slope = table.T @ (totals * np.exp(logs) - target) + 2 * penalty * weights
        return penalty * weights @ weights - target @ logs, slope

    return minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds).x


def ours(evidence: Evidence, shape: Shape, weights: Weights) -> Days:
    entries = method.choose_entries(evidence, shape, weights)
    texts = ((entry.day, [evidence.texts[row] for row in evidence.rows[entry.ties]]) for entry in entries)
    return {date.fromordinal(day): " ".join(own) for day, own in texts}


def baseline(task: Task) -> Days:
    """Days by the sentences that name them, where a written date counts twice and a keyword doubles it.

    A day's candidates are those sentences, and the first five of the articles of that day and the next. The
    picks are nearest to their centroid.
    """
    evidence, shape = task.whole, task.shape
    has_keyword = np.array([any(word in text.lower() for word in task.keywords) for text in evidence.texts])
    counts = evidence.is_named * (1 + evidence.is_written) * (1 + has_keyword[evidence.rows])
    days, places = np.unique(evidence.days, return_inverse=True)
    scores = np.bincount(places, counts) * (days >= shape.first) * (days <= shape.last)
    timeline = {}
    for day in days[np.argsort(-scores, kind="stable")[: min(shape.days, np.count_nonzero(scores))]].tolist():
        is_candidate = np.isin(evidence.published[evidence.owners], [day, day + 1]) & (evidence.places < 5)
        is_candidate[evidence.rows[evidence.is_named & (evidence.days == day)]] = True
        rows = np.flatnonzero(is_candidate)
        nearness = evidence.vectors[rows] @ evidence.vectors[rows].sum(axis=0)
        texts = dict.fromkeys(evidence.texts[row] for row in rows[np.argsort(-nearness, kind="stable")])
        timeline[date.fromordinal(day)] = " ".join(list(texts)[: shape.sentences])
    return timeline


def by_tilse(timeline: Days, reference: Days) -> dict[str, Overlap]:
    from tilse.data.timelines import GroundTruth, Timeline
    from tilse.evaluation import dates, rouge

    own, theirs = (Timeline({day: [text] for day, text in days.items()}) for days in (timeline, reference))
    scorer = rouge.TimelineRougeEvaluator(measures=["rouge_1", "rouge_2"])
    found = scorer.evaluate_align_date_content_costs_many_to_one(own, GroundTruth([theirs]))
    scores = found["rouge_1"], found["rouge_2"], dates.evaluate_dates(own, GroundTruth([theirs]))
    return {m: Overlap.of(s["recall"], s["precision"]) for m, s in zip(METRICS, scores, strict=True)}


def mean(scores: Sequence[dict[str, Overlap]]) -> str:
    means = (np.mean([(each[m].recall, each[m].precision) for each in scores], axis=0) for m in METRICS)
    return " / ".join(f"{Overlap.of(*pair).f:.3f}".lstrip("0") for pair in means)


def report(label: str, tasks: Sequence[Task], scores: Sequence[dict[str, Overlap]]) -> None:
    for corpus in MARGINS:
        own = [(task, score) for task, score in zip(tasks, scores, strict=True) if task.corpus == corpus]
        halves = ([score for task, score in own if task.is_watched == half] for half in (True, False))
        cells = map(mean, (*halves, [score for _, score in own]))
        print(f"| {corpus} | {label} | {' | '.join(cells)} |", flush=True)


def measure(tasks: Sequence[Task], *, with_tilse: bool = False) -> None:
    weights = {topic: fit([t for t in tasks if t.topic != topic]) for topic in {task.topic for task in tasks}}
    systems = {
        "baseline": list(map(baseline, tasks)),
        "graphsum, no keywords": [ours(task.whole, task.shape, weights[task.topic]) for task in tasks],
        "graphsum": [ours(task.evidence, task.shape, weights[task.topic]) for task in tasks],
    }
    print("| set | ROUGE-1 / ROUGE-2 / dates | watched | other topics | all |\n" + "| --- " * 5 + "|")
    for label, made in systems.items():
        scores = [
            score_timeline(days, [task.reference]).scores for days, task in zip(made, tasks, strict=True)
        ]
        report(label, tasks, scores)
    if with_tilse:
        theirs = [by_tilse(days, task.reference) for days, task in zip(made, tasks, strict=True)]
        report("graphsum, by tilse", tasks, theirs)
        gaps = (abs(a[m].f - b[m].f) for a, b in zip(scores, theirs, strict=True) for m in METRICS)
        print(f"\nThe largest difference from tilse in any F of {len(tasks)} timelines: {max(gaps):.4f}")


def write_weights(weights: Weights) -> None:
    lines = ["# Written by scripts/measure_timelines.py --fit."]
    for part, own in weights.items():
        lines += ["", f"[{part}]", *(f"{name} = {weight}" for name, weight in own.items())]
    Path(method.__file__).with_name("weights.toml").write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--tilse", action="store_true")
    given = parser.parse_args()
    tasks = [task for corpus in MARGINS for task in tasks_of(given.data, corpus)]
    measure(tasks, with_tilse=given.tilse)
    if given.fit:
        write_weights(fit(tasks))


if __name__ == "__main__":
    main()
