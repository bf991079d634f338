import os
import shutil

import pytest
from django.core.files import locks
from hypothesis import settings

pytest.register_assert_rewrite("tests.cast", "tests.holds", "tests.phones", "tests.servers", "tests.twins")

from tests.pocket import hosting  # noqa: E402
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


@pytest.fixture(scope="session")
def pocket_site(tmp_path_factory):
    """The pocket edition, with a made-up club's figure and mission. The first worker to ask builds it for all."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with (shared / "pocket.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not (shared / "pocket" / "build.json").exists():
            hosting.build_for_a_club(shared / "pocket", tmp_path_factory.mktemp("club-files"))
    return shared / "pocket"


@pytest.fixture
def host(pocket_site, tmp_path):
    running = hosting.Host(pocket_site, tmp_path / "www").start()
    yield running
    running.stop()
