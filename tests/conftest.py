import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of measuring corpora, which are not part of the project."""
    folder = os.environ.get("GRAPHSUM_DATA")
    if not folder:
        pytest.skip("set GRAPHSUM_DATA to a folder of corpora")
    return Path(folder)
