import pytest


@pytest.fixture(autouse=True)
def _games_are_stored(db):
    pass
