"""Fits how briefs judge opinion, and which of an event's titles is its headline.

The labels are in labels/headlines.tsv. So few labels say little about most words. A
word's score is therefore fitted as a linear function of its vector from the encoder of the `models` extra,
and only the scores are kept.
"""

import argparse
import csv
import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit
from summary_sets import read_records

from graphsum.model.arrays import Floats, Ints
from graphsum.pipeline.track.assignment import pack
from graphsum.pretrained import Models
from graphsum.text import headlines
from graphsum.text.headlines import Candidate, Columns, Headlines
from graphsum.text.openings import Opening, words_by_term

LABELS = Path(__file__).with_name("labels")
HEADER = "# Logistic weights. Written by scripts/fit_briefs.py; see docs/brief.md.\n"
LAST_DAY = "1987-03-16"
FOLDS = 5
RIDGE = 0.3
WORD_RIDGES = 0.1, 0.03
"""By column of word scores."""


class Vocabulary(NamedTuple):
    terms: Ints
    vectors: Floats

    def of(self, lines: Headlines, weights: Floats) -> Floats:
        """Each article's mean vector, weighed as `Headlines.word_score` weighs its terms."""
        places = self.terms.searchsorted(lines.openings.terms).clip(max=len(self.terms) - 1)
        shares = weights / (np.bincount(lines.owners, weights)[lines.owners] + 1)
        cells = shares * (self.terms[places] == lines.openings.terms), (lines.owners, places)
        return csr_array(cells, shape=(len(lines.candidates), len(self.terms))) @ self.vectors


def common_words(data: Path) -> Vocabulary:
    wire = [record for record in read_records(data, "wire") if record["date"] < LAST_DAY]
    english = wire + read_records(data, "wikinews") + read_records(data, "allsides")
    chinese = read_records(data, "dtels-zh")[::2]
    words = {}
    for lang, records, chars, most in ("en", english, 400, 9000), ("zh", chinese, 150, 4000):
        spellings = defaultdict(Counter)
        for record in records:
            for term, word in words_by_term(
                Opening(record.get("title"), record["text"][:chars], lang)
            ).items():
                if word.isalpha():
                    spellings[term][word] += 1
        for term in sorted(spellings, key=lambda term: -spellings[term].total())[:most]:
            words[term] = spellings[term].most_common(1)[0][0]
    terms = sorted(words)
    vectors = Models().encode([words[t].lower() if words[t].isupper() else words[t] for t in terms])
    return Vocabulary(np.array(terms), vectors - vectors.mean(axis=0))


def read_labels(name: str) -> list[dict[str, str]]:
    with (LABELS / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def fit(x: Floats, y: Floats, ridges: Floats) -> Floats:
    """Logistic regression by Newton's method. The truth may be a share."""
    weights, step = np.zeros(x.shape[1]), np.ones(1)
    while np.abs(step).max() > 1e-3:
        p = expit(x @ weights)
        step = np.linalg.solve((x.T * (p * (1 - p))) @ x + np.diag(ridges), x.T @ (y - p) - ridges * weights)
        weights += step
    return weights


class Fitted(NamedTuple):
    weights: dict[str, float]
    directions: dict[int, Floats]
    """By kind of word score."""
    held_out: Floats
    """Each sample's log-odds by a fit without its group."""


def fit_groups(features: Columns, words: Mapping[int, Floats], y: Floats, groups: Ints) -> Fitted:
    x = np.column_stack([*features.values(), *words.values()]).astype(float)
    ridges = np.concatenate(
        [[RIDGE] * len(features), *([WORD_RIDGES[k]] * v.shape[1] for k, v in words.items())]
    )
    held_out = np.zeros(len(y))
    for fold in range(FOLDS):
        is_out = groups % FOLDS == fold
        held_out[is_out] = x[is_out] @ fit(x[~is_out], y[~is_out], ridges)
    weights = fit(x, y, ridges)
    directions = np.split(weights[len(features) :], len(words) or 1)
    named = dict(zip(features, weights.round(3).tolist(), strict=False))
    return Fitted(named, dict(zip(words, directions, strict=False)), held_out)


def joined(tables: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def save(path: Path, **models: Fitted) -> None:
    lines = (
        f"\n[{name}]\n" + "".join(f'"{feature}" = {weight}\n' for feature, weight in model.weights.items())
        for name, model in models.items()
    )
    path.write_text(HEADER + "".join(lines), "utf-8")
    headlines.fitted.cache_clear()


def save_words(path: Path, vocabulary: Vocabulary, model: Fitted) -> None:
    table = np.zeros(len(vocabulary.terms), [("term", "<u4"), ("scores", "i1", (len(model.directions),))])
    table["term"] = vocabulary.terms
    for kind, direction in model.directions.items():
        table["scores"][:, kind] = (
            (vocabulary.vectors @ direction / headlines.SCORE_UNIT).round().clip(-127, 127)
        )
    np.save(path, table)
    headlines.word_scores.cache_clear()


def report(name: str, found: Floats, truth: Floats) -> None:
    right = (found & truth).sum()
    print(f"{name}: finds {right} of {truth.sum()}, and {found.sum() - right} of {(~truth).sum()} others")


def fit_headlines(data: Path, vocabulary: Vocabulary) -> None:
    rows = read_labels("headlines.tsv")
    records = {r["id"]: r for name in ("allsides", "dtels-zh") for r in read_records(data, name)}
    groups, own = zip(
        *((n, records[i]) for n, row in enumerate(rows) for i in row["records"].split()), strict=True
    )
    packed = [
        opening for opening, _ in pack(([Opening(r["title"], r["text"], r["lang"]) for r in own], None))
    ]
    candidates = [
        Candidate(
            0,
            group,
            0,
            None,
            0,
            r["lang"],
            opening,
            r["title"],
            r["text"][: headlines.START_CHARS],
            0,
            None,
            None,
        )
        for group, r, opening in zip(groups, own, packed, strict=True)
    ]
    lines, labels = (
        Headlines(candidates),
        np.array([label for row in rows for label in row["labels"].split()]),
    )
    words = {0: vocabulary.of(lines, lines.openings.in_heading)}
    opinion = fit_groups(lines.shapes, words, labels == "opinion", lines.events)
    report("opinion, held out", opinion.held_out > 0, labels == "opinion")
    lines.opinion, is_right = opinion.held_out, labels == "happening"
    headline = fit_groups(lines.features(), {}, is_right, lines.events)
    events = [np.flatnonzero(lines.events == event) for event in range(len(rows))]
    mixed = [own for own in events if 0 < is_right[own].sum() < len(own)]
    for name, scores in (
        ("fitted, held out", headline.held_out),
        ("the most typical title", lines.features()["in other texts"]),
        ("the first", np.zeros(len(labels))),
    ):
        right = sum(is_right[own[scores[own].argmax()]] for own in mixed)
        print(f"headline, {name}: states the happening in {right} of {len(mixed)} events with a choice")
    save(headlines.WEIGHTS, opinion=opinion, headline=headline)
    save_words(headlines.WORD_SCORES, vocabulary, opinion)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    logging.disable(logging.WARNING)
    fit_headlines(data, common_words(data))


if __name__ == "__main__":
    main()
