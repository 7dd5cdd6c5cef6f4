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

    `among` is None for the whole store.
    """
    words = question.words
    weights = np.array([0 if a.is_framing and question.is_telling else a.weight for a in words])
    ids = postings.current_ids(session) if among is None else np.array(sorted(among), int)
    held = np.zeros((len(words), len(ids)), bool)
    for index in np.flatnonzero(weights):
        held[index] = np.isin(ids, postings.holding_documents(session, words[index].forms))
    holders = held.sum(axis=1)
    lacking = [words[index] for index in np.flatnonzero((weights > 0) & (holders == 0))]
    query = Query(question, weights * (holders > 0) * np.log(1 + len(ids) / holders.clip(1)))
    # Without its name, "Palu tsunami" would give any tsunami.
    lacks_name = any(asked.name is not None for asked in lacking)
    if not held.any() or (lacks_name and 2 * len(lacking) >= np.count_nonzero(weights)):
        return [], query
    if lacking:
        log.warning("no document has %s", " or ".join(repr(asked.word) for asked in lacking))
    is_held = held.any(axis=0)
    ids, held = ids[is_held], held[:, is_held]
    # As bytes, since numpy is slow to sort rows.
    packed = np.ascontiguousarray(np.packbits(held.T, axis=1))
    _, firsts, pattern_of, sizes = np.unique(
        packed.view(f"S{packed.shape[1]}").ravel(), return_index=True, return_inverse=True, return_counts=True
    )
    patterns = held.T[firsts]
    covers = patterns @ query.weights
    is_full = covers >= _MOST * covers.max()
    is_on = is_full.copy()
    for index in np.flatnonzero(~is_full & (covers > 0)):
        has_as_much = patterns[:, patterns[index]].all(axis=1)
        is_on[index] = sizes[has_as_much & is_full].sum() >= _USUALLY * sizes[has_as_much].sum()
    return ids[is_on[pattern_of.ravel()]].tolist(), query
