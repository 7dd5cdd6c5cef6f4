"""An explanation of a sentence's score, as lines in each format."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from typing import Any

from graphsum.model.results import Explanation, Support, Supporter
from graphsum.output.escaping import markdown_text, printable
from graphsum.output.summaries import machine_note, wrapped
from graphsum.output.tables import as_json, markdown_row, table_lines


def explanation_lines(explanation: Explanation, format_: str, width: int | None = None) -> Iterable[str]:
    if format_ in ("json", "jsonl"):
        return [as_json(explanation, indented=format_ == "json")]
    if format_ == "csv":
        cells = _cells(explanation)
        return table_lines(list(cells), [list(cells.values())], format_)
    return map(printable, _markdown(explanation) if format_ == "markdown" else _text(explanation, width))


def _cells(explanation: Explanation) -> dict[str, Any]:
    """One row: the parts of the score are columns, and the supporters a JSON list."""
    cells = asdict(explanation)
    parts = cells.pop("support") or dict.fromkeys(field.name for field in fields(Support))
    supporters = cells.pop("supporters")
    return {**cells, **parts, "supporters": supporters}


def _text(explanation: Explanation, width: int | None) -> Iterator[str]:
    yield _heading(explanation)
    for text in _texts(explanation):
        yield from wrapped("    ", text, width)
    yield from ("", *wrapped("", _verdict(explanation), width), "", _standing(explanation))
    yield from (f"  {name:<16}{amount:>10}{share:>6}" for name, amount, share in _parts(explanation))
    if explanation.supporters:
        yield from ("", "Strongest supporters:")
    for giver in explanation.supporters:
        share = _share(giver.amount, explanation.score)
        yield f"  {share:>4}  #{giver.id}, {giver.document}:{giver.position} ({_spoken(giver.part)})"
        yield from wrapped("        ", giver.text, width)
        if giver.words:
            yield from wrapped("        ", _matched(giver), width)


def _markdown(explanation: Explanation) -> Iterator[str]:
    yield from (f"## {markdown_text(_heading(explanation))}", "")
    for text in _texts(explanation):
        yield from (f"> {markdown_text(text)}", "")
    yield markdown_text(f"{_verdict(explanation)} {_standing(explanation)}")
    if explanation.support:
        yield from ("", "| part | amount | share |", "| --- | ---: | ---: |")
        yield from (f"| {' | '.join(cells)} |" for cells in _parts(explanation))
    if explanation.supporters:
        yield from ("", "| supporter | part | share | text |", "| --- | --- | ---: | --- |")
    for giver in explanation.supporters:
        share = _share(giver.amount, explanation.score)
        text = f"{giver.text} {_matched(giver)}" if giver.words else giver.text
        cells = f"#{giver.id}, {giver.document}:{giver.position}", _spoken(giver.part), share, text
        yield markdown_row(cells)


def _matched(giver: Supporter) -> str:
    return f"(Matched: {', '.join(f'{own} = {other}' for own, other in giver.words)}.)"


def _heading(about: Explanation) -> str:
    return f"#{about.id}, {about.document}:{about.position}, in cluster {about.cluster} of run {about.run}"


def _texts(explanation: Explanation) -> Iterator[str]:
    yield from filter(None, (explanation.text, explanation.original, explanation.translation))
    yield from machine_note(explanation.translator)


def _verdict(explanation: Explanation) -> str:
    outcome = "Passed over" if explanation.pick is None else f"Pick {explanation.pick} of its summary"
    return f"{outcome}, because {explanation.reason}." if explanation.reason else f"{outcome}."


def _standing(explanation: Explanation) -> str:
    return f"Score {explanation.score:.6f}, rank {explanation.rank} in its document."


def _parts(explanation: Explanation) -> Iterator[tuple[str, str, str]]:
    for name, amount in asdict(explanation.support).items() if explanation.support else ():
        yield _spoken(name), f"{amount:.6f}", _share(amount, explanation.score)


def _share(amount: float, score: float) -> str:
    return f"{amount / score if score else 0:.0%}"


def _spoken(part: str) -> str:
    return part.replace("_", "-")
