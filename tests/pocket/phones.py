"""A phone with the pocket edition. It has a browser of its own, whose storage outlasts it."""

from contextlib import suppress
from types import SimpleNamespace

import psutil

from tests.phones import FLAGS, Phone, chromium_path

# Python starts anew with each load of the shell, which a busy machine makes slow.
START = 180_000


class PocketPhone(Phone):
    """`tab` is the shell, and `page` the app's frame within it."""

    def __init__(self, chromium, host, profile):
        def new_context(**options):
            return chromium.launch_persistent_context(profile, executable_path=chromium_path(), args=FLAGS, **options)

        super().__init__(SimpleNamespace(new_context=new_context), host.url, timezone_id="Europe/Warsaw")
        self.profile = profile

    def open(self, path=""):
        self.tab.goto(self.address + path)
        return self.started()

    def reload(self):
        self.tab.reload()
        return self.started()

    def started(self):
        self.tab.locator("iframe, #cover button").filter(visible=True).wait_for(timeout=START)
        assert self.tab.locator("iframe").is_visible(), self.tab.locator("#cover").inner_text()
        self.page = self.tab.frame("kneeboard")
        return self

    def go(self, path=""):
        """Go to another page as a link would, with no new start."""
        self.page.goto(self.address + path)
        return self

    def processes(self):
        """This phone's browser, and all that it has started."""
        found = set()
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if f"--user-data-dir={self.profile}" in child.cmdline():
                    found |= {child, *child.children(recursive=True)}
        return list(found)

    def kill(self):
        """End the browser at once, as a phone short of memory does."""
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def start_game(self, rules="topgun", mission="mission-1"):
        """Start a game on this one phone, and return its address within the site."""
        self.go(f"new/{rules}/{mission}/").tap("Start")
        self.sees("Turn 1")
        return self.page.url.removeprefix(self.address)

    def download(self, label, folder):
        with self.tab.expect_download() as coming:
            self.page.get_by_text(label).tap()
        coming.value.save_as(saved := folder / coming.value.suggested_filename)
        return saved
