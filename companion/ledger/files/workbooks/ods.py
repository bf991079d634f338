"""ODS, by calamine, after a survey of what calamine does not tell: the size, merged cells and formulas that failed."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.parsers import expat

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from companion.ledger.files.grid import (
    COPY_THE_RESULTS,
    MOST_CHARACTERS,
    MOST_COLUMNS,
    MOST_SHEETS,
    TOO_MUCH_TEXT,
    Area,
    Grid,
    Row,
    Uncalculated,
    as_text,
    filled,
)
from companion.rules.refusals import Refusal

# calamine sets memory aside for every cell between a sheet's corners, and for all sheets at once.
MOST_CELLS = 2_000_000
_CELLS = ("table:table-cell", "table:covered-table-cell")
_VALUES = {f"office:{kind}" for kind in ("value", "string-value", "date-value", "time-value", "boolean-value")}


def sheets(data: bytes, content: bytes) -> Iterator[Grid]:
    """The visible sheets of a file whose content.xml is `content`."""
    surveys = _Surveyor().survey(content)
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for about in workbook.sheets_metadata[:MOST_SHEETS]:
            if about.visible == SheetVisibleEnum.Visible:
                survey = surveys[about.name]
                rows = _rows(workbook.get_sheet_by_name(about.name), survey)
                yield Grid(list(filled(rows)), about.name, survey.merged)


@dataclass
class _Survey:
    """One sheet. Its height and width reach the last cell that holds anything."""

    height: int = 0
    width: int = 0
    merged: list[Area] = field(default_factory=list)
    # What stands in the cells that calamine would wrongly give as empty, by line and place.
    unread: dict[int, dict[int, str]] = field(default_factory=dict)


def _rows(sheet: CalamineSheet, survey: _Survey) -> Iterator[Row]:
    values = sheet.to_python(skip_empty_area=False)
    width = min(survey.width, MOST_COLUMNS)
    for line in range(1, survey.height + 1):
        cells = [as_text(value) for value in values[line - 1][:width]] if line <= len(values) else []
        cells += [""] * (width - len(cells))
        for place, text in survey.unread.get(line, {}).items():
            cells[place] = text
        yield line, cells


class _Surveyor:
    """Walks the XML once, holding one cell at a time. Names are matched with their usual prefixes, as calamine does."""

    def __init__(self) -> None:
        self.sheets: dict[str, _Survey] = {}
        self.sheet = _Survey()
        self.cells_in_earlier_sheets = self.characters = 0
        # Where the walk stands, and how many like rows the present one stands for.
        self.line, self.place, self.rows = 1, 0, 1
        # The present cell's attributes, and how each of its paragraphs starts, leaving out a comment's.
        self.cell: dict[str, str] | None = None
        self.paragraphs: list[str] = []
        self.in_comment = False

    def survey(self, content: bytes) -> dict[str, _Survey]:
        """Each sheet's survey, by its name. Raises Refusal if the sheets are too large."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.Parse(content, True)
        return self.sheets

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name in _CELLS:
            self.cell, self.paragraphs = attributes, []
        elif name == "text:p" and not self.in_comment:
            self.paragraphs.append("")
        elif name == "text:s":
            self._count_characters(_count(attributes, "text:c"))
        elif name == "office:annotation":
            self.in_comment = True
        elif name == "table:table-row":
            self.place, self.rows = 0, _count(attributes, "table:number-rows-repeated")
        elif name == "table:table":
            self.cells_in_earlier_sheets += self.sheet.height * self.sheet.width
            self.sheet = self.sheets[attributes.get("table:name", "")] = _Survey()
            self.line = 1

    def _text(self, text: str) -> None:
        if self.cell is not None and self.paragraphs and not self.in_comment:
            self.paragraphs[-1] = self.paragraphs[-1] or text
            self._count_characters(len(text))

    def _end(self, name: str) -> None:
        if name in _CELLS and self.cell is not None:
            columns = _count(self.cell, "table:number-columns-repeated")
            self._note_merging(self.cell)
            if self.paragraphs or self.cell.keys() & {"office:value-type", "table:formula", *_VALUES}:
                self._note_content(self.cell, columns)
            self.place += columns
            self.cell = None
        elif name == "office:annotation":
            self.in_comment = False
        elif name == "table:table-row":
            self.line += self.rows

    def _note_merging(self, cell: dict[str, str]) -> None:
        height, width = _count(cell, "table:number-rows-spanned"), _count(cell, "table:number-columns-spanned")
        if height > 1 or width > 1:
            self.sheet.merged.append(Area(self.line, self.line + height - 1, self.place, self.place + width - 1))

    def _note_content(self, cell: dict[str, str], columns: int) -> None:
        sheet = self.sheet
        sheet.height = self.line + self.rows - 1
        sheet.width = max(sheet.width, self.place + columns)
        if self.cells_in_earlier_sheets + sheet.height * sheet.width > MOST_CELLS:
            where = f"one reaches line {sheet.height:,} and column {sheet.width:,}"
            raise Refusal(f"The sheets span over {MOST_CELLS:,} cells: {where}. {COPY_THE_RESULTS}")
        self._count_characters(len(cell.get("office:string-value", "")) + len(cell.get("table:formula", "")))
        if text := self._unread_text(cell):
            lines = range(self.line, self.line + self.rows)
            for line, place in product(lines, range(self.place, min(self.place + columns, MOST_COLUMNS))):
                sheet.unread.setdefault(line, {})[place] = text

    def _unread_text(self, cell: dict[str, str]) -> str:
        """What a cell shows if it has an error or no value; empty for any other."""
        has_value = cell.keys() & _VALUES or cell.get("office:value-type") == "string"
        if cell.get("calcext:value-type") == "error" or (self.paragraphs and not has_value):
            return " ".join(self.paragraphs).strip()
        if "table:formula" in cell and not has_value:
            return Uncalculated("=" + cell["table:formula"].partition("=")[2])
        return ""

    def _count_characters(self, count: int) -> None:
        """Add text that the present cell holds, once for each cell that it stands for."""
        self.characters += count * self.rows * _count(self.cell or {}, "table:number-columns-repeated")
        if self.characters > MOST_CHARACTERS:
            raise Refusal(TOO_MUCH_TEXT)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
