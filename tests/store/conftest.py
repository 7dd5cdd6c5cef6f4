import shutil

import pytest

from graphsum import Store
from tests.support import EXAMPLES, ROOT


@pytest.fixture(scope="session")
def _ranked_file(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("ranked") / "graphsum.db")
    store.ingest(EXAMPLES, folders_as_topics=True)
    store.brief(words=20)
    store.rank(method="collab", clustering="auto")
    store.evaluate(ROOT / "tests/data/example-references.jsonl")
    store.rank(method="corank", clustering="one", topic="whale-rescue")
    return store.path


@pytest.fixture
def ranked(store, _ranked_file):
    """The examples, with an evaluated run of CollabSum over all and one of CoRank over the whale story."""
    shutil.copy(_ranked_file, store.path)
    return store
