"""Workbooks. Each kind has a module, which gives its visible sheets and refuses what would take too much memory."""

import warnings
from collections.abc import Iterable, Iterator

from companion.ledger.files.columns import REQUIRED
from companion.ledger.files.grid import PREAMBLE, Grid, SheetReading, best_likeness
from companion.ledger.files.workbooks.archive import Archive
from companion.ledger.names import quoted
from companion.rules.refusals import Refusal

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNREADABLE = (
    "This file is damaged, has a password, or is not an XLSX, XLS or ODS workbook. "
    "Save it again as one of those, or as CSV, with no password."
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def results_sheet(data: bytes) -> Grid:
    """The first visible sheet with the headings, or else the one that comes nearest. Raises Refusal."""
    try:
        with warnings.catch_warnings(action="ignore"):
            grid = _best(_sheets(data))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # the libraries pass on whatever they meet, and a panic in Rust is no Exception
        raise Refusal(_UNREADABLE) from None
    # A note beside the table is in a column with no heading, and is no sign of a stray separator as it is in CSV.
    width = max((len(cells) for _, cells in grid.rows), default=0)
    for _, cells in grid.rows[:PREAMBLE]:
        cells += [""] * (width - len(cells))
    return grid


def _sheets(data: bytes) -> Iterator[SheetReading]:
    from companion.ledger.files.workbooks import ods, xls, xlsx  # their libraries are slow to import, and seldom needed

    if data.startswith(_COMPOUND_FILE):
        return xls.sheets(data)
    archive = Archive(data)
    return ods.sheets(archive) if "content.xml" in archive.names else xlsx.sheets(archive)


def _best(sheets: Iterable[SheetReading]) -> Grid:
    """Only the chosen sheet is read beyond its first rows."""
    best, best_score, notes = None, -1, []
    for read in sheets:
        title, score = _glance(read)
        if score > best_score:
            best, best_score = read, score
        elif score == len(REQUIRED):
            notes.append(f"The sheet {quoted(title)} was not read. Save it as a file of its own.")
    grid = best(None) if best else Grid([])
    grid.notes += notes
    return grid


def _glance(read: SheetReading) -> tuple[str, int]:
    start = read(PREAMBLE)
    return start.title, best_likeness(start.rows)
