"""Tables, and the way that scores stand in them: times 100."""

from collections.abc import Iterable, Sequence

from graphsum.model.evaluation import Difference, Estimate

SIGNIFICANT = 0.05
MARKS = f"↑ and ↓ mark a paired difference with p < {SIGNIFICANT}"


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def marked(score: Estimate, difference: Difference | None = None) -> str:
    if difference is None or difference.p_value >= SIGNIFICANT:
        return f"{100 * score.mean:.2f}"
    return f"{100 * score.mean:.2f}{'↑' if difference.mean > 0 else '↓'}"


def with_interval(score: Estimate | Difference, sign: str = "") -> str:
    return "{:{sign}.2f} ({:{sign}.1f} to {:{sign}.1f})".format(
        100 * score.mean, 100 * score.low, 100 * score.high, sign=sign
    )


def with_test(difference: Difference) -> str:
    p_value = "p < 0.001" if difference.p_value < 0.001 else f"p = {difference.p_value:.3f}"
    return f"{with_interval(difference, '+')}, {p_value}"
