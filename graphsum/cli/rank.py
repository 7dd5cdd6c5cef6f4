from typing import Any

import click

from graphsum.api import arguments
from graphsum.cli import options
from graphsum.cli.terminal import opened, tell
from graphsum.model.messages import counted


@options.command(arguments.StoredRankArguments, arguments.StoreArguments)
@options.db
def rank(db: str | None, **given: Any) -> None:
    """Cluster, link, score and select, and store it all as one run.

    \b
    Example:
      graphsum rank --per cluster --words 150 --match Acme --since 7d
    """
    with opened(db, given.pop("wait", None)) as store:
        run = store.rank(**given)
    sizes = {"document": run.documents, "cluster": run.clusters, "sentence": run.sentences, "edge": run.edges}
    click.echo(
        f"run {run.id} ({run.method}): {', '.join(counted(size, noun) for noun, size in sizes.items())}"
    )
    if run.pruned_clusters:
        tell(
            f"note: {counted(run.pruned_clusters, 'large cluster')} kept only each sentence's strongest edges"
        )
