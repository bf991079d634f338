"""Lets one test flight at a time into the air, among all the processes that share a data folder, and stops it.

A lock on a file says that one is flying. It ends with its holder, so a crash leaves no flight in the air.
"""

import json
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files import locks

from companion.rules.refusals import Refusal
from companion.test_flights import worker
from companion.test_flights.logbook import Logbook, Orders

MOST_KEPT = 50
# In seconds. The limit keeps one large mission from holding up everybody else's.
TIME_LIMIT, LOOK_EVERY, STOPS_WITHIN = 600, 0.1, 2
BUSY = "Another test flight is in the air, and only one flies at a time."


class Airborne(NamedTuple):
    digest: str
    # The digest of the cookie of the phone that started it.
    phone: str


def _place(name: str) -> Path:
    folder = Path(settings.KNEEBOARD_DATA) / "test-flights"
    folder.mkdir(exist_ok=True)
    return folder / name


def logbook_of(digest: str) -> Logbook:
    return Logbook(_place(digest))


@contextmanager
def _locked(name: str, wait: bool = True) -> Iterator[bool]:
    with _place(f"{name}.lock").open("ab") as file:
        yield locks.lock(file, locks.LOCK_EX if wait else locks.LOCK_EX | locks.LOCK_NB)


def _in_the_air() -> Airborne | None:
    """Only with the desk locked, or another's look at the sky would be taken for a flight."""
    with _locked("sky", wait=False) as clear:
        return None if clear else Airborne(*json.loads(_place("airborne.json").read_bytes()))


def airborne() -> Airborne | None:
    with _locked("desk"):
        return _in_the_air()


def take_off(orders: Orders, phone: str) -> None:
    """Fly whatever is left of these orders. Raises Refusal if another mission is being flown."""
    plan = orders.plan
    with _locked("desk"), ExitStack() as held:
        if flying := _in_the_air():
            if flying.digest == plan.digest:
                return
            raise Refusal(BUSY)
        logbook = logbook_of(plan.digest)
        earlier = logbook.orders
        if earlier is None or (earlier.seed, earlier.games) != (orders.seed, orders.games):
            shutil.rmtree(logbook.folder, ignore_errors=True)
            logbook.begin(orders)
        elif logbook.tally().games == orders.games:
            return
        logbook.make_ready()
        _forget_the_oldest()
        _place("stop").unlink(missing_ok=True)
        _place("airborne.json").write_text(json.dumps(Airborne(plan.digest, phone)), "utf-8")
        held.enter_context(_locked("sky"))
        process = _start_worker(logbook)
        threading.Thread(target=_watch, args=[process, logbook, held.pop_all()], daemon=True).start()


def _forget_the_oldest() -> None:
    folders = [each for each in _place("").iterdir() if each.is_dir()]
    for folder in sorted(folders, key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
        shutil.rmtree(folder, ignore_errors=True)


def _start_worker(logbook: Logbook) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [sys.executable, "-m", worker.__name__, logbook.folder.absolute()],
            cwd=Path(worker.__file__).parents[2],
            stdin=subprocess.PIPE,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
    except OSError as error:
        raise Refusal(f"The program that flies the games could not start: {error.strerror}.") from None


def _watch(process: subprocess.Popen[bytes], logbook: Logbook, sky: ExitStack) -> None:
    with sky, process:
        began, stop_file = time.monotonic(), _place("stop")
        while process.poll() is None:
            out_of_time = time.monotonic() - began > TIME_LIMIT
            if out_of_time or stop_file.exists():
                process.kill()
                late = f"It gave way to others after {TIME_LIMIT // 60} minutes."
                logbook.note_trouble(late if out_of_time else "It was stopped.")
                return
            time.sleep(LOOK_EVERY)
        if process.returncode:
            with suppress(OSError):
                logbook.note_trouble("The program that flies the games failed. The server's terminal may say why.")


def stop(flight: Airborne) -> None:
    """Stop this flight if it is still in the air, and wait a moment for it to land."""
    with _locked("desk"):
        if _in_the_air() != flight:
            return
        _place("stop").touch()
    given_up = time.monotonic() + STOPS_WITHIN
    while airborne() == flight and time.monotonic() < given_up:
        time.sleep(LOOK_EVERY / 2)
