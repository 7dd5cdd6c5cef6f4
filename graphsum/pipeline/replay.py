"""Ranking one cluster of a finished run again, to see what the store does not keep: flows and reasons."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module

import numpy as np
from threadpoolctl import threadpool_limits

from graphsum.arrays import Floats
from graphsum.errors import OptionError
from graphsum.graph.cluster import Cluster, Layer, analyse
from graphsum.methods import METHODS
from graphsum.options import RankOptions
from graphsum.pipeline.cluster_work import language_totals
from graphsum.pipeline.rank import article_of
from graphsum.ranking.scores import Scores
from graphsum.results import Run
from graphsum.store.documents import cluster_documents, original_sentences
from graphsum.store.exploring import cluster_layers
from graphsum.store.rankings import graph_links
from graphsum.store.session import Session
from graphsum.store.terms import weights_of
from graphsum.store.translations import ranked_translations
from graphsum.text.words import Segmenter


class StoredCluster:
    """A cluster's sentences by place, as in `Flow`. A sentence with no translation stands for its own."""

    def __init__(self, session: Session, run_id: int, number: int) -> None:
        self.number = number
        documents = cluster_documents(session, run_id, number)
        originals = original_sentences(session, [document.id for document in documents])
        translations = ranked_translations(session, run_id, number)
        self.articles = [article_of(d, originals[d.id], translations.get(d.id)) for d in documents]
        self.rows = [(document, position) for document in documents for position in range(document.sentences)]
        self.size = len(self.rows)
        sides = [side[d.id] for side in (originals, originals | translations) for d in documents]
        self.ids = [id_ for sentences in sides for id_ in sentences.ids]
        self.texts = [text for sentences in sides for text in sentences.texts]


@dataclass(frozen=True)
class Replay:
    cluster: Cluster
    scores: Scores
    totals: Floats
    """By place: what its score is divided by to be stored."""
    picks: Mapping[int, int]
    """By row, as are the reasons."""
    reasons: Mapping[int, str]

    def stored_scores(self) -> Floats:
        """By place, on the store's scale; zero on a side that has no scores."""
        none = np.zeros(self.cluster.size)
        sides = [none if side is None else side for side in (self.scores.original, self.scores.translation)]
        return np.concatenate(sides) / self.totals


def replay(session: Session, run: Run, stored: StoredCluster) -> Replay | None:
    """None if the run has a method or an option that this version lacks."""
    try:
        options = RankOptions.from_parameters(run.parameters)
    except (OptionError, TypeError):
        return None
    weights, segmenter = weights_of(session, run.id), Segmenter(options.dictionary)
    cluster = analyse(stored.articles, weights, segmenter, translated=options.translated)
    layers = cluster_layers(session, run.id, stored.number)
    cluster.stored = {layer: graph_links(session, layers[layer]) for layer in Layer if layer in layers}
    method = METHODS[options.method]
    scorer, selector = import_module(method.scorer), import_module(method.selector)
    with threadpool_limits(1):  # As when it was ranked: igraph's last digits vary with its threads.
        scores = scorer.score(cluster, options)
        selections = selector.select(cluster, scores, options, explain=True)
    totals = language_totals(cluster, scores).ravel()
    return Replay(
        cluster,
        scores,
        np.where(totals > 0, totals, 1),
        {row: pick for selection in selections for pick, row in enumerate(selection.picks, 1)},
        {row: reason for selection in selections for row, reason in selection.reasons.items()},
    )
