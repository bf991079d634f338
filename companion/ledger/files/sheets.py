"""A CSV or XLSX file as numbered rows of text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

from companion.ledger.files.columns import REQUIRED, likeness
from companion.ledger.files.decoding import decode
from companion.ledger.names import quoted
from companion.rules.refusals import Refusal

MOST_BYTES, MOST_UNPACKED, MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 5 * 2**20, 50 * 2**20, 50_000, 100, 20
# The headings must come within this many rows that are not empty.
PREAMBLE = 30
TOO_BIG = "The file is over 5 MB. Split it into smaller files."
TOO_LONG = f"The file has over {MOST_ROWS:,} rows. Split it into smaller files."
_LAST_ROW = 2**20
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')

Row = tuple[int, list[str]]


class Sheet(NamedTuple):
    rows: list[Row]
    notes: list[str]


def read_sheet(data: bytes, encoding: str = "") -> Sheet:
    if len(data) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("This is an old or password-protected Excel file. Save it as CSV, or as XLSX with no password.")
    return _workbook(data) if data.startswith(b"PK\x03\x04") else _text(data, encoding)


def _limited(rows: Iterable[Row]) -> list[Row]:
    kept = list(islice(rows, MOST_ROWS + PREAMBLE + 1))
    if len(kept) > MOST_ROWS + PREAMBLE:
        raise Refusal(TOO_LONG)
    return kept


def _best_likeness(rows: Iterable[Row]) -> int:
    best = 0
    with suppress(Refusal):
        for _, cells in islice(rows, PREAMBLE):
            best = max(best, likeness(cells[:MOST_COLUMNS]))
    return best


def _text(data: bytes, encoding: str) -> Sheet:
    text, guessed = decode(data, encoding)
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    separator = max(",;\t|", key=lambda separator: _best_likeness(_split(text[:100_000], separator)))
    advice = "If any name is garbled, save the file again as CSV UTF-8."
    notes = [f"The file is not UTF-8, and was read as {guessed}. {advice}"] if guessed else []
    return Sheet(_limited(_split(text, separator)), notes)


def _split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # An unclosed quote would otherwise swallow the rows after it without a word.
            if reader.line_num > line and any(_holds_a_row(cell, separator) for cell in cells):
                raise csv.Error
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {line}: a quotation mark is never closed, or a cell is far too long.") from None


def _holds_a_row(cell: str, separator: str) -> bool:
    return any(line.count(separator) >= len(REQUIRED) - 1 for line in cell.splitlines()[1:])


def _workbook(data: bytes) -> Sheet:
    try:
        uncalculated = _inspect(data)
        with warnings.catch_warnings(action="ignore"):
            sheet = _read_workbook(data, values=True)
            return _with_formulas(sheet, _read_workbook(data, values=False)) if uncalculated else sheet
    except Refusal:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise Refusal("This file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.") from None


def _inspect(data: bytes) -> bool:
    """Refuse what would be slow to parse. Says whether any formula was saved without its value."""
    uncalculated = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal("The file unpacks to over 50 MB. Copy the results alone into a new file.")
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(part) as stream:
                content = stream.read(part.file_size)
            if part.filename.endswith((".xml", ".rels")) and b"<!ENTITY" in content.replace(b"\0", b""):
                raise zipfile.BadZipFile
            if sum(b"<v>" in row or b"<is>" in row for row in content.split(b"</row>")) > MOST_ROWS + PREAMBLE:
                raise Refusal(TOO_LONG)
            uncalculated |= bool(_UNCALCULATED.search(content))
    return uncalculated


def _read_workbook(data: bytes, values: bool) -> Sheet:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=values)) as workbook:

        def rows(place: int) -> Iterator[Row]:
            sheet = workbook.worksheets[place]
            cells = sheet.iter_rows(1, _LAST_ROW, 1, MOST_COLUMNS, values_only=True)
            for line, row in enumerate(cells, 1):
                if row.count(None) < len(row) and any(map(str.strip, texts := list(map(_as_text, row)))):
                    yield line, texts

        shown = [n for n, sheet in enumerate(workbook.worksheets[:MOST_SHEETS]) if sheet.sheet_state == "visible"]
        scores = {place: _best_likeness(rows(place)) for place in shown}
        best = max(scores, key=scores.__getitem__)
        others = [workbook.worksheets[n].title for n, score in scores.items() if n != best and score == len(REQUIRED)]
        notes = [f"The sheet {quoted(title)} was not read. Save it as a file of its own." for title in others]
        return Sheet(_limited(rows(best)), notes)


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _with_formulas(values: Sheet, formulas: Sheet) -> Sheet:
    """The sheet with each formula that has no value as its own text, so that it cannot pass for an empty cell."""
    texts = dict(formulas.rows)
    rows = [(n, [a or b for a, b in zip(cells, texts.get(n, cells), strict=True)]) for n, cells in values.rows]
    return Sheet(rows, values.notes)
