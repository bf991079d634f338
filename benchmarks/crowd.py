"""1,000 phones at 200 tables, on two server processes and PostgreSQL. Every table has phones on both."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psycopg

from benchmarks import Result, against
from benchmarks.hall import ACT_EVERY, STORED, watch_for_a_minute
from benchmarks.tables import Hall, idle_median
from benchmarks.web import percentile_95
from tests import postgres
from tests.servers import Server

TABLES = 200


def stored_actions(address: str) -> int:
    with psycopg.connect(address) as database:
        return int(database.execute(STORED).fetchall()[0][0])


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, postgres.cluster(fsync=True) as cluster:
        address = f"{cluster}/postgres"
        with (
            Server(Path(folder, "one"), DATABASE_URL=address) as one,
            Server(Path(folder, "two"), DATABASE_URL=address) as two,
        ):
            idle = idle_median(one.port)
            before = stored_actions(address)
            with Hall([one.port, two.port], TABLES, ACT_EVERY) as hall:
                memory, share = watch_for_a_minute(one, two)
            stored = stored_actions(address) - before
    yield Result("An action on an idle server with PostgreSQL, median", idle * 1000, "ms")
    yield Result("1,000 phones for a minute: actions taken", len(hall.actions), "")
    yield Result("1,000 phones for a minute: errors", len(hall.errors), "", 0)
    yield Result("1,000 phones for a minute: actions lost or doubled", abs(len(hall.actions) - stored), "", 0)
    yield from against("1,000 phones for a minute: median of actions", median(hall.actions), idle)
    yield from against("1,000 phones for a minute: 95th percentile of actions", percentile_95(hall.actions), idle)
    yield Result("1,000 phones for a minute: the larger server's memory", memory / 1e6, "MB")
    yield Result("1,000 phones for a minute: both servers' share of a core", share, "%")
