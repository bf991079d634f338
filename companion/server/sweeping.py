"""Python's sweeps for garbage. A full one stops every thread; the small ones are frequent, and serve as a clock."""

import gc
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()
_NEVER = 10**9
_counting = threading.Lock()
_jobs = 0
_this_thread = threading.local()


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


def call_now_and_then(callback: Callable[[], None]) -> None:
    """Have this thread call back after every few hundred objects that it makes, whatever code it is running.

    Python cannot be relied on to interrupt it: a thread that fetches rows lets go of the interpreter's lock at each,
    and takes it back before any other has woken.
    """
    _this_thread.callback = callback


def _after_a_sweep(phase: str, _: dict[str, int]) -> None:
    if phase == "stop" and (callback := getattr(_this_thread, "callback", None)):
        callback()


gc.callbacks.append(_after_a_sweep)
