"""Both baselines against their papers' equations, written out with loops and ranked by networkx."""

import math
from collections import Counter
from itertools import product

import networkx as nx
import numpy as np
import pytest

from graphsum.text.words import Segmenter
from tests import dense


def overlap(one, other, idf):
    lengths = math.log(max(len(one), 1)) + math.log(max(len(other), 1))
    return len(set(one) & set(other)) / lengths if lengths and one is not other else 0


def modified_cosine(one, other, idf):
    def length(terms):
        return math.hypot(*(count * idf[term] for term, count in Counter(terms).items()))

    shared = sum(one.count(term) * other.count(term) * idf[term] ** 2 for term in set(one))
    return 1 if one is other else shared and shared / (length(one) * length(other))


def ranked(matrix):
    """A sentence without links keeps its restart chance and passes nothing on, as in both papers."""
    graph = nx.from_numpy_array(matrix, create_using=nx.DiGraph)
    scores = np.array(list(nx.pagerank(graph, tol=1e-13, max_iter=2000).values()))
    return scores / scores.sum()


@pytest.mark.parametrize("per", ["document", "cluster"])
@pytest.mark.parametrize(
    ("options", "link"),
    [
        ({"method": "textrank"}, overlap),
        ({"method": "lexrank"}, lambda *pair: modified_cosine(*pair) > 0.1),
        ({"method": "lexrank", "threshold": 0.3}, lambda *pair: modified_cosine(*pair) > 0.3),
        ({"method": "lexrank", "threshold": 0}, modified_cosine),
    ],
)
def test_scores_follow_the_paper_and_the_best_are_picked(store, options, link, per):
    records = dense.irregular_records(3)
    store.add(records)
    everything = [set(Segmenter().terms(text)) for record in records for text in record["sentences"]]
    idf = {t: math.log(len(everything) / n) for t, n in Counter(t for ts in everything for t in ts).items()}
    store.rank(method="collab", clustering="given")  # Its graphs must not be taken for theirs.
    store.rank(clustering="given", per=per, sentences=1, **options)
    groups = {}
    query = "SELECT cluster, document, text, score, pick FROM latest_ranked_sentences"
    for cluster, document, *row in store.sql(query):
        groups.setdefault(cluster if per == "cluster" else document, []).append(row)
    for rows in groups.values():
        texts, scores, picks = zip(*rows, strict=True)
        terms = [Segmenter().terms(text) for text in texts]
        matrix = np.array([link(*pair, idf) for pair in product(terms, terms)], float).reshape(len(terms), -1)
        assert np.array(scores) / sum(scores) == pytest.approx(ranked(matrix), abs=1e-6)
        assert scores[picks.index(1)] == max(scores)
    assert store.check() == []
