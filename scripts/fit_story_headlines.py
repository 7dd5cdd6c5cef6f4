"""Fits which title heads a story, and scores that on labels held out. It needs the `models` extra.

python scripts/fit_story_headlines.py DATA STORES     # STORES is a folder for the tracked sets

A row of `labels/story_headlines.tsv` is some articles of a story, with the titles that best head it marked
`right`. `labels/happenings.tsv` says of other titles whether they plainly state a happening. A model made
both. Most of a word's weight is linear in its vector from the sentence encoder, so that the labels
also teach the words that they lack.
"""

import argparse
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from fit_briefs import read_labels
from fit_stories import as_toml, fit_logistic, tracked
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.sparse.csgraph import connected_components
from summary_sets import read_records

from graphsum.model.arrays import Bools, Floats, Ints, Sparse
from graphsum.pretrained import Models
from graphsum.store import placements
from graphsum.store.candidates import candidates_of
from graphsum.store.database import Database
from graphsum.text import story_headlines
from graphsum.text.headlines import Candidate

FOLDS, RIDGE, WORD_RIDGE, FEWEST_TITLES, LARGE = 5, 6, 0.55, 3, 7
TO_THE_LATER = 0.5
"""Not fitted. An overtaken title can be untrue, while a late one is at worst less typical."""
OWN = 1.5
"""How far a word may stray from what its vector predicts."""
HEADER = "# Logistic weights. Written by scripts/fit_story_headlines.py; see docs/events.md.\n"


def read(
    data: Path, stores: Path, rows: list[dict[str, str]]
) -> tuple[list[Candidate], Bools, list[Candidate]]:
    """The labelled articles with their labels, and all the articles of their sets."""
    labelled, truth, everything = [], [], []
    with ExitStack() as stack:
        sessions = {
            name: stack.enter_context(Database(tracked(data, stores, name)).reading())
            for name in sorted({row["set"] for row in rows})
        }
        for session in sessions.values():
            everything += candidates_of(
                session, session.column("SELECT id FROM documents"), with_outlets=False
            )
        for story, row in enumerate(rows):
            labels = dict(zip(row["records"].split(), row["labels"].split(), strict=True))
            names = placements.placed_versions(sessions[row["set"]], list(labels))
            found = candidates_of(sessions[row["set"]], names, with_outlets=False)
            labelled += [each._replace(story=story) for each in found]
            truth += [labels[names[each.id]] == "right" for each in found]
    return labelled, np.array(truth), everything


def word_vectors(words: list[str], cache: Path) -> Floats:
    known = dict(zip(*np.load(cache).values(), strict=True)) if cache.exists() else {}
    if missing := [word for word in words if word not in known]:
        known.update(zip(missing, Models().encode(missing), strict=True))
        np.savez(cache, list(known), list(known.values()))
    vectors = np.array([known[word] for word in words])
    return vectors - vectors.mean(axis=0)


def read_happenings(data: Path) -> tuple[list[tuple[str, str]], Floats, Ints]:
    """The titles with their languages, their labels and their sets."""
    titles, truth, sets = [], [], []
    for number, row in enumerate(read_labels("happenings.tsv")):
        records = {record["id"]: record for record in read_records(data, row["set"])}
        for label, column in enumerate(("does not", "states a happening")):
            for record in row[column].split():
                titles.append((records[record]["title"], "zh" if row["set"] == "dtels-zh" else "en"))
                truth.append(label)
                sets.append(number)
    return titles, np.array(truth, float), np.array(sets)


def fit(data: Path, stores: Path) -> None:
    rows = read_labels("story_headlines.tsv")
    candidates, is_right, everything = read(data, stores, rows)
    owners, (judged, is_happening, sets) = (
        np.array([each.story for each in candidates]),
        read_happenings(data),
    )
    labelled = [(each.title, each.lang) for each in candidates] + judged
    used, titles, places, shares = story_headlines.title_words(labelled)
    others, _, uses, _ = story_headlines.title_words([(each.title, each.lang) for each in everything])
    common = (word for word, n in zip(others, np.bincount(uses), strict=True) if n >= FEWEST_TITLES)
    words = sorted({*used, *filter(str.isalpha, common)})
    vectors = word_vectors(words, stores / "title_words.npz")
    wording = csr_array((shares, (titles, np.searchsorted(words, used)[places])), (len(labelled), len(words)))
    wording, rest = wording[: len(owners)], wording[len(owners) :]

    bases = {"base": np.ones(len(sets))} | {str(n): sets == n for n in range(1, sets.max() + 1)}
    _, found = fit_logistic(
        bases, hstack([csr_array(rest @ vectors), rest * OWN], format="csr"), is_happening
    )
    happening = vectors @ found[: -len(words)] + OWN * found[-len(words) :]

    columns = story_headlines.features(candidates)
    table = np.column_stack([*columns.values(), wording @ happening])
    table -= np.column_stack([np.bincount(owners, v) / np.bincount(owners) for v in table.T])[owners]
    scales = table.std(axis=0) * np.sqrt(RIDGE / WORD_RIDGE)
    table = hstack([csr_array(np.hstack([table / scales, wording @ vectors])), wording * OWN], format="csr")
    folds = same_stories(rows)[owners] % FOLDS
    scores = [table @ fit_choice(*(x[folds != n] for x in (table, owners, is_right))) for n in range(FOLDS)]
    fits, sizes = np.array([each.fit for each in candidates]), Counter((c.story, c.event) for c in candidates)
    ways = {
        "the model, held out": np.choose(folds, scores) - TO_THE_LATER * columns["later articles"],
        "the latest article": fits - 1000 * columns["later articles"],
        "the largest event": fits + [sizes[each.story, each.event] for each in candidates],
        "the most typical article": columns["like the other articles"],
    }
    is_chinese = np.array([row["set"] == "dtels-zh" for row in rows])
    parts = {"all": np.ones(len(rows), bool), "large": np.bincount(owners) >= LARGE, "Chinese": is_chinese}
    for way, values in ways.items():
        right = np.array([is_right[owners == n][values[owners == n].argmax()] for n in range(len(rows))])
        print(f"A right title by {way}:", *(f"{n} {right[p].sum()} of {p.sum()};" for n, p in parts.items()))

    weights, direction, own = np.split(fit_choice(table, owners, is_right), [len(scales), -len(words)])
    *weights, of_happening = (weights / scales).round(3).tolist()
    named = dict(zip(columns, weights, strict=True))
    named["later articles"] = round(named["later articles"] - TO_THE_LATER, 3)
    story_headlines.WEIGHTS.write_text(f"{HEADER}\n[headline]\n{as_toml(named)}", "utf-8")
    by_word = np.zeros(len(words), story_headlines.WORD_WEIGHT)
    by_word["word"] = story_headlines.word_keys(words)
    by_word["weight"] = of_happening * happening + vectors @ direction + OWN * own
    np.save(story_headlines.WORD_WEIGHTS, np.sort(by_word, order="word"))


def same_stories(rows: list[dict[str, str]]) -> Ints:
    """One number for rows that share an article, so that they are held out together."""
    records = [{(row["set"], record) for record in row["records"].split()} for row in rows]
    return connected_components(np.array([[bool(one & other) for other in records] for one in records]))[1]


def fit_choice(table: Sparse, owners: Ints, is_right: Bools) -> Floats:
    """Conditional logit with a ridge: makes it likely that each story's choice is a right title."""
    owners = np.unique(owners, return_inverse=True)[1]

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(table @ weights)
        right, whole = np.bincount(owners, odds * is_right), np.bincount(owners, odds)
        slope = (odds / whole[owners] - odds * is_right / right[owners]) @ table
        return WORD_RIDGE * weights @ weights - np.log(right / whole).sum(), slope + 2 * WORD_RIDGE * weights

    return minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("stores", type=Path)
    options = parser.parse_args()
    options.stores.mkdir(parents=True, exist_ok=True)
    fit(options.data, options.stores)
