"""The notice that a restore is under way, which every process on the club's database can see.

It is a lock, on a file for SQLite and in the database for PostgreSQL, so it ends with its process however that ends.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files import locks
from django.db import OperationalError, connection

from companion.play import news
from companion.play.locking import among_processes, lock_file

_LOCK_NAME = "restoring"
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
        with lock_file(_LOCK_NAME).open("rb") as file:
            return not locks.lock(file, locks.LOCK_SH | locks.LOCK_NB)
    except FileNotFoundError:
        return False


@contextmanager
def notice() -> Iterator[None]:
    """Put the notice up, after any other restore has ended."""
    with among_processes(_LOCK_NAME, ADVISORY_LOCK):
        news.tell()
        time.sleep(GRACE_SECONDS)
        yield
