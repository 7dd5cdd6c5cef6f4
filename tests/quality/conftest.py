import os

import pytest

from graphsum import Store
from tests.support import EXAMPLES


@pytest.fixture(scope="session")
def renewing():
    """Set by `GRAPHSUM_RENEW=1 scripts/test tests/quality`, which rewrites the recorded results."""
    return os.environ.get("GRAPHSUM_RENEW") == "1"


@pytest.fixture(scope="module")
def articles():
    with Store(":memory:") as store:
        store.ingest(EXAMPLES)
        yield store
