"""The notice that a restore is under way, which every process on the club's database can see.

It is a lock, on a file for SQLite and in the database for PostgreSQL, so it ends with its process however that ends.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import OperationalError, connection

from companion.play import news

ADVISORY_LOCK = int.from_bytes(b"restore")
# Time for a write that looked just before the notice went up to get in ahead of the restore, and not wait behind it.
GRACE_SECONDS = 0.25


class BeingRestored(OperationalError):
    def __init__(self) -> None:
        super().__init__("The club is being restored from a backup. Try again when that has finished.")


def is_restoring() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock_shared(%s)", [ADVISORY_LOCK])
            return not cursor.fetchone()[0]
    try:
        with _lock_file().open("rb") as file:
            return not locks.lock(file, locks.LOCK_SH | locks.LOCK_NB)
    except FileNotFoundError:
        return False


@contextmanager
def notice() -> Iterator[None]:
    """Put the notice up, after any other restore has ended."""
    with _lock():
        news.tell()
        time.sleep(GRACE_SECONDS)
        yield


@contextmanager
def _lock() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
    else:
        with _lock_file().open("ab") as file:
            locks.lock(file, locks.LOCK_EX)
            yield


def _lock_file() -> Path:
    return Path(settings.KNEEBOARD_DATA) / "restoring.lock"
