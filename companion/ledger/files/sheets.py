"""The sheet of results in a file of any kind. The kind is told from the content, never from the name."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from companion.ledger.files import workbooks
from companion.ledger.files.columns import REQUIRED
from companion.ledger.files.decoding import decode
from companion.ledger.files.grid import (
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    MOST_UNPACKED,
    PREAMBLE,
    TOO_BIG,
    TOO_LONG,
    Grid,
    Row,
    best_likeness,
    filled,
)
from companion.rules.refusals import Refusal

# The limits were released at this address.
__all__ = [
    "MOST_BYTES",
    "MOST_COLUMNS",
    "MOST_ROWS",
    "MOST_SHEETS",
    "MOST_UNPACKED",
    "PREAMBLE",
    "TOO_BIG",
    "TOO_LONG",
    "Row",
    "Sheet",
    "guessed_encoding",
    "read_grid",
    "read_sheet",
]
# In characters. All of a row's cells are made before they can be counted.
LONGEST_ROW = 200_000
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Sheet(NamedTuple):
    rows: list[Row]
    notes: list[str]


def read_sheet(data: bytes, encoding: str = "") -> Sheet:
    """The rows and notes of `read_grid`."""
    grid = read_grid(data, encoding)
    return Sheet(grid.rows, grid.notes)


def read_grid(data: bytes, encoding: str = "") -> Grid:
    """The sheet that holds the results. Raises Refusal."""
    if len(data) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    grid = workbooks.results_sheet(data) if workbooks.is_workbook(data) else _text(data, encoding)
    grid.check_size()
    return grid


def guessed_encoding(data: bytes) -> str:
    """The encoding in which the file is read unless another is chosen; empty if that is no guess."""
    with suppress(Refusal):
        if len(data) <= MOST_BYTES and not workbooks.is_workbook(data):
            return decode(data)[1]
    return ""


def _text(data: bytes, encoding: str) -> Grid:
    text, guessed = decode(data, encoding)
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    separator = max(",;\t|", key=lambda separator: best_likeness(_first_rows(text, separator)))
    advice = "If any name is garbled, choose another encoding, or save the file again as CSV UTF-8."
    notes = [f"The file is not UTF-8, and was read as {guessed}. {advice}"] if guessed else []
    return Grid(list(filled(_split(text, separator))), notes=notes)


def _first_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows among which the headings must be, as far as this separator can read them."""
    with suppress(Refusal):
        yield from islice(filled(_split(text[:100_000], separator)), PREAMBLE)


def _split(text: str, separator: str) -> Iterator[Row]:
    length = 0

    def lines() -> Iterator[str]:
        nonlocal length
        for found in _LINE.finditer(text):
            length += found.end() - found.start()
            if length > LONGEST_ROW:
                raise csv.Error
            yield found[0]

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # An unclosed quote would otherwise swallow the rows after it without a word.
            if reader.line_num > line and any(_holds_a_row(cell, separator) for cell in cells):
                raise csv.Error
            yield line, cells
            line, length = reader.line_num + 1, 0
    except csv.Error:
        raise Refusal(f"Line {line}: a quotation mark is never closed, or a cell or row is far too long.") from None


def _holds_a_row(cell: str, separator: str) -> bool:
    return any(line.count(separator) >= len(REQUIRED) - 1 for line in cell.splitlines()[1:])
