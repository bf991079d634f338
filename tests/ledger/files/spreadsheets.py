"""Writing one made-up sheet as each kind of file."""

import csv
import datetime
import io
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import xlwt
from openpyxl.utils import range_boundaries

from companion.ledger.files.reading import read_results
from companion.ledger.reports import Faults

SHEET = "xl/worksheets/sheet1.xml"


class Raw(NamedTuple):
    """An ODS cell, as its XML."""

    xml: str


def rows_of(text):
    return list(csv.reader(text.strip().splitlines()))


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_strict_xlsx(rows, merged=()):
    data = as_xlsx(rows, merged)
    for usual, strict in (
        ("spreadsheetml/2006/main", "spreadsheetml/main"),
        ("officeDocument/2006/relationships", "officeDocument/relationships"),
    ):
        data = edited(data, f"http://schemas.openxmlformats.org/{usual}", f"http://purl.oclc.org/ooxml/{strict}")
    return edited(data, "<workbook ", '<workbook conformance="strict" ')


def as_xls(rows, merged=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Results")
    day = xlwt.easyxf(num_format_str="dd/mm/yyyy")
    for line, row in enumerate(rows):
        for place, cell in enumerate(row):
            if cell in ("#REF!", "#N/A!"):
                sheet.row(line).set_cell_error(place, cell)
            elif isinstance(cell, datetime.date):
                sheet.write(line, place, cell, day)
            elif cell != "":
                sheet.write(line, place, cell)
    for left, top, right, bottom in map(range_boundaries, merged):
        sheet.merged_ranges.append((top - 1, bottom - 1, left - 1, right - 1))
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_ods(rows, merged=()):
    spans, covered = {}, set()
    for left, top, right, bottom in map(range_boundaries, merged):
        spans[top, left] = (
            f' table:number-rows-spanned="{bottom - top + 1}" table:number-columns-spanned="{right - left + 1}"'
        )
        covered |= {(line, place) for line in range(top, bottom + 1) for place in range(left, right + 1)}
    lines = []
    for line, row in enumerate(rows, 1):
        cells = [
            "<table:covered-table-cell/>"
            if (line, place) in covered - spans.keys()
            else _ods_cell(cell, spans.get((line, place), ""))
            for place, cell in enumerate(row, 1)
        ]
        lines.append(f"<table:table-row>{''.join(cells)}</table:table-row>")
    return ods_of("".join(lines))


def _ods_cell(cell, span):
    if isinstance(cell, Raw):
        return cell.xml
    if cell == "":
        return f"<table:table-cell{span}/>"
    if cell == "#REF!":
        value = 'table:formula="of:=#REF!" office:value-type="string" office:string-value="" calcext:value-type="error"'
    elif isinstance(cell, datetime.date):
        value = f'office:value-type="date" office:date-value="{cell.isoformat()}"'
    elif not isinstance(cell, str):
        value = f'office:value-type="float" office:value="{cell}"'
    elif cell.startswith("="):
        return f"<table:table-cell table:formula={quoteattr('of:' + cell)}/>"
    else:
        value = 'office:value-type="string"'
    return f"<table:table-cell {value}{span}><text:p>{escape(str(cell))}</text:p></table:table-cell>"


def ods_of(rows):
    """An ODS file whose one sheet has this XML."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    spaces += ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    body = f'<office:spreadsheet><table:table table:name="Results">{rows}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body>{body}</office:body>"
            "</office:document-content>",
        }
    )


WORKBOOKS = {"xlsx": as_xlsx, "strict xlsx": as_strict_xlsx, "xls": as_xls, "ods": as_ods}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(data, old, new):
    """The zipped file with some of its XML replaced."""
    parts = parts_of(data)
    assert any(old.encode() in content for content in parts.values())
    return zipped({name: content.replace(old.encode(), new.encode()) for name, content in parts.items()})


def with_shared_texts(data, texts):
    """The XLSX file with this XML as its shared texts, where Excel keeps names."""
    parts = parts_of(data)
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/><Override'.encode()
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"<Override", listed, 1)
    return zipped(parts | {"xl/texts.xml": f'<sst xmlns="{space}">{texts}</sst>'})


def games_in(data):
    """The file's reports, with no line numbers. Raises its faults."""
    contents = read_results(data.encode() if isinstance(data, str) else data)
    if contents.faults:
        raise Faults(contents.faults)
    return [report.with_sorties(sortie._replace(line=0) for sortie in report.sorties) for report in contents.reports]
