"""Python's full sweep for garbage stops every thread, for longer the more there is in memory."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()
_NEVER = 10**9
_counting = threading.Lock()
_jobs = 0


@contextmanager
def put_off() -> Iterator[None]:
    """Make no full sweep while this block holds a large file in memory. Short-lived garbage is still swept."""
    _count(1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _jobs
    young, middle, old = _USUAL
    with _counting:
        _jobs += change
        gc.set_threshold(young, middle, _NEVER if _jobs else old)
