import ifaddr
import pytest

from tests.adapters import LOOPBACK, adapter


@pytest.fixture
def join(monkeypatch, settings):
    """Puts a laptop that was given no address on just these networks. It started on none."""
    settings.KNEEBOARD_URL = ""
    settings.ALLOWED_HOSTS = ["localhost", "127.0.0.1", "testserver"]

    def on(*adapters):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in (LOOPBACK, *adapters)])

    on()
    return on
