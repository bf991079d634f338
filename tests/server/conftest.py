import shutil

import pytest

from tests.servers import run


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "server":
            item.add_marker(pytest.mark.server)


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    assert run(folder, "export-charts").returncode == 0
    return folder


@pytest.fixture
def data(_migrated, tmp_path):
    """An empty club's data folder, migrated already to save time."""
    return shutil.copytree(_migrated, tmp_path / "data")
