"""Fits how briefs judge importance and routine items, and scores both on days that were left out.

labels/importance.tsv grades the articles of streams that are replayed a period at a time. A happening's
reports are joined by "/", the main one first, and those with the same title by "+". In a graded period,
an article without a grade is minor, unless the stream lists its minor ones. No period is one that
judge_briefs.py judges.

A word's score is a linear function of its vector from the encoder of the `models` extra and of its likeness
to the kinds in labels/importance_words.toml, plus a term of its own. So what is learnt carries over to other
words and between the languages. Only the scores are kept.
"""

import argparse
import csv
import logging
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack, vstack
from scipy.special import expit
from summary_sets import Record, read_records

from graphsum import Store
from graphsum.methods.brief import importance
from graphsum.methods.brief.importance import Importance, Stream
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, number_keys
from graphsum.pipeline.brief.ranking import read_stream
from graphsum.pretrained import Models
from graphsum.store.database import Database
from graphsum.text.headlines import SCORE_UNIT, Columns
from graphsum.text.openings import Opening, language_term, words_by_term
from graphsum.text.tokens import tokenise
from graphsum.text.words import Segmenter

LABELS = Path(__file__).with_name("labels")
WIRES = "wire", "reuters"
STREAMS = *WIRES, "wikinews", "allsides", "dtels-zh", "qa-realtimeqa-docs"
GRADES = {"leading": (1.0, 0.6), "major": (0.5, 0.3), "notable": (0.15, 0.1), "minor": (0.0, 0.0)}
"""Of a happening's main report, and of its others."""
WORDS = {"en": (400, 12_000), "zh": (150, 8_000)}
"""The characters read of each article, and the number of words kept."""
FOLDS, BUSY_DAY, STEPS = 4, 100, 60
# The spread that is expected of each kind of weight, in place of a penalty on it.
OF_FEATURE, OF_PERIOD, OF_KIND, OF_DIRECTION, OF_WORD, OF_BAG = 0.3, 4.0, 2.5, 3.0, 4.5, (0.7, 1.5)


class Period(NamedTuple):
    set: str
    fold: int
    names: list[str]
    model: Importance


class Vocabulary(NamedTuple):
    terms: Ints
    vectors: Floats

    def bags(self, model: Importance) -> Sparse:
        """Each article's shares of terms, as `Importance` weighs them: of heading, then of opening."""
        terms, owners = model.headlines.openings.terms, model.headlines.owners
        places = self.terms.searchsorted(terms).clip(max=len(self.terms) - 1)
        shares = (own / (np.bincount(owners, own)[owners] + 1) for own in model.term_weights)
        shape, is_known = (len(model.stream.new), len(self.terms)), self.terms[places] == terms
        return hstack([csr_array((own * is_known, (owners, places)), shape, np.float32) for own in shares])


def period_of(name: str, record: Record) -> str | None:
    day = record.get("date", "")[:10]
    match name:
        case "wire" if day < "1987-03-16":
            return day
        case "reuters" if (block := int(record["id"][5:]) // 500) >= 24 and block != 34:
            # The items from April on have no dates, and 500 are about a day. Block 34 is out of order.
            return str(
                date(1987, 4, 2) + timedelta(min(block, 42) - 24 + 50 * (block > 34) + 130 * (block > 39))
            )
        case "wikinews" if "2005-12-16" <= day < "2008" or "2005" <= day < "2005-10-25":
            return day[:7] + "ab"[day[8:] > "15"]
        case "allsides" if day < "2021-06-04":
            return date.fromisoformat(day).strftime("%Y-%W")
        case "dtels-zh" if day >= "2019" and not "2023-02-08" <= day <= "2023-06-30":
            return day[:7] if day >= "2021-07" else day[:4]
        case "qa-realtimeqa-docs" if (part := int(record["id"][-4:], 16) % 12) < FOLDS:
            return str(date(2022, 7, 1 + part))
    return None


def read_periods(data: Path, name: str) -> list[list[Record]]:
    on_wire = {record["text"] for record in read_records(data, "wire")} if name == "reuters" else ()
    periods = defaultdict(list)
    for record in read_records(data, name):
        if (period := period_of(name, record)) and record["text"] not in on_wire:
            day = {"date": period} if name in ("reuters", "qa-realtimeqa-docs") else {}
            periods[period].append({k: v for k, v in record.items() if k not in ("topic", "node")} | day)
    return [periods[period] for period in sorted(periods)]


def replay(periods: Sequence[list[Record]]) -> Iterator[tuple[Stream, list[str]]]:
    """With the names of the new articles."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder, "replay.db"))
        for records in periods:
            store.add(records, jobs=1)
            store.track(jobs=1)
            with Database(store.path, 0, read_only=True).reading() as session:
                ids = dict(session.rows("SELECT name, id FROM documents WHERE current = 1"))
                names = {ids[record["id"]]: record["id"] for record in records if record["id"] in ids}
                stream = read_stream(session, names)
                yield stream, [names[each.id] for each in stream.new]


def common_words(records: Sequence[Record]) -> dict[int, str]:
    words = {}
    for lang, (chars, most) in WORDS.items():
        texts = [
            f"{r.get('title') or ''}\n{r['text'][:chars]}" for r in records if r.get("lang", "en") == lang
        ]
        tokens = tokenise(texts, [lang] * len(texts), Segmenter())
        terms = (tokens.vocabulary.hashes & 0xFFFFFFFF ^ language_term(lang)).tolist()
        spellings = defaultdict(Counter)
        for place, count in Counter(tokens.content()[1].tolist()).items():
            if (word := tokens.vocabulary.words[place]).isalpha():
                spellings[terms[place]][word.lower() if word.isupper() else word] += count
        for term in sorted(spellings, key=lambda term: -spellings[term].total())[:most]:
            words[term] = spellings[term].most_common(1)[0][0]
    return words


def read_kinds() -> list[dict[int, str]]:
    kinds = tomllib.loads((LABELS / "importance_words.toml").read_text("utf-8")).values()
    return [
        {
            term: word
            for lang, words in kind.items()
            for word in words.split()
            for term in words_by_term(Opening(None, word, lang))
        }
        for kind in kinds
    ]


def vocabulary_of(words: Mapping[int, str]) -> Vocabulary:
    kinds = read_kinds()
    words = {term: word for kind in kinds for term, word in kind.items()} | words
    terms = np.array(sorted(words))
    vectors = Models().encode([words[term] for term in terms.tolist()])
    vectors -= vectors.mean(axis=0)
    units, likeness = vectors / np.linalg.norm(vectors, axis=1, keepdims=True), []
    for kind in kinds:
        is_own = np.isin(terms, list(kind))
        nearest = np.sort(units @ units[is_own].T)[:, -2:].mean(axis=1)
        likeness.append(np.maximum(nearest - 0.45, 0) + is_own / 2)
    columns = OF_DIRECTION * vectors, OF_KIND * OF_DIRECTION * np.column_stack(likeness)
    return Vocabulary(terms, np.hstack(columns, dtype=np.float32))


class Labels:
    def __init__(self) -> None:
        self.grades: dict[tuple[str, str], float] = {}
        self.routine: dict[tuple[str, str], bool] = {}
        self.leading: dict[str, list[set[str]]] = defaultdict(list)
        self.sampled = set()
        with (LABELS / "importance.tsv").open(encoding="utf-8") as file:
            for name, label, records in list(csv.reader(file, delimiter="\t"))[1:]:
                self.sampled |= {name} if label == "minor" else set()
                for happening in records.split():
                    self._add(name, label, happening)

    def _add(self, name: str, label: str, happening: str) -> None:
        if label not in GRADES:
            self.routine[name, happening] = label == "routine"
            return
        for place, reports in enumerate(happening.split("/")):
            self.grades |= {(name, each): GRADES[label][place > 0] for each in reports.split("+")}
        if label == "leading":
            self.leading[name].append(set(happening.replace("+", "/").split("/")))


class Samples(NamedTuple):
    """A row for each article."""

    features: Floats
    bags: Sparse
    truth: Floats
    periods: Ints
    stories: Ints

    def only(self, is_kept: Bools) -> "Samples":
        return Samples(*(each[np.flatnonzero(is_kept)] for each in self))


def fit(samples: Samples, vocabulary: Vocabulary) -> tuple[Floats, Floats]:
    """The weights of the features, the first being the constant, and the scores of the words.

    The loss is the log loss of each article and of each story, whose odds are the sum of its articles' and
    whose truth is the best one's. Each period has its own constant, so only the order within it is learnt.
    """
    (_, bags, truth, *_), vectors = samples, vocabulary.vectors
    periods, stories = number_keys(samples.periods)[1], number_keys(samples.stories)[1]
    of_stories = np.zeros(stories.max() + 1)
    np.maximum.at(of_stories, stories, truth)
    means, scales = samples.features.mean(axis=0), OF_FEATURE / samples.features.std(axis=0).clip(1e-3)
    features, postings = (samples.features - means) * scales, bags.T.tocsr()
    bounds = np.cumsum([len(means), periods.max() + 1, 2 * vectors.shape[1], 2 * len(vectors)])
    prior, of_bags = np.log(truth.mean() / (1 - truth.mean())), np.array(OF_BAG, np.float32)[:, None]

    def parts(weights: Floats) -> tuple[Floats, Floats, Floats]:
        own, constants, directions, words = np.split(weights.astype(np.float32), bounds[:-1])
        words = of_bags * (directions.reshape(2, -1) @ vectors.T + OF_WORD * words.reshape(2, -1))
        return own, prior + OF_PERIOD * constants, words.ravel()

    def loss(weights: Floats) -> tuple[float, Floats]:
        own, constants, words = parts(weights)
        logits = features @ own + constants[periods] + bags @ words
        powers = np.exp(logits)
        totals = np.bincount(stories, powers)
        pooled = np.log(totals)
        errors = (expit(logits) - truth + ((expit(pooled) - of_stories) / totals)[stories] * powers) / 2
        by_word = of_bags * (postings @ errors.astype(np.float32)).reshape(2, -1)
        slopes = (
            errors @ features,
            OF_PERIOD * np.bincount(periods, errors),
            by_word @ vectors,
            OF_WORD * by_word,
        )
        total = sum((np.logaddexp(0, x) - y * x).sum() for x, y in ((logits, truth), (pooled, of_stories)))
        return (total + weights @ weights) / 2, np.concatenate([each.ravel() for each in slopes]) + weights

    best = minimize(loss, np.zeros(bounds[-1]), jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    own, constants, words = parts(best.x)
    own = own * scales
    own[0] = constants[periods].mean() - means[1:] @ own[1:]
    return own, words


def held_out(samples: Samples, is_known: Bools, folds: Ints, vocabulary: Vocabulary) -> Floats:
    logits = np.zeros(len(folds))
    for fold in np.unique(folds):
        weights, words = fit(samples.only(is_known & (folds != fold)), vocabulary)
        logits[folds == fold] = (samples.features @ weights + samples.bags @ words)[folds == fold]
    return logits


def by_period(values: Floats, periods: Sequence[Period]) -> Iterator[tuple[Period, Floats]]:
    return zip(periods, np.split(values, np.cumsum([len(each.names) for each in periods])[:-1]), strict=True)


def report_order(
    name: str, scores: Floats, grades: Floats, periods: Sequence[Period], labels: Labels
) -> None:
    right, wanted = Counter(), Counter()
    for period, rows in by_period(np.column_stack([scores, grades]), periods):
        own, truth = rows.T
        if period.set not in WIRES:
            is_above = truth[:, None] - truth > 0.25
            right[period.set] += ((own[:, None] > own) + (own[:, None] == own) / 2)[is_above].sum()
            wanted[period.set] += is_above.sum()
        elif len(own) > BUSY_DAY:
            numbers = number_keys(np.array([each.story for each in period.model.stream.new]))[1]
            stories = [np.flatnonzero(numbers == number) for number in range(numbers.max() + 1)]
            top = {period.names[i] for n in period.model.order(stories, own)[:10] for i in stories[n]}
            leading = [each for each in labels.leading[period.set] if not each.isdisjoint(period.names)]
            right[period.set] += sum(not each.isdisjoint(top) for each in leading)
            wanted[period.set] += len(leading)
    for each, count in wanted.items():
        what = "leading happenings are in the first ten" if each in WIRES else "pairs are in order"
        print(f"importance, {name}, {each}: {right[each]:.0f} of {count} ({right[each] / count:.0%}) {what}")


def report_routine(name: str, found: Bools, truth: Floats, grades: Floats) -> None:
    counts = (
        f"{found[own].sum()} of {own.sum()} {kind}"
        for kind, own in {
            "routine": truth == 1,
            "other": truth == 0,
            "major or leading": grades > 0.25,
        }.items()
    )
    print(f"routine, {name}: takes {', '.join(counts)} articles")


def save(vocabulary: Vocabulary, **models: tuple[Columns, Floats, Floats]) -> None:
    text = "# Logistic weights. Written by scripts/fit_importance.py; see docs/brief.md.\n"
    for name, (features, weights, _) in models.items():
        lines = (f'"{feature}" = {weight:.3f}\n' for feature, weight in zip(features, weights, strict=True))
        text += f"\n[{name}]\n{''.join(lines)}"
    importance.WEIGHTS.write_text(text, "utf-8")
    scores = np.vstack([words.reshape(2, -1) for *_, words in models.values()]).T
    table = np.zeros(len(scores), [("term", "<u4"), ("scores", "i1", scores.shape[1:])])
    table["term"] = vocabulary.terms
    table["scores"] = (scores / SCORE_UNIT / importance.WORD_SCALE).round().clip(-127, 127)
    np.save(importance.WORD_SCORES, table)


def fit_all(replays: Mapping[str, Sequence[tuple[Stream, list[str]]]], vocabulary: Vocabulary) -> None:
    labels, periods = Labels(), []
    for name, own in replays.items():
        own = [(stream, names) for stream, names in own if any((name, n) in labels.grades for n in names)]
        # A story runs for days, so a fold is a run of periods.
        periods += [
            Period(name, n * FOLDS // len(own), names, Importance(s)) for n, (s, names) in enumerate(own)
        ]
    keys = [(period.set, name) for period in periods for name in period.names]
    numbers = np.repeat(np.arange(len(periods)), [len(period.names) for period in periods])
    folds, is_wire = np.array([p.fold for p in periods])[numbers], np.array([k[0] in WIRES for k in keys])
    stories = numbers << 32 | [each.story for period in periods for each in period.model.stream.new]
    bags = vstack([vocabulary.bags(period.model) for period in periods]).tocsr()
    grades = np.array([labels.grades.get(key, np.nan if key[0] in labels.sampled else 0) for key in keys])
    routine = np.array([labels.routine.get(key, np.nan) for key in keys])

    def fitted(tables: list[Columns], truth: Floats, groups: tuple[Ints, Ints]):
        features = {name: np.concatenate([each[name] for each in tables]) for name in ("base", *tables[0])}
        samples, is_known = Samples(np.column_stack([*features.values()]), bags, truth, *groups), truth >= 0
        return held_out(samples, is_known, folds, vocabulary), (
            features,
            *fit(samples.only(is_known), vocabulary),
        )

    scores, of_importance = fitted(
        [period.model.features() for period in periods], grades, (numbers, stories)
    )
    report_order("held out", scores, grades, periods, labels)
    report_order("by articles", 10 * of_importance[0]["articles of its story"], grades, periods, labels)

    # Only the wires have routine items, and none is notable.
    truth = np.where((grades > 0) | (~is_wire & (grades == 0)), 0, routine)
    alone = np.zeros_like(numbers), np.arange(len(keys))
    logits, of_routine = fitted([period.model.routine_features for period in periods], truth, alone)
    both = by_period(np.column_stack([logits, scores]), periods)
    found = np.concatenate([period.model.is_routine(*rows.T) for period, rows in both])
    report_routine("held out", found, routine, grades)
    report_routine("by share of digits", of_routine[0]["digits"] > 0.25, routine, grades)
    save(vocabulary, importance=of_importance, routine=of_routine)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    logging.disable(logging.WARNING)
    streams = {name: read_periods(data, name) for name in STREAMS}
    # The Chinese stream has few subjects, so another set widens its words.
    records = [r for periods in streams.values() for own in periods for r in own]
    vocabulary = vocabulary_of(common_words(records + read_records(data, "qa-rgb-zh-docs")))
    fit_all({name: list(replay(periods)) for name, periods in streams.items()}, vocabulary)


if __name__ == "__main__":
    main()
