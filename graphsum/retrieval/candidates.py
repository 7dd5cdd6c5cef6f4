"""The documents that may bear on a question, found in the index of sentences and titles alone."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from graphsum.model.arrays import Bools, Floats, Ints
from graphsum.retrieval.word_vectors import NEAR, SAME, near_words
from graphsum.text.questions import Question
from graphsum.text.weights import rarity

# These bound the work. A word with more postings is read in the newest sentences, and beside a rarer word.
MOST_POSTINGS, MOST_SENTENCES = 10_000, 2500
_DOCUMENTS, _DOCUMENTS_FOR_A_SUMMARY = 20, 30
_RARE_PARTNERS, _ANCHORS_A_DOCUMENT, _MOST_ROUNDS = 3, 40, 12
_WINDOW = 10
# A question on one fact may reword anything but its names. A word then earns its weight by any of like
# meaning, and this much more as it was asked.
_NAME, _AS_ASKED = 1.5, 0.3
_HEADING = 0.6
# Rarity is counted as if the store had this many more sentences, so that it means something in a small one.
_UNSEEN_SENTENCES = 200
# A document on a subject may lack some words if this share of those that hold its words hold them all:
# "swine flu" is about H1N1, and "Google" is seldom about China. Or if it has half their weight, since
# the words for a story change as it goes on. With most of the weight, it counts as holding them all.
_USUALLY, _HALF, _MOST = 0.3, 0.45, 0.75


class Index(Protocol):
    """Ids come in rising order. A word is the forms that may stand for it."""

    @property
    def size(self) -> int:
        """In sentences."""

    def sentences(self, words: Sequence[Iterable[str]], limit: int, among: Collection[int] | None) -> Ints:
        """The newest sentences of these documents, or of any, that hold every word."""

    def titles(self, word: Iterable[str], limit: int) -> Ints:
        """The newest documents with the word in their title."""

    def documents(self, word: Iterable[str]) -> Ints:
        """All with the word anywhere."""

    def owners(self, sentences: Sequence[int]) -> Ints:
        """The documents of these sentences, in no order."""

    def spans(self, documents: Collection[int]) -> Ints:
        """For the current ones, three rows: id, first sentence, and how many follow it in consecutive ids."""


@dataclass(frozen=True)
class Candidates:
    documents: list[int]
    """The most promising first."""
    rarity: Floats
    """Per word of the question: an estimate for a common one."""
    is_known: Floats
    """Per word, 1 if any sentence of the store has it."""
    store_size: int


class Query(NamedTuple):
    """The subject of a timeline."""

    question: Question
    weights: Floats
    """Per word: none for one that only frames the query, or that no document has."""
    lacking: list[str]
    """The words that no document has."""
    is_name: Bools
    """Per word."""


def rarity_of(sentences: Ints | int, holders: Floats | Ints) -> Floats:
    """Finite for a word that no sentence has, and above 0 for one that all have."""
    return rarity(sentences + 1, holders + 0.5)


def find_candidates(index: Index, question: Question, scope: Collection[int] | None) -> Candidates:
    """`scope` is None for the whole store."""
    total, most = index.size, _DOCUMENTS_FOR_A_SUMMARY if question.is_broad else _DOCUMENTS
    words = [asked.forms for asked in question.words]
    shares = [0 if asked.is_framing and question.is_telling else asked.weight for asked in question.words]
    if not question.is_broad:
        shares = [
            share * (1 if a.name is None else _NAME) for share, a in zip(shares, question.words, strict=True)
        ]
    for asked in question.words:
        words += [(piece,) for piece in asked.pieces]
        shares += [asked.weight / (1 + len(asked.pieces))] * len(asked.pieces)
    found = [index.sentences([forms], MOST_POSTINGS, None) for forms in words]
    for at, asked in enumerate(() if question.is_broad else question.words):
        is_rare = not asked.is_framing and len(found[at]) < MOST_POSTINGS
        if is_rare and (near := near_words(asked.word, NEAR if asked.name is None else SAME)):
            widened = index.sentences([(*asked.forms, *near)], MOST_POSTINGS, None)
            if len(found[at]) < len(widened) < MOST_POSTINGS:
                words.append((*asked.forms, *near))
                found.append(widened)
                shares.append(shares[at])
                shares[at] *= _AS_ASKED
    holders = np.array(
        [len(ids) * (total / (total - ids[0] + 1) if len(ids) == MOST_POSTINGS else 1) for ids in found],
        float,
    )
    rarities, count = rarity_of(total + _UNSEEN_SENTENCES, holders), len(question.words)

    def chosen(documents: list[int]) -> Candidates:
        return Candidates(documents, rarities[:count], np.sign(holders[:count]), total)

    if scope is not None and len(scope) <= _DOCUMENTS_FOR_A_SUMMARY:
        ids, _, sizes = index.spans(scope)
        if len(scope) <= 1 or sizes.sum() <= MOST_SENTENCES:
            return chosen(ids[sizes > 0].tolist())
    weights = rarities * shares
    telling = [i for i in np.argsort(-weights, kind="stable").tolist() if weights[i]]
    if scope is not None:
        found = [index.sentences([forms], MOST_POSTINGS, scope) for forms in words]
    rarest = [i for i in telling if len(found[i])][:_RARE_PARTNERS]
    for i in telling:
        partners = [form for other in rarest if other != i for form in words[other]]
        if len(found[i]) == MOST_POSTINGS and partners:
            found[i] = np.union1d(found[i], index.sentences([words[i], partners], MOST_POSTINGS, scope))
    titled = [index.titles(words[i], MOST_POSTINGS) for i in telling]
    if scope is not None:
        titled = [ids[np.isin(ids, list(scope))] for ids in titled]
    postings = [found[i] for i in telling]
    return chosen(_best_documents(index, postings, titled, weights[telling], most) if telling else [])


def _best_documents(
    index: Index, found: Sequence[Ints], titled: Sequence[Ints], weights: Floats, most: int
) -> list[int]:
    """By BM25 of the whole, the best sentence, the opening and the title.

    A document's sentences have consecutive ids, so passages are scored before any row is looked up.
    """
    anchors, headed = _of_the_rarest(found), _of_the_rarest(titled)
    alone = _bm25(found, weights, anchors, anchors + 1)
    around = _bm25(found, weights, anchors - _WINDOW, anchors + _WINDOW + 1)
    queue = anchors[np.lexsort((-anchors, -(alone + around)))]
    headed = headed[np.lexsort((-headed, -_bm25(titled, weights, headed, headed + 1)))]
    spans, step = np.empty((3, 0), np.int64), most * _ANCHORS_A_DOCUMENT
    # Earlier versions of documents are in the index too, and may fill a round.
    for turn in range(min(-(-max(len(queue), len(headed)) // step), _MOST_ROUNDS)):
        owners = index.owners(queue[turn * step : (turn + 1) * step].tolist())
        more = np.union1d(owners, headed[turn * step : turn * step + 2 * most])
        spans = np.hstack([spans, index.spans(np.setdiff1d(more, spans[0]).tolist())])
        if spans.shape[1] >= most:
            break
    ids, firsts, sizes = spans[:, spans[2] > 0]
    if not len(ids):
        return []
    bounds = anchors.searchsorted(np.column_stack([firsts, firsts + sizes]).ravel())
    best = np.maximum.reduceat(np.append(alone, 0), bounds)[::2] * (bounds[1::2] > bounds[::2])
    whole = _bm25(found, weights, firsts, firsts + sizes, 0.5 + 0.7 * sizes / sizes.mean())
    opening = _bm25(found, weights, firsts, firsts + np.minimum(sizes, 3))
    heading = opening + _bm25(titled, weights, ids, ids + 1)
    order = np.lexsort((-firsts, -(whole + best + _HEADING * heading)))[:most]
    fits = np.cumsum(sizes[order]) - sizes[order] < MOST_SENTENCES
    return ids[order[fits]].tolist()  # type: ignore[no-any-return]


def _of_the_rarest(found: Sequence[Ints]) -> Ints:
    return np.unique(np.concatenate([found[0], *[ids for ids in found if len(ids)][: 2 * _RARE_PARTNERS]]))


def _bm25(
    found: Sequence[Ints], weights: Floats, starts: Ints, stops: Ints, half: Floats | float = 1.0
) -> Floats:
    """Of stretches of ids. `half` mentions earn half of a word's weight."""
    scores = np.zeros(len(starts))
    for ids, weight in zip(found, weights, strict=True):
        mentions = ids.searchsorted(stops) - ids.searchsorted(starts)
        scores += weight * mentions / (mentions + half)
    return scores


def documents_on(index: Index, question: Question, among: Ints) -> tuple[list[int], Query]:
    """All of these documents that are on a query, though they need not hold every word of it."""
    words = question.words
    weights = np.array([0 if a.is_framing and question.is_telling else a.weight for a in words])
    held = np.zeros((len(words), len(among)), bool)
    for word in np.flatnonzero(weights):
        held[word] = np.isin(among, index.documents(words[word].forms))
    holders = held.sum(axis=1)
    weights = weights * rarity(len(among) + 1, holders.clip(1), unseen=len(among))
    lacking = np.flatnonzero((weights > 0) & (holders == 0))
    is_name = np.array([asked.name is not None or asked.word[0].isupper() for asked in words], bool)
    query = Query(question, weights * (holders > 0), [words[word].word for word in lacking], is_name)
    # Without its name, "Palu tsunami" would give any tsunami.
    if not held.any() or is_name[lacking].sum() >= max((is_name & (holders > 0)).sum(), 1):
        return [], query
    is_held = held.any(axis=0)
    ids, held = among[is_held], held[:, is_held]
    # As bytes, since numpy is slow to sort rows.
    packed = np.ascontiguousarray(np.packbits(held.T, axis=1))
    _, firsts, pattern_of, sizes = np.unique(
        packed.view(f"S{packed.shape[1]}").ravel(), return_index=True, return_inverse=True, return_counts=True
    )
    patterns = held.T[firsts]
    covers = patterns @ query.weights
    is_full = covers >= _MOST * covers.max()
    is_on = covers >= _HALF * covers.max()
    for pattern in np.flatnonzero(~is_on & (covers > 0)):
        has_as_much = patterns[:, patterns[pattern]].all(axis=1)
        is_on[pattern] = sizes[has_as_much & is_full].sum() >= _USUALLY * sizes[has_as_much].sum()
    return ids[is_on[pattern_of.ravel()]].tolist(), query
