import pytest
from django.contrib.auth.models import User
from django.test import Client

from companion.ledger.campaigns import create_campaign, enlist
from companion.models import Campaign


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def organiser():
    browser = Client()
    browser.force_login(User.objects.create_user("Ada"), "django.contrib.auth.backends.ModelBackend")
    return browser


@pytest.fixture
def season():
    return create_campaign("Winter")


@pytest.fixture
def cowboys():
    campaign = create_campaign("Tuesday Cowboys", Campaign.Kind.COWBOYS)
    for name, team, call_sign in (
        ("Bea", "american", "Duchess"),
        ("Cal", "american", "Sparks"),
        ("Ivo", "soviet", "Bear"),
        ("Noor", "soviet", "Frost"),
    ):
        enlist(campaign, name, team, call_sign)
    return campaign
