"""HTML to PDF, in worker processes so that play never waits for paper."""

import hashlib
import json
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.core.cache.backends.locmem import LocMemCache

from companion.printing import worker
from companion.printing.waiting import LOOK_EVERY, Abandoned, Customer, Line
from companion.printing.waiting import NotPrinted as NotPrinted

TIME_LIMIT = 180
# Each request that waits holds one of the server's threads for printing.
MOST_WAITING, MOST_LONG_WAITING = 4, 2
# A long job has a press of its own. Python keeps the memory that it took, so the worker is replaced after one.
LONG_JOB_PAGES = 12
# In seconds. A job that is done by then costs less than a new worker would, so it is left to finish.
LEFT_TO_FINISH = 1
logger = logging.getLogger(__name__)


class NoPango(Exception):
    """WeasyPrint cannot run on this machine."""


class Press:
    """One worker, which does one job at a time."""

    def __init__(self, time_limit: float = TIME_LIMIT, line: Line | None = None) -> None:
        self.time_limit = time_limit
        self.process: subprocess.Popen[bytes] | None = None
        self.line = line or Line(MOST_WAITING, 2, "documents")
        self._printed = LocMemCache(f"press-{id(self)}", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 40}})
        self._printed.clear()

    def pdf(
        self,
        html: str,
        zoom: float = 1,
        on_page: Callable[[int], object] = lambda page: None,
        customer: Customer | None = None,
        keep: bool = True,
    ) -> bytes:
        """The PDF of this HTML. Raises NotPrinted or NoPango."""
        # The cache is keyed by the whole text, so what it holds is never stale or another's.
        job = json.dumps({"html": html, "zoom": zoom}).encode()
        key = hashlib.sha256(job).hexdigest()
        if printed := self._printed.get(key):
            return bytes(printed)
        customer = customer or Customer()
        with self.line.turn(customer):
            if not keep:
                return self._run(job, on_page, customer)
            return bytes(self._printed.get_or_set(key, lambda: self._run(job, on_page, customer)) or b"")

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()

    def _run(self, job: bytes, on_page: Callable[[int], object], customer: Customer) -> bytes:
        process, done = self._worker(), threading.Event()
        given_up: list[NotPrinted] = []

        def watch() -> None:
            began = time.monotonic()
            while not (given_up or done.wait(LOOK_EVERY)):
                if reason := self._why_give_up(time.monotonic() - began, customer):
                    given_up.append(reason)
                    process.kill()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            return self._exchange(process, job, on_page)
        except (EOFError, OSError):
            self.stop()
            crashed = NotPrinted("The program that makes PDFs stopped part-way. Try again.")
            raise (given_up[0] if given_up else crashed) from None
        finally:
            done.set()
            watcher.join()
            # The worker may have been killed just as it finished.
            if given_up:
                self.stop()

    def _why_give_up(self, seconds: float, customer: Customer) -> NotPrinted | None:
        if seconds > self.time_limit:
            return NotPrinted(f"It took over {self.time_limit:g} seconds. Ask for fewer pages at a time.")
        return Abandoned() if seconds > LEFT_TO_FINISH and customer.has_gone() else None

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
LONG_PRESS = Press(line=Line(MOST_LONG_WAITING, 1, "long documents"))
