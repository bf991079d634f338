"""XLSX, ordinary or Strict, by openpyxl.

Its public reader shows a cell's formula or its value but not both, hides the merged cells, and holds whatever a sheet
contains. So its parts are put together here, and handed one cell at a time.
"""

import io
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.packaging.manifest import Manifest
from openpyxl.reader.excel import _find_workbook_part  # type: ignore[attr-defined]
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import CELL_TAG, FORMULA_TAG, INLINE_STRING, ROW_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import ARC_CONTENT_TYPES, REL_NS, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring

from companion.ledger.files.grid import (
    MOST_CHARACTERS,
    MOST_COLUMNS,
    MOST_MERGED,
    MOST_SHEETS,
    TOO_MANY_CELLS,
    TOO_MUCH_TEXT,
    Area,
    Grid,
    Row,
    SheetReading,
    Uncalculated,
    as_text,
    filled,
)
from companion.ledger.files.workbooks.archive import FAR_TOO_LONG, Archive
from companion.rules.refusals import Refusal

MOST_SHARED_TEXTS = 300_000
# The most that the format allows, and twice the most that Excel does.
WIDEST_ROW, LONGEST_CELL = 16_384, 2**16
_SHARED_TAG, _MERGED_TAG = (f"{{{SHEET_MAIN_NS}}}{name}" for name in ("si", "mergeCell"))
# For what is read here, Strict differs only in its namespaces.
_STRICT = {
    "http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS,
    "http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS,
}
_CALCULATE_ON_OPENING = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


def sheets(archive: Archive) -> Iterator[SheetReading]:
    """The visible sheets."""
    parts: Any = _SmallParts(archive)
    manifest: Any = Manifest.from_tree(fromstring(parts.read(ARC_CONTENT_TYPES)))
    name = _find_workbook_part(manifest).PartName[1:]
    never_calculated = bool(_CALCULATE_ON_OPENING.search(archive.read(name)))
    workbook = WorkbookParser(parts, name, keep_links=False)
    workbook.parse()
    apply_stylesheet(parts, workbook.wb)
    listed = manifest.find(SHARED_STRINGS)
    texts = _shared_texts(archive, listed.PartName[1:]) if listed else []

    def read(title: str, part: str, most: int | None) -> Grid:
        elements = archive.elements(part, whole={CELL_TAG}, starts={ROW_TAG, _MERGED_TAG}, tag=_tag)
        return _SheetReader(workbook.wb, texts, never_calculated).grid(title, elements, most)

    found = [(sheet, link) for sheet, link in workbook.find_sheets() if "chartsheet" not in link.Type]
    for sheet, link in found[:MOST_SHEETS]:
        if sheet.state == "visible" and link.target in archive.names:
            yield partial(read, sheet.name, link.target)


class _SmallParts:
    """What openpyxl takes for the zip file."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive

    def read(self, name: str) -> bytes:
        content = self.archive.read(name)
        for strict, usual in _STRICT.items():
            content = content.replace(strict.encode(), usual.encode())
        return content


@lru_cache(maxsize=50)
def _tag(name: str) -> str:
    return f"{{{SHEET_MAIN_NS}}}{name.rpartition(':')[2]}"


def _shared_texts(archive: Archive, name: str) -> list[str]:
    texts: list[str] = []
    characters = 0
    for element in archive.elements(name, whole={_SHARED_TAG}, tag=_tag):
        texts.append(_unescaped(_content(element)))
        characters += len(texts[-1])
        if characters > MOST_CHARACTERS:
            raise Refusal(TOO_MUCH_TEXT)
        if len(texts) > MOST_SHARED_TEXTS:
            raise Refusal(TOO_MANY_CELLS)
    return texts


def _content(text: Element) -> str:
    """A text's runs, joined. Its phonetic reading is no part of it."""
    runs = (text, *text.findall(_tag("r")))
    return "".join(run.findtext(_tag("t"), "") for run in runs)


class _SheetReader(WorkSheetParser):
    def __init__(self, workbook: Any, texts: list[str], never_calculated: bool) -> None:
        super().__init__(
            io.BytesIO(),
            texts,
            data_only=True,
            epoch=workbook.epoch,
            date_formats=workbook._date_formats,
            timedelta_formats=workbook._timedelta_formats,
        )
        self.merged: list[Area] = []
        self.never_calculated = never_calculated
        self.first_doubtful_line = 0
        # By place in the row: the last line that an array formula with no saved value fills, and that formula.
        self.arrays: dict[int, tuple[int, Uncalculated]] = {}

    def grid(self, title: str, elements: Iterator[Element], most: int | None) -> Grid:
        grid = Grid(list(islice(filled(self._rows(elements)), most)), title, self.merged)
        if self.first_doubtful_line:
            grid.notes.append(
                f"Line {self.first_doubtful_line}: a formula gives 0, but may never have been worked out. "
                "If 0 is wrong, have a spreadsheet recalculate the file, and save it again."
            )
        return grid

    def parse_cell(self, element: Element) -> Any:
        # openpyxl would build an object for each run of the text, which takes most of the time.
        inline = element.find(INLINE_STRING) if element.get("t") == "inlineStr" else None
        if inline is not None:
            element.remove(inline)
        cell: Any = super().parse_cell(element)
        if inline is not None:
            cell["value"] = _content(inline)
        if isinstance(cell["value"], str) and element.get("t") != "s":
            cell["value"] = _unescaped(cell["value"])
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

    def _rows(self, elements: Iterator[Element]) -> Iterator[Row]:
        texts: dict[int, str] = {}
        count = 0
        for element in elements:
            if element.tag == CELL_TAG:
                count += 1
                self._add_cell(element, texts)
            elif element.tag == ROW_TAG:
                if count or self.arrays:
                    yield self._row(texts)
                self.row_counter = int(float(element.get("r", self.row_counter + 1)))
                self.col_counter = count = 0
                texts = {}
            else:
                self.merged.append(_area(CellRange(element.attrib["ref"])))
            if count > WIDEST_ROW or len(self.merged) > MOST_MERGED:
                raise Refusal(TOO_MANY_CELLS)
        yield self._row(texts)

    def _add_cell(self, element: Element, texts: dict[int, str]) -> None:
        cell = self.parse_cell(element)
        if cell["value"] is not None and cell["column"] <= MOST_COLUMNS:
            texts[cell["column"] - 1] = text = as_text(cell["value"])
            if len(text) > LONGEST_CELL:
                raise Refusal(FAR_TOO_LONG)

    def _row(self, texts: dict[int, str]) -> Row:
        texts = {place: text for place, (last, text) in self.arrays.items() if self.row_counter <= last} | texts
        return self.row_counter, [texts.get(place, "") for place in range(max(texts, default=-1) + 1)]


def _area(cells: Any) -> Area:
    return Area(top=cells.min_row, bottom=cells.max_row, left=cells.min_col - 1, right=cells.max_col - 1)


def _unescaped(text: str) -> str:
    """The text with escapes such as _x000D_ undone. An emoji is escaped as two halves, which are joined."""
    if "_x" not in text:
        return text
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
