"""Draws sweeps of a parameter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from graphsum.model.evaluation import Estimate


@dataclass(frozen=True)
class Panel:
    parameter: str
    metric: str
    values: Sequence[float]
    curves: Mapping[str, Sequence[Estimate]]
    """A score for each value of the parameter. A lone curve is drawn with its intervals."""
    levels: Mapping[str, float]
    """Baselines, which do not depend on it."""


def plot(path: Path, panels: Sequence[Panel]) -> str:
    """Write the panels side by side, and give the Markdown that shows them."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.5 * len(panels), 3.4), layout="constrained")
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        for (name, scores), marker in zip(panel.curves.items(), "os^vDx+*", strict=False):
            axes.plot(panel.values, [100 * score.mean for score in scores], marker=marker, ms=4, label=name)
            if len(panel.curves) == 1:
                lows, highs = [100 * score.low for score in scores], [100 * score.high for score in scores]
                axes.fill_between(panel.values, lows, highs, alpha=0.12, label="95% interval")
        for (name, score), style in zip(panel.levels.items(), ("--", ":"), strict=False):
            axes.axhline(100 * score, color="grey", linestyle=style, label=name)
        axes.set(xlabel=panel.parameter, ylabel=f"{panel.metric} × 100")
        axes.legend(fontsize="small", frameon=False, ncols=2, loc="lower right")
    figure.savefig(path, dpi=90)
    shown = "; ".join(f"{panel.metric} by {panel.parameter}" for panel in panels)
    return f"![{shown}]({path.name})"
