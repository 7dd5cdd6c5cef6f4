"""The words that best tell a document, or a cluster, from the rest of the store."""

from collections import Counter
from itertools import pairwise

import numpy as np

from graphsum.graph.sides import Side
from graphsum.model.arrays import Floats, Ints
from graphsum.text.languages import WordClass
from graphsum.text.names import capitalised_runs, whole_names

DOCUMENT_KEYWORDS = 5
CLUSTER_KEYWORDS = 8

_TITLE_REPEATS = 2
# Several words may turn out to be one name, so this many times as many are tried.
_SPARE = 3


def find_keywords(side: Side, owners: Ints, groups: Ints) -> tuple[list[list[str]], list[list[str]]]:
    """The keywords of each document and group, given each sentence's document and each document's group.

    A term weighs `(1 + ln tf) * rarity` in a document. In a group it weighs the sum of its shares of the
    documents' weight, so what many documents have in common leads. It is shown as it is most often written,
    and as the whole name if it is usually part of one.
    """
    vocabulary = side.tokens.vocabulary
    rows, words = side.tokens.content()
    titled, title_words = (np.tile(column, _TITLE_REPEATS) for column in side.titles.content())
    documents = np.concatenate([owners[rows], titled])
    # Titles are often in capitals, so they do not vote on the spelling.
    votes = np.concatenate([np.ones(len(rows)), np.zeros(len(titled))])
    words = np.concatenate([words, title_words])
    can_label = np.fromiter(map(_can_label, vocabulary.words), bool, len(vocabulary.words))
    kept = (can_label & (vocabulary.classes & WordClass.WEAK.value == 0))[words]

    # Numbering the words by term and then alphabetically makes every tie fall the same way in any batch.
    alphabetical = np.array(sorted(range(len(vocabulary.words)), key=vocabulary.words.__getitem__), dtype=int)
    by_term = alphabetical[np.argsort(vocabulary.columns[alphabetical], kind="stable")]
    spellings, columns = [vocabulary.words[word] for word in by_term.tolist()], vocabulary.columns[by_term]
    words = np.argsort(by_term)[words[kept]]

    documents, words, counts, votes = _by_term(
        documents[kept], words, np.ones(len(words)), votes[kept], columns
    )
    weights = (1 + np.log(counts)) * side.rarity_of(np.searchsorted(owners, documents), columns[words])
    per_document = _best(documents, words, weights, len(groups), _SPARE * DOCUMENT_KEYWORDS, spellings)

    shares = weights / np.sqrt(np.bincount(documents, weights**2))[documents]
    members, words, weights, _ = _by_term(groups[documents], words, shares, votes, columns)
    per_group = _best(members, words, weights, int(groups.max()) + 1, _SPARE * CLUSTER_KEYWORDS, spellings)
    bounds = np.searchsorted(owners, np.arange(len(groups) + 1)).tolist()
    runs = [capitalised_runs(side.texts[start:stop]) for start, stop in pairwise(bounds)]
    runs_of_groups: list[Counter[str]] = [Counter() for _ in per_group]
    for group, found in zip(groups.tolist(), runs, strict=True):
        runs_of_groups[group].update(found)
    return (
        [whole_names(*both, DOCUMENT_KEYWORDS) for both in zip(per_document, runs, strict=True)],
        [whole_names(*both, CLUSTER_KEYWORDS) for both in zip(per_group, runs_of_groups, strict=True)],
    )


def _can_label(word: str) -> bool:
    return len(word) > 1 and not word[0].isdigit()


def _by_term(
    owners: Ints, words: Ints, amounts: Floats, votes: Floats, columns: Ints
) -> tuple[Ints, Ints, Floats, Floats]:
    """Per owner and term: the owner, the word with most votes, the total amount, and that word's votes."""
    width = max(len(columns), 1)
    cells, cell_of = np.unique(owners * width + words, return_inverse=True)
    owners, words, tally = cells // width, cells % width, np.bincount(cell_of, votes).astype(float)
    starts = np.flatnonzero(np.diff(owners * width + columns[words], prepend=-1))
    most = np.repeat(np.maximum.reduceat(tally, starts), np.diff(starts, append=len(cells)))
    winners = np.minimum.reduceat(np.where(tally == most, np.arange(len(cells)), len(cells)), starts)
    totals = np.add.reduceat(np.bincount(cell_of, amounts), starts).astype(float)
    return owners[starts], words[winners], totals, tally[winners]


def _best(
    owners: Ints, words: Ints, weights: Floats, count: int, most: int, spellings: list[str]
) -> list[list[str]]:
    order = np.argsort(owners << 40 | (2**40 - 1 - np.rint(weights * 1e6).astype(np.int64)), kind="stable")
    bounds = np.searchsorted(owners, np.arange(count + 1)).tolist()
    ranked = words[order]
    return [
        [spellings[word] for word in ranked[start : min(stop, start + most)].tolist()]
        for start, stop in pairwise(bounds)
    ]
