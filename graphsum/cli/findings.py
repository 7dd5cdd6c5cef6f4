"""Explanations and search hits on standard output."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, astuple, fields
from typing import Any

from graphsum.cli.tables import as_json, print_json, print_table
from graphsum.cli.terminal import printable, wrapped
from graphsum.documents import SUPPLIED
from graphsum.escaping import markdown_text
from graphsum.export.summaries import cited, source_of
from graphsum.results.exploring import Explanation, Hit, Support


def print_explanation(explanation: Explanation, format_: str) -> None:
    if format_ in ("json", "jsonl"):
        print(as_json(explanation, indented=format_ == "json"))
    elif format_ == "csv":
        cells = _cells(explanation)
        print_table(list(cells), [list(cells.values())], format_)
    else:
        _print(
            _explanation_markdown(explanation) if format_ == "markdown" else _explanation_text(explanation)
        )


def print_hits(hits: Sequence[Hit], format_: str) -> None:
    if format_ in ("json", "jsonl"):
        print_json(hits, format_)
    elif format_ == "csv":
        print_table([field.name for field in fields(Hit)], map(astuple, hits), format_)
    else:
        lines_of = _hit_markdown if format_ == "markdown" else _hit_text
        _print(line for hit in hits for line in lines_of(hit))


def _print(lines: Iterable[str]) -> None:
    sys.stdout.writelines(printable(line) + "\n" for line in lines)


def _cells(explanation: Explanation) -> dict[str, Any]:
    """One row: the parts of the score are columns, and the supporters a JSON list."""
    cells = asdict(explanation)
    parts = cells.pop("support") or dict.fromkeys(field.name for field in fields(Support))
    supporters = cells.pop("supporters")
    return {**cells, **parts, "supporters": supporters}


def _explanation_text(explanation: Explanation) -> Iterator[str]:
    yield _heading(explanation)
    for text in _texts(explanation):
        yield from wrapped("    ", text)
    yield from ("", *wrapped("", _verdict(explanation)), "", _standing(explanation))
    yield from (f"  {name:<16}{amount:>10}{share:>6}" for name, amount, share in _parts(explanation))
    if explanation.supporters:
        yield from ("", "Strongest supporters:")
    for giver in explanation.supporters:
        share = _share(giver.amount, explanation.score)
        yield f"  {share:>4}  #{giver.id}, {giver.document}:{giver.position} ({_spoken(giver.part)})"
        yield from wrapped("        ", giver.text)


def _explanation_markdown(explanation: Explanation) -> Iterator[str]:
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
        cells = f"#{giver.id}, {giver.document}:{giver.position}", _spoken(giver.part), share, giver.text
        yield f"| {' | '.join(map(markdown_text, cells))} |"


def _heading(about: Explanation) -> str:
    return f"#{about.id}, {about.document}:{about.position}, in cluster {about.cluster} of run {about.run}"


def _texts(explanation: Explanation) -> Iterator[str]:
    yield from filter(None, (explanation.text, explanation.original, explanation.translation))
    yield from _machine_note(explanation)


def _machine_note(about: Explanation | Hit) -> list[str]:
    return [] if about.translator in (None, SUPPLIED) else [f"(Machine translation by {about.translator}.)"]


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


def _hit_text(hit: Hit) -> Iterator[str]:
    yield from wrapped("- ", f"{hit.text} [#{hit.id}]")
    if hit.original is not None:
        yield from wrapped("  ", hit.original)
    yield from (" ".join([f"    {source_of(hit)}{_in_run(hit)}", *_machine_note(hit)]), "")


def _hit_markdown(hit: Hit) -> Iterator[str]:
    yield f"- {markdown_text(hit.text)} \\[{cited(hit)}, sentence {hit.position + 1}\\]"
    if hit.original is not None:
        yield f"  > {markdown_text(' '.join([hit.original, *_machine_note(hit)]))}"


def _in_run(hit: Hit) -> str:
    return "".join(
        f", {name} {n}" for name, n in (("cluster", hit.cluster), ("pick", hit.pick)) if n is not None
    )
