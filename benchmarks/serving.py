"""Requests through the real server, as medians relative to /healthz, in a fresh club and in an old one."""

import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import Result, against
from benchmarks.web import Handset, percentile_95
from tests.servers import Server

ROUNDS = 100
OTHER_GAMES = 1000
LOG_ENTRIES = 2000
PLANES = 20
LOOKUP = "/rules/topgun/to-hit/?weapon=rg&base=5&angle=3&decoy=1&skill=1"
SHOT = {"plane": 1, "target": 11, "weapon": "gun", "hex": "0_3", "angle": 1, "roll-to-hit": 12, "roll-damage": 7}
PLOTTING = "A plot with its response"
SHOOTING = "A shot with its response"
NEXT_TURN = "Next turn with its response"
TABLE_PAGE = "The table page"
HEAVY = (PLOTTING, SHOOTING, NEXT_TURN, TABLE_PAGE)


class Table:
    """A scorekeeper's phone at a game of Cowboys 4."""

    def __init__(self, server: Server) -> None:
        self.phone = Handset(server.port)
        self.game = self.phone.start("cowboys-4")
        self.times: dict[str, list[float]] = defaultdict(list)

    def age(self, server: Server) -> None:
        """Fill the club with other games, and this game with a long log."""
        # Nobody else may start so many in a day.
        organiser = Handset(server.port).become_organiser(server.invitation)
        for _ in range(OTHER_GAMES):
            organiser.start("mission-3")
        for entry in range(LOG_ENTRIES):
            plane = entry % (PLANES + 1)
            self.phone.act(self.game, "plot" if plane else "next", plane=plane, code="5-4")
        self.phone.act(self.game, "next")
        self.phone.act(self.game, "next")

    def note(self, name: str) -> None:
        self.times[name].append(self.phone.seconds)

    def play_a_turn(self) -> None:
        self.phone.act(self.game, "plot", plane=1, code="5-4")
        self.note(PLOTTING)
        self.phone.act(self.game, "fire", **SHOT)
        self.note(SHOOTING)
        self.phone.act(self.game, "next")
        self.note(NEXT_TURN)

    def sample(self) -> None:
        self.play_a_turn()
        self.phone.ask(self.game)
        self.note(TABLE_PAGE)
        # In runs, since /healthz straight after heavier work is slower, and that would flatter every ratio.
        for _ in range(10):
            self.phone.ask("/healthz")
            self.note("healthz")
        for _ in range(10):
            self.phone.poll(self.game)
            self.note("poll")
        for _ in range(10):
            self.phone.ask(LOOKUP, htmx=True)
            self.note("lookup")

    def median(self, name: str) -> float:
        return median(self.times[name])

    def slow_actions(self, keep_going: threading.Thread | None) -> float:
        """Return the 95th percentile of actions while a thread runs, or of a fixed number of them."""
        self.times.clear()
        while keep_going.is_alive() if keep_going else len(self.times[PLOTTING]) < ROUNDS:
            self.play_a_turn()
        return percentile_95([seconds for times in self.times.values() for seconds in times])


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder, "fresh")) as new_club, Server(Path(folder, "old")) as old_club:
            old = Table(old_club)
            old.age(old_club)
            fresh = Table(new_club)
            # Taking turns, so that a busy moment on the machine slows both alike.
            for _ in range(ROUNDS):
                fresh.sample()
                old.sample()
            unit = fresh.median("healthz")
            yield Result("GET /healthz", unit * 1000, "ms")
            yield from against("An unchanged poll", fresh.median("poll"), unit, 6)
            yield from against("A lookup's answer", fresh.median("lookup"), unit, 12)
            for name in HEAVY:
                yield from against(f"{name}, 20 planes", fresh.median(name), unit, 20)
            for name in HEAVY:
                yield Result(f"{name}, old club against fresh", old.median(name) / fresh.median(name), "×", 1.5)

            idle = fresh.slow_actions(None)
            sheets = "/print/topgun/sheet.pdf?aircraft=f-14&copies=200"
            printed: list[str] = []
            printing = threading.Thread(target=lambda: printed.append(Handset(new_club.port).ask(sheets)))
            printing.start()
            busy = fresh.slow_actions(printing)
            if not printed[0].startswith("%PDF"):
                raise RuntimeError("The sheets did not print.")
            yield Result("95th percentile of actions while 200 sheets print, against idle", busy / idle, "×", 2)

        began = time.perf_counter()
        with Server(Path(folder, "old")) as again:
            Handset(again.port).ask("/healthz")
            yield Result("A second start, until it answers", time.perf_counter() - began, "s", 2)
