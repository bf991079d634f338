"""A lock among all the club's processes. It ends with its holder, so a crash leaves none behind."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection


def lock_file(name: str) -> Path:
    return Path(settings.KNEEBOARD_DATA) / f"{name}.lock"


@contextmanager
def among_processes(name: str, number: int, wait: bool = True) -> Iterator[bool]:
    """Yield whether the lock is ours. With SQLite it is on the file of that name; PostgreSQL knows it by its number."""
    if connection.vendor != "postgresql":
        with lock_file(name).open("ab") as file:
            yield locks.lock(file, locks.LOCK_EX if wait else locks.LOCK_EX | locks.LOCK_NB)
        return
    asking = "SELECT true FROM pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)"
    with connection.cursor() as cursor:
        cursor.execute(asking, [number])
        (ours,) = cursor.fetchone()
    try:
        yield ours
    finally:
        if ours:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [number])
