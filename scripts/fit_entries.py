"""Fits what an entry of a brief is made of: its headline, its sentences and its background.

labels/entries.tsv has model-labelled grades from 0 to 2: of an article's title; of its first sentences as
leads; of the `sequels` to a lead, each after the fit ones before it; and of `further` ones, each straight
after the lead. Sentences go by their CRC. labels/entry_pairs.tsv says whether two articles of a story have
the `same` main fact, are a `step` apart in one matter, have a `loose` tie, or `none`.
"""

import argparse
import json
import logging
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fit_briefs import FOLDS, read_labels
from fit_coverage import SEGMENTER, as_articles
from fit_standalone import crc
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit
from summary_sets import read_records

from graphsum.claims.reports import Reports
from graphsum.graph.batch import analyse
from graphsum.methods.brief import features
from graphsum.methods.brief.features import WORD, Features, Page
from graphsum.model.arrays import Floats

RIDGE, WORD_RIDGE, LEAST_GROUPS = 0.5, 5.0, 6
READ_CHARS = 2500
PAIRS = {"retold": {"same": 1}, "matter": {"same": 1, "step": 1, "loose": 0.5}}


class Sample(NamedTuple):
    features: Features
    truth: float
    stream: str
    group: str
    """A story, where the set names it. A word has a weight only if several have it."""
    item: int


def fit(samples: Sequence[Sample]) -> Features:
    groups = Counter(name for name, _ in {(name, s.group) for s in samples for name in s.features})
    names = sorted(name for name, count in groups.items() if name[0] != WORD or count >= LEAST_GROUPS)
    x, y = matrix(samples, names), np.array([sample.truth for sample in samples])
    ridges = np.array([WORD_RIDGE if name[0] == WORD else RIDGE for name in names])

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = x @ weights
        cost = np.logaddexp(0, odds).sum() - y @ odds + ridges @ weights**2 / 2
        return cost, x.T @ (expit(odds) - y) + ridges * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x.round(2).tolist()
    return {name: weight for name, weight in zip(names, weights, strict=True) if weight}


def matrix(samples: Sequence[Sample], names: Sequence[str]) -> csr_array:
    places = {name: place for place, name in enumerate(names)}
    cells = [(v, n, places[k]) for n, s in enumerate(samples) for k, v in s.features.items() if k in places]
    values, rows, columns = zip(*cells, strict=True)
    return csr_array((np.array(values, float), (rows, columns)), shape=(len(samples), len(names)))


def fit_and_save(model: str, samples: Sequence[Sample]) -> Floats:
    """Gives each sample's chance by a fit without its group."""
    folds, chances = np.array([zlib.crc32(s.group.encode()) % FOLDS for s in samples]), np.zeros(len(samples))
    for fold in range(FOLDS):
        weights = fit([sample for sample, own in zip(samples, folds, strict=True) if own != fold])
        chances[folds == fold] = expit(matrix(samples, list(weights)) @ list(weights.values()))[folds == fold]
    saved = features.weights() | {model: fit(samples)}
    features.WEIGHTS.write_text(json.dumps(saved, ensure_ascii=False, indent=0) + "\n", "utf-8")
    features.weights.cache_clear()
    return chances


def report(model: str, samples: Sequence[Sample], chances: Floats, *, best: bool = False) -> None:
    """By stream, the mean grade from each chance up. With `best`, only of each item's likeliest."""
    truth, items = np.array([s.truth for s in samples]), np.array([s.item for s in samples])
    for stream in sorted({sample.stream for sample in samples}):
        own = np.flatnonzero([sample.stream == stream for sample in samples])
        plain = own
        if best:
            each = [own[items[own] == item] for item in np.unique(items[own])]
            plain, own = [rows[0] for rows in each], np.array([rows[chances[rows].argmax()] for rows in each])
        kept = {least: own[chances[own] >= least] for least in (0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9)}
        found = (
            f"{least}: {truth[rows].mean():.0%} of {len(rows)}" for least, rows in kept.items() if len(rows)
        )
        print(
            f"{model}, {stream}: {'the first' if best else 'all'} {truth[plain].mean():.0%}; from",
            *found,
            sep="  ",
        )


def grades(cell: str) -> dict[str, float]:
    return {key: int(grade) / 2 for key, _, grade in (each.partition(":") for each in cell.split()) if grade}


class Read(NamedTuple):
    page: Page
    story: str
    reports: Reports


def read_pages(data: Path, keys: Sequence[tuple[str, str]]) -> dict[tuple[str, str], Read]:
    """By set and record."""
    found = {}
    for name in sorted({name for name, _ in keys}):
        wanted = {record for own, record in keys if own == name}
        records = [r for r in read_records(data, name) if r["id"] in wanted]
        batch = analyse(as_articles([r | {"text": r["text"][:READ_CHARS]} for r in records]), None, SEGMENTER)
        for index, record in enumerate(records):
            page = Page(batch.original.sentences, index, batch.articles[index])
            found[name, record["id"]] = Read(page, str(record.get("topic", record["id"])), batch.reports)
    return found


def fit_pairs(data: Path) -> None:
    rows, found = read_labels("entry_pairs.tsv"), []
    read = read_pages(data, [(row["set"], row[side]) for row in rows for side in ("new", "old")])
    for row in rows:
        (new, story, reports), old = read[row["set"], row["new"]], read[row["set"], row["old"]].page
        if None not in (new.lead, old.lead):
            found.append((new.beside(old, reports.judge(new.lead, old.lead)), row, story))
    for model, truths in PAIRS.items():
        samples = [Sample(f, truths.get(row["label"], 0), row["set"], story, 0) for f, row, story in found]
        report(model, samples, fit_and_save(model, samples))


def fit_articles(data: Path) -> None:
    rows = read_labels("entries.tsv")
    read = read_pages(data, [(row["set"], row["record"]) for row in rows])
    pages = [read[row["set"], row["record"]].page for row in rows]
    about = [(row["set"], read[row["set"], row["record"]].story, n) for n, row in enumerate(rows)]
    leads, sequels = [], []
    for row, page, key in zip(rows, pages, about, strict=True):
        found = {crc(page.texts[each]): each for each in reversed(page.rows) if not page.is_poor(each)}
        graded = [
            (found[k], grade) for k, grade in grades(row["leads"]).items() if found.get(k) in page.openers
        ]
        leads += [Sample(page.as_lead(each), grade, *key) for each, grade in graded]
        for column in "sequels", "further":
            shown = [found.get(row[column].partition(" ")[0])]
            for name, grade in grades(row[column]).items():
                if shown[0] is not None and name in found:
                    sequels.append(Sample(page.as_sequel(found[name], shown), grade, *key))
                    shown += [found[name]] * (grade == 1 and column == "sequels")
    report("lead", leads, fit_and_save("lead", leads), best=True)
    report("sequel", sequels, fit_and_save("sequel", sequels))
    titles = [
        Sample(page.as_headline(), int(row["headline"]) / 2, *key)
        for row, page, key in zip(rows, pages, about, strict=True)
    ]
    report("headline", titles, fit_and_save("headline", titles))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    logging.disable(logging.WARNING)
    fit_articles(data)
    fit_pairs(data)


if __name__ == "__main__":
    main()
