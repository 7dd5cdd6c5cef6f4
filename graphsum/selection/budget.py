"""What each sentence costs, and how much a summary may spend."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from graphsum.arrays import Ints
from graphsum.graph.cluster import Cluster
from graphsum.options import Budget
from graphsum.text.joining import separator_after


@dataclass(frozen=True)
class Selection:
    """One summary, as rows of its cluster."""

    picks: list[int]
    """In the order of selection."""
    over_budget: bool = False
    """No sentence fitted, so the best one is given alone."""
    reading_order: list[int] | None = None
    """The picks as they should be read, where that is not the order of the rows."""
    reasons: Mapping[int, str] = field(default_factory=dict)
    """With `explain=True`, why each candidate was picked or passed over: a clause to follow "because"."""


def costs_of(cluster: Cluster, budget: Budget) -> Ints:
    texts = cluster.output.texts
    if budget.unit == "words":
        counts = map(cluster.segmenter.count_words, texts, cluster.output.langs.tolist())
        return np.fromiter(counts, np.int64, len(texts))
    if budget.unit == "chars":
        return np.array([len(text) + len(separator_after(text)) for text in texts])
    return np.ones(len(texts), np.int64)


def allowance(cluster: Cluster, span: slice, budget: Budget) -> int:
    """The total cost that the summary of these rows may reach."""
    if budget.unit == "ratio":
        return max(1, math.floor(round(budget.size * (span.stop - span.start), 9)))
    if budget.unit == "chars":
        # The last sentence has been charged for a separator that it does not get.
        return int(budget.size) + min(len(separator_after(text)) for text in cluster.output.texts[span])
    return int(budget.size)
