"""Results and standings as CSV and XLSX."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from companion.ledger import standings
from companion.ledger.batches import chunks
from companion.ledger.book import Book
from companion.ledger.files.columns import ALL_COLUMNS, COLUMNS
from companion.ledger.names import NOBODY
from companion.ledger.reports import Report

CSV_TYPE = "text/csv; charset=utf-8"
ROWS_AT_ONCE = 1000

# Text that a spreadsheet would run. Apostrophes before it count too, so that guarding can be undone exactly.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
# Text that XLSX would take for an escaped character, unless its own underscore is escaped.
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")

Rows = Iterable[Sequence[object]]


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def result_rows(book: Book) -> Iterator[Sequence[object]]:
    columns = ALL_COLUMNS if any(result.id in book.fingerprints for result in book.counted) else COLUMNS
    yield columns
    for result in book.counted:
        for row in _sortie_rows(book.report(result), book.fingerprints.get(result.id, "")):
            yield row[: len(columns)]


def game_rows(report: Report) -> Iterator[Sequence[object]]:
    """The results file of one game."""
    yield ALL_COLUMNS
    yield from _sortie_rows(report, report.fingerprint)


def _sortie_rows(report: Report, fingerprint: str) -> Iterator[Sequence[object]]:
    for sortie in report.sorties:
        yield (
            report.date,
            report.title,
            report.number,
            report.rules,
            sortie.player or NOBODY,
            sortie.side,
            sortie.pilot,
            sortie.aircraft,
            sortie.outcome,
            sortie.kills,
            sortie.vp,
            sortie.fate,
            sortie.skill_points,
            sortie.level,
            fingerprint,
        )


def standing_rows(table: standings.League) -> Iterator[Sequence[object]]:
    yield standings.COLUMNS
    for row in table.rows:
        yield [getattr(row, column) for column in standings.COLUMNS]


def as_csv(rows: Rows) -> str:
    def cell(value: object) -> object:
        return guarded(value) if isinstance(value, str) else value

    text = io.StringIO()
    plain, quoting = (csv.writer(text, lineterminator="\n", quoting=q) for q in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    for row in rows:
        # Some spreadsheets also split at a semicolon outside quotes, which could start a new cell with a formula.
        risky = any(isinstance(value, str) and ";" in value for value in row)
        (quoting if risky else plain).writerow(map(cell, row))
    return text.getvalue()


def as_download(rows: Rows) -> bytes:
    """CSV for a browser to save. Excel reads a file as UTF-8 only if it starts with a byte-order mark."""
    parts = (as_csv(part).encode() for part in chunks(rows, ROWS_AT_ONCE))
    return b"".join([codecs.BOM_UTF8, *parts])


def as_xlsx(rows: Rows) -> bytes:
    from openpyxl import Workbook  # slow to import, and seldom needed
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Results")
    sheet.freeze_panes = "A2"
    for letter, width in {"A": 12, "B": 32, "E": 16, "F": 12, "G": 16, "H": 22}.items():
        sheet.column_dimensions[letter].width = width

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        escaped = _LIKE_AN_ESCAPE.sub("_x005F_", value)
        text = WriteOnlyCell(sheet, guarded(escaped) if escaped.startswith("'") else escaped)
        text.data_type = "s"
        return text

    for row in rows:
        sheet.append([cell(value) for value in row])
    workbook.save(file := io.BytesIO())
    return file.getvalue()
