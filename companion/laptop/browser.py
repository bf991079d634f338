"""Opening Kneeboard in the laptop's own browser."""

import os
import subprocess
import sys
import threading
from contextlib import suppress


def open_browser(url: str) -> None:
    """Ask for the page to be opened, and return at once. If there is no browser, nothing happens."""
    threading.Thread(target=_open, args=[url], name="browser", daemon=True).start()


def _open(url: str) -> None:
    # Without TERM, Python offers no text browser, which would take over the terminal that shows the QR code.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-I", "-m", "webbrowser", "-t", url],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Or Ctrl-C would close the browser along with Kneeboard.
            start_new_session=True,
        )
