import gzip

import pytest

from graphsum import Store
from tests.released.sample import HERE, chat_endpoint


@pytest.fixture
def released(tmp_path):
    """The very file that release 0.1.0 wrote, where the `cli` fixture finds it."""
    path = tmp_path / "graphsum.db"
    path.write_bytes(gzip.decompress((HERE / "store.db.gz").read_bytes()))
    return Store(path)


@pytest.fixture(scope="session")
def endpoint():
    with chat_endpoint() as address:
        yield address
