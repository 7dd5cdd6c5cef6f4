"""The documents that are on a query, though they need not hold every word of it."""

import logging
from collections.abc import Collection

import numpy as np

from graphsum.methods.timeline.evidence import Query
from graphsum.store import postings
from graphsum.store.session import Session
from graphsum.text.questions import Question

log = logging.getLogger("graphsum")

# A document may lack some words if this share of those that hold its words hold them all: "swine flu" is
# about H1N1, and "Google" is seldom about China.
_USUALLY = 0.3
# Or if the words that it holds have this much of the query's weight.
_MOST = 0.75


def documents_on(
    session: Session, question: Question, among: Collection[int] | None
) -> tuple[list[int], Query]:
    """With the weight of each word: none for one that only frames the query, or that no document has.

    `among` is None for the whole store, of which only the documents that hold a word are then read.
    """
    words = question.words
    weights = np.array([0 if a.is_framing and question.is_telling else a.weight for a in words])
    holding = {i: postings.holding_documents(session, words[i].forms) for i in np.flatnonzero(weights)}
    size = postings.current_count(session) if among is None else len(among)
    if among is None:
        among = postings.current_among(session, set().union(*holding.values()))
    ids = np.array(sorted(among), int)
    held = np.zeros((len(words), len(ids)), bool)
    for index, documents in holding.items():
        held[index] = np.isin(ids, documents)
    holders = held.sum(axis=1)
    lacking = [words[index] for index in np.flatnonzero((weights > 0) & (holders == 0))]
    query = Query(question, weights * (holders > 0) * np.log(1 + size / holders.clip(1)))
    # Without its name, "Palu tsunami" would give any tsunami.
    lacks_name = any(asked.name is not None for asked in lacking)
    if not held.any() or (lacks_name and 2 * len(lacking) >= np.count_nonzero(weights)):
        return [], query
    if lacking:
        log.warning("no document has %s", " or ".join(repr(asked.word) for asked in lacking))
    patterns, pattern_of, sizes = np.unique(held.T, axis=0, return_inverse=True, return_counts=True)
    covers = patterns @ query.weights
    is_full = covers >= _MOST * covers.max()
    is_on = is_full.copy()
    for index in np.flatnonzero(~is_full & (covers > 0)):
        has_as_much = patterns[:, patterns[index]].all(axis=1)
        is_on[index] = sizes[has_as_much & is_full].sum() >= _USUALLY * sizes[has_as_much].sum()
    return ids[is_on[pattern_of.ravel()]].tolist(), query
