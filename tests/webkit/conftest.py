import os
import shutil
import subprocess

import pytest

from tests.servers import Server
from tests.webkit.driver import WebKitPhone

# So that WebKit and GTK draw in software, and call on no service of the desktop: no bus, no printers, no proxy.
ON_ITS_OWN = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "GTK_PRINT_BACKENDS": "file",
    "NO_AT_BRIDGE": "1",
}


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "webkit":
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    """The environment of a program on a screen that nobody sees."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs WebKitGTK's driver and Xvfb, which scripts/test installs on Debian")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            number = int(screen.stdout.readline())
            home = tmp_path_factory.mktemp("home")
            yield {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": f":{number}", **ON_ITS_OWN}
        finally:
            screen.terminate()


@pytest.fixture(scope="module")
def server(desktop, new_data):
    with Server(new_data()) as running:
        yield running


@pytest.fixture
def phone(desktop, server):
    with WebKitPhone.started(server, desktop) as started:
        yield started
