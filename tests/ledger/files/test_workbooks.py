"""XLSX, XLS and ODS: merged cells, formulas, escapes and limits."""

import datetime
import random
import struct
from pathlib import Path

import openpyxl
import pytest

from companion.ledger.book import read_book
from companion.ledger.files import writing
from companion.ledger.files.reading import read_results
from companion.rules.refusals import Refusal
from tests.ledger.club import RESULTS, load
from tests.ledger.files.spreadsheets import (
    SHEET,
    WORKBOOKS,
    Raw,
    as_csv,
    as_ods,
    as_xls,
    as_xlsx,
    edited,
    games_in,
    parts_of,
    rows_of,
    with_shared_texts,
    zipped,
)

DAY = datetime.date(2025, 11, 18)
HEADINGS = ["date", "game", "rules", "player", "side", "pilot", "result", "kills", "vp", "fate"]
FULL = [
    HEADINGS,
    [DAY, "Night raid", "topgun", "Bea", "Blue", "Duchess", "win", 2, 12, "returned"],
    [DAY, "Night raid", "topgun", "Ivo", "Red", "Bear", "loss", 1, 6, "killed"],
    [DAY, "Night raid", "topgun", "Noor", "Red", "Frost", "loss", 0, 0, "killed"],
]
each_kind = pytest.mark.parametrize("save", WORKBOOKS.values(), ids=WORKBOOKS)


def changed(**cells):
    """FULL, with cells such as H2 replaced."""
    rows = [list(row) for row in FULL]
    for name, value in cells.items():
        line, place = openpyxl.utils.coordinate_to_tuple(name)
        rows[line - 1][place - 1] = value
    return rows


def emptied(names):
    return changed(**dict.fromkeys(names.split(), ""))


@each_kind
def test_each_kind_of_workbook_gives_what_csv_does(save):
    assert games_in(save([["Winter"], [], *FULL])) == games_in(as_csv(FULL))


@each_kind
def test_a_table_away_from_the_corner_keeps_its_lines_and_merged_cells(save):
    rows = [[""], [""], *(["", "", *row] for row in emptied("J4"))]
    (game,) = read_results(save(rows, ["L5:L6"])).reports
    assert [(sortie.line, sortie.fate) for sortie in game.sorties] == [(4, "returned"), (5, "killed"), (6, "killed")]


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("saved").iterdir()), ids=lambda path: path.name)
def test_files_that_real_spreadsheets_saved(path):
    """Each has a hidden sheet first, a title, merged cells, a formula, a comment, a line break and a total."""
    assert games_in(path.read_bytes()) == games_in(as_csv(FULL))


@each_kind
def test_a_merged_fate_is_that_of_each_row(save):
    (game,) = games_in(save(emptied("J4"), ["J3:J4"]))
    assert [sortie.fate for sortie in game.sorties] == ["returned", "killed", "killed"]


def test_saved_again_as_csv_it_fills_only_its_first_row_which_is_pointed_out():
    assert read_results(as_csv(emptied("J4"))).notes == [
        "A row with no fate was counted as returned, and not given the fate above it: line 4."
    ]
    assert read_results(as_csv(emptied("J2 J4"))).notes == []


@each_kind
def test_merged_cells_of_the_game_and_the_side_reach_each_row(save):
    rows = emptied("A3 A4 B3 B4 C3 C4 E4 G4")
    assert games_in(save(rows, ["A2:A4", "B2:B4", "C2:C4", "E3:E4", "G3:G4"])) == games_in(as_csv(FULL))


@each_kind
def test_merged_vp_count_once(save):
    contents = read_results(save(emptied("I4"), ["I3:I4"]))
    assert [sortie.vp for sortie in contents.reports[0].sorties] == [12, 6, 0]
    assert contents.notes == ["Line 3: vp merged over several rows count once, for the first of them."]


def test_what_lies_hidden_under_a_merged_cell_is_not_read():
    hidden = as_xls(changed(I4=6, J4="returned"), ["I3:I4", "J3:J4"])
    assert games_in(hidden) == games_in(as_csv(FULL))


@each_kind
def test_a_merged_title_heading_or_subtotal_is_no_aircraft(save):
    subtotal = ["", "", "", "", "", "Total", "", 1, 6, ""]
    rows = [["Winter", "", ""], HEADINGS, [""] * 10, *FULL[1:], subtotal]
    merged = ["A1:C1", "J2:J3", "A6:A7", "C6:C7", "D6:D7", "G6:G7"]
    assert games_in(save(rows, merged)) == games_in(as_csv(FULL))


@each_kind
def test_a_sides_own_score_is_kept_under_a_merged_result(save):
    rows = changed(A4="", B4="", C4="", D4="(nobody)", F4="", G4="", I4=3)
    assert games_in(save(rows, ["G3:G4"]))[0].sorties[2][:3] == ("Red", "loss", "(nobody)")


@each_kind
@pytest.mark.parametrize(("cell", "column"), [("H2", "kills"), ("F2", "pilot"), ("A2", "date")])
def test_the_error_of_a_formula_is_neither_nought_nor_a_name(save, cell, column):
    with pytest.raises(Refusal, match=f"Line 2: The column {column} holds “#REF!”, the error of a formula"):
        games_in(save(changed(**{cell: "#REF!"})))


@pytest.mark.parametrize("kind", ["xlsx", "strict xlsx", "ods"])
@pytest.mark.parametrize(("cell", "column"), [("H2", "kills"), ("D2", "player")])
def test_a_formula_with_no_saved_value_is_neither_nought_nor_a_name(kind, cell, column):
    with pytest.raises(Refusal, match=f"Line 2: The column {column} holds “=K9”, a formula with no saved value"):
        games_in(WORKBOOKS[kind](changed(**{cell: "=K9"})))


def with_cell(xml):
    """The workbook with this in place of the cell H3, which holds Bear's kills."""
    return edited(as_xlsx(changed(H3=777)), '<c r="H3" t="n"><v>777</v></c>', xml)


@pytest.mark.parametrize(
    "xml",
    [
        '<c r="H3"><f t="shared" ref="H3:H4" si="0">1+0</f><v/></c>',
        '<c r="H3"><f t="shared" si="0"/></c>',
        '<c r="H3"><f t="array" ref="H3">SUM(K1:K2)</f></c>',
        '<c r="H3" t="str"><f ca="1">1+0</f></c>',
    ],
)
def test_shared_and_array_formulas_with_no_saved_value_are_refused(xml):
    with pytest.raises(Refusal, match=r"Line 3: The column kills holds .* no saved value"):
        games_in(with_cell(xml))


def test_so_are_the_cells_that_such_an_array_would_fill():
    rows = [["workings", *HEADINGS[7:], *HEADINGS[:7]], ["=X", "", "", "", *FULL[1][:7]]]
    with pytest.raises(Refusal, match="Line 2: The column kills holds “=X”"):
        games_in(edited(as_xlsx(rows), "<f>", '<f t="array" ref="A2:C2">'))


@pytest.mark.parametrize(
    ("xml", "kills"),
    [('<c r="H3"><f t="shared" si="0"/><v>4</v></c>', 4), ('<c r="H3" t="str"><f>""</f><v></v></c>', 0)],
)
def test_a_formulas_saved_value_is_read_even_if_it_is_empty(xml, kills):
    assert games_in(with_cell(xml))[0].sorties[1].kills == kills


def test_a_nought_that_only_stands_in_for_a_value_is_pointed_out():
    contents = read_results(with_cell('<c r="H3"><f>1+0</f><v>0</v></c>'))
    assert contents.notes[0].startswith("Line 3: a formula gives 0, but may never have been worked out.")


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_total_with_no_saved_value_and_no_label_is_skipped(kind):
    total = ["", "", "", "", "", "", "", "=SUM(H2:H4)", "=SUM(I2:I4)"]
    assert games_in(WORKBOOKS[kind]([*FULL, total])) == games_in(as_csv(FULL))


def with_shared_text(text):
    """The workbook with Bea's name among the shared texts, where Excel keeps names."""
    data = edited(as_xlsx(changed(D2=777)), 't="n"><v>777</v>', 't="s"><v>0</v>')
    return with_shared_texts(data, f"<si><t>{text}</t></si>")


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Bea_x000D_", "Bea"),
        ("Mary_x000D__x000A_Bea", "Mary Bea"),
        ("No_x00EB_l", "Noël"),
        ("Bea _xD83D__xDE00_", "Bea 😀"),
        ("a_x005F_x0041_", "a_x0041_"),
        ("max_x", "max_x"),
    ],
)
def test_the_escapes_inside_a_cell_are_undone_once(written, name):
    in_its_cell = edited(as_xlsx(changed(D2=777)), 't="n"><v>777</v>', f't="inlineStr"><is><t>{written}</t></is>')
    for data in (in_its_cell, with_shared_text(written)):
        assert games_in(data)[0].sorties[0].player == name


def test_a_text_in_several_styles_is_joined_without_its_phonetic_reading():
    data = edited(with_shared_text("Bea"), "<t>Bea</t>", "<r><t>Mary </t></r><r><t>Bea</t></r><rPh><t>ベア</t></rPh>")
    assert games_in(data)[0].sorties[0].player == "Mary Bea"


def test_a_name_that_looks_like_an_escape_survives_export(season):
    load(season, RESULTS.replace("Bea", "a_x0041_"))
    assert games_in(writing.as_xlsx(writing.result_rows(read_book(season))))[0].sorties[0].player == "a_x0041_"


def test_an_ods_cell_is_read_without_its_comment_and_with_its_spaces():
    comment = "<office:annotation><text:p>late</text:p></office:annotation>"
    text = "<text:p>Mary<text:s/>Bea</text:p>"
    name = Raw(f'<table:table-cell office:value-type="string">{comment}{text}</table:table-cell>')
    untyped = Raw("<table:table-cell><text:p>2</text:p></table:table-cell>")
    sortie = games_in(as_ods(changed(D2=name, H2=untyped)))[0].sorties[0]
    assert (sortie.player, sortie.kills) == ("Mary Bea", 2)


def test_an_ods_row_that_repeats_is_several_aircraft_and_keeps_the_lines_after_it_right():
    data = as_ods([*FULL[:2], changed(F3="")[2], changed(H4="many")[3]])
    row = parts_of(data)["content.xml"].decode().split("<table:table-row>")[3]
    data = edited(data, f"<table:table-row>{row}", f'<table:table-row table:number-rows-repeated="3">{row}')
    contents = read_results(data)
    assert [sortie.line for sortie in contents.reports[0].sorties] == [2, 3, 4, 5]
    assert [fault.line for fault in contents.faults] == [6]


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    assert games_in(edited(as_xlsx(FULL), "</sheetData>", far)) == games_in(as_csv(FULL))
    assert games_in(as_xls([*FULL, *[[]] * 65_000, [*[""] * 255, 1]])) == games_in(as_csv(FULL))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: edited(as_xlsx(FULL, ["J2:J4"]), "<mergeCell ", '<mergeCell ref="J3:J4"/><mergeCell '), "overlap"),
        (lambda: zipped({"word/document.xml": "<document/>"}), "is not an XLSX, XLS or ODS workbook"),
        (lambda: as_xls(FULL)[:700], "damaged, has a password"),
    ],
)
def test_a_file_that_no_spreadsheet_saved_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_results(make())


def test_an_xls_file_whose_sectors_make_a_ring_is_refused():
    data = bytearray(Path(__file__).with_name("saved").joinpath("libreoffice.xls").read_bytes())
    (table,) = struct.unpack_from("<i", data, 60)
    assert table >= 0
    struct.pack_into("<i", data, 512 + table * 512 + 4, 0)
    with pytest.raises(Refusal, match="damaged"):
        read_results(bytes(data))


@each_kind
def test_a_damaged_workbook_is_read_or_refused(save):
    rng, data, refused = random.Random(7), save(rows_of(RESULTS)), 0

    def damaged(content):
        place = rng.randrange(min(len(content), 1800))
        return content[:place] + rng.randbytes(4) + content[place + 4 :]

    for _ in range(20):
        if data.startswith(b"PK"):
            parts = parts_of(data)
            name = SHEET if SHEET in parts else "content.xml"
            file = zipped(parts | {name: damaged(parts[name])})
        else:
            file = damaged(data)
        try:
            read_results(file)
        except Refusal:
            refused += 1
    assert refused
