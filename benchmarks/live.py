"""How long a change takes to show in Chromium on the other phones of a game."""

import random
import tempfile
import time
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks import Result
from benchmarks.web import Handset, percentile_95
from tests.phones import Phone, launch
from tests.servers import Server

CHANGES = 40
WATCHERS = 3
SEEN_AT = "(name) => document.querySelector('#plane-1 h2').textContent.includes(name) && window.changed"
NOTE_CHANGES = "new MutationObserver(() => { window.changed = Date.now(); }).observe(table, { childList: true })"


def measure() -> Iterator[Result]:
    rng, delays = random.Random(0), []
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        host, browser = Handset(server.port), launch(playwright)
        game = host.start("cowboys-1", phones="own", players_american=2, players_soviet=2)
        phones = [Phone(browser, server.url).open(game) for _ in range(WATCHERS)]
        for seat, phone in enumerate(phones, 2):
            phone.choose("seat", seat)
            phone.page.evaluate(NOTE_CHANGES)
        for change in range(CHANGES):
            time.sleep(rng.random())
            sent = time.time()
            host.act(game, "names", plane=1, name=f"Name {change}.")
            for phone in phones:
                seen = phone.page.wait_for_function(SEEN_AT, arg=f"Name {change}.", polling=100).json_value()
                delays.append(seen / 1000 - sent)
    yield Result("A change on the other phones' screens, 95th percentile", percentile_95(delays), "s", 1.2)
