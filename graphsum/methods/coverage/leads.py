"""Which sentence should open a summary of several articles: it gives the main fact, and stands alone.

A logistic model, which `scripts/fit_coherence.py` fits and scores.
"""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from graphsum.graph.batch import Batch
from graphsum.methods.coverage.features import Evidence, Features
from graphsum.methods.coverage.model import Weights, predict
from graphsum.model.arrays import Bools, Floats, Ints, sums
from graphsum.text.languages import WordClass

WEIGHTS = Path(__file__).with_suffix(".toml")
OPENING = 3
"""So many sentences of prose open an article. The weights are fitted on those."""
_FURTHER_DOWN = 0.05


def lead_chances(batch: Batch, evidence: Evidence, gains: Floats) -> Floats:
    """Per row, how fit it is to open its cluster's summary. `gains` are those of an empty summary."""
    chances = predict([lead_features(batch, evidence, gains)], [_fitted_weights()])
    # Few of the labelled topics have both a preview and its outcome, so the fit hardly prefers the outcome.
    chances *= 1.1 - batch.original.sentences.chances.preview
    return np.where(evidence.places < OPENING, chances, _FURTHER_DOWN * chances)


def lead_features(batch: Batch, evidence: Evidence, gains: Floats) -> Features:
    side, chances, lengths = batch.original, batch.original.sentences.chances, batch.original.tokens.lengths
    clusters, starts = batch.clusters[batch.owners], batch.bounds("cluster")[:-1]
    is_opening = (evidence.places < OPENING) & (evidence.nearness > 0)

    def beside_best(values: Floats) -> Floats:
        best = np.maximum.reduceat(values * is_opening, starts)[clusters]
        return np.log(np.minimum(values / (best + 1e-9), 1) + 0.05)

    return Features(
        {
            "base": np.ones(batch.size),
            "alone": np.log(chances.alone + 0.01),
            "preview": chances.preview,
            "first sentence": evidence.places == 0,
            "gain": beside_best(gains),
            "gain for its length": beside_best(gains / (lengths + 3)),
            "in other openings": beside_best(_in_other_openings(batch, evidence, is_opening)),
            "within score": evidence.sentences["within score"],
            "title words": evidence.sentences["title words"],
            "impersonal": evidence.sentences["impersonal"],
            "unquoted": evidence.sentences["unquoted"],
            "names a day": evidence.rows_of_class(WordClass.DAY) > 0,
            "has a figure": evidence.rows_of_class(WordClass.FIGURE) > 0,
            "has a source": evidence.rows_of_class(WordClass.REPORTING) > 0,
            "short": side.term_counts < 9,
            "articles": np.log(evidence.sources)[batch.owners],
        }
    )


def _in_other_openings(batch: Batch, evidence: Evidence, is_opening: Bools) -> Floats:
    """Each opening sentence's summed cosines with those of the other articles, copies counted once."""
    side = batch.original
    (weights, columns, _), all_rows = side.entries, side.cells[0]
    kept: Ints = is_opening[all_rows].nonzero()[0]
    rows, weights, columns = all_rows[kept], weights[kept], columns[kept]
    owners = batch.owners[rows]
    given = weights * evidence.nearness[rows] / evidence.copies[owners]
    own = np.unique(columns * len(evidence.families) + evidence.families[owners], return_inverse=True)[1]
    others = sums(columns, given)[columns] - sums(own, given)[own]
    return sums(rows, weights * np.maximum(others, 0), batch.size)


@cache
def _fitted_weights() -> Weights:
    return tomllib.loads(WEIGHTS.read_text("utf-8"))
