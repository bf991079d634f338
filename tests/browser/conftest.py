import pytest
from playwright.sync_api import sync_playwright

from tests.phones import Phone, launch
from tests.pocket.phones import PocketPhone
from tests.servers import Server


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(new_data):
    with Server(new_data()) as running:
        yield running


@pytest.fixture
def new_phone(chromium, server):
    """Makes phones that share nothing but the server. Script errors and requests to other hosts fail the test."""
    phones = []

    def make(address=server.url, **options):
        phones.append(Phone(chromium, address, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert not [fault for phone in phones for fault in phone.faults]


@pytest.fixture
def phone(new_phone):
    return new_phone().open()


@pytest.fixture
def new_pocket(chromium, host, tmp_path):
    """Starts phones for the pocket edition. One with the name of an earlier one has its storage."""
    phones = []

    def make(name="phone"):
        phones.append(PocketPhone(chromium.browser_type, host, tmp_path / name))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert not [fault for phone in phones for fault in phone.faults]
