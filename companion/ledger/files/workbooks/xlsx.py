"""XLSX, ordinary or Strict, by openpyxl."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange

from companion.ledger.files.grid import (
    COPY_THE_RESULTS,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    PREAMBLE,
    TOO_LONG,
    Area,
    Grid,
    Row,
    Uncalculated,
    as_text,
    filled,
)
from companion.rules.refusals import Refusal

# A cell is one to three XML elements. openpyxl lets go of them after each row or shared text, and holds all others.
MOST_ELEMENTS, MOST_HELD = 4_000_000, 300_000
_LET_GO = re.compile(rb"</(?:\w+:)?(?:row|si)>|<(?:\w+:)?row [^<>]*/>")
_NOT_NEEDED = re.compile(r"calcChain|pivotCache")
_RESPELT = {
    # For what is read here, Strict differs only in its namespaces.
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": (
        b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
    # openpyxl undoes this one escape, in shared texts only, which would then be undone twice.
    b"_x005F_": b"_x005f_",
}
_CALCULATE_ON_OPENING = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


def sheets(parts: Mapping[str, bytes]) -> Iterator[Grid]:
    """The visible sheets of a workbook with these parts."""
    needed = {name: content for name, content in parts.items() if not _NOT_NEEDED.search(name)}
    _check_size(needed)
    never_calculated = bool(_CALCULATE_ON_OPENING.search(parts.get("xl/workbook.xml", b"")))
    with closing(load_workbook(_respelt(needed), read_only=True, keep_links=False)) as workbook:
        for sheet in workbook.worksheets[:MOST_SHEETS]:
            if sheet.sheet_state == "visible":
                yield _SheetReader(sheet, never_calculated).grid()


def _check_size(parts: Mapping[str, bytes]) -> None:
    too_many = Refusal(f"The workbook has too many cells or styles, even if they are empty. {COPY_THE_RESULTS}")
    if sum(map(_elements, parts.values())) > MOST_ELEMENTS:
        raise too_many
    for content in parts.values():
        pieces = _LET_GO.split(content)
        if max(map(_elements, pieces)) > MOST_HELD:
            raise too_many
        if sum(b"<v>" in row or b"<is>" in row for row in pieces) > MOST_ROWS + PREAMBLE:
            raise Refusal(TOO_LONG)


def _elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _respelt(parts: Mapping[str, bytes]) -> io.BytesIO:
    """The workbook as openpyxl needs it."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            for spelling, usual in _RESPELT.items():
                content = content.replace(spelling, usual)
            archive.writestr(name, content)
    return file


class _SheetReader(WorkSheetParser):
    """openpyxl's public reader shows a cell's formula or its value but not both, and hides the merged cells."""

    def __init__(self, sheet: Any, never_calculated: bool) -> None:
        workbook = sheet.parent
        super().__init__(
            sheet._get_source(),
            sheet._shared_strings,
            data_only=True,
            epoch=workbook.epoch,
            date_formats=workbook._date_formats,
            timedelta_formats=workbook._timedelta_formats,
        )
        self.title: str = sheet.title
        self.never_calculated = never_calculated
        self.first_doubtful_line = 0
        # By place in the row: the last line that an array formula with no saved value fills, and that formula.
        self.arrays: dict[int, tuple[int, Uncalculated]] = {}
        # Many cells can share one long text.
        self.unescaped = cache(_unescaped)

    def grid(self) -> Grid:
        grid = Grid(list(filled(self._rows())), self.title)
        if self.merged_cells:
            grid.merged = [_area(cells) for cells in self.merged_cells.mergeCell]
        if self.first_doubtful_line:
            grid.notes.append(
                f"Line {self.first_doubtful_line}: a formula gives 0, but may never have been worked out. "
                "If 0 is wrong, have a spreadsheet recalculate the file, and save it again."
            )
        return grid

    def parse_cell(self, element: Element) -> Any:
        cell: Any = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        if formula is None:
            return cell
        gives_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        if cell["value"] is None and not gives_empty_text:
            cell["value"] = text = Uncalculated(f"={formula.text or '…'}")
            if formula.get("t") == "array":
                area = _area(CellRange(formula.attrib["ref"]))
                places = range(area.left, min(area.right + 1, MOST_COLUMNS))
                self.arrays.update(dict.fromkeys(places, (area.bottom, text)))
        elif cell["value"] == 0 and self.never_calculated:
            self.first_doubtful_line = self.first_doubtful_line or cell["row"]
        return cell

    def _rows(self) -> Iterator[Row]:
        for line, cells in self.parse():
            texts: dict[int, str] = {place: text for place, (last, text) in self.arrays.items() if line <= last}
            for cell in cells:
                if cell["value"] is not None and cell["column"] <= MOST_COLUMNS:
                    text = as_text(cell["value"])
                    texts[cell["column"] - 1] = self.unescaped(text) if type(text) is str and "_x" in text else text
            yield line, [texts.get(place, "") for place in range(max(texts, default=-1) + 1)]


def _area(cells: Any) -> Area:
    return Area(top=cells.min_row, bottom=cells.max_row, left=cells.min_col - 1, right=cells.max_col - 1)


def _unescaped(text: str) -> str:
    """The text with escapes such as _x000D_ undone. An emoji is escaped as two halves, which are joined."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
