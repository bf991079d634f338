"""Tables of simulated phones, which play Mission 2 and follow it as the table's own script does."""

import json
import random
import threading
import time
from collections.abc import Iterator
from http.client import HTTPException
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks.web import Handset

SEATS = 4
MISS = {"target": 3, "roll-to-hit": 2}
# One turn, as (seat, action, choices). Seat n flies plane n.
TURN: list[tuple[int, str, dict[str, Any]]] = [
    *((seat, "plot", {"plane": seat, "code": "3-4"}) for seat in range(1, SEATS + 1)),
    (1, "next", {}),
    (2, "fire", {"plane": 2, **MISS}),
    *((seat, "next", {}) for seat in range(1, SEATS + 1)),
]
IDLE_TURNS = 10


class Table:
    """Four players and a spectator, dealt out among the servers."""

    def __init__(self, ports: list[int]) -> None:
        self.phones = [Handset(port) for port, _ in zip(cycle(ports), range(SEATS + 1))]
        self.game = self.phones[0].start("mission-2", phones="own", players_american=2, players_soviet=2)
        for seat in range(2, SEATS + 1):
            self.phones[seat - 1].ask(f"{self.game}sit/", {"seat": seat})
        self.actions: list[float] = []
        self._turns = cycle(TURN)
        # The version of each phone's board, and the phone's own action while it is under way.
        self._shown = dict.fromkeys(self.phones, 0)
        self._acting = {phone: threading.Lock() for phone in self.phones}

    def act(self) -> None:
        seat, action, choices = next(self._turns)
        phone = self.phones[seat - 1]
        with self._acting[phone]:
            self._shown[phone] = phone.act(self.game, action, **choices)
        self.actions.append(phone.seconds)

    def watch(self, phone: Handset) -> Iterator[None]:
        """As in a browser, a phone's polls have a connection of their own."""
        watcher, known = Handset(phone.connection.port), ""
        watcher.cookies = phone.cookies
        while True:
            known = watcher.poll(self.game, known)
            version = json.loads(known)["version"]
            with self._acting[phone]:
                behind = version != self._shown[phone]
                self._shown[phone] = version
            if behind:
                watcher.ask(self.game, htmx=True)
            yield

    def play(self) -> Iterator[None]:
        while True:
            self.act()
            yield


def idle_median(port: int) -> float:
    """Return the median time of the same actions at one table, one after another, while nothing else happens."""
    table = Table([port])
    for _ in range(IDLE_TURNS * len(TURN)):
        table.act()
    return median(table.actions)


class Hall:
    """Inside `with`, every phone follows its game and every table acts once in `act_every` seconds."""

    def __init__(self, ports: list[int], tables: int, act_every: float) -> None:
        self.tables = [Table(ports) for _ in range(tables)]
        self.errors: list[Exception] = []
        self._act_every = act_every
        self._closing = threading.Event()
        self._threads: list[threading.Thread] = []

    @property
    def actions(self) -> list[float]:
        return [seconds for table in self.tables for seconds in table.actions]

    def __enter__(self) -> "Hall":
        rng = random.Random(0)
        self._closing.clear()
        for table in self.tables:
            table.actions.clear()
            for phone in table.phones:
                self._repeat(table.watch(phone), every=0, after=rng.uniform(0, self._act_every))
            self._repeat(table.play(), every=self._act_every, after=rng.uniform(0, self._act_every))
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        for thread in self._threads:
            thread.join()

    def _repeat(self, steps: Iterator[None], every: float, after: float) -> None:
        def run() -> None:
            due = time.monotonic() + after
            try:
                while not self._closing.wait(max(0, due - time.monotonic())):
                    due = time.monotonic() + every
                    next(steps)
            except (OSError, HTTPException, RuntimeError) as error:
                self.errors.append(error)

        self._threads.append(threading.Thread(target=run))
        self._threads[-1].start()
