"""Fits how briefs judge importance and routine items, on labels/importance.tsv."""

import argparse
import logging
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from fit_briefs import (
    LAST_DAY,
    Vocabulary,
    common_words,
    fit_groups,
    joined,
    read_labels,
    report,
    save,
    save_words,
)
from summary_sets import Record, read_records

from graphsum import Store
from graphsum.methods.brief import importance
from graphsum.pipeline.brief.ranking import read_stream
from graphsum.store.database import Database

WIKINEWS_FROM, WIKINEWS_TO = "2005-03", "2005-05"
GRADES = {"leading": 1.0, "notable": 0.35}

Day = tuple[importance.Stream, Mapping[int, str]]
"""With the name of each new article."""


def replay(periods: Mapping[str, list[Record]]) -> Iterator[Day]:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder, "replay.db"))
        for _, records in sorted(periods.items()):
            store.add(records)
            store.track()
            with Database(store.path, 0, read_only=True).reading() as session:
                ids = dict(session.rows("SELECT name, id FROM documents WHERE current = 1"))
                names = {ids[record["id"]]: record["id"] for record in records if record["id"] in ids}
                yield read_stream(session, names), names


def read_days(data: Path) -> tuple[list[Day], list[Day]]:
    """Days of the wire, and half months of Wikinews."""
    wire, wikinews = defaultdict(list), defaultdict(list)
    for record in read_records(data, "wire"):
        if record["date"] < LAST_DAY:
            wire[record["date"][:10]].append(record)
    for record in read_records(data, "wikinews"):
        if (day := record["date"]) < WIKINEWS_TO:
            wikinews[day[:7] + "ab"[day[8:10] > "15"] if day >= WIKINEWS_FROM else ""].append(record)
    return list(replay(wire)), list(replay(wikinews))[1:]


def fit_importance(wire: list[Day], wikinews: list[Day], vocabulary: Vocabulary) -> None:
    labelled = {row["label"]: set() for row in read_labels("importance.tsv")}
    for row in read_labels("importance.tsv"):
        labelled[row["label"]].update(row["records"].split())
    days = [importance.Importance(stream) for stream, _ in wire + wikinews]
    names = [own[each.id] for stream, own in wire + wikinews for each in stream.new]
    groups = np.repeat(np.arange(len(days)), [len(day.stream.new) for day in days])
    has = {label: np.array([name in own for name in names]) for label, own in labelled.items()}

    # No article of Wikinews is routine, and none that is among a day's main news.
    known = has["routine"] | has["not routine"] | has["leading"] | (groups >= len(wire))
    features = {name: v[known] for name, v in joined([day.routine_features for day in days]).items()}
    routine = fit_groups(features, {}, has["routine"][known], groups[known])
    drawn = (has["routine"] | has["not routine"])[known]
    is_found, truth = routine.held_out > importance.ROUTINE_FROM, has["routine"][known]
    report("routine in a random sample, held out", is_found[drawn], truth[drawn])
    report("routine among main news and Wikinews", is_found[~drawn], truth[~drawn])
    report("routine by its share of digits alone", features["digits"][drawn] > 0.25, truth[drawn])

    features, grades = joined([day.features() for day in days]), sum(has[k] * v for k, v in GRADES.items())
    words = {
        k: np.vstack([vocabulary.of(day.headlines, day.term_weights[k]) for day in days]) for k in (0, 1)
    }
    fitted = fit_groups(features | {"is Wikinews": groups >= len(wire)}, words, grades, groups)
    del fitted.weights["is Wikinews"]
    stories = np.array([each.story for day in days for each in day.stream.new])
    for name, scores in (
        ("fitted, held out", fitted.held_out),
        ("by articles", features["articles of its event"]),
    ):
        found = wanted = 0
        for number in (number for number in range(len(wire)) if len(days[number].stream.new) > 100):
            own = np.flatnonzero(groups == number)
            top = list(dict.fromkeys(stories[own[np.argsort(-scores[own], kind="stable")]]))[:10]
            leading = set(stories[own[has["leading"][own]]])
            found, wanted = found + len(leading.intersection(top)), wanted + len(leading)
        print(f"importance, {name}: {found} of {wanted} leading stories are in their day's first ten")
    save(importance.WEIGHTS, routine=routine, importance=fitted)
    save_words(importance.WORD_SCORES, vocabulary, fitted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    logging.disable(logging.WARNING)
    fit_importance(*read_days(data), common_words(data))


if __name__ == "__main__":
    main()
