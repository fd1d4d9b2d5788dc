import pytest

from narrviz.readers import read_file


@pytest.fixture
def read(tmp_path):
    """Read a text or some bytes from a file with the given ending."""

    def read(content, ending=".txt"):
        path = tmp_path / f"work{ending}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path)

    return read
