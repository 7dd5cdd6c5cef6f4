"""Fits which articles are one story, and scores that on labels held out.

python scripts/fit_stories.py DATA STORES     # STORES is a folder for the tracked sets

A row of `labels/stories.tsv` is a pool of articles that resemble one another. Those with one number are a
story, in whichever pool of the set, and `-` stands alone. A routine report is no story with another day's.
A model made the labels from the titles.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

import numpy as np
from fit_briefs import read_labels
from measure_events import unlabelled
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack, vstack
from scipy.special import expit
from summary_sets import read_records

from graphsum import Store
from graphsum.clustering import stories
from graphsum.clustering.events import STORY, Known, Placed, place
from graphsum.clustering.linkage import Grouping, Pairs
from graphsum.evaluation.clustering import b_cubed_f
from graphsum.model.arrays import Floats, Ints, Sparse
from graphsum.pipeline.track.assignment import volumes_of
from graphsum.pipeline.track.vectors import DocumentVectors
from graphsum.store import placements
from graphsum.store.database import Database
from graphsum.text.headlines import Columns

SETS = ("wikinews", "wire", "reuters", "allsides")
JUDGED_FROM = {"wikinews": "2007", "wire": "1987-03-16", "allsides": "2021-06-04", "dtels-zh": "2023-02-08"}
BRIEFED = ("2005-10-25", "2005-12-16")
"""Days of `wikinews` that are kept for judging briefs."""
LAST_OF_WIRE, AFTER_WIRE, A_DAY = 11771, 4500, 450
LEVELS = ("events", "stories")
PLAIN = ("base", "likeness", "breadth", "articles a day", "days apart")
FOLDS, RIDGE, TERM_RIDGE, FEWEST_PAIRS = 2, 4, 0.6, 8
HEADER = "# Logistic weights. Written by scripts/fit_stories.py; see docs/events.md.\n"

Chances = Callable[[str, stories.Evidence], Floats]


def tracked(data: Path, stores: Path, name: str, *, judged: bool = False) -> Path:
    """A store of the period that has labels, or of the later one that has none."""
    path = stores / f"{name}{'-judged' * judged}.db"
    if path.exists():
        return path
    records = read_records(data, name.removesuffix("-later"))
    if name.startswith("reuters"):
        # These have no dates, but are in the order in which they were sent.
        records = [r for r in records if int(r["id"].removeprefix("reut-")) > LAST_OF_WIRE]
        records = records[:AFTER_WIRE] if name == "reuters" else records[AFTER_WIRE:]
        records = [r | {"date": str(date(1987, 4, 1) + timedelta(n // A_DAY))} for n, r in enumerate(records)]
    else:
        records = [r for r in records if (r["date"] >= JUDGED_FROM[name]) == judged]
        records = [r for r in records if name != "wikinews" or not BRIEFED[0] <= r["date"] < BRIEFED[1]]
    with Store(path) as store:
        store.add(unlabelled(records), jobs=1)
        store.track(jobs=1)
    return path


class Labelled:
    """The articles of a set. `truth` and `folds` are -1 for those without a label."""

    def __init__(self, path: Path, *, as_if_busy: bool = False) -> None:
        with Database(path).reading() as session:
            names = dict(session.rows("SELECT id, name FROM documents"))
            rows = placements.placements_of(session, names)
            self.weighed = DocumentVectors.of(session, rows)
            volumes = volumes_of(session, rows, []).clip(as_if_busy * stories.VOLUMES[1])
        self.articles, self._levels = self.weighed.articles(rows, volumes), LEVELS[: 2 - as_if_busy]
        labels, numbers = {}, {}
        for pool, row in enumerate(read_labels("stories.tsv")):
            for record, story in zip(row["records"].split(), row["stories"].split(), strict=True):
                if row["set"] == path.stem:
                    key = (record,) if story == "-" else story
                    labels[record] = numbers.setdefault(key, (len(numbers), pool % FOLDS))
        self.truth, self.folds = np.array([labels.get(names[row.document_id], (-1, -1)) for row in rows]).T
        self.examples: dict[str, list] = {level: [] for level in LEVELS}
        self._seen: set[tuple] = set()

    def group(self, chances: Chances, *, learning: bool = False) -> Placed:
        def judge(level: str, pairs: Pairs, groups: Ints) -> Floats:
            found = stories.evidence(pairs, self.articles, groups)
            if learning and level in self._levels:
                self._note(level, pairs, groups, found)
            return chances(level, found)

        count = len(self.truth)
        alone = Grouping(np.arange(count), np.zeros(count, bool))
        known = Known(alone, alone, np.ones(count, bool), count)
        return place(self.weighed.vectors, self.weighed.days, known, self.articles, judge)

    def _note(self, level: str, pairs: Pairs, groups: Ints, found: stories.Evidence) -> None:
        """The truth of two groups is the share of their labelled pairs of articles that are one story."""
        known, examples = defaultdict(list), []
        for article in np.flatnonzero(self.truth[: len(groups)] >= 0).tolist():
            known[groups[article]].append(article)
        for k, ends in enumerate(zip(pairs.left.tolist(), pairs.right.tolist(), strict=True)):
            one, other = sorted((known[end] for end in ends), key=len)
            if one and (key := (level, *one, None, *other)) not in self._seen:
                self._seen.add(key)
                share = np.equal.outer(self.truth[one], self.truth[other]).mean()
                examples.append((k, share, self.folds[other[0]]))
        if examples:
            rows, shares, folds = map(np.array, zip(*examples, strict=True))
            own = found.wording[rows]
            wording = csr_array((own.data, found.terms[own.indices], own.indptr), (len(rows), 2**32))
            self.examples[level].append(
                ({n: v[rows] for n, v in found.features.items()}, wording, shares, folds)
            )


def fit(sets: list[Labelled], level: str, without: int | None = None) -> stories.Model:
    features, wording, shares, folds = zip(*(e for own in sets for e in own.examples[level]), strict=True)
    kept = np.concatenate(folds) != without
    columns = {name: np.concatenate([each[name] for each in features])[kept] for name in features[0]}
    if level == "events":
        del columns["articles a day"]
    words, truth = vstack(wording, format="csr")[kept], np.concatenate(shares)[kept]
    terms, places, pairs = np.unique(words.indices, return_inverse=True, return_counts=True)
    words = csr_array((words.data, places, words.indptr))[:, pairs >= FEWEST_PAIRS]
    english, term_weights = fit_logistic(columns, words, truth)
    plain, _ = fit_logistic({name: columns[name] for name in PLAIN if name in columns}, words[:, :0], truth)
    return stories.Model(english, plain, terms[pairs >= FEWEST_PAIRS], term_weights)


def fit_logistic(columns: Columns, words: Sparse, truth: Floats) -> tuple[dict[str, float], Floats]:
    """The first column is the base."""
    table = np.column_stack(list(columns.values()))
    means, scales = np.append(0, table.mean(axis=0)[1:]), np.append(1, table.std(axis=0)[1:])
    # A tenth, so that the search takes steps of one size in features and in words.
    x = hstack([csr_array((table - means) / scales / 10), words], format="csr")
    ridges = np.append(np.full(len(means), RIDGE / 100), np.full(words.shape[1], TERM_RIDGE))

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = x @ weights
        cost = (np.logaddexp(0, odds) - truth * odds).sum() + ridges @ weights**2 / 2
        return cost, (expit(odds) - truth) @ x + ridges * weights

    found = minimize(loss, np.zeros(len(ridges)), jac=True, method="L-BFGS-B").x
    weights = found[: len(means)] / scales / 10
    weights[0] -= weights @ means
    return dict(zip(columns, weights.round(3).tolist(), strict=True)), found[len(means) :]


def by_likeness(least: float) -> Chances:
    """Events are not doubted at all."""
    return lambda level, found: np.exp(found.features["likeness"]) / least * STORY.least + (level == "events")


def by_model(sets: list[Labelled], without: int | None = None, boost: float = 1) -> Chances:
    models = {level: fit(sets, level, without) for level in LEVELS}
    return lambda level, found: boost * models[level].chances(found)


def fit_grouping(data: Path, stores: Path) -> None:
    sets = [Labelled(tracked(data, stores, name)) for name in SETS]
    # Events are doubted only in a busy stream, which need not be a wire of markets.
    sets += [Labelled(tracked(data, stores, name), as_if_busy=True) for name in ("wikinews", "allsides")]
    # The examples are the pairs that come up: first by loose rules, then by the model itself.
    for chances in (lambda: by_likeness(0.14), lambda: by_model(sets, boost=1.5), lambda: by_model(sets)):
        chosen = chances()
        for own in sets:
            own.group(chosen, learning=True)
    folds = [by_model(sets, fold) for fold in range(FOLDS)]
    for name, own in zip(SETS, sets, strict=False):
        known = own.truth >= 0
        by_fold = [own.group(each).stories * FOLDS + n for n, each in enumerate(folds)]
        ways = {"the model, held out": np.choose(own.folds % FOLDS, by_fold)}
        ways |= {f"a likeness of {least}": own.group(by_likeness(least)).stories for least in (0.2, 0.3)}
        for way, labels in ways.items():
            score = b_cubed_f(own.truth[known].tolist(), labels[known].tolist())
            print(f"{name}, {known.sum()} articles, B-cubed F by {way}: {score:.3f}")
    models = {level: fit(sets, level) for level in LEVELS}
    table = np.zeros(
        len(terms := np.union1d(*(model.terms for model in models.values()))), stories.TERM_WEIGHT
    )
    table["term"], text = terms, HEADER
    for level, model in models.items():
        table[level][terms.searchsorted(model.terms)] = model.term_weights
        text += f"\n[{level}.english]\n{as_toml(model.english)}\n[{level}.plain]\n{as_toml(model.plain)}"
    stories.WEIGHTS.write_text(text, "utf-8")
    np.save(stories.TERM_WEIGHTS, table)


def as_toml(weights: dict[str, float]) -> str:
    return "".join(f'"{name}" = {weight}\n' for name, weight in weights.items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("stores", type=Path)
    options = parser.parse_args()
    options.stores.mkdir(parents=True, exist_ok=True)
    fit_grouping(options.data, options.stores)
