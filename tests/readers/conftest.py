import pytest

from tests.readers.samples import read_all


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes under a file name, and returns the records and problems read from it."""

    def save_and_read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_all(path, **options)

    return save_and_read
