"""How long a tap takes to show in Chromium on the other phones of a game: pushed, against polled every 0.9 s."""

import random
import tempfile
import time
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks import Result, against
from benchmarks.web import percentile_95
from tests.phones import Phone, launch
from tests.servers import Server

CHANGES = 40
WATCHERS = 3
NOTE_TAPS = "addEventListener('click', () => { window.tapped = Date.now(); }, true)"
# A timer set in an animation frame runs once that frame has been painted.
NOTE_CHANGES = """table.addEventListener('drawn', () => requestAnimationFrame(() => setTimeout(() => {
  window.changed = { at: Date.now(), name: document.querySelector('#plane-1 h2').textContent };
})))"""
SEEN_AT = "(name) => window.changed?.name.includes(name) && window.changed.at"
# A poll that does not say what it knows is never held, so the script falls back on asking every 0.9 s.
STOP_PUSH = """() => { const send = fetch;
  window.fetch = (address, options) => { delete options.headers['Kneeboard-Known']; return send(address, options); };
  dispatchEvent(new Event('online')); }"""


def delays(host: Phone, phones: list[Phone], label: str) -> Iterator[float]:
    rng = random.Random(0)
    for change in range(CHANGES):
        name = f"{label} {change}."
        host.tap("#more-1")
        host.tap("Name and marking")
        host.page.locator("#action [name=name]").fill(name)
        time.sleep(0.2 + rng.random())
        host.page.locator("#confirm").tap()
        # Watching the phones would take the processor from them.
        time.sleep(0.3)
        tapped = host.page.evaluate("tapped")
        for phone in phones:
            yield (phone.page.wait_for_function(SEEN_AT, arg=name, polling=100).json_value() - tapped) / 1000
        host.settle()


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        host = Phone(browser, server.url).open("/new/topgun/cowboys-1/")
        host.tap("Own phones")
        for side in ("american", "soviet"):
            host.choose(f"players_{side}", 2)
        host.tap("Start")
        host.page.evaluate(NOTE_TAPS)
        phones = [Phone(browser, server.url).open(host.page.url) for _ in range(WATCHERS)]
        for seat, phone in enumerate(phones, 2):
            phone.choose("seat", seat)
            phone.page.evaluate(NOTE_CHANGES)
        pushed = percentile_95(list(delays(host, phones, "Pushed")))
        for phone in (host, *phones):
            phone.page.evaluate(STOP_PUSH)
        polled = percentile_95(list(delays(host, phones, "Polled")))
    yield Result("Tap to another phone's screen, polling, 95th percentile", polled * 1000, "ms")
    yield from against("Tap to another phone's screen, pushed, 95th percentile", pushed, polled, 0.15)
