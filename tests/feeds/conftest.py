import os
import socket

import pytest

from tests.feeds.sites import Site


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The only host names that exist. No proxy is used, and no look-up leaves the process."""
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)
    monkeypatch.setenv("no_proxy", "*")
    known = {"127.0.0.1": "127.0.0.1"}

    def look_up(host, port, *_, **__):
        host = host.decode() if isinstance(host, bytes) else host
        if host not in known:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (known[host], port or 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


@pytest.fixture
def site():
    with Site() as started:
        yield started


@pytest.fixture
def other():
    with Site() as started:
        yield started


@pytest.fixture
def closed():
    """An address that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
