"""HTML to PDF, one job at a time, in a worker process so that play never waits for paper."""

import hashlib
import json
import logging
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.core.cache.backends.locmem import LocMemCache

from companion.printing import worker

TIME_LIMIT = 180
# Each request that waits holds one of the server's eight threads.
MOST_WAITING = 4
# Python keeps the memory that a long job took, so the worker is replaced after one.
LONG_JOB_PAGES = 30
logger = logging.getLogger(__name__)


class NotPrinted(Exception):
    """Worded for whoever asked."""


class NoPango(Exception):
    """WeasyPrint cannot run on this machine."""


class Press:
    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self.time_limit = time_limit
        self.process: subprocess.Popen[bytes] | None = None
        self._places = threading.BoundedSemaphore(MOST_WAITING)
        self._running = threading.Lock()
        self._printed = LocMemCache(f"press-{id(self)}", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 40}})
        self._printed.clear()

    def pdf(self, html: str, zoom: float = 1, on_page: Callable[[int], object] = lambda page: None) -> bytes:
        """The PDF of this HTML. Raises NotPrinted or NoPango."""
        # The cache is keyed by the whole text, so what it holds is never stale or another's.
        job = json.dumps({"html": html, "zoom": zoom}).encode()
        key = hashlib.sha256(job).hexdigest()
        if printed := self._printed.get(key):
            return bytes(printed)
        if not self._places.acquire(blocking=False):
            raise NotPrinted(f"{MOST_WAITING} documents are already being printed. Try again in a minute.")
        try:
            with self._running:
                return bytes(self._printed.get_or_set(key, lambda: self._run(job, on_page)) or b"")
        finally:
            self._places.release()

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()

    def _run(self, job: bytes, on_page: Callable[[int], object]) -> bytes:
        process, late = self._worker(), threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        alarm = threading.Timer(self.time_limit, give_up)
        alarm.daemon = True
        alarm.start()
        try:
            return self._exchange(process, job, on_page)
        except (EOFError, OSError):
            self.stop()
            if late.is_set():
                raise NotPrinted(f"It took over {self.time_limit:g} seconds. Ask for fewer pages at a time.") from None
            raise NotPrinted("The program that makes PDFs stopped part-way. Try again.") from None
        finally:
            alarm.cancel()

    def _exchange(self, process: subprocess.Popen[bytes], job: bytes, on_page: Callable[[int], object]) -> bytes:
        assert process.stdin
        assert process.stdout
        worker.send(process.stdin, worker.JOB, job)
        pages = 0
        while (reply := worker.receive(process.stdout))[0] == worker.PAGE:
            pages = max(pages, int(reply[1]))
            on_page(pages)
        kind, content = reply
        if kind != worker.PDF or pages > LONG_JOB_PAGES:
            self.stop()
        if kind == worker.NO_PANGO:
            raise NoPango
        if kind == worker.FAILED:
            logger.error("WeasyPrint failed: %s", content.decode())
            raise NotPrinted("WeasyPrint could not lay this document out.")
        return content

    def _worker(self) -> subprocess.Popen[bytes]:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            try:
                self.process = subprocess.Popen(
                    [sys.executable, "-m", worker.__name__],
                    cwd=Path(worker.__file__).parents[2],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
                )
            except OSError as error:
                raise NotPrinted(f"The program that makes PDFs could not start: {error.strerror}.") from None
        return self.process


PRESS = Press()
