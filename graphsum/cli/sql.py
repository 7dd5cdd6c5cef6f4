import click

from graphsum.cli import options
from graphsum.cli.terminal import opened, print_lines
from graphsum.output.tables import table_lines


# A query that opens with a `--` comment is no option.
@options.command(context_settings={"ignore_unknown_options": True})
@click.argument("query")
@options.db
@options.output
def sql(query: str, db: str | None, format_: str) -> None:
    """Run a read-only SQL query.

    \b
    Example:
      graphsum sql "SELECT document, text FROM latest_ranked_sentences WHERE rank = 1"
    """
    with opened(db) as store:
        answer = store.sql(query)
    print_lines(table_lines(answer.columns, answer.rows, format_), format_)
