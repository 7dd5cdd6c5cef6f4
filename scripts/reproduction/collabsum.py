"""The experiments of Wan, Yang and Xiao's "CollabSum" (SIGIR 2007)."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphsum import Evaluation
from reproduction.corpus import DUC, DUC_WORDS, Corpus
from reproduction.markdown import MARKS, marked, table
from reproduction.plots import Panel, plot

COLLAB = {"method": "collab", "words": DUC_WORDS, "overflow": True}
LINKS = ("intra", "inter", "uniform", "union")
METRICS = ("ROUGE-1", "ROUGE-2", "ROUGE-W-1.2")
LAMBDAS = [step / 10 for step in range(11)]
SWEPT = ("given", "auto", "complete", "random 0", "random 1", "random 2")


def comparison(data: Path, _out: Path) -> Iterator[str]:
    """Every clustering by every link mode."""
    corpus = Corpus(data / DUC, data / DUC, limit=DUC_WORDS)
    intra = corpus.rank(**COLLAB, links="intra", clustering="given")
    rows = []
    for name, clustering in _clusterings(corpus).items():
        found = [corpus.score(corpus.rank(**COLLAB, **clustering, links=links), intra) for links in LINKS]
        rows.append([name, f"{found[0].clustering_f:.3f}", *map(_recalls, found)])
    yield "# CollabSum on DUC2001"
    yield f"{' / '.join(METRICS)} recall × 100 over {intra.documents} articles. {MARKS} from intra."
    yield table(["clustering", "F", *LINKS], rows)


def sweeps(data: Path, out: Path) -> Iterator[str]:
    """Union from inter (λ = 0) to intra (λ = 1), over good and random clusters."""
    corpus = Corpus(data / DUC, data / DUC, limit=DUC_WORDS)
    clusterings = _clusterings(corpus)
    swept = {
        name: [corpus.score(corpus.rank(**COLLAB, **clusterings[name], lambda_=value)) for value in LAMBDAS]
        for name in SWEPT
    }
    yield "# CollabSum's λ on DUC2001"
    panels = []
    for metric in METRICS[:2]:
        recalls = {name: [found.scores[metric].recall for found in row] for name, row in swept.items()}
        yield f"{metric} recall × 100:"
        yield table(["λ", *map(str, LAMBDAS)], ([name, *map(marked, row)] for name, row in recalls.items()))
        panels.append(Panel("λ", f"{metric} recall", LAMBDAS, recalls, {"intra": recalls["given"][-1].mean}))
    yield plot(out / "collabsum-sweep.png", panels)


def _clusterings(corpus: Corpus) -> dict[str, dict[str, Any]]:
    """As in the paper, an algorithm that needs a count is told the number of topics."""
    count = corpus.topic_count()
    return {
        **{name: {"clustering": name} for name in ("given", "auto")},
        **{
            name: {"clustering": name, "clusters": count}
            for name in ("complete", "average", "divisive", "kmeans")
        },
        **{f"random {seed}": {"clustering": "random", "clusters": count, "seed": seed} for seed in range(3)},
    }


def _recalls(found: Evaluation) -> str:
    differences = {metric: comparison.recall for metric, comparison in found.comparisons.items()}
    return " / ".join(marked(found.scores[metric].recall, differences.get(metric)) for metric in METRICS)
