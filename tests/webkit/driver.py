"""A phone in WebKit, the engine of every browser on an iPhone, through plain WebDriver."""

import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from tests.pausing import until
from tests.servers import free_port

# A page that has been tapped is busy until its answer has settled, or another page has come.
_IS_STILL = """
  if (document.readyState !== "complete" || window.leaving) return false;
  if (!window.watched) {
    window.watched = true;
    addEventListener("error", (event) => sessionStorage.setItem("fault", event.message));
    addEventListener("beforeunload", () => (window.leaving = true));
  }
  return !document.querySelector("body.busy, body.cooling, .htmx-settling, .htmx-swapping");"""
_FIND = """
  const [what, within] = arguments;
  const scope = document.querySelector(within || "dialog[open]") || (within ? null : document);
  const bySelector = "#[.".includes(what[0]);
  const found = [...(scope?.querySelectorAll(bySelector ? what : "a, button, label, summary") || [])]
    .filter((element) => bySelector || element.textContent.replace(/\\s+/g, " ").trim().startsWith(what))
    .find((element) => element.getClientRects().length);
  found?.scrollIntoView({ block: "center" });
  return found || null;"""
# What the driver says when the page changes under it: during a script, and between finding something and acting on it.
_PAGE_LEFT = ("no such frame", "no such window", "script timeout")
_OVERTAKEN = ("stale element reference", "no such element", "element click intercepted")


class DriverError(Exception):
    pass


class WebKitPhone:
    """Every step waits for what it needs, so a test says nothing of time.

    The driver aims a tap before it makes it. So wait to see what others have done, or a redraw may move the button.
    """

    def __init__(self, port, address):
        self.port, self.address, self.session, self.frame = port, address, "", None

    @classmethod
    @contextmanager
    def started(cls, server, desktop):
        phone = cls(free_port(), server.url)
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={phone.port}"]
        with subprocess.Popen(command, env=desktop, start_new_session=True) as driver:
            try:
                until(phone._is_listening)
                # The server is its own proxy, which lets it be reached as club.test, and lets nothing else be reached.
                wanted = {"proxy": {"proxyType": "manual", "httpProxy": f"127.0.0.1:{server.port}"}}
                if server.url.startswith("http://127.0.0.1"):
                    wanted = {}
                made = phone._ask("POST", "/session", {"capabilities": {"alwaysMatch": wanted}})
                phone.session = f"/session/{made['sessionId']}"
                phone._ask("POST", "/window/rect", {"width": 390, "height": 844})
                yield phone
                assert not phone.run("return sessionStorage.getItem('fault')")
            finally:
                # The browser and its helpers are in the driver's group.
                os.killpg(driver.pid, signal.SIGKILL)

    def _is_listening(self):
        with suppress(ConnectionRefusedError):
            return self._ask("GET", "/status")

    def _ask(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, self.session + path, None if body is None else json.dumps(body))
            answer = connection.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise DriverError(value["error"], value["message"])
        return value

    def run(self, script, *arguments):
        """The script's value, or None if the page was left as it ran."""
        try:
            # The driver loses hold of a frame whenever another page comes into it.
            if self.frame is not None:
                self._ask("POST", "/frame", {"id": None})
                self._ask("POST", "/frame", {"id": self.frame})
            return self._ask("POST", "/execute/sync", {"script": script, "args": arguments})
        except DriverError as error:
            if error.args[0] not in _PAGE_LEFT:
                raise
        return None

    def _until(self, attempt, wanted):
        def when_still():
            try:
                return self.run(_IS_STILL) and attempt()
            except DriverError as error:
                if error.args[0] not in _OVERTAKEN:
                    raise
            return None

        try:
            until(when_still)
        except AssertionError:
            raise AssertionError(f"Waited in vain for {wanted}. The page says: {self.text}") from None

    def _act(self, what, within, action, body):
        def attempt():
            if found := self.run(_FIND, what, within):
                self._ask("POST", f"/element/{next(iter(found.values()))}/{action}", body)
            return found

        self._until(attempt, what)

    def open(self, path="/"):
        self._ask("POST", "/url", {"url": self.address + path})
        return self

    def enter_frame(self, place):
        """Work in that frame of the page from now on, or with None in the page itself."""
        self.frame = place
        self._ask("POST", "/frame", {"id": None})

    def tap(self, what, within=""):
        """Tap a CSS selector, or the button or link whose text starts so."""
        self._act(what, within, "click", {})

    def choose(self, name, value):
        self.tap(f'[name="{name}"][value="{value}"]:not([type=hidden])')

    def roll(self, total):
        self.tap(f'.pad button[name^="roll-"][value="{total}"]')

    def type(self, **values):
        for name, value in values.items():
            self._act(f'[name="{name}"]', "", "clear", {})
            self._act(f'[name="{name}"]', "", "value", {"text": value})

    def back(self):
        self._until(lambda: True, "the page to settle")
        self.run("history.back()")

    def sees(self, text, within="body"):
        self.waits_for("document.querySelector(arguments[0])?.innerText.includes(arguments[1])", within, text)

    def waits_for(self, expression, *arguments):
        self._until(lambda: self.run(f"return {expression}", *arguments), (expression, *arguments))

    @property
    def text(self):
        return self.run("return document.body.innerText")
