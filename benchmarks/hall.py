"""A convention hall: 200 phones at 40 tables, polling and playing for a minute."""

import random
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle
from typing import Any

import psutil

from benchmarks import Result
from benchmarks.web import Handset, percentile_95
from tests.servers import Server

TABLES = 40
SEATS = 4
SECONDS = 60
POLL_EVERY = 0.9
ACT_EVERY = 4.0
MISS = {"target": 3, "roll-to-hit": 2}
# One turn of Mission 2, as (seat, action, choices). Seat n flies plane n.
TURN: list[tuple[int, str, dict[str, Any]]] = [
    *((seat, "plot", {"plane": seat, "code": "3-4"}) for seat in range(1, SEATS + 1)),
    (1, "next", {}),
    (2, "fire", {"plane": 2, **MISS}),
    *((seat, "next", {}) for seat in range(1, SEATS + 1)),
]


class Hall:
    def __init__(self, port: int) -> None:
        self.port = port
        self.ends = 0.0
        self.errors: list[Exception] = []
        self.actions: list[float] = []
        self.threads: list[threading.Thread] = []

    def seat_a_table(self, rng: random.Random) -> None:
        """Four players and a spectator. As in a browser, a player's taps and polls use separate connections."""
        phones = [Handset(self.port) for _ in range(SEATS + 1)]
        game = phones[0].start("mission-2", phones="own", players_american=2, players_soviet=2)
        for seat in range(2, SEATS + 1):
            phones[seat - 1].ask(f"{game}sit/", {"seat": seat})
        for phone in phones:
            watcher = Handset(self.port)
            watcher.cookies = phone.cookies
            self.every(POLL_EVERY, self.watch(watcher, game), rng)
        self.every(ACT_EVERY, self.play(phones, game), rng)

    def watch(self, phone: Handset, game: str) -> Iterator[None]:
        shown = phone.version(game)
        while True:
            yield
            if (version := phone.version(game)) != shown:
                shown = version
                phone.ask(game, htmx=True)

    def play(self, phones: list[Handset], game: str) -> Iterator[None]:
        for seat, action, choices in cycle(TURN):
            phones[seat - 1].act(game, action, **choices)
            self.actions.append(phones[seat - 1].seconds)
            yield

    def every(self, seconds: float, steps: Iterator[None], rng: random.Random) -> None:
        """Add a thread that takes one of the steps every so many seconds, until the hall closes."""

        def run(offset: float) -> None:
            time.sleep(offset)
            try:
                while (began := time.monotonic()) < self.ends:
                    next(steps)
                    time.sleep(max(0, began + seconds - time.monotonic()))
            except (OSError, RuntimeError) as error:
                self.errors.append(error)

        self.threads.append(threading.Thread(target=run, args=[rng.uniform(0, seconds)]))


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        hall, rng, memory = Hall(server.port), random.Random(0), 0
        for _ in range(TABLES):
            hall.seat_a_table(rng)
        hall.ends = time.monotonic() + SECONDS
        for thread in hall.threads:
            thread.start()
        while any(thread.is_alive() for thread in hall.threads):
            memory = max(memory, psutil.Process(server.process.pid).memory_info().rss)
            time.sleep(0.5)
        with closing(sqlite3.connect(server.data / "kneeboard.sqlite3")) as database:
            (stored,) = database.execute("SELECT count(*) FROM companion_logentry WHERE kind = 'action'").fetchone()
    yield Result("200 phones for a minute: actions taken", len(hall.actions), "")
    yield Result("200 phones for a minute: errors", len(hall.errors), "", 0)
    yield Result("200 phones for a minute: actions lost or doubled", abs(len(hall.actions) - stored), "", 0)
    yield Result("200 phones for a minute: 95th percentile of actions", percentile_95(hall.actions) * 1000, "ms")
    yield Result("200 phones for a minute: the server's memory", memory / 1e6, "MB", 150)
