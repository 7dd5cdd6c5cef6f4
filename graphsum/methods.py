"""The table of methods. It names their modules without importing them, so that `--help` stays quick."""

from collections.abc import Mapping
from dataclasses import dataclass, field

_WALK = {"damping": 0.85, "position_bias": 0.0, "query": None}


@dataclass(frozen=True)
class Method:
    scorer: str
    """The module whose `score(cluster, options)` gives `Scores`."""
    parameters: Mapping[str, object] = field(default_factory=dict)
    """The method's own options, with their defaults."""
    selector: str = "graphsum.selection.redundancy"
    """The module whose `select(cluster, scores, options)` gives a `Selection` per summary."""
    bilingual: bool = False
    """Whether it makes Chinese summaries of English documents, and of nothing else."""
    counts_copies_once: bool = False


METHODS = {
    "collab": Method("graphsum.ranking.collab", {**_WALK, "links": "union", "lambda_": 0.5}),
    "simfusion": Method("graphsum.ranking.simfusion", {**_WALK, "lambda_": 0.8}, bilingual=True),
    "corank": Method("graphsum.ranking.corank", {**_WALK, "alpha": 0.5}, bilingual=True),
    "baseline-en": Method("graphsum.ranking.baseline_en", _WALK, bilingual=True),
    "baseline-cn": Method("graphsum.ranking.baseline_cn", _WALK, bilingual=True),
    "lead": Method("graphsum.ranking.lead"),
    "coverage": Method(
        "graphsum.ranking.coverage",
        {**_WALK, "position_bias": 1.0, "to": None},
        selector="graphsum.selection.coverage",
        counts_copies_once=True,
    ),
}
DEFAULT_METHOD = "coverage"
