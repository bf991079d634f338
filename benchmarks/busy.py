"""The slowest tap at ten tables while the ledger is at its busiest."""

import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import Result, against
from benchmarks.ledger import made_up_results
from benchmarks.tables import Hall, idle_median
from benchmarks.web import Handset
from tests.servers import Server, run

TABLES = 10
# Four times as often as players tap, so that no pause can fall between two taps.
ACT_EVERY = 1.0
GAMES = 5000
READERS = 30
EXPORTERS = 8
IMPORTED_ROWS = 50_000
LIMIT = 30
PAGES = ("", "pilots/", "results/", "memorial/", "standings.csv")


def together(phones: int, port: int, *paths: str) -> None:
    def visit(_: int) -> None:
        phone = Handset(port)
        for path in paths:
            phone.ask(path)

    with ThreadPoolExecutor(phones) as pool:
        list(pool.map(visit, range(phones)))


def slowest_tap(hall: Hall, name: str, idle: float, work: Callable[[], object]) -> Iterator[Result]:
    with hall:
        time.sleep(2 * ACT_EVERY)
        began = time.perf_counter()
        work()
        took = time.perf_counter() - began
    yield Result(name, took, "s")
    yield from against(f"  the slowest of {len(hall.actions)} taps meanwhile", max(hall.actions), idle, LIMIT)


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.csv")
        results.write_bytes(made_up_results(GAMES * 4))
        run(folder, "import-results", results, "--campaign", "Old season").check_returncode()
        large_file = made_up_results(IMPORTED_ROWS)
        with Server(folder) as server:
            port, organiser = server.port, Handset(server.port).become_organiser(server.invitation)
            organiser.ask("/campaigns/new/", {"name": "New season", "kind": "season"})
            new_season = organiser.location
            idle = idle_median(port)
            yield Result("An action on an idle server, median", idle * 1000, "ms")
            hall = Hall([port], TABLES, ACT_EVERY)
            jobs = {
                f"{READERS} phones read a ledger of {GAMES:,} games": lambda: together(
                    READERS, port, *(f"/campaigns/1/{page}" for page in PAGES)
                ),
                f"{EXPORTERS} phones export it": lambda: together(EXPORTERS, port, "/campaigns/1/results.xlsx"),
                f"{IMPORTED_ROWS:,} rows are imported": lambda: organiser.upload(
                    f"{new_season}import/", "results.csv", large_file, do="import"
                ),
                "The club is backed up": lambda: organiser.ask("/club/backup/"),
            }
            for name, work in jobs.items():
                yield from slowest_tap(hall, name, idle, work)
            exported = organiser.ask(f"{new_season}results.csv").count("\n") - 1
    yield Result("Rows missing from the import", abs(IMPORTED_ROWS - exported), "", 0)
    yield Result("Errors at the tables", len(hall.errors), "", 0)
