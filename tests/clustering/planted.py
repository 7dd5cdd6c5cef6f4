"""Documents whose topics are known, as vectors."""

import numpy as np
from scipy.sparse import csr_array

from graphsum.clustering.vectors import document_vectors

COMMON_TERMS = 3000


def planted(sizes, *, seed=0, length=80, share=0.4, keywords=40):
    """Shuffled vectors and their topics. A `share` of a document's words are keywords of its topic."""
    random = np.random.default_rng(seed)
    topics = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    rows = np.repeat(np.arange(len(topics)), random.integers(length // 2, 3 * length // 2, len(topics)))
    common = (COMMON_TERMS ** random.random(len(rows))).astype(int)
    own = COMMON_TERMS + topics[rows] * keywords + (keywords ** random.random(len(rows))).astype(int)
    terms = np.where(random.random(len(rows)) < share, own, common)
    return document_vectors(csr_array((np.ones(len(rows), dtype=np.int32), (rows, terms)))), topics


def vectors_of(counts):
    return document_vectors(csr_array(np.array(counts, dtype=np.int32)))


def partition(labels):
    """Which rows are together, whatever the labels' names."""
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels)}
