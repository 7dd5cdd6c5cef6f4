import pytest

from graphsum import Store
from tests.support import EXAMPLES


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a store's report. No page may log an error, break its policy or ask for anything else."""
    contexts, faults = [], []

    def open_report(store, *, device=None, fragment="", may_request="file://-", **options):
        path = tmp_path / f"report-{len(contexts)}.html"
        store.report(path, **options)
        contexts.append(browser.new_context(offline=True, **(device or {})))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        allowed = path.as_uri(), may_request
        page.on("request", lambda sent: sent.url.startswith(allowed) or faults.append(sent.url))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_report
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """The examples, with a summary per document in run 1 and per cluster in run 2."""
    store = Store(tmp_path_factory.mktemp("news") / "news.db")
    store.ingest(EXAMPLES)
    store.rank(method="collab", words=40)
    store.rank(method="collab", per="cluster")
    return store


@pytest.fixture(scope="session")
def whales(tmp_path_factory):
    """One translated story, ranked by CoRank in run 1."""
    store = Store(tmp_path_factory.mktemp("whales") / "whales.db")
    store.ingest(EXAMPLES / "whale-rescue")
    store.rank(method="corank")
    return store
