"""XLS, by xlrd. Unlike calamine, it shows a cell's error, and reads a sheet at a time."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from xlrd.book import Book
from xlrd.compdoc import CompDoc
from xlrd.sheet import Sheet

from companion.ledger.files.grid import MOST_COLUMNS, MOST_SHEETS, Area, Grid, Row, as_text, filled

_STREAM = 2


def sheets(data: bytes) -> Iterator[Grid]:
    """The visible sheets."""
    _check_chains(data)
    with xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    ) as book:
        for place in range(min(book.nsheets, MOST_SHEETS)):
            sheet = book.sheet_by_index(place)
            if sheet.visibility == 0:
                merged = [Area(top + 1, bottom, left, right - 1) for top, bottom, left, right in sheet.merged_cells]
                yield Grid(list(filled(_rows(book, sheet))), sheet.name, merged)
            book.unload_sheet(place)


def _check_chains(data: bytes) -> None:
    """Raise ValueError if damage has made a small file's chain of sectors a ring, which xlrd would follow for ever."""
    document: Any = CompDoc(data, logfile=io.StringIO())
    for entry in document.dirlist:
        if entry.etype == _STREAM and entry.tot_size < document.min_size_std_stream and "book" in entry.name.lower():
            sector, seen = entry.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("a chain of sectors has no end")
                seen.add(sector)
                sector = document.SSAT[sector]


def _rows(book: Book, sheet: Sheet) -> Iterator[Row]:
    for place in range(sheet.nrows):
        cells = zip(sheet.row_types(place, 0, MOST_COLUMNS), sheet.row_values(place, 0, MOST_COLUMNS), strict=True)
        yield place + 1, [value if isinstance(value, str) else _text(book, kind, value) for kind, value in cells]


def _text(book: Book, kind: int, number: float) -> str:
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(int(number), "#VALUE!")
    if kind == xlrd.XL_CELL_BOOLEAN:
        return as_text(bool(number))
    if kind == xlrd.XL_CELL_DATE:
        try:
            return as_text(xlrd.xldate_as_datetime(number, book.datemode))
        except OverflowError:
            return "#VALUE!"
    return as_text(number)
