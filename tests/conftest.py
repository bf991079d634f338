import shutil

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.cast", "tests.holds", "tests.phones", "tests.servers", "tests.twins")

from tests.servers import run  # noqa: E402

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def new_data(tmp_path_factory):
    """Makes data folders for real servers: each an empty club, migrated already to save time."""
    migrated = tmp_path_factory.mktemp("migrated")
    assert run(migrated, "export-charts").returncode == 0
    return lambda: shutil.copytree(migrated, tmp_path_factory.mktemp("club") / "data")


@pytest.fixture
def data(new_data):
    return new_data()
