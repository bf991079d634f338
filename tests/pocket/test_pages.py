"""The pocket edition's pages, natively and in a sub-folder: what needs a server is absent, and the rest works."""

import pytest
from django.urls import set_script_prefix

from companion.rulesets import RULESETS
from pocket.app import settings as pocket
from tests.pocket.crawler import FOLDER, Crawler

pytestmark = pytest.mark.django_db
HOME = f"{FOLDER}/"
OF_A_SERVER = (
    r"wi-fi|laptop|organiser|umpire|own phones|other phone|every phone|\bQR\b|\bPDF|\bLive\b|under Players|host\b|club"
)


@pytest.fixture
def phone(settings):
    settings.ROOT_URLCONF = pocket.ROOT_URLCONF
    # WhiteNoise would list every static file for each test.
    settings.MIDDLEWARE = [name for name in pocket.MIDDLEWARE if "whitenoise" not in name]
    settings.FORCE_SCRIPT_NAME, settings.STATIC_URL, settings.KNEEBOARD_URL = FOLDER, f"{FOLDER}/static/", ""
    # Django's test client, unlike its WSGI handler, does not set this.
    set_script_prefix(FOLDER)
    yield Crawler()
    set_script_prefix("/")


def test_every_link_works(phone):
    for rules, ruleset in RULESETS.items():
        key = next(m.key for m in ruleset.missions if m.forces)
        phone.post(f"{HOME}new/{rules}/{key}/")
    phone.post(f"{HOME}first-flight/topgun/")
    phone.crawl(HOME)
    assert {"table", "menu", "act", "library", "print-for-game", "help-topic"} <= phone.routes
