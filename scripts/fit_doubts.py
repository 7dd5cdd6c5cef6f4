"""Fits the chance that a resolved day is wrong, and writes it into the package.

The labels in labels/days.tsv are a model's, on days that were counted from their article's date. `drawn` is
the chance that the day had of being drawn, and is empty for one that was sought as doubtful.
 All are from the articles that `sample_days.py` leaves out.
"""

import argparse
import csv
import tomllib
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np
from fit_tense import fit
from scipy.special import expit
from summary_sets import read_records

from graphsum.text.characters import has_han
from graphsum.text.dates import READERS
from graphsum.text.dates.dateline import today_of
from graphsum.text.dates.doubts import DOUBTFUL, signs_of
from graphsum.text.dates.tense import weights_file
from graphsum.text.splitting import split_sentences

LABELS = Path(__file__).with_name("labels") / "days.tsv"
FOLDS, PENALTY, WRITTEN_WEIGHT = 5, 2.0, 6


def examples(data):
    """By language: the features, whether the day is wrong, how many days it stands for, and its fold."""
    labels, rows = defaultdict(lambda: defaultdict(dict)), defaultdict(list)
    with LABELS.open(encoding="utf-8") as file:
        for label in csv.DictReader(file, delimiter="\t"):
            labels[label["set"]][label["record"]][int(label["offset"]), label["day"]] = label
    for name, of_record in labels.items():
        for record in read_records(data, name):
            if not (own := of_record.get(record["id"])):
                continue
            lang, fold = record.get("lang", "en"), zlib.crc32(record["id"].encode()) % FOLDS
            for place, day, signs in days_of(record["text"], lang, record["date"]):
                if label := own.get((place, day)):
                    count = 1 / float(label["drawn"]) if label["drawn"] else 0
                    rows[lang].append((signs, label["wrong"] == "1", count, fold))
    for written, texts in tomllib.loads(LABELS.with_name("days_written.toml").read_text("utf-8")).items():
        for marked in texts:
            text, lang = marked.replace("✗", ""), "zh" if has_han(marked) else "en"
            for place, _, signs in days_of(text, lang, written):
                rows[lang] += [(signs, place == marked.find("✗"), 0, -1)] * WRITTEN_WEIGHT
    return rows


def days_of(text, lang, written):
    """Each day's place in the text, date and features; None for one that is not open to doubt."""
    spans, today = split_sentences(text, lang), today_of(text, lang, written, None)
    mentions = READERS[lang](text, spans, today)
    signs = dict(signs_of(text, spans, lang, mentions, today)) if mentions else {}
    for mention in mentions:
        yield spans[mention.position][0] + mention.start, mention.date, signs.get(mention)


def held_out_chances(rows):
    models = [fit([row for row in rows if row[0] and row[3] != fold], PENALTY) for fold in range(FOLDS)]
    odds = [sum(models[fold].get(s, 0) for s in signs) if signs else -np.inf for signs, _, _, fold in rows]
    return expit(odds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    for lang, rows in examples(parser.parse_args().data).items():
        chances = held_out_chances(rows)
        wrong, counts = (np.array([row[column] for row in rows]) for column in (1, 2))
        print(f"{lang}: {(counts > 0).sum()} drawn days")
        for least in sorted({1, 0.5, 0.3, 0.2, 0.1, 0.05, DOUBTFUL[lang]}):
            given = chances <= least
            right = counts[given & ~wrong].sum()
            precision, kept = right / counts[given].sum(), right / counts[~wrong].sum()
            print(f"  withheld from {least}: {precision:.1%} of the rest right, {kept:.1%} of the right kept")
        weights = fit([row for row in rows if row[0]], PENALTY)
        lines = (f"{name}\t{weight}\n" for name, weight in weights.items())
        weights_file("doubts", lang).write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
