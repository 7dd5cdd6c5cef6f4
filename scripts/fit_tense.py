"""Fit and score the models that tell a day to come from one that is over, and "today" from "nowadays".

Usage: python scripts/fit_tense.py DATA_FOLDER

Nobody labels anything: a phrase such as "yesterday", "next week" or a date close to its article's says on
which side it lies, and the model learns to tell that from the words around it. Every second article of
each set is held out, and scored beside the rule that any marker of the future in the sentence decides.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from datetime import date
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from graphsum.text.dates.counting import day_of
from graphsum.text.dates.tense import FEATURES, weights_file
from graphsum.text.splitting import split_sentences

SETS = {"en": ("wire", "wikinews", "allsides", "timeline17", "entities", "duc2006"), "zh": ("dtels-zh",)}
MISDATED = ("timeline17", "entities", "dtels-zh")
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
MONTH = rf"(?:{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
UNIT = r"(?:week|month|[A-Z][a-z]+day)\b"
PHRASES = {
    "en": re.compile(
        rf"""\b(?:(?P<month>{MONTH})\.?\ (?P<day>\d\d?)\b(?!,?\ ?\d)
        |(?P<day2>\d\d?)\ (?P<month2>{MONTH})(?!,?\ \d)
        |(?P<past>[Yy]esterday|[Ll]ast\ {UNIT})|(?P<ahead>[Tt]omorrow|[Nn]ext\ {UNIT})
        |(?<=the\ )(?P<year>(?:19|20)\d\d)(?=\ [a-z]))""",
        re.VERBOSE,
    ),
    "zh": re.compile(
        r"(?<![\d年])(?P<month>\d\d?)月(?P<day>\d\d?)日|(?P<past>昨[天日]|上周.)|(?P<ahead>明[天日]|下周.)"
    ),
}
# "Today" itself is in neither class. It is judged by which of the two its surroundings are like.
DAY_OR_AGE = {
    "en": re.compile(
        r"\b(?:(?P<age>[Nn]owadays|[Tt]hese days|[Nn]ow)"
        r"|[Yy]esterday|[Tt]omorrow|[Tt]onight|[Tt]his morning)\b"
    ),
    "zh": re.compile(
        r"(?P<age>如今|当今|现在|当下|当时)|昨[天日]|明[天日]|今[晚晨早]|当[天日]|(?<![\d月])\d\d?日"
    ),
}
NEIGHBOUR = re.compile(r"l1:|l12:|l2:|r1:(?![\u4e00-\u9fff])")
MARKER = re.compile(r"\b(?:will|would|due|expected|scheduled)\b|将|预计")
NEAR_DAYS, FEWEST, PENALTY, SLIGHT, SURE = 45, 4, 1.0, 0.04, 0.9


def side_of(parts, today):
    """Whether the phrase is ahead, and how it says so. None where it does not."""
    if parts["past"] or parts["ahead"]:
        return bool(parts["ahead"]), "@word"
    if parts.get("year"):
        return None if int(parts["year"]) == today.year else (int(parts["year"]) > today.year, "@year")
    month, number = parts["month"] or parts["month2"], int(parts["day"] or parts["day2"])
    month = int(month) if month.isdecimal() else MONTHS.index(month[:3]) + 1
    gaps = [(day - today).days for step in (-1, 0, 1) if (day := day_of(today.year + step, month, number))]
    # Many articles are dated a day early.
    return next(((gap > 0, "@date") for gap in gaps if abs(gap) <= NEAR_DAYS and gap not in (0, 1)), None)


def is_misdated(texts, today, lang):
    """Whether over a third of its nearby dates are ahead, with nothing in their sentences to say so."""
    sides = [
        side[0] and not MARKER.search(sentence)
        for sentence in texts
        for phrase in PHRASES[lang].finditer(sentence)
        if (side := side_of(phrase.groupdict(), today)) and side[1] == "@date"
    ]
    return 3 * sum(sides) > len(sides)


def sentences(folder, lang):
    """Each sentence once, with its article's day and whether it is held out."""
    seen = set()
    for name in SETS[lang]:
        with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for number, record in enumerate(map(json.loads, lines)):
                if len(record.get("date") or "") < 10:
                    continue
                today, text = date.fromisoformat(record["date"][:10]), record["text"]
                texts = [text[first:last] for first, last in split_sentences(text, lang)]
                if name in MISDATED and is_misdated(texts, today, lang):
                    continue
                for sentence in texts:
                    if sentence not in seen:
                        seen.add(sentence)
                        yield sentence, today, number % 2 == 1


def examples(folder, lang):
    """For each question: features, label, what the baseline says, and whether it is held out."""
    ahead, nowadays = [], []
    for sentence, today, is_held_out in sentences(folder, lang):
        for phrase in PHRASES[lang].finditer(sentence):
            if side := side_of(phrase.groupdict(), today):
                # The other kinds of phrase have base rates of their own, which are not kept.
                features = FEATURES[lang](sentence, *phrase.span()) + [side[1]] * (side[1] != "@date")
                ahead.append((features, side[0], bool(MARKER.search(sentence)), is_held_out))
        for phrase in DAY_OR_AGE[lang].finditer(sentence):
            # "Now" has places of its own in a sentence, so only the tense and the words at large may count.
            features = [
                name for name in FEATURES[lang](sentence, *phrase.span()) if not NEIGHBOUR.match(name)
            ]
            nowadays.append((features, bool(phrase["age"]), False, is_held_out))
    return {"ahead": ahead, "nowadays": nowadays}


def fit(rows, ridge=PENALTY):
    counts = Counter(feature for features, *_ in rows for feature in set(features))
    names = {name: n for n, name in enumerate(sorted(name for name in counts if counts[name] >= FEWEST))}
    cells = np.array([(n, names[name]) for n, row in enumerate(rows) for name in row[0] if name in names])
    matrix = csr_array((np.ones(len(cells)), tuple(cells.T)), shape=(len(rows), len(names)))
    labels = np.array([row[1] for row in rows], float)
    # Single words are held closer to zero than classes of verbs, so that the model travels to other subjects.
    penalty = ridge * np.array([4 if re.match(r"[lro]:|l2:", name) else 1 for name in names])

    def loss(weights):
        odds = matrix @ weights
        value = np.logaddexp(0, odds).sum() - odds @ labels + penalty @ weights**2 / 2
        return value, matrix.T @ (expit(odds) - labels) + penalty * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(weights[n], 2) for name, n in names.items() if abs(weights[n]) >= SLIGHT}


def score(title, weights, rows):
    chances = expit([sum(weights.get(name, 0) for name in row[0]) for row in rows])
    labels, marked = (np.array([row[column] for row in rows]) for column in (1, 2))
    print(f"{title}: {len(rows)} held-out phrases, {labels.mean():.3f} of them so; {len(weights)} weights")
    for name, said in (("baseline", marked), ("model", chances > 0.5)):
        print(
            f"  {name}: right for {said[labels].mean():.3f} of those, "
            f"{1 - said[~labels].mean():.3f} of the rest"
        )
    sure = np.maximum(chances, 1 - chances) >= SURE
    print(
        f"  sure of {sure.mean():.3f}, and right for {((chances > 0.5) == labels)[sure].mean():.3f} of those"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    folder = parser.parse_args().data
    for lang in SETS:
        for question, rows in examples(folder, lang).items():
            weights = fit([row for row in rows if not row[3]])
            score(f"{question}, {lang}", weights, [row for row in rows if row[3]])
            lines = (f"{name}\t{weight}\n" for name, weight in weights.items() if name[0] != "@")
            weights_file(question, lang).write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
