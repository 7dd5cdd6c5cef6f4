"""Fits the judgement of how two sentences relate, and scores it on the held-out pairs.

python scripts/fit_claims.py DATA_FOLDER [--only relations|changes|comparisons] [--write]
python scripts/fit_claims.py DATA_FOLDER --models [--write]

The trees for changes and comparisons take the relations' chances as features, so they are fitted after them.
"""

import argparse
import json
import random
import zlib
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from claims import changes
from claims.boosting import cut_off_for, fit_trees
from claims.pairs import LETTERS, SETS, chinese_scores, labelled, neighbours, paraphrases, translations
from claims.rarities import rarity_lines
from claims.translations import FIGURES, absences, differences, negators_of, sign_of
from scipy.optimize import minimize
from trees import write_trees

import graphsum.claims.changes
from graphsum.claims.features import contrast
from graphsum.claims.judgement import SURE, Network, encoder_features, is_open, judge, possible_relations
from graphsum.claims.reading import wording_of
from graphsum.pretrained import Models
from graphsum.translation.dictionary import Dictionary

FOLDER = Path(graphsum.claims.__file__).parent
NETWORKS, UNITS, DECAY, STEPS = 4, 12, 7.0, 250
ENCODED = 200
"""Pairs of each set."""
CHANGE_PRECISION, ABSENCE_PRECISION, FIGURE_PRECISION = 0.91, 0.96, 0.992
DENIAL_ERRORS = 0.03
"""The share of articles that may seem to differ from their own translations."""


class Table(NamedTuple):
    features: list[str]
    values: np.ndarray
    possible: np.ndarray
    allowed: np.ndarray
    is_held_out: np.ndarray


def table_of(pairs):
    pairs = [pair for pair in pairs if wording_of(pair.new.text) != wording_of(pair.old.text)]
    contrasts = [contrast(pair.new, pair.old, Dictionary()) for pair in pairs]
    return Table(
        list(contrasts[0].features),
        np.array([list(each.features.values()) for each in contrasts], float),
        np.array(list(map(possible_relations, contrasts))),
        np.array([[letter in pair.allowed for letter in LETTERS] for pair in pairs]),
        np.array([pair.is_held_out for pair in pairs]),
    )


def fit(tables, weights, units=UNITS, decay=DECAY):
    """Maximises the chance of the relations that each label allows."""
    values, possible, allowed, is_held_out = (
        np.concatenate(part) for part in list(zip(*tables, strict=True))[1:]
    )
    # Where the rules will not have two sentences the same, the one adds to the other.
    allowed[:, 1] |= allowed[:, 0] & ~possible[:, 0]
    kept = ~is_held_out & (possible & allowed).any(axis=1) & (possible & ~allowed).any(axis=1)
    weights = np.repeat(weights, [len(table.values) for table in tables])[kept, None].astype(np.float32)
    values, possible, allowed = values[kept], possible[kept], allowed[kept]
    mean, spread = values.mean(axis=0), values.std(axis=0).clip(0.3)
    inputs = np.column_stack([(values - mean) / spread, np.ones(len(values))]).astype(np.float32)
    middle = inputs.shape[1] * units

    def layers(flat):
        return flat[:middle].reshape(-1, units), flat[middle:].reshape(units + 1, -1)

    def loss(flat):
        hidden, output = layers(flat.astype(np.float32))
        inner = np.tanh(inputs @ hidden)
        odds = np.exp(inner @ output[:-1] + output[-1]) * possible
        right = odds * allowed
        total, total_right = odds.sum(axis=1, keepdims=True), right.sum(axis=1, keepdims=True)
        errors = weights * (odds / total - right / total_right)
        slopes = inputs.T @ (errors @ output[:-1].T * (1 - inner**2)), inner.T @ errors, errors.sum(axis=0)
        cost = (weights * np.log(total / total_right)).sum(dtype=float) + decay * flat @ flat
        return cost, np.concatenate([slope.ravel() for slope in slopes]) + 2 * decay * flat

    # The mean of several small networks is one wider network, and is less sure where they disagree.
    starts = np.random.default_rng(0).normal(0, 0.1, (NETWORKS, middle + (units + 1) * allowed.shape[1]))
    fitted = [
        layers(minimize(loss, s, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x) for s in starts
    ]
    hidden = np.hstack([hidden for hidden, _ in fitted])
    output = (
        np.vstack([*(output[:-1] for _, output in fitted), sum(output[-1] for _, output in fitted)])
        / NETWORKS
    )
    scaled = hidden[:-1] / spread[:, None]
    return Network(
        tables[0].features, np.vstack([scaled, hidden[-1] - mean @ scaled]).round(4), output.round(4)
    )


def scores(network, table):
    """At the level that is printed, beside the overlap of words at the same recall."""
    values, possible, allowed = (part[table.is_held_out] for part in table[1:4])
    chances, overlap = network.chances(values, possible), values[:, table.features.index("held_by_both")]
    for name, letters in {"same": "s", "retells": "sa", "overturns": "rx", "same matter": "sarxf"}.items():
        own = np.array([letter in letters for letter in LETTERS])
        is_right, is_wrong = ~allowed[:, ~own].any(axis=1), ~allowed[:, own].any(axis=1)
        if is_right.any() and is_wrong.any():
            said = chances[:, own].sum(axis=1) >= SURE
            found = (said & is_right).sum()
            baseline = overlap >= np.sort(overlap[is_right])[-max(found, 1)]
            ours, theirs = (found / max(found + (each & is_wrong).sum(), 1) for each in (said, baseline))
            yield f"{name}: finds {found} of {is_right.sum()}, precision {ours:.2f} (overlap: {theirs:.2f})"


def two_way_table(rows):
    features, is_first, is_held_out = zip(*rows, strict=True)
    values, allowed = np.array([list(each.values()) for each in features], float), np.array(is_first)[:, None]
    return Table(
        list(features[0]),
        values,
        np.ones((len(values), 2), bool),
        allowed == [True, False],
        np.array(is_held_out),
    )


def encoder_table(data):
    """Held-out pairs that the words leave open, of which a third are held out again."""
    chance, models, rows = random.Random(0), Models(), []
    encode = cache(lambda text: models.encode([text])[0])
    for pairs in (paraphrases, chinese_scores, translations, neighbours, labelled):
        held_out = [pair for pair in pairs(data) if pair.is_held_out]
        plain = [p for p in held_out if set(p.allowed) <= set("sa") or set(p.allowed).isdisjoint("sa")]
        judged = ((pair, judge(pair.new, pair.old)) for pair in chance.sample(plain, len(plain)))
        for pair, by_words in islice((each for each in judged if is_open(each[1])), ENCODED):
            features = encoder_features(pair.new, pair.old, by_words, encode)
            rows.append((features, pair.allowed[0] in "sa", zlib.crc32(pair.new.text.encode()) % 3 == 0))
    return two_way_table(rows)


def fit_encoder(data, writes):
    table = encoder_table(data)
    network = fit([table], [1], units=2, decay=0.3)
    values, possible, allowed = (part[table.is_held_out] for part in table[1:4])
    chances = {"words": 1 / (1 + np.exp(-values[:, 0])), "encoder": network.chances(values, possible)[:, 0]}
    for name, chance in chances.items():
        said, is_right = chance >= SURE, allowed[:, 0]
        print(
            f"{name}: of {len(said)} open pairs, finds {(said & is_right).sum()} of {is_right.sum()} "
            f"that tell one fact, and {(said & ~is_right).sum()} that do not"
        )
    if writes:
        write(network, "encoder.json", ["retells", "parts"])


def write(network, name, outcomes):
    def lines(names, rows):
        return ",\n".join(f'"{n}": {json.dumps(row.tolist())}' for n, row in zip(names, rows, strict=True))

    hidden, output = lines([*network.features, "bias"], network.hidden), lines(outcomes, network.output.T)
    (FOLDER / name).write_text(f'{{"hidden": {{\n{hidden}\n}}, "output": {{\n{output}\n}}}}\n', "utf-8")


def fit_relations(data, writes):
    if writes:
        (FOLDER / "rarities.tsv").write_text("\n".join(rarity_lines(data)) + "\n", "utf-8")
    tables = [table_of(pairs(data)) for pairs in SETS]
    network = fit(tables, list(SETS.values()))
    for pairs, table in zip(SETS, tables, strict=True):
        print(f"{pairs.__name__}, {len(table.values)} pairs", *scores(network, table), sep="\n  ")
    if writes:
        write(network, "relations.json", LETTERS.values())


def fit_label(name, rows, cut_off_of, writes, sign_of=lambda _: 0, own=lambda _, cut_off: cut_off):
    trees, chances = fit_trees(rows, sign_of)
    _, labels, groups, _, kinds = map(np.array, zip(*rows, strict=True))
    cut_off = cut_off_of(chances, labels, groups, kinds)
    print(f"{name}, from a chance of {cut_off}")
    is_said = chances >= [own(row.features, cut_off) for row in rows]
    for kind in dict.fromkeys(kinds):
        true, false = (is_said[(kinds == kind) & (labels == each)] for each in (True, False))
        print(f"  {kind}: finds {true.sum()} of {len(true)}, and {false.sum()} of {len(false)} others")
    if writes:
        write_trees(FOLDER / f"{name}.json", {"cut_off": cut_off, "trees": trees})


def fit_changes(data, writes):
    def cut_off_of(chances, labels, _, kinds):
        return cut_off_for(CHANGE_PRECISION, chances[kinds == "real"], labels[kinds == "real"])

    fit_label(
        "changes",
        changes.change_rows(data),
        cut_off_of,
        writes,
        changes.sign_of,
        graphsum.claims.changes.cut_off_of,
    )


def fit_comparisons(data, writes):
    def precise(precision):
        return lambda chances, labels, *_: cut_off_for(precision, chances, labels)

    def sparing(chances, _, groups, kinds):
        articles = np.unique(groups[kinds == "unchanged"])
        worst = sorted(chances[(groups == each) & (kinds == "unchanged")].max() for each in articles)
        return round(float(worst[-1 - round(DENIAL_ERRORS * len(articles))]) + 0.001, 3)

    fit_label("absence", list(absences(data)), precise(ABSENCE_PRECISION), writes)
    rows = list(differences(data))
    figures, denials = (
        [r for r in rows if r.kind in FIGURES or not r.label],
        [r for r in rows if r.kind not in FIGURES],
    )
    fit_label("figures", figures, precise(FIGURE_PRECISION), writes)
    fit_label("denials", denials, sparing, writes, sign_of)
    if writes:
        lines = (f"{cue}\t{weight}\n" for cue, weight in negators_of(data).items())
        (FOLDER / "negators.tsv").write_text("".join(lines), "utf-8")


def main():
    parts = {"relations": fit_relations, "changes": fit_changes, "comparisons": fit_comparisons}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    parser.add_argument("--only", choices=parts, help="fit this part alone")
    parser.add_argument("--models", action="store_true", help="fit what the encoder adds to the weights")
    options = parser.parse_args()
    for part in (
        [fit_encoder] if options.models else [parts[options.only]] if options.only else parts.values()
    ):
        part(options.data, options.write)


if __name__ == "__main__":
    main()
