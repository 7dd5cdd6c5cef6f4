"""What tells the sentence that best says what happened on a day."""

import re

import numpy as np

from graphsum.methods.timeline.evidence import NEWS_DAYS, Evidence
from graphsum.model.arrays import Floats, Ints, Sparse

_QUOTED = re.compile(r"""["“”]|``|''|^['‘]""")
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our)\b|我|你")
# The day is then only a landmark for something else.
_LANDMARK = re.compile(
    r"\b(?:since|until|before|after|by|from|ahead of|following)(?: the)? $|[自从至]$", re.I
)
_USUAL_LENGTH = 25
# Where a day has an article or two, what they happen to share must not decide.
_SLIGHT_DEGREE = 0.3


def sentence_features(evidence: Evidence, ties: Ints) -> dict[str, Floats]:
    """For some ties of one day."""
    rows = evidence.rows[ties]
    owners, vectors, named = evidence.owners[rows], evidence.vectors[rows], evidence.is_named[ties]
    texts = [evidence.texts[row] for row in rows]
    delays, places, lengths = evidence.delays[ties], evidence.places[rows], evidence.lengths[rows]
    around = np.flatnonzero((evidence.days == evidence.days[ties[0]]) & evidence.is_relevant[evidence.rows])
    others = evidence.rows[around]
    is_named, is_late = evidence.is_named[around], evidence.delays[around] > NEWS_DAYS

    def agreement(weights: Floats) -> Floats:
        """The degree in the day's graph, over edges to other articles."""
        return _cross_degrees(vectors, owners, evidence.vectors[others], evidence.owners[others], weights)

    everyday = np.asarray(evidence.vectors.mean(axis=0)).ravel()
    features = {
        "agreement": agreement(0.5 + evidence.on_subject[others]),
        "agreement_with_named": agreement(is_named * (0.5 + evidence.on_subject[others])),
        "agreement_with_leads": agreement(1 / (1 + evidence.places[others]) ** 2),
        "agreement_with_later": agreement(is_late * 1.0),
        "typical": vectors @ everyday / max(float(np.linalg.norm(everyday)), 1e-9),
        "on_subject": evidence.on_subject[rows],
        "has_subject": evidence.on_subject[rows] > 0,
        "article_on_subject": evidence.about[owners],
        "named": named,
        "written": evidence.is_written[ties],
        "several_days": np.bincount(evidence.rows)[rows] > 1,
        "landmark": [
            _LANDMARK.search(text, max(start - 16, 0), start) is not None
            for text, start in zip(texts, evidence.starts[ties], strict=True)
        ],
        "look_back": delays > NEWS_DAYS,
        "opening": 1 / (1 + places),
        "lone_opening": 1 / (1 + places) / len(np.unique(evidence.owners[others])),
        "short": np.log(_USUAL_LENGTH / lengths.clip(1, _USUAL_LENGTH)),
        "long": np.log(lengths.clip(_USUAL_LENGTH) / _USUAL_LENGTH),
        "quoted": [_QUOTED.search(text) is not None for text in texts],
        "personal": [_PERSONAL.search(text) is not None for text in texts],
    }
    return {name: np.asarray(values, float) for name, values in features.items()}


def _cross_degrees(vectors: Sparse, owners: Ints, others: Sparse, theirs: Ints, weights: Floats) -> Floats:
    """Against the highest, so from 0 to 1. The sum over all edges needs no edge to be built."""
    weighed = others.multiply(weights[:, None]).tocsr()
    degrees: Floats = vectors @ np.asarray(weighed.sum(axis=0)).ravel()
    articles, inverse = np.unique(np.concatenate([owners, theirs]), return_inverse=True)
    cells = inverse[len(owners) :], np.arange(len(theirs))
    by_article = type(weighed)((np.ones(len(theirs)), cells), shape=(len(articles), len(theirs))) @ weighed
    degrees = degrees - (vectors * by_article[inverse[: len(owners)]]).sum(axis=1)
    return degrees / (float(degrees.max()) + _SLIGHT_DEGREE)
