"""The transactions in which games are written and read."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import connection, transaction

# SQLite lets waiting writers poll for its lock, so an unlucky one can wait seconds. Queueing here is fair and quick.
_SQLITE_QUEUE = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    with _SQLITE_QUEUE if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def reading() -> Iterator[None]:
    """One consistent snapshot for several queries, which blocks no writer. Write nothing inside it."""
    if connection.in_atomic_block:
        yield
        return
    # atomic() would take SQLite's write lock, since transactions there are IMMEDIATE.
    begin = "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def fetch(sql: str, *values: str | int) -> list[tuple[Any, ...]]:
    """For the few queries that every poll and page makes, which the ORM takes longer to build than to run."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
