"""The transactions in which games are written and read."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from django.db import connection, transaction

from companion.play import restoring

# SQLite lets waiting writers poll for its lock, so an unlucky one can wait seconds. Queueing here is fair and quick.
_SQLITE_QUEUE = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """Run the block in one transaction, after any writer that is already waiting. Raises BeingRestored."""
    _never_behind_a_restore()
    with _queue():
        if connection.vendor == "sqlite":
            # Another process may have begun one while this writer queued.
            _never_behind_a_restore()
        with transaction.atomic():
            yield


@contextmanager
def writing_alone() -> Iterator[None]:
    """A restore's transaction. It is long, so other writers are turned away and not kept waiting."""
    with restoring.notice(), _queue(), transaction.atomic():
        yield


def _queue() -> AbstractContextManager[object]:
    return _SQLITE_QUEUE if connection.vendor == "sqlite" else nullcontext()


def _never_behind_a_restore() -> None:
    if not connection.in_atomic_block and restoring.is_restoring():
        raise restoring.BeingRestored


@contextmanager
def reading() -> Iterator[None]:
    """Give the block's queries one consistent snapshot, which blocks no writer. Write nothing inside it."""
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
    """Return a raw query's rows. It is for those of every poll and page, which the ORM builds slower than they run."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def execute(sql: str, *values: Any) -> int:
    """Run a raw statement, and return how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)
