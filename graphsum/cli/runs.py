from dataclasses import asdict, fields

from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines
from graphsum.model.results import Run
from graphsum.output.tables import table_lines

_BRIEF = ("id", "created_at", "method", "documents", "clusters", "edges")


@options.command()
@options.db
@options.output
def runs(db: str | None, format_: str) -> None:
    """List the runs.

    \b
    Example:
      graphsum runs --format json
    """
    with opened(db) as store:
        listed = store.runs()
    if format_ in ("text", "markdown"):
        rows = [[*(getattr(run, name) for name in _BRIEF), run.signature[:12], _flags(run)] for run in listed]
        columns = [*_BRIEF, "signature", "options"]
    else:
        rows = [list(asdict(run).values()) for run in listed]
        columns = [field.name for field in fields(Run)]
    print_lines(table_lines(columns, rows, format_), format_)


def _flags(run: Run) -> str:
    shown = {name: value for name, value in run.parameters.items() if value is not False and name != "method"}
    if "dictionary" in shown:
        shown["dictionary"] = "given"
    if run.base_run_id is not None:
        shown["extends"] = run.base_run_id
    return " ".join(f"{name}={value}" for name, value in shown.items())
