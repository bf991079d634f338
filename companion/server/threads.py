"""The threads of a lane. Python runs one at a time, so the others give way while a tap is being answered."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, nullcontext
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from companion.server import sweeping
from companion.server.lanes import BANDITS, FILES, LEDGER, PRINTING, TAPS, Lane

# In seconds. A stream of taps, or one that waits for the disk, must not stop everything else.
_LONGEST_GIVING_WAY = 0.02
_SLOW_LANES = (LEDGER, FILES, PRINTING, BANDITS)

Answer = TypeVar("Answer")


class RightOfWay:
    """Counts the taps that are being answered, so that other work can hold back until they have been."""

    def __init__(self) -> None:
        self._taps = 0
        self._changed = threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def give_way(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._taps, _LONGEST_GIVING_WAY)

    def _count(self, change: int) -> None:
        with self._changed:
            self._taps += change
            if not self._taps:
                self._changed.notify_all()


class Threads(Executor):
    """A lane's threads. Python would wait for a ThreadPoolExecutor's at exit, and so Ctrl-C for a long import."""

    def __init__(self, lane: Lane, right_of_way: RightOfWay) -> None:
        self._lane = lane
        self._right_of_way = right_of_way
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        for _ in range(lane.threads):
            threading.Thread(target=self._work, name=lane.name, daemon=True).start()

    def submit(self, fn: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        future: Future[Answer] = Future()
        self._jobs.put((future, lambda: fn(*args, **kwargs)))
        return future

    def _work(self) -> None:
        if self._lane in _SLOW_LANES:
            sweeping.call_now_and_then(partial(self._pause_for_taps, connections[DEFAULT_DB_ALIAS]))
        while True:
            self._do(*self._jobs.get())

    def _pause_for_taps(self, database: BaseDatabaseWrapper) -> None:
        # Within a transaction, the tap may be waiting for this very thread.
        if not database.in_atomic_block:
            self._right_of_way.give_way()

    def _do(self, future: Future[Answer], job: Callable[[], Answer]) -> None:
        if self._lane is TAPS:
            with self._right_of_way.taken():
                _run(future, job)
        else:
            self._right_of_way.give_way()
            with sweeping.put_off() if self._lane is FILES else nullcontext():
                _run(future, job)


def _run(future: Future[Answer], job: Callable[[], Answer]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(job())
    except BaseException as error:
        future.set_exception(error)
