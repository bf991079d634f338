import psycopg
import pytest

from tests import postgres


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "server":
            item.add_marker(pytest.mark.server)


@pytest.fixture(scope="module")
def cluster():
    if not postgres.programs():
        pytest.skip("needs PostgreSQL, which scripts/test installs")
    with postgres.cluster() as address:
        yield address


@pytest.fixture
def database(cluster, tmp_path):
    """The environment that puts a server on a new PostgreSQL database."""
    with psycopg.connect(f"{cluster}/postgres", autocommit=True) as connection:
        connection.execute(f'CREATE DATABASE "{tmp_path.name}"')
    return {"DATABASE_URL": f"{cluster}/{tmp_path.name}"}
