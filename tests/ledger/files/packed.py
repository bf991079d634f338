"""Files within the size limit that are packed to take much memory. The tests and the benchmark share them."""

import io
import struct

from xlrd.compdoc import CompDoc
from xlwt.CompoundDoc import XlsDoc

from tests.ledger.files.spreadsheets import SHEET, as_xls, as_xlsx, edited, ods_of, parts_of, with_shared_texts, zipped

HEADINGS = ["date", "game", "rules", "player", "side", "result"]
# One such character makes Python store four bytes for each of a text's others.
WIDE = "😀"


def xlsx_with(rows="", after="", texts=""):
    """A workbook of headings, with this XML for its further rows, after its rows, and for its shared texts."""
    parts = parts_of(as_xlsx([HEADINGS]))
    parts[SHEET] = parts[SHEET].replace(b"</sheetData>", f"{rows}</sheetData>{after}".encode())
    return with_shared_texts(zipped(parts), texts)


def xlsx_styles(count):
    return edited(
        as_xlsx([HEADINGS]), "</cellXfs>", "".join(f'<xf fontId="0" xfId="{n}"/>' for n in range(count)) + "</cellXfs>"
    )


def ods_block(rows, columns, content="<text:p>x</text:p>", value='office:value-type="string"'):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" {value}>{content}</table:table-cell>'
    return ods_of(f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>')


def understated(data, name, size):
    """The archive, with a part's size given as less than it is."""
    entry = data.rindex(name.encode()) - 46
    return data[: entry + 24] + struct.pack("<I", size) + data[entry + 28 :]


def record(kind, layout, *values):
    content = struct.pack(layout, *values)
    return struct.pack("<HH", kind, len(content)) + content


def xls_with(cells=b"", styles=b""):
    """A workbook of headings, with these further records in its sheet and before it."""
    stream = CompDoc(as_xls([HEADINGS])).get_named_stream("Workbook")
    end = record(0x0A, "")
    listed = stream.index(b"\x07\x00Results") - 6
    (start,) = struct.unpack_from("<I", stream, listed)
    book = stream[:listed] + struct.pack("<I", start + len(styles)) + stream[listed + 4 : start - len(end)]
    XlsDoc().save(file := io.BytesIO(), book + styles + end + stream[start : stream.rindex(end)] + cells + end)
    return file.getvalue()


def xls_last_column(column):
    return xls_with(b"".join(record(0x203, "<HHHd", line, column, 15, 1) for line in range(1, 65_536)))


# Each with the cause for which it is refused.
REFUSED = {
    "XLSX, 11 million empty cells in a row": (lambda: xlsx_with(f"<row>{'<c/>' * 11_000_000}</row>"), "too many cells"),
    "XLSX, a shared text of 45 MB": (
        lambda: xlsx_with(texts=f"<si><t>{WIDE}{'x' * 45_000_000}</t></si>"),
        "far too much text",
    ),
    "XLSX, 45 MB of shared texts": (
        lambda: xlsx_with(texts=f"<si><t>{WIDE}{'x' * 30_000}</t></si>" * 1500),
        "over 7,000,000 characters",
    ),
    "XLSX, 2 million shared texts": (lambda: xlsx_with(texts="<si><t>xx</t></si>" * 2_000_000), "too many cells"),
    "XLSX, one long text in every cell": (
        lambda: xlsx_with(
            ("<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>") * 20, texts=f"<si><t>{'x ' * 16_000}</t></si>"
        ),
        "over 7,000,000 characters",
    ),
    "XLSX, 5 million elements in a cell": (
        lambda: xlsx_with(f"<row><c>{'<v/>' * 5_000_000}</c></row>"),
        "far too much text",
    ),
    "XLSX, elements 5 million deep": (lambda: xlsx_with("<a>" * 5_000_000), "damaged"),
    "XLSX, a million names of elements": (lambda: xlsx_with("".join(f"<a{n}/>" for n in range(1_000_000))), "damaged"),
    "XLSX, a million attributes": (
        lambda: xlsx_with("<row " + " ".join(f'a{n}=""' for n in range(1_000_000)) + "/>"),
        "far too much text",
    ),
    "XLSX, 2 million merged cells": (lambda: xlsx_with(after='<mergeCell ref="A2:A3"/>' * 2_000_000), "too many cells"),
    "XLSX, 150,000 styles": (lambda: xlsx_styles(150_000), "too many cells or styles"),
    "ODS, a cell repeated 90 million times": (lambda: ods_block(1_000_000, 90), "span over 500,000 cells"),
    "ODS, a row repeated 60,000 times": (lambda: ods_block(60_000, 1), "over 50,000 rows"),
    "ODS, a wide text repeated": (
        lambda: ods_block(50_000, 10, f"<text:p>{WIDE * 12}</text:p>"),
        "over 14 MB of text",
    ),
    "ODS, a long text repeated": (
        lambda: ods_block(1000, 100, f"<text:p>{'x' * 1000}</text:p>"),
        "over 7,000,000 characters",
    ),
    "ODS, 2,000 million spaces": (
        lambda: ods_block(1, 1, '<text:p><text:s text:c="2000000000"/></text:p>'),
        "over 7,000,000 characters",
    ),
    "ODS, a repeated cell within a cell": (
        lambda: ods_block(1, 1, '<table:table-cell table:number-columns-repeated="90000000" office:value="1"/>'),
        "damaged",
    ),
    "ODS, larger than its archive says": (
        lambda: understated(ods_of(" " * 60_000_000), "content.xml", 1000),
        "damaged",
    ),
    "XLS, 200,000 styles": (lambda: xls_with(styles=record(0xE0, "<20x") * 200_000), "too many cells or styles"),
    "CSV, 2.6 million cells in a row": (lambda: "Ж,".encode("cp1251") * 2_600_000, "far too long"),
    "CSV, 2.5 million cells": (lambda: ("Ж," * 50 + "\n").encode("cp1251") * 50_000, "about a million cells"),
}
