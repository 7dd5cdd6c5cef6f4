"""The default method beside lead, CollabSum and other packages."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from graphsum import Evaluation
from reproduction import packages
from reproduction.corpus import DUC, DUC_TOPICS, DUC_WORDS, GUM, VCSUM, Corpus
from reproduction.markdown import table, with_interval, with_test

METRICS = ("ROUGE-1", "ROUGE-2")
# The first system of a table is its baseline.
AGAINST_LEAD = {method: {"method": method} for method in ("lead", "collab", "coverage")}
AGAINST_INTRA = {links: {"method": "collab", "links": links} for links in ("intra", "union")}


def comparison(data: Path, _out: Path) -> Iterator[str]:
    yield "# The default method"
    yield "Recall × 100, stemmed and cut at the budget, with 95% intervals and paired tests."
    filled = {"words": DUC_WORDS, "overflow": True}

    articles = Corpus(data / DUC, data / DUC, limit=DUC_WORDS)
    yield "## DUC2001 articles, `collab` over the given topics, 100 words"
    yield _table(_scored(articles, AGAINST_INTRA, clustering="given", **filled))
    yield "## DUC2001 articles, `auto` clusters, 100 words"
    found = _scored(articles, AGAINST_LEAD, **filled)
    yield _table(found)
    yield from packages.comparison(articles, found["coverage"], METRICS, per_topic=False)
    yield "## DUC2001 articles, `auto` clusters, within a strict 100 words"
    yield _table(_scored(articles, AGAINST_LEAD, words=DUC_WORDS))

    topics = Corpus(data / DUC, data / DUC_TOPICS, limit=DUC_WORDS)
    yield "## DUC2001 topics, given, 100 words"
    found = _scored(topics, AGAINST_LEAD, clustering="given", per="cluster", **filled)
    yield _table(found)
    yield from packages.comparison(topics, found["coverage"], METRICS, per_topic=True)
    yield "## DUC2001 topics, given, within a strict 100 words"
    yield _table(_scored(topics, AGAINST_LEAD, clustering="given", per="cluster", words=DUC_WORDS))

    yield "## GUM Wikinews, 50 words"
    yield _table(_scored(Corpus(data / GUM, data / GUM, limit=50), AGAINST_LEAD, words=50, overflow=True))

    yield "## VCSum, 150 characters, scored by character"
    meetings = Corpus(data / VCSUM, data / VCSUM, limit=150, unit="char")
    yield _table(_scored(meetings, AGAINST_LEAD, chars=150, overflow=True))


def _scored(corpus: Corpus, systems: Mapping[str, Mapping[str, Any]], **shared: Any) -> dict[str, Evaluation]:
    runs = {name: corpus.rank(**options, **shared) for name, options in systems.items()}
    baseline = next(iter(runs.values()))
    return {name: corpus.score(run, baseline) for name, run in runs.items()}


def _table(found: Mapping[str, Evaluation]) -> str:
    baseline = next(iter(found))
    columns = ["system", "summaries", *METRICS, *(f"{metric} less {baseline}'s" for metric in METRICS)]
    rows = [
        [
            name,
            one.summaries,
            *(with_interval(one.scores[metric].recall) for metric in METRICS),
            *(with_test(one.comparisons[metric].recall) if one.comparisons else "" for metric in METRICS),
        ]
        for name, one in found.items()
    ]
    return table(columns, rows)
