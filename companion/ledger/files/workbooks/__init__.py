"""Workbooks. Each kind has a module, which gives its visible sheets and refuses what would take too much memory."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator

from companion.ledger.files.columns import REQUIRED
from companion.ledger.files.grid import COPY_THE_RESULTS, MOST_UNPACKED, Grid, best_likeness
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
    for _, cells in grid.rows:
        cells += [""] * (width - len(cells))
    return grid


def _sheets(data: bytes) -> Iterator[Grid]:
    from companion.ledger.files.workbooks import ods, xls, xlsx  # their libraries are slow to import, and seldom needed

    if data.startswith(_COMPOUND_FILE):
        return xls.sheets(data)
    parts = _unpacked(data)
    return ods.sheets(data, parts["content.xml"]) if "content.xml" in parts else xlsx.sheets(parts)


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The content of each part of a zip archive, by its name."""
    parts: dict[str, bytes] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal(f"The file unpacks to over 50 MB. {COPY_THE_RESULTS}")
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or part.filename in parts:
                raise zipfile.BadZipFile
            with archive.open(part) as stream:
                parts[part.filename] = stream.read(part.file_size)
            if b"<!ENTITY" in parts[part.filename].replace(b"\0", b"") and part.filename.endswith((".xml", ".rels")):
                raise zipfile.BadZipFile
    return parts


def _best(sheets: Iterable[Grid]) -> Grid:
    best, best_score = Grid([]), -1
    for grid in sheets:
        score = best_likeness(grid.rows)
        if score > best_score:
            best, best_score = grid, score
        elif score == len(REQUIRED):
            best.notes.append(f"The sheet {quoted(grid.title)} was not read. Save it as a file of its own.")
    return best
