"""Filled record sheets through the worker, never from its cache, against WeasyPrint as it comes on plain tables."""

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from timeit import timeit

import psutil
from weasyprint import HTML

from benchmarks import Result
from companion.printing.document import PAPERS
from companion.printing.press import Press
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet

_TABLE = "<table>" + ("<tr>" + "<td></td>" * 16 + "</tr>") * 20 + "</table>"
PLAIN_PAGES = (
    "<style>table { border-collapse: collapse } table + table { break-before: page }"
    "td { width: 5mm; height: 5mm; border: 1px solid }</style>" + _TABLE * 20
)


def filled_sheets(ruleset: RuleSet, count: int) -> str:
    """Return the HTML of that many sheets, each with its QR code, for the largest mission's planes over and over."""
    from companion.printing import sheets

    largest = max(ruleset.missions, key=lambda mission: len(mission.forces))
    table = sheets.mission_table(ruleset, largest, ruleset.charts)
    planes = [table.planes[n % len(table.planes)] for n in range(count)]
    drawn = sheets.sheets_of(ruleset, table, planes, "http://192.168.1.5:8000/games/0123456789abcdef/")
    return sheets.sheets_document(ruleset, "Sheets", drawn).html(PAPERS["a4"])


def cost(html: Callable[[], str]) -> tuple[float, float]:
    """Return the seconds that printing takes, and the worker's peak memory in MB."""
    press = Press(time_limit=900)
    done = threading.Event()
    peak = 0
    # The worker is warm for all but an evening's first job.
    press.pdf("<p>Warm</p>")
    assert press.process
    worker = psutil.Process(press.process.pid)

    def watch() -> None:
        nonlocal peak
        with suppress(psutil.NoSuchProcess):
            while not done.wait(0.05):
                peak = max(peak, worker.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    try:
        press.pdf(html())
        return time.perf_counter() - start, peak / 1e6
    finally:
        done.set()
        press.stop()


def measure() -> Iterator[Result]:
    HTML(string="<p>Warm</p>").write_pdf()
    plain = timeit(lambda: HTML(string=PLAIN_PAGES).write_pdf(), setup=gc.enable, number=1)
    yield Result("20 pages of plain tables", plain, "s")
    twenty = {key: cost(partial(filled_sheets, ruleset, 20))[0] for key, ruleset in RULESETS.items()}
    for key, seconds in twenty.items():
        yield Result(f"20 {RULESETS[key].title} sheets against those tables", seconds / plain, "×", 0.75)
    slowest = max(twenty, key=twenty.__getitem__)
    for key in dict.fromkeys(("topgun", slowest)):
        seconds, memory = cost(partial(filled_sheets, RULESETS[key], 200))
        yield Result(f"200 {RULESETS[key].title} sheets against 20", seconds / twenty[key], "×", 13)
        yield Result(f"Memory for 200 {RULESETS[key].title} sheets", memory, "MB", 500)
