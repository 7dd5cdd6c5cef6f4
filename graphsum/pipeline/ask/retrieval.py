"""The few documents that may answer a question, and how rare its words are in the store."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from graphsum.model.arrays import Floats, Ints
from graphsum.store import postings
from graphsum.store.session import Session
from graphsum.text.questions import Question

MOST_POSTINGS = 10_000
"""Of each word. A commoner one is read in the newest sentences, and wherever it stands beside a rarer one."""
MOST_DOCUMENTS, MOST_SENTENCES = 30, 2500

_RARE_PARTNERS = 3
_WINDOW = 10
_ANCHORS, _MOST_ROUNDS = 1500, 8
# Rarity is counted as if the store had this many more sentences, so that it means something in a small one.
_UNSEEN_SENTENCES = 200


@dataclass(frozen=True)
class Retrieved:
    documents: list[int]
    """The most promising first."""
    rarity: Floats
    """Per word of the question: an estimate for a common one."""
    store_size: int
    """In sentences."""


def retrieve(session: Session, question: Question, scope: Collection[int] | None) -> Retrieved:
    found = [postings.newest_holders(session, [asked.forms], MOST_POSTINGS) for asked in question.words]
    total = postings.last_sentence_id(session)
    holders = np.array(
        [len(ids) * (total / (total - ids[0] + 1) if len(ids) == MOST_POSTINGS else 1) for ids in found],
        float,
    )
    rarity = np.log((total + _UNSEEN_SENTENCES) / (holders + 1))
    if scope is not None and len(scope) <= MOST_DOCUMENTS:
        sizes = postings.sentence_counts(session, scope)
        if len(scope) <= 1 or sum(sizes.values()) <= MOST_SENTENCES:
            return Retrieved(sorted(scope), rarity, total)
    if scope is not None:
        found = [postings.newest_holders(session, [a.forms], MOST_POSTINGS, scope) for a in question.words]
    weights = rarity * [asked.weight for asked in question.words]
    telling = [i for i in np.argsort(-weights).tolist() if len(found[i]) and not question.words[i].is_framing]
    for index in telling:
        partners = [form for i in telling[:_RARE_PARTNERS] if i != index for form in question.words[i].forms]
        if len(found[index]) == MOST_POSTINGS and partners:
            pairs = [question.words[index].forms, partners]
            found[index] = np.union1d(
                found[index], postings.newest_holders(session, pairs, MOST_POSTINGS, scope)
            )
    if not telling:
        return Retrieved([], rarity, total)
    found, weights = [found[index] for index in telling], weights[telling]
    return Retrieved(_best_documents(session, found, weights), rarity, total)


def _best_documents(session: Session, found: Sequence[Ints], weights: Floats) -> list[int]:
    """A document's sentences have consecutive ids, so passages are scored before any row is looked up."""
    anchors = np.unique(np.concatenate(found[: 2 * _RARE_PARTNERS]))
    alone = _score(found, weights, anchors, anchors + 1)
    scores = alone + _score(found, weights, anchors - _WINDOW, anchors + _WINDOW + 1)
    order = np.lexsort((-anchors, -scores))
    anchors, alone = anchors[order], alone[order]
    spans: dict[int, tuple[int, int, float]] = {}
    # Earlier versions of documents are in the index too, and may fill a round.
    for start in range(0, min(len(anchors), _ANCHORS * _MOST_ROUNDS), _ANCHORS):
        ids = anchors[start : start + _ANCHORS].tolist()
        owners = postings.current_owners(session, ids)
        for id_, own in zip(ids, alone[start : start + _ANCHORS].tolist(), strict=True):
            if id_ in owners:
                document, position, size = owners[id_]
                spans.setdefault(document, (id_ - position, size, own))
        if len(spans) >= MOST_DOCUMENTS:
            break
    if not spans:
        return []
    firsts, sizes, best = map(np.array, zip(*spans.values(), strict=True))
    whole = _score(found, weights, firsts, firsts + sizes, 0.5 + 0.7 * sizes / sizes.mean())
    opening = _score(found, weights, firsts, firsts + np.minimum(sizes, 3))
    order = np.lexsort((-firsts, -(whole + 0.3 * opening + 0.3 * best)))[:MOST_DOCUMENTS]
    fits = np.cumsum(sizes[order]) - sizes[order] < MOST_SENTENCES
    return np.array(list(spans))[order[fits]].tolist()  # type: ignore[no-any-return]


def _score(
    found: Sequence[Ints], weights: Floats, starts: Ints, stops: Ints, half: Floats | float = 1.0
) -> Floats:
    """BM25 of stretches of sentence ids. `half` mentions earn half of a word's weight."""
    scores = np.zeros(len(starts))
    for ids, weight in zip(found, weights, strict=True):
        mentions = ids.searchsorted(stops) - ids.searchsorted(starts)
        scores += weight * mentions / (mentions + half)
    return scores
