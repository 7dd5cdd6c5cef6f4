"""Fits the judgements by which a timeline tells a story, scores them, and writes them into the package.

The stories are the queries in labels/timeline_stories.tsv that are marked "fit". Their model-labelled
sentences are in labels/developments.tsv, each with the day that it was filed under. Those with one number
tell one happening, and a star marks a turn of the story. A sentence makes a good entry or a passable one, or
is unfit, or is misdated.
"""

import argparse
import csv
import logging
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from summary_sets import read_records
from trees import by_levels, tree_of, write_trees

from graphsum import Store
from graphsum.methods.timeline import fitted_weights, tell_story
from graphsum.methods.timeline.candidates import Candidates, Shape, find_candidates
from graphsum.methods.timeline.evidence import Evidence
from graphsum.methods.timeline.happenings import Finalists, Pairs, find_finalists
from graphsum.methods.timeline.models import MODELS, Features, Model, fitted_models, logits_of
from graphsum.model.filters import Filters
from graphsum.model.trees import UNIT, Trees
from graphsum.pipeline.timeline import Request, gather_evidence, shape_of

LABELS = Path(__file__).with_name("labels")
MERITS = {"good": 1.0, "passable": 0.65, "unfit": 0.0, "misdated": 0.0}
FOLDS, DEPTH, RIDGE, QUANTILES, TRIED = 5, 4, 5.0, 12, 40
# Per judgement: how many trees it has, the share of its best step that each takes, and its weights' ridge.
SIZES = {
    "developments": (200, 0.07, 60),
    "pairs": (100, 0.2, 5),
    "entries": (300, 0.045, 60),
    "turns": (250, 0.05, 60),
}
MOST_TURNS = 0.75


class Label(NamedTuple):
    happening: str
    """Empty for none."""
    label: str

    @property
    def merit(self) -> float:
        return MERITS[self.label]

    @property
    def is_turn(self) -> bool:
        return self.happening.endswith("*") and self.merit > 0


@dataclass
class Story:
    query: str
    evidence: Evidence
    shape: Shape
    candidates: Candidates
    labels: dict[int, Label]
    """By tie."""
    finalists: Finalists | None = None


class Samples(NamedTuple):
    """Of one story."""

    features: Features
    targets: np.ndarray
    weights: np.ndarray


def read_table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((LABELS / name).read_text("utf-8").splitlines(), delimiter="\t"))


def store_of(data: Path, folder: Path, name: str) -> Store:
    """Of a whole set. It is made once."""
    if not (path := folder / f"{name}.db").exists():
        folder.mkdir(parents=True, exist_ok=True)
        with Store(path) as store:
            store.add(read_records(data, name), jobs=1)
    return Store(path, read_only=True)


def key_of(evidence: Evidence, tie: int) -> tuple[str, str, str]:
    row, day = evidence.rows[tie], date.fromordinal(evidence.days[tie])
    return (
        evidence.articles[evidence.owners[row]].name,
        f"{zlib.crc32(evidence.texts[row].encode()):08x}",
        str(day),
    )


def labels_of(evidence: Evidence, query: str, table: Sequence[dict[str, str]]) -> dict[int, Label]:
    """A story's rows stand together, and only the first has its query. A label holds for copies too."""
    known, current = {}, ""
    for row in table:
        if (current := row["query"] or current) == query:
            known[row["crc32"], row["day"]] = Label(row["happening"], row["label"])
    keys = ((tie, key_of(evidence, tie)[1:]) for tie in np.flatnonzero(evidence.is_main).tolist())
    return {tie: known[key] for tie, key in keys if key in known}


def read_stories(data: Path, folder: Path) -> Iterator[Story]:
    table = read_table("developments.tsv")
    # The features may have changed since the last fit, and the candidates do not depend on it.
    fitted_models()["developments"] = Model(
        defaultdict(lambda: [0, 0]), Trees([tree_of(["chinese", 0, 0, 0])])
    )
    for story in (story for story in read_table("timeline_stories.tsv") if story["use"] == "fit"):
        request = Request(Filters(), query=story["query"])
        with store_of(data, folder, story["set"])._database.reading() as session:
            evidence = gather_evidence(session, request)
        shape, labels = shape_of(request, evidence), labels_of(evidence, story["query"], table)
        yield Story(
            story["query"], evidence, shape, find_candidates(evidence, shape, fitted_weights()), labels
        )


def sentence_samples(
    story: Story, ties: np.ndarray, features: Features, *, of_turns: bool = False
) -> Samples:
    """Whether a sentence is sound, or else whether a sound one tells a turn. Retellings weigh less."""
    is_kept = np.isin(ties, [tie for tie, label in story.labels.items() if label.merit or not of_turns])
    labels = [story.labels[tie] for tie in ties[is_kept]]
    keys = [(label.happening or place, label.merit > 0) for place, label in enumerate(labels)]
    targets = np.array([label.is_turn if of_turns else label.merit for label in labels], float)
    weights = 1.4 / np.sqrt([keys.count(key) for key in keys])
    return Samples({name: values[is_kept] for name, values in features.items()}, targets, weights)


def development_samples(story: Story) -> Samples:
    return sentence_samples(story, story.candidates.ties, story.candidates.features)


def pair_samples(story: Story) -> Samples:
    """A story's pairs grow with the square of its sentences, so each of a large one's weighs less."""
    ties = np.array([tie for tie, label in story.labels.items() if label.happening])
    happenings, pairs = (
        np.array([story.labels[tie].happening for tie in ties]),
        Pairs(story.evidence, ties, ties),
    )
    own, others = pairs.cells
    features = {name: values[own < others] for name, values in pairs.features().items()}
    is_same = (happenings[own] == happenings[others])[own < others]
    return Samples(features, 1.0 * is_same, np.full(len(is_same), min(1, 15 / len(ties))))


def entry_samples(story: Story, *, of_turns: bool = False) -> Samples:
    ties = story.candidates.ties[story.finalists.places]
    return sentence_samples(story, ties, story.finalists.features, of_turns=of_turns)


def fit(part: str, samples: Sequence[Samples]) -> Model:
    count, rate, ridge = SIZES[part]
    features = {
        name: np.concatenate([each.features[name] for each in samples]).astype("f4")
        for name in samples[0].features
    }
    targets, weights = (np.concatenate([each[field] for each in samples]) for field in (1, 2))
    joined = Samples(features, targets, weights)
    return Model(regress(joined, ridge), boost(joined, count, rate))


def regress(samples: Samples, ridge: float) -> dict[str, list[float]]:
    """By Newton's method. The languages share each weight, but for a difference that costs more."""
    features, targets, weights = samples
    table = np.column_stack([*features.values()]).astype(float)
    means, scales = table.mean(axis=0), table.std(axis=0) + 0.1
    table = (table - means) / scales
    table = np.column_stack([table, table * (features["chinese"] - 0.5)[:, None], np.full(len(table), 10)])
    fitted = np.zeros(table.shape[1])
    for _ in range(7):
        chances = expit(table @ fitted)
        curve = (table.T * weights * chances * (1 - chances)) @ table + ridge * np.eye(len(fitted))
        fitted += np.linalg.solve(curve, table.T @ (weights * (targets - chances)) - ridge * fitted)
    shared, difference = fitted[:-1].reshape(2, -1) / scales
    own = shared[:, None] + difference[:, None] * [-0.5, 0.5]
    own = np.vstack([own, 10 * fitted[-1] - means @ own])
    return dict(zip([*features, "bias"], own.round(3).tolist(), strict=True))


def boost(samples: Samples, count: int, rate: float) -> Trees:
    """Each level takes the best of a few random tests, which keeps the trees from fitting noise."""
    (features, targets, weights), random = samples, np.random.default_rng(0)
    tests, answers = [], []
    for name, values in features.items():
        limits = np.quantile(values, np.linspace(0, 1, QUANTILES + 1)[1:-1], method="lower")
        for limit in np.unique((np.append(limits, values.min()).astype(float) + 0.0006).round(3)).tolist():
            if 0 < (answer := values > np.float32(limit)).sum() < len(values):
                tests.append((name, limit))
                answers.append(answer)
    # A feature's chance of being tried does not depend on how many tests it has.
    shares = Counter(name for name, _ in tests)
    odds = np.array([1 / shares[name] for name, _ in tests]) / len(shares)
    answers, logits, trees = np.array(answers), np.zeros(len(targets)), []
    for _ in range(count):
        chances, leaves, chosen = expit(logits), np.zeros(len(targets), int), []
        slopes = np.array([targets - chances, chances * (1 - chances)]) * weights
        for level, tried in enumerate(random.choice(len(tests), (DEPTH, TRIED), p=odds)):
            by_leaf = slopes[:, None].astype("f4") * (leaves == np.arange(2**level)[:, None])
            above = by_leaf @ answers[tried].T.astype("f4")
            sides = above, by_leaf.sum(axis=2, keepdims=True) - above
            chosen.append(tried[sum(side[0] ** 2 / (side[1] + RIDGE) for side in sides).sum(axis=0).argmax()])
            leaves = 2 * leaves + answers[chosen[-1]]
        slope, curve = (np.bincount(leaves, own, 2**DEPTH) for own in slopes)
        steps = (rate * slope / (curve + RIDGE) / UNIT).round().astype(int)
        logits += UNIT * steps[leaves]
        trees.append(tree_of(by_levels([tests[test] for test in chosen], (UNIT * steps).tolist())))
    return Trees(trees)


def folds_of(stories: Sequence[Story], **samplers: Callable[[Story], Samples]) -> Iterator[Story]:
    """Each story, while the package has models that were fitted without it. It ends with those of all."""
    samples = {part: list(map(sampler, stories)) for part, sampler in samplers.items()}
    for fold in range(FOLDS + 1):
        for part, own in samples.items():
            fitted_models()[part] = fit(part, [each for n, each in enumerate(own) if n % FOLDS != fold])
        yield from stories[fold::FOLDS] if fold < FOLDS else ()


def tally(story: Story, ties: Sequence[int]) -> Counter[str]:
    """A timeline passes if it has no unfit entry, no happening twice, and most of the turns."""
    labels = [story.labels[tie] for tie in ties if tie in story.labels]
    sound = [label.happening for label in labels if label.merit]
    turns = {label.happening for label in story.labels.values() if label.is_turn}
    counts = Counter(stories=1, entries=len(ties), unlabelled=len(ties) - len(labels), turns=len(turns))
    counts.update(
        unfit=len(labels) - len(sound), repeated=len(sound) - len(set(sound)), told=len(turns & set(sound))
    )
    counts["passed"] = not counts["unfit"] + counts["repeated"] and counts["told"] >= MOST_TURNS * len(turns)
    return counts


def first_sentences(story: Story) -> list[int]:
    """The baseline: for each day of publication, the first sentence of its first article that has a label."""
    evidence, by_day = story.evidence, {}
    for tie in story.labels:
        if evidence.places[row := evidence.rows[tie]] == 0:
            by_day.setdefault(evidence.published[evidence.owners[row]], tie)
    return list(by_day.values())


def fit_all(stories: Sequence[Story]) -> dict[str, Counter[str]]:
    """The tallies of timelines made with weights that were fitted without their story."""
    for story in folds_of(stories, developments=development_samples):
        logits = logits_of("developments", story.candidates.features)
        story.candidates = story.candidates._replace(logits=logits)
    for story in folds_of(stories, pairs=pair_samples):
        story.finalists = find_finalists(story.evidence, story.candidates)
    tallies = defaultdict(Counter)
    for story in folds_of(stories, entries=entry_samples, turns=partial(entry_samples, of_turns=True)):
        entries = tell_story(story.evidence, story.shape, story.candidates, story.finalists)
        tallies[f"{story.shape.lang}, graphsum"] += tally(
            story, [tie for each in entries for tie in each.ties]
        )
        tallies[f"{story.shape.lang}, first sentences"] += tally(story, first_sentences(story))
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("stores", type=Path, metavar="STORES", help="a folder to keep the sets' stores in")
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    for name, counts in sorted(fit_all(list(read_stories(given.data, given.stores))).items()):
        print(f"{name}:", ", ".join(f"{count} {what}" for what, count in counts.items()))
    write_trees(MODELS, fitted_models())


if __name__ == "__main__":
    main()
