"""Articles beside their translations, with sentences cut, joined or changed."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from claims import planting, written
from claims.boosting import FOLDS, Row
from claims.pairs import chinese_scores, own_pairs, translated_articles
from claims.streams import records_of
from graphsum.claims.accounts import Accounts
from graphsum.claims.differences import cues_of, difference_features
from graphsum.claims.features import Statement
from graphsum.claims.judgement import DICTIONARY, SURE
from graphsum.claims.reading import claim_of, is_chinese
from graphsum.graph.batch import analyse
from graphsum.graph.crosslinks import link_languages
from graphsum.model.documents import Article
from graphsum.text.words import Segmenter

# The share that is cut from each side, and whether the order is lost, as between independent reports.
_CUTS = [(0, 0, False), (0.2, 0, False), (0, 0.2, False), (0.2, 0.2, False), (0.45, 0.45, True)]
_WEIGHTS = {"figure": 0.5, "toll": 0.5, "denial": 0.3, "opposite": 0.1, "written": 3}
"""Of the kinds of pair that differ."""
FIGURES = ("figure", "toll")
_JOINED = 0.06
_LEAST_USES, _SPARSENESS = 3, 0.6


@cache
def fitted_articles(data):
    """Those of NTREX, which people translated, come first."""
    return [sentences for sentences, is_held_out in translated_articles(data) if not is_held_out]


def accounts_of(sides):
    articles = [
        Article(side, lang, None, None, lang, sides[side], range(len(sides[side])))
        for side, lang in enumerate(["en", "zh"])
    ]
    cluster = analyse(articles, None, Segmenter())
    link_languages(cluster, None)
    return Accounts(cluster.reports, np.ones(cluster.size, bool))


def absences(data):
    """The sentences that have no sure counterpart, each with whether it is alone."""
    chance = random.Random(0)
    for group, sentences in enumerate(fitted_articles(data)):
        for *shares, is_shuffled in _CUTS:
            kept = [[[p] for p in range(len(sentences)) if chance.random() >= share] for share in shares]
            for side in kept:
                for at in range(len(side) - 1, 0, -1):
                    if any(shares) and chance.random() < _JOINED:
                        side[at - 1] += side.pop(at)
            if not all(kept):
                continue
            kept[1] = chance.sample(kept[1], len(kept[1])) if is_shuffled else kept[1]
            sides = [[" ".join(sentences[p][side] for p in own) for own in kept[side]] for side in (0, 1)]
            accounts, held = accounts_of(sides), [{p for own in side for p in own} for side in kept]
            for row, own in enumerate(kept[0] + kept[1]):
                shared = [place in held[0] & held[1] for place in own]
                if len(set(shared)) == 1 and accounts.match(row).agrees < SURE:
                    kind = "cut" if any(shares) else "unchanged"
                    yield Row(accounts.absence(row), not shared[0], group, 1 if any(shares) else 3, kind)


@cache
def _is_negative(text):
    claim = claim_of(text)
    return bool(claim.denials) if claim.is_chinese else claim.negatives[1] > 0


def fit_negators(pairs):
    """For each language, a sparse logistic model of whether the translation has a word of denial."""
    weights = {}
    for side in (0, 1):
        cues = [cues_of(pair[side]) for pair in pairs]
        uses = Counter(cue for own in cues for cue in set(own))
        columns = {cue: n for n, cue in enumerate(sorted(c for c in uses if uses[c] >= _LEAST_USES))}
        cells = [(row, columns[cue]) for row, own in enumerate(cues) for cue in own if cue in columns]
        counts = csr_array((np.ones(len(cells)), tuple(np.array(cells).T)), shape=(len(cues), len(columns)))
        labels = np.array([_is_negative(pair[1 - side]) for pair in pairs])
        # Only a negator's neighbour can take from it.
        lowering = np.array([len(cue) == 2 and not cue.isascii() for cue in columns])

        def loss(flat, counts=counts, labels=labels):
            up, down = flat[:-1].reshape(2, -1)
            odds = counts @ (up - down) + flat[-1]
            errors = expit(odds) - labels
            slopes = counts.T @ errors
            cost = (np.logaddexp(0, odds) - labels * odds).sum() + 2 * _SPARSENESS * flat[:-1].sum()
            return cost, np.concatenate([slopes + 2 * _SPARSENESS, 2 * _SPARSENESS - slopes, [errors.sum()]])

        bounds = [(0, None)] * len(columns) + [(0, None if low else 0) for low in lowering] + [(None, None)]
        found = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, options={"maxiter": 80}).x
        own = np.subtract(*found[:-1].reshape(2, -1)).round(1).tolist()
        weights |= {cue: weight for cue, weight in zip(columns, own, strict=True) if abs(weight) >= 0.3}
    return weights


def negators_of(data, without=None):
    """Fitted on all translations but those of one fold."""
    articles = [own for group, own in enumerate(fitted_articles(data)) if group % FOLDS != without]
    return fit_negators([*(pair for own in articles for pair in own), *_machine_translations(data)])


@cache
def _machine_translations(data):
    pairs = {(r[side], r[f"{side}_zh"]) for r in records_of(data, "pairs-stsb-en-zh") for side in "ab"}
    return sorted(pair for pair in pairs if len(pair[0]) > 50)


def _changed(english, chinese, chance):
    for kind, change, share in (
        ("figure", planting.changed_figure, 1),
        ("denial", planting.denied, 0.5),
        ("opposite", planting.opposite, 0.5),
    ):
        for pair in ((change(english, chance), chinese), (english, change(chinese, chance))):
            if all(pair) and chance.random() < share:
                yield *pair, kind


def differing_pairs(data):
    """The two texts, the kind of pair, its group, and the chance that it is in place."""
    chance = random.Random(0)
    for group, sentences in enumerate(fitted_articles(data)):
        accounts = accounts_of(list(zip(*sentences, strict=True)))
        for row, pair in enumerate(sentences):
            # Independent reports have no places to go by.
            in_place = accounts.in_place(row, row + len(sentences)) * (chance.random() < 0.75)
            for each in [(*pair, "unchanged"), *_changed(*pair, chance)]:
                yield *each, group, in_place
        for (english, chinese), following in pairwise(sentences):
            longer = [(f"{english} {following[0]}", chinese), (english, chinese + following[1])]
            shorter = [
                (planting.shortened(english, chance), chinese),
                (english, planting.shortened(chinese, chance)),
            ]
            if (
                all(pair := chance.choice([*longer, *shorter, (english, following[1])]))
                and chance.random() < 0.6
            ):
                yield *pair, "partial", group, 0
    others = [
        (p.new.text, p.old.text, p.allowed)
        for p in [*chinese_scores(data), *own_pairs(data)]
        if p.allowed != "fu"
    ]
    for group, (*texts, allowed) in enumerate([*others, *written.contradictions()]):
        english, chinese = sorted(texts, key=is_chinese)
        if is_chinese(chinese) > is_chinese(english):
            if allowed in ("r", "x"):
                yield english, chinese, "toll" if allowed == "r" else "written", group, 0
            elif "r" not in allowed:
                yield english, chinese, "other", group, 0


def differences(data):
    """A pair's negativity comes from weights that were fitted without it."""
    negators = [negators_of(data, fold) for fold in range(FOLDS)]
    for english, chinese, kind, group, in_place in differing_pairs(data):
        pair = Statement(english), Statement(chinese)
        features = difference_features(*pair, DICTIONARY, negators[group % FOLDS]) | {"in_place": in_place}
        yield Row(features, kind in _WEIGHTS, group, _WEIGHTS.get(kind, 1), kind)


def sign_of(feature):
    """Whatever may stand for a denial speaks against a difference."""
    return -1 if feature.startswith("left_") else int(feature in ("in_place", "lone_gap", "lone_place_found"))
