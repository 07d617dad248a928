import pytest

import exactid as ex


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "table.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return ex.load(tmp_path / "table.csv", **options)

    return read
