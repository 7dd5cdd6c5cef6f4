"""Fits which sentence may open a summary of several articles and which may follow, and writes both models.

A row of labels/summaries.tsv is a summary, each sentence as RECORD:CRC32, with a letter for each: "." is
fit, "c" lacks context, "x" is residue, "o" is beside the point or misleads, "r" repeats, and "m" opens
without a main fact. Further openings are in labels/standalone.tsv. All are model-labelled.
"""

import argparse
import csv
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from fit_coverage import FOLDS, SEGMENTER, as_articles, fit_logistic
from fit_standalone import crc, read_labels
from summary_sets import read_records

from graphsum.graph.batch import Cluster, analyse
from graphsum.methods.coverage import coherence, leads
from graphsum.methods.coverage.concepts import Cover
from graphsum.methods.coverage.features import Features
from graphsum.methods.coverage.model import fitted_model, predict, weigh_concepts
from graphsum.methods.coverage.redundancy import Repeats
from graphsum.methods.coverage.scores import score
from graphsum.methods.coverage.selection import gather_evidence
from graphsum.methods.options import RankOptions
from graphsum.model.arrays import Floats
from graphsum.text.weights import TermWeights

LABELS = Path(__file__).with_name("labels") / "summaries.tsv"
HEADER = "# Logistic weights {}. Written by scripts/fit_coherence.py; see docs/methods.md.\n"
LETTERS = dict(zip(coherence.FAULTS, ("cx", "o", "r"), strict=True))
RIDGE = 0.5

Sentence = tuple[str, str]


@dataclass
class Topic:
    fold: int
    openings: dict[str, Floats]
    is_main: Floats
    followers: list[tuple[dict[str, float], str]] = field(default_factory=list)
    """The features of a sentence where it stands, and its letter."""


def read_clusters(data: Path, name: str, wanted: set[str]) -> Iterator[tuple[str, Cluster]]:
    """The topics that have any of these records. Of DUC 2006, every other article was read."""
    records = read_records(data, name.removesuffix("-undated"))
    topics = {record["topic"]: [] for record in records if record["id"] in wanted}
    for record in records:
        topics.get(record["topic"], []).append(record)
    step = 2 if name.startswith("duc2006") else 1
    records, members = [record for own in topics.values() for record in own[::step]], defaultdict(list)
    articles = as_articles(records)
    weights = TermWeights.counted_on(articles)
    for record, article in zip(records, articles, strict=True):
        members[record["topic"]].append(replace(article, date=None) if "undated" in name else article)
    for topic, own in members.items():
        yield topic, analyse(sorted(own, key=lambda a: (a.date or "", a.name)), weights, SEGMENTER)


def read_topics(data: Path) -> Iterator[Topic]:
    is_main: dict[str, dict[Sentence, bool]] = defaultdict(dict)
    summaries: dict[str, list[tuple[list[Sentence], str]]] = defaultdict(list)
    for label in read_labels():
        if label["drawn"] == "opening":
            is_main[label["set"]][label["record"], label["crc32"]] = label["label"] == "main"
    with LABELS.open(encoding="utf-8") as file:
        for label in csv.DictReader(file, delimiter="\t"):
            sentences = [tuple(each.rsplit(":", 1)) for each in label["sentences"].split()]
            summaries[label["set"]].append((sentences, label["labels"]))
            is_main[label["set"]].setdefault(sentences[0], label["labels"][0] == ".")
    for name, openings in is_main.items():
        for topic, cluster in read_clusters(data, name, {record for record, _ in openings}):
            yield labelled(cluster, int(crc(topic), 16) % FOLDS, openings, summaries[name])


def labelled(
    cluster: Cluster, fold: int, is_main: dict[Sentence, bool], summaries: list[tuple[list[Sentence], str]]
) -> Topic:
    """A summary counts up to the first sentence that is no longer split as it was."""
    (evidence,), _ = gather_evidence(cluster, score(cluster, RankOptions.of(per="cluster")))
    gains = Cover(cluster.size, weigh_concepts(evidence, fitted_model(1), together=True)).gains()
    sentences = [(article.name, crc(text)) for article in cluster.articles for text in article.sentences]
    rows = {sentence: row for row, sentence in reversed(list(enumerate(sentences)))}
    openings = sorted(row for sentence, row in rows.items() if sentence in is_main)
    values = leads.lead_features(cluster, evidence, gains).values
    topic = Topic(
        fold,
        {name: own[openings] for name, own in values.items()},
        np.array([is_main[sentences[row]] for row in openings], bool),
    )
    for picks, letters in summaries:
        if picks[0] not in rows or letters[0] == "x":
            continue
        judge, repeats = coherence.Coherence(cluster, evidence), Repeats(cluster, across_articles=True)
        for (before, pick), letter in zip(pairwise(picks), letters[1:], strict=True):
            if pick not in rows:
                break
            judge.add([rows[before]])
            repeats.add(rows[before], 0)
            values = {**judge.beside_lead(), **judge.beside_picks(repeats.novelty)}
            topic.followers.append(({name: float(own[rows[pick]]) for name, own in values.items()}, letter))
    return topic


def fit_leads(topics: list[Topic]) -> dict[str, float]:
    return fit_logistic([([Features(topic.openings)], topic.is_main) for topic in topics], True)


def followers_of(topics: list[Topic], letters: str) -> tuple[list[Features], Floats]:
    """Those that are fit or have one of these letters, and which have one."""
    found = [each for topic in topics for each in topic.followers if each[1] in "." + letters]
    values = {name: np.array([own[name] for own, _ in found]) for name in found[0][0]}
    return [Features(values)], np.array([letter != "." for _, letter in found])


def fit_faults(topics: list[Topic]) -> list[dict[str, float]]:
    return [fit_logistic([followers_of(topics, letters)], True, RIDGE) for letters in LETTERS.values()]


def cross_validate(topics: list[Topic]) -> None:
    right, judged = Counter(), defaultdict(list)
    for fold in range(FOLDS):
        held_out, others = ([t for t in topics if (t.fold == fold) == wanted] for wanted in (True, False))
        weights = fit_leads(others)
        for topic in (topic for topic in held_out if topic.is_main.any() and not topic.is_main.all()):
            right["topics"] += 1
            right["fitted"] += topic.is_main[predict([Features(topic.openings)], [weights]).argmax()]
            right["most gain for its length"] += topic.is_main[topic.openings["gain for its length"].argmax()]
            right["the first article's"] += topic.is_main[0]
        features, is_unfit = followers_of(held_out, "".join(LETTERS.values()))
        odds = sum(1 / (1 / predict(features, [weights]) - 1) for weights in fit_faults(others))
        judged["truth"] += is_unfit.tolist()
        judged["fitted"] += (1 / (1 + odds) < coherence.FIT).tolist()
        judged["any from another article than the lead's"] += (features[0].values["elsewhere"] > 0).tolist()
    print("Openings that give a main fact:", ", ".join(f"{name} {count}" for name, count in right.items()))
    truth = np.array(judged.pop("truth"))
    print(f"Later sentences: {truth.sum()} of {len(truth)} are unfit")
    for name, flags in judged.items():
        flagged = np.array(flags)
        print(f"{name}: {1 - flagged[truth].mean():.0%} missed, {flagged[~truth].mean():.0%} false alarms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    logging.disable(logging.WARNING)
    topics = list(read_topics(parser.parse_args().data))
    cross_validate(topics)
    lines = [f'"{name}" = {weight}\n' for name, weight in fit_leads(topics).items()]
    leads.WEIGHTS.write_text(HEADER.format("of a lead's features") + "".join(lines), "utf-8")
    faults = fit_faults(topics)
    lines = [f'"{name}" = {[weights[name] for weights in faults]}\n' for name in faults[0]]
    coherence.WEIGHTS.write_text(HEADER.format(f"for [{', '.join(LETTERS)}]") + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
