"""The commands that make summaries and print them."""

from typing import Any

import click

from graphsum.arguments import ReadArguments, only
from graphsum.cli import options
from graphsum.cli.ingesting import tell_problems
from graphsum.cli.terminal import opened, print_lines, tell, text_width
from graphsum.errors import InputError
from graphsum.messages import counted
from graphsum.output.summaries import summary_lines


@click.command()
@options.db
@options.ranking
@options.filters
@click.option("--update", is_flag=True, help="Extend the latest run with what has been ingested since.")
@options.workers
@options.wait
def rank(db: str | None, wait: float, **given: Any) -> None:
    """Cluster, link, score and select, and store it all as one run.

    \b
    Example:
      graphsum rank --per cluster --words 150 --match Acme --since 7d
    """
    with opened(db, wait=wait) as store:
        run = store.rank(**options.given(given))
    sizes = {"document": run.documents, "cluster": run.clusters, "sentence": run.sentences, "edge": run.edges}
    click.echo(
        f"run {run.id} ({run.method}): {', '.join(counted(size, noun) for noun, size in sizes.items())}"
    )
    if run.pruned_clusters:
        tell(
            f"note: {counted(run.pruned_clusters, 'large cluster')} kept only each sentence's strongest edges"
        )


@click.command()
@options.db
@options.run
@click.option("--document", metavar="NAME", help="Only this document's summary, or its cluster's.")
@click.option("--cluster", type=int, metavar="N", help="Only this cluster.")
@options.top
@click.option("--new", is_flag=True, help="Only summaries that changed since the run before.")
@options.filters
@options.output
def show(db: str | None, format_: str, **given: Any) -> None:
    """Print a run's summaries, the largest cluster first.

    \b
    Example:
      graphsum show --top 10 --format markdown
    """
    with opened(db) as store:
        summaries = store.show(**given)
    if not summaries:
        tell("no summary matches")
    print_lines(summary_lines(summaries, format_, text_width()), format_)


@click.command()
@click.argument("paths", nargs=-1, required=True)
@options.ranking
@options.filters
@options.top
@options.output
@options.translating
@options.reading
@options.workers
def summarize(paths: tuple[str, ...], format_: str, top: int | None, **given: Any) -> int:
    """Ingest, rank and show in one step, leaving no file.

    With a bilingual method or --to zh, --translator first translates what has no translation.

    \b
    Example:
      graphsum summarize articles/ --per cluster --words 80
    """
    from graphsum.summarizing import translate_and_rank

    workers = {name: given[name] for name in ("jobs", "scheduler")}
    reading = only(ReadArguments, given) | {
        name: given[name] for name in ("folders_as_topics", "on_conflict")
    }
    with opened(":memory:") as store:
        report = store.ingest(paths, **reading, **workers)
        tell_problems(report)
        if not report.added:
            raise InputError("there is no text to summarise")
        translate_and_rank(store, options.given(given), **workers)
        summaries = store.show(top=top)
    print_lines(summary_lines(summaries, format_, text_width()), format_)
    return int(report.failed > 0)
