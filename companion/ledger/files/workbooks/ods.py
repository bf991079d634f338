"""ODS, by calamine, after a survey of what calamine does not tell: the size, merged cells and formulas that failed."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product
from xml.etree.ElementTree import Element

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from companion.ledger.files.grid import (
    COPY_THE_RESULTS,
    MOST_CHARACTERS,
    MOST_COLUMNS,
    MOST_MERGED,
    MOST_ROWS,
    MOST_SHEETS,
    PREAMBLE,
    TOO_LONG,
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
from companion.ledger.files.workbooks.archive import Archive
from companion.rules.refusals import Refusal

MOST_CELLS, MOST_TABLES = 500_000, 1000
# calamine holds every text several times over, and one character can take four bytes.
MOST_TEXT_MB = 14
_TABLE, _ROW = "table:table", "table:table-row"
_CELLS = ("table:table-cell", "table:covered-table-cell")
_VALUES = {f"office:{kind}" for kind in ("value", "string-value", "date-value", "time-value", "boolean-value")}


def sheets(archive: Archive) -> Iterator[SheetReading]:
    """The visible sheets."""
    surveys = _Surveyor().survey(archive)
    workbook = CalamineWorkbook.from_filelike(_surveyed_part(archive))

    def read(title: str, most: int | None) -> Grid:
        rows = _rows(workbook.get_sheet_by_name(title), surveys[title])
        return Grid(list(islice(filled(rows), most)), title, surveys[title].merged)

    for about in workbook.sheets_metadata[:MOST_SHEETS]:
        if about.visible == SheetVisibleEnum.Visible:
            yield partial(read, about.name)


def _surveyed_part(archive: Archive) -> io.BytesIO:
    """A file of just what was surveyed. calamine would read a part beyond the size that the archive gives for it."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as plain:
        plain.writestr("mimetype", archive.read("mimetype"))
        plain.writestr("META-INF/manifest.xml", "<manifest/>")
        with plain.open("content.xml", "w") as content:
            content.writelines(archive.pieces("content.xml"))
    file.seek(0)
    return file


@dataclass
class _Survey:
    """One sheet. Its height and width reach the last cell that holds anything."""

    height: int = 0
    width: int = 0
    merged: list[Area] = field(default_factory=list)
    # What stands in the cells that calamine would wrongly give as empty, by line and place.
    unread: dict[int, dict[int, str]] = field(default_factory=dict)


def _rows(sheet: CalamineSheet, survey: _Survey) -> Iterator[Row]:
    # calamine gives the rows from the first, but their cells from the first column that holds anything.
    values, margin = (sheet.iter_rows(), [""] * min(sheet.start[1], MOST_COLUMNS)) if sheet.start else (iter(()), [])
    width = min(survey.width, MOST_COLUMNS)
    for line in range(1, survey.height + 1):
        cells = [*margin, *map(as_text, next(values, [])[: width - len(margin)])]
        cells += [""] * (width - len(cells))
        for place, text in survey.unread.get(line, {}).items():
            cells[place] = text
        yield line, cells


class _Surveyor:
    """Walks the XML once. Names are matched with their usual prefixes, as calamine does."""

    def __init__(self) -> None:
        self.sheet = _Survey()
        # In all sheets, since calamine holds them at once, with every cell between a sheet's corners.
        self.cells_in_earlier_sheets = self.characters = self.text_bytes = self.merged = 0
        # Where the walk stands, and how many like rows the present one stands for.
        self.line, self.place, self.rows = 1, 0, 0

    def survey(self, archive: Archive) -> dict[str, _Survey]:
        """Each sheet's survey, by its name. Raises Refusal if the sheets are too large."""
        surveys: list[tuple[str, _Survey]] = []
        for element in archive.elements("content.xml", whole=_CELLS, starts=(_TABLE, _ROW)):
            if element.tag == _TABLE:
                self.cells_in_earlier_sheets += self.sheet.height * self.sheet.width
                self.sheet, self.line, self.rows = _Survey(), 1, 0
                surveys.append((element.get("table:name", ""), self.sheet))
            elif element.tag == _ROW:
                self.line += self.rows
                self.place, self.rows = 0, _count(element, "table:number-rows-repeated")
            else:
                self._note_cell(element)
            if len(surveys) > MOST_TABLES or self.merged > MOST_MERGED:
                raise Refusal(TOO_MANY_CELLS)
        return dict(surveys)

    def _note_cell(self, cell: Element) -> None:
        height, width = _count(cell, "table:number-rows-spanned"), _count(cell, "table:number-columns-spanned")
        if height > 1 or width > 1:
            self.merged += 1
            self.sheet.merged.append(Area(self.line, self.line + height - 1, self.place, self.place + width - 1))
        columns = _count(cell, "table:number-columns-repeated")
        paragraphs = ["".join(child.itertext()) for child in cell if child.tag == "text:p"]
        if paragraphs or cell.attrib.keys() & {"office:value-type", "table:formula", *_VALUES}:
            self._note_size(cell, columns)
            if text := _unread_text(cell, paragraphs):
                lines = range(self.line, self.line + self.rows)
                for line, place in product(lines, range(self.place, min(self.place + columns, MOST_COLUMNS))):
                    self.sheet.unread.setdefault(line, {})[place] = text
                    if len(self.sheet.unread) > MOST_ROWS + PREAMBLE:
                        raise Refusal(TOO_LONG)
        self.place += columns

    def _note_size(self, cell: Element, columns: int) -> None:
        sheet = self.sheet
        sheet.height = self.line + self.rows - 1
        sheet.width = max(sheet.width, self.place + columns)
        if self.cells_in_earlier_sheets + sheet.height * sheet.width > MOST_CELLS:
            where = f"one reaches line {sheet.height:,} and column {sheet.width:,}"
            raise Refusal(f"The sheets span over {MOST_CELLS:,} cells: {where}. {COPY_THE_RESULTS}")
        spaces = sum(_count(run, "text:c") for run in cell.iter("text:s"))
        texts = (*cell.itertext(), *(cell.get(name, "") for name in ("table:formula", *_VALUES)))
        breaks = sum(1 for _ in cell.iter("text:p"))
        self.characters += (spaces + breaks + sum(map(len, texts))) * self.rows * columns
        if self.characters > MOST_CHARACTERS:
            raise Refusal(TOO_MUCH_TEXT)
        self.text_bytes += len("".join(texts).encode()) * self.rows * columns
        if self.text_bytes > MOST_TEXT_MB * 10**6:
            raise Refusal(f"The cells hold over {MOST_TEXT_MB} MB of text. {COPY_THE_RESULTS}")


def _unread_text(cell: Element, paragraphs: list[str]) -> str:
    """What a cell shows if it has an error or no value; empty for any other."""
    has_value = cell.attrib.keys() & _VALUES or cell.get("office:value-type") == "string"
    if cell.get("calcext:value-type") == "error" or (paragraphs and not has_value):
        return " ".join(paragraphs).strip()
    if "table:formula" in cell.attrib and not has_value:
        return Uncalculated("=" + cell.attrib["table:formula"].partition("=")[2])
    return ""


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(name, 1)))
