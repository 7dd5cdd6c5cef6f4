import click

from graphsum.cli import options
from graphsum.cli.terminal import opened
from graphsum.output.escaping import printable


@options.command()
@options.db
def check(db: str | None) -> int:
    """Verify the file, the search index, and that documents and runs are whole.

    Prints a line for each kind of fault, and exits with status 1 if there is any. Repairs nothing.

    \b
    Example:
      graphsum check --db news.db
    """
    with opened(db) as store:
        faults = store.check()
    for line in faults or [f"{store.path} is sound"]:
        click.echo(printable(line))
    return int(bool(faults))
