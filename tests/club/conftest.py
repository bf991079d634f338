import pytest
from django.test import Client

from companion.club import organisers


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.KNEEBOARD_DATA = tmp_path


@pytest.fixture
def organiser(db):
    """A browser in which Ada, the first organiser, is signed in."""
    browser = Client()
    browser.post(organisers.invite(), {"username": "Ada", "password": "tailhook 42"})
    return browser
