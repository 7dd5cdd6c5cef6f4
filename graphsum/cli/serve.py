import os
from typing import Any

from graphsum.api import arguments
from graphsum.cli import options


@options.command(arguments.ServeArguments)
@options.db
def serve(db: str | None, **given: Any) -> None:
    """Browse, search and ask the store in a browser, or through a JSON API.

    It only reads, and shows what other commands add while it runs. Ctrl-C stops it.

    \b
    Example:
      graphsum serve
      graphsum serve --db news.db --port 0
    """
    from graphsum.web.server import run_server

    given.setdefault("token", os.environ.get("GRAPHSUM_TOKEN") or None)
    run_server(db, given, lambda address: print(f"Serving on {address}", flush=True))
