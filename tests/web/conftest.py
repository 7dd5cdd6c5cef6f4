import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from graphsum import Store
from tests.support import EXAMPLES, ROOT

MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>'


@contextmanager
def _serving(path, *flags):
    command = [sys.executable, "-m", "graphsum", "serve", "--db", path, "--port", "0", *flags]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "GRAPHSUM_TOKEN": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


@pytest.fixture(scope="session")
def serving():
    """Starts `graphsum serve` on loopback, and gives a client of it."""
    return _serving


@pytest.fixture(scope="session")
def newsroom(tmp_path_factory):
    """The examples and an article of markup, with two briefs and a run."""
    store = Store(tmp_path_factory.mktemp("newsroom") / "news.db")
    text = f"The markup {MARKUP} is only text. More markup follows it."
    store.add([{"id": "markup", "title": f"Markup {MARKUP}", "text": text, "url": "javascript:alert(3)"}])
    store.brief()
    store.brief(EXAMPLES)
    store.rank(clustering="events", words=40)
    return store


@pytest.fixture(scope="session")
def client(newsroom):
    with _serving(newsroom.path) as client:
        yield client


@pytest.fixture(scope="session")
def ferry(newsroom):
    """A story of several days, in both languages."""
    [story] = newsroom.stories(match="Solveig")
    return story
