"""XLS, by xlrd. Unlike calamine, it shows a cell's error, and reads a sheet at a time."""

import io
import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import xlrd
from xlrd.biffh import XL_EOF, XL_WORKSHEET
from xlrd.book import Book
from xlrd.compdoc import CompDoc
from xlrd.sheet import Sheet

from companion.ledger.files.grid import (
    MOST_COLUMNS,
    MOST_MERGED,
    MOST_SHEETS,
    TOO_MANY_CELLS,
    Area,
    Grid,
    SheetReading,
    as_text,
    filled,
)
from companion.rules.refusals import Refusal

# Those that come before the sheets. Most are styles, of which Excel allows 4,000.
MOST_RECORDS = 20_000
_STREAM = 2


def sheets(data: bytes) -> Iterator[SheetReading]:
    """The visible sheets."""
    document = CompDoc(data, logfile=io.StringIO())
    _check_chains(document)
    _check_records(document)
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    )

    def read(place: int, most: int | None) -> Grid:
        return _SheetReader(book, place).grid(most)

    for place in range(min(book.nsheets, MOST_SHEETS)):
        if _SheetReader(book, place).visibility == 0:
            yield partial(read, place)


class _SheetReader(Sheet):
    """xlrd's own sheet sets memory aside for every cell to the left of one that is filled or merely styled."""

    book: Any

    def __init__(self, book: Any, place: int) -> None:
        book._position = book._sh_abs_posn[place]
        book.getbof(XL_WORKSHEET)
        super().__init__(book, book._position, book.sheet_names()[place], place)
        self.texts: dict[int, list[str]] = defaultdict(list)

    def put_cell_ragged(self, rowx: int, colx: int, ctype: int | None, value: Any, xf_index: int | None) -> None:
        if value != "" and colx < MOST_COLUMNS:
            kind = self.book._xf_index_to_xl_type_map[xf_index] if ctype is None else ctype
            cells = self.texts[rowx + 1]
            cells += [""] * (colx + 1 - len(cells))
            cells[colx] = value if isinstance(value, str) else _text(self.book, kind, value)

    def grid(self, most: int | None) -> Grid:
        self.read(self.book)
        if len(self.merged_cells) > MOST_MERGED:
            raise Refusal(TOO_MANY_CELLS)
        merged = [Area(top + 1, bottom, left, right - 1) for top, bottom, left, right in self.merged_cells]
        rows = sorted(self.texts.items())
        # The sheet refers to itself, so it may outlast this call by far.
        self.texts.clear()
        return Grid(list(islice(filled(rows), most)), self.name, merged)


def _check_records(document: Any) -> None:
    stream, place, _ = document.locate_named_stream("Workbook")
    if not stream:
        stream, place, _ = document.locate_named_stream("Book")
    for _ in range(MOST_RECORDS):
        kind, length = struct.unpack_from("<HH", stream, place)
        if kind == XL_EOF:
            return
        place += 4 + length
    raise Refusal(TOO_MANY_CELLS)


def _check_chains(document: Any) -> None:
    """Raise ValueError if damage has made a small file's chain of sectors a ring, which xlrd would follow for ever."""
    for entry in document.dirlist:
        if entry.etype == _STREAM and entry.tot_size < document.min_size_std_stream and "book" in entry.name.lower():
            sector, seen = entry.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("a chain of sectors has no end")
                seen.add(sector)
                sector = document.SSAT[sector]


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
