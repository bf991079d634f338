"""A convention hall: 200 phones at 40 tables, playing for a minute."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing

import psutil

from benchmarks import Result, against
from benchmarks.tables import Hall, idle_median
from benchmarks.web import percentile_95
from tests.servers import Server

TABLES = 40
SECONDS = 60
ACT_EVERY = 4.0
STORED = "SELECT count(*) FROM companion_logentry WHERE kind = 'action'"


def stored_actions(server: Server) -> int:
    with closing(sqlite3.connect(server.data / "kneeboard.sqlite3")) as database:
        return int(database.execute(STORED).fetchone()[0])


def watch_for_a_minute(*servers: Server) -> tuple[int, float]:
    """Return the most memory that any of the servers took, and the share of a core that they used between them."""
    processes = [psutil.Process(server.process.pid) for server in servers]
    memory, ends = 0, time.monotonic() + SECONDS
    for process in processes:
        process.cpu_percent()
    while time.monotonic() < ends:
        memory = max(memory, *(process.memory_info().rss for process in processes))
        time.sleep(0.5)
    return memory, sum(process.cpu_percent() for process in processes)


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        idle = idle_median(server.port)
        before = stored_actions(server)
        with Hall([server.port], TABLES, ACT_EVERY) as hall:
            memory, share = watch_for_a_minute(server)
        stored = stored_actions(server) - before
    yield Result("An action on an idle server, median", idle * 1000, "ms")
    yield Result("200 phones for a minute: actions taken", len(hall.actions), "")
    yield Result("200 phones for a minute: errors", len(hall.errors), "", 0)
    yield Result("200 phones for a minute: actions lost or doubled", abs(len(hall.actions) - stored), "", 0)
    yield from against("200 phones for a minute: 95th percentile of actions", percentile_95(hall.actions), idle, 5)
    yield Result("200 phones for a minute: the server's memory", memory / 1e6, "MB", 150)
    yield Result("200 phones for a minute: the server's share of a core", share, "%")
