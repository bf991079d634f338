"""One sheet of any kind of file, as numbered rows of text, and the limits on its size."""

import datetime
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from companion.ledger.files.columns import likeness
from companion.rules.refusals import Refusal

MOST_BYTES, MOST_UNPACKED, MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 5 * 2**20, 50 * 2**20, 50_000, 100, 20
# A workbook can store one long text once and show it in every cell.
MOST_CHARACTERS = 7_000_000
# In bytes of memory. It is room for a million short cells, or 50,000 rows of 20 columns.
MOST_HELD = 66 * 2**20
MOST_MERGED = 150_000
# The headings must come within this many rows that are not empty.
PREAMBLE = 30
TOO_BIG = "The file is over 5 MB. Split it into smaller files."
TOO_LONG = f"The file has over {MOST_ROWS:,} rows. Split it into smaller files."
COPY_THE_RESULTS = "Copy the results alone into a new file."
TOO_MUCH_TEXT = f"The cells hold over {MOST_CHARACTERS:,} characters. {COPY_THE_RESULTS}"
TOO_MANY_CELLS = f"The file has too many cells or styles, even if they are empty. {COPY_THE_RESULTS}"

# A line's number, from 1, and its cells.
Row = tuple[int, list[str]]


class Uncalculated(str):
    """The text of a formula that was saved without its value."""


class Area(NamedTuple):
    """A block of cells, by its first and last line and its first and last place in a row."""

    top: int
    bottom: int
    left: int
    right: int


@dataclass
class Grid:
    # Empty rows are left out.
    rows: list[Row]
    title: str = ""
    merged: list[Area] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def check_size(self) -> None:
        if len(self.rows) > MOST_ROWS + PREAMBLE:
            raise Refusal(TOO_LONG)


# Reads a sheet of a workbook as far as so many filled rows, or with None to its end.
SheetReading = Callable[[int | None], Grid]


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that are not empty, but no more than it takes to see that there are too many. Raises Refusal."""
    kept = (row for row in rows if any(cell and not cell.isspace() for cell in row[1]))
    held = characters = 0
    for line, cells in islice(kept, MOST_ROWS + PREAMBLE + 1):
        held += sys.getsizeof(cells) + sum(map(sys.getsizeof, filter(None, cells)))
        characters += sum(map(len, cells))
        if characters > MOST_CHARACTERS:
            raise Refusal(TOO_MUCH_TEXT)
        if held > MOST_HELD:
            raise Refusal(f"The sheet has too much in it: the most is about a million cells. {COPY_THE_RESULTS}")
        yield line, cells


def best_likeness(rows: Iterable[Row]) -> int:
    """The most of the required headings that any one of the first rows holds."""
    return max((likeness(cells[:MOST_COLUMNS]) for _, cells in islice(rows, PREAMBLE)), default=0)


def as_text(value: object) -> str:
    """A workbook's value as a CSV file would hold it."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
