"""What tells the sentence that best says what happened on a day."""

import re

import numpy as np
from scipy.sparse import csr_array

from graphsum.methods.timeline.evidence import NEWS_DAYS, OPENING, Evidence
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, number_keys

_QUOTED = re.compile(r"""["“”]|``|''|^['‘]""")
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our)\b|我|你")
# The day is then only a landmark for something else.
_LANDMARK = re.compile(
    r"\b(?:until|before|after|by|from|ahead of|following)(?: the)? $|\bsince [^,;]*$|[自从至]$", re.IGNORECASE
)
_FINISHED = re.compile(r"[.!。！]")
_VAGUE = re.compile(r"\b(?:recently|last (?:week|month|year))\b|近[日期]|日前|此前", re.IGNORECASE)
_USUAL_LENGTH, _OVERHEAD = 25, 12
# Where a day has an article or two, what they happen to share must not decide.
_SLIGHT_DEGREE = 0.3


def sentence_features(evidence: Evidence, ties: Ints) -> dict[str, Floats]:
    """Each tie is compared with those of its day."""
    rows = evidence.rows[ties]
    texts, places = [evidence.texts[row] for row in rows], evidence.places[rows]
    lengths, days = evidence.lengths[rows], _Days(evidence, ties)
    is_relevant = evidence.is_relevant[evidence.rows]
    tied = days.rows_of(is_relevant)
    opening = np.flatnonzero((evidence.places < OPENING) & evidence.is_relevant)
    published = evidence.published[evidence.owners[opening]]
    news = days.matrix(np.append(published, published - 1), np.tile(opening, 2))
    articles = np.diff(csr_array(tied @ evidence.by_article(np.arange(len(evidence.texts))).T).indptr)
    features = {
        "agreement_with_news": days.agreement(news),
        "agreement_with_named": days.agreement(days.rows_of(is_relevant & evidence.is_named)),
        "agreement_with_later": days.agreement(days.rows_of(is_relevant & (evidence.delays > NEWS_DAYS))),
        "shared_terms": days.shared_terms(news + tied),
        "on_subject": evidence.on_subject[rows],
        "has_subject": evidence.on_subject[rows] > 0,
        "named": evidence.is_named[ties],
        "written": evidence.is_written[ties],
        "several_days": np.bincount(evidence.rows)[rows] > 1,
        "landmark": [
            _LANDMARK.search(text, max(start - 80, 0), start) is not None
            for text, start in zip(texts, evidence.starts[ties].tolist(), strict=True)
        ],
        "look_back": evidence.delays[ties] > NEWS_DAYS,
        "opening": 1 / (1 + places),
        "lone_opening": 1 / (1 + places) / articles[days.numbers],
        "short": np.log(_USUAL_LENGTH / lengths.clip(1, _USUAL_LENGTH)),
        "long": np.log(lengths.clip(_USUAL_LENGTH) / _USUAL_LENGTH),
        "capitals": [
            sum(word[0].isupper() for word in words) / len(words) for words in map(str.split, texts)
        ],
        "unfinished": [_FINISHED.search(text[-6:]) is None for text in texts],
        "vague": [_VAGUE.search(text) is not None for text in texts] & ~evidence.is_named[ties],
        "quoted": [_QUOTED.search(text) is not None for text in texts],
        "personal": [_PERSONAL.search(text) is not None for text in texts],
    }
    return {name: np.asarray(values, float) for name, values in features.items()}


def highest(groups: Ints, values: Floats) -> Floats:
    """Per value, the highest of its group."""
    best = np.full(groups.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, groups, values)
    return best[groups]


class _Days:
    """Those of some ties. Other rows are given as a matrix by day and row."""

    def __init__(self, evidence: Evidence, ties: Ints) -> None:
        self.evidence, self.rows = evidence, evidence.rows[ties]
        self.days, self.numbers = number_keys(evidence.days[ties])

    def matrix(self, days: Ints, rows: Ints) -> Sparse:
        is_kept = np.isin(days, self.days)
        cells = np.ones(is_kept.sum()), (self.days.searchsorted(days[is_kept]), rows[is_kept])
        return csr_array(cells, shape=(len(self.days), len(self.evidence.texts)))

    def rows_of(self, ties: Bools) -> Sparse:
        return self.matrix(self.evidence.days[ties], self.evidence.rows[ties])

    def agreement(self, others: Sparse) -> Floats:
        """Each tie's degree in a graph of cosines with those of the others that are in other articles.

        It is given against the highest. The sum over all edges needs no edge to be built.
        """
        vectors = self.evidence.vectors
        by_cell, _, own = self._by_day_and_article(others, vectors)
        totals = csr_array(others @ vectors)[self.numbers] - by_cell[own]
        return self._against_highest((vectors[self.rows] * totals).sum(axis=1))

    def shared_terms(self, others: Sparse) -> Floats:
        """For its length, how many further articles have each of a tie's terms. Against the highest."""
        terms = self.evidence.terms[self.rows]
        by_cell, days, _ = self._by_day_and_article(others, self.evidence.terms)
        cells = np.ones(by_cell.nnz), (days.repeat(np.diff(by_cell.indptr)), by_cell.indices)
        further = csr_array(cells, shape=(len(self.days), terms.shape[1]))
        further.data -= 1
        shared = (terms * further[self.numbers]).sum(axis=1)
        return self._against_highest(shared / (np.diff(terms.indptr) + _OVERHEAD))

    def _by_day_and_article(self, others: Sparse, matrix: Sparse) -> tuple[Sparse, Ints, Ints]:
        """The sums of its rows for each day and article, the day of each sum, and each tie's own sum."""
        owners, count = self.evidence.owners, len(self.evidence.articles)
        days, rows = others.nonzero()
        keys = np.append(self.numbers * count + owners[self.rows], days.astype(int) * count + owners[rows])
        keys, cells = number_keys(keys)
        own, theirs = np.split(cells, [len(self.rows)])
        summing = csr_array((np.ones(len(rows)), (theirs, rows)), shape=(len(keys), len(owners)))
        return csr_array(summing @ matrix), keys // count, own

    def _against_highest(self, values: Floats) -> Floats:
        return values / (highest(self.numbers, values) + _SLIGHT_DEGREE)
