"""Results files as people save them."""

import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from companion.ledger.campaigns import create_campaign
from companion.ledger.files.dates import AmbiguousDate
from companion.ledger.files.reading import read_results
from companion.ledger.names import Hangar, rules_named
from companion.models import Campaign, Sortie
from companion.rules.refusals import Refusal
from tests.cast import HTMX
from tests.ledger.club import HEADINGS, RESULTS, STANDINGS, exported, load, table
from tests.ledger.files.packed import xlsx_with

ROWS = list(csv.reader(RESULTS.splitlines()))


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def dated(first, second):
    return RESULTS.replace("2025-11-18", f'"{first}"').replace("2025-12-02", f'"{second}"')


TYPED = [[datetime.datetime.fromisoformat(r[0]), *r[1:8], float(r[8]), r[9] and int(r[9]), r[10]] for r in ROWS[1:]]
FORMS = {
    "semicolons and a BOM": saved(ROWS, delimiter=";").encode("utf-8-sig"),
    "tabs in UTF-16": saved(ROWS, delimiter="\t").encode("utf-16"),
    "UTF-16 with no BOM": RESULTS.encode("utf-16-be"),
    "a Polish code page": RESULTS.encode("cp1250"),
    "old Mac line ends": RESULTS.replace("\n", "\r"),
    "spaces and quotes": saved(ROWS, quoting=csv.QUOTE_ALL).replace('","', ' ", "'),
    "a title, gaps and a total": "sep=;\n"
    + saved([["Winter, 2025"], [], *ROWS[:3], [""] * 11, *ROWS[3:], ["Total", 5]], delimiter=";"),
    "columns reversed, and one more": saved([["notes, if any\nat all", *row[::-1]] for row in ROWS]),
    "headings in other words": RESULTS.replace("pilot", "Call Sign")
    .replace("vp", " VP (total)")
    .replace("date", "DATE"),
    "headings twice": RESULTS.replace("2025-12-02", f"{HEADINGS}2025-12-02", 1),
    "other spellings": RESULTS.replace("topgun", "TOP GUN")
    .replace("squadron", "Flight Squadron")
    .replace("win", "Won")
    .replace("F-14", "f14 tomcat")
    .replace("MiG-28", "Mig 28"),
    "names in any case": RESULTS.replace("Bea,Japanese", " BEA\xa0,Japanese")
    .replace("Blue,,", "blue,,")
    .replace("Noël", "Noe\u0308l"),
    "numbers in other forms": RESULTS.replace(",12,", ",1.2E+01,").replace(",9,", ",９,").replace(",6,", ',"6,00",'),
    "a title retyped": RESULTS.replace("Night raid,topgun,Noël", "Ｎight raid.,topgun,Noël"),
    "day first": dated("18/11/2025", "2/12/2025"),
    "month first": dated("11/18/25", "12/2/25"),
    "dots": dated("18.11.2025", "02.12.2025 19:30"),
    "months by name": dated("Tuesday 18th November 2025", "Dec 2, 2025"),
    "timestamps": dated("2025-11-18T19:30:00Z", "2025/12/02 7:30 PM"),
    "serial days": dated("45979", "20251202"),
    "a workbook": workbook([["Notes"]], [["Winter"], [], ROWS[0], *TYPED]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_what_a_clean_one_does(season, form):
    load(season, FORMS[form])
    load(clean := create_campaign("Clean"))
    assert exported(season) == exported(clean)
    assert table(season) == STANDINGS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Zoë", "Søren", "O’Neil"]),
        ("mac-roman", ["Zoë", "Jürgen", "René"]),
        ("cp1251", ["Иван", "Ольга"]),
        ("koi8-r", ["Иван", "Ольга"]),
        ("cp866", ["Иван"]),
        ("cp1250", ["Łucja", "Sokół"]),
    ],
)
def test_names_survive_an_old_encoding(encoding, names):
    text = HEADINGS + "".join(f"2025-11-18,Duel,topgun,{name},Blue,,,win,,,\n" for name in names)
    contents = read_results(text.encode(encoding))
    assert [flight.player for flight in contents.reports[0].flights] == names
    assert "not UTF-8" in contents.notes[0]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Tomcat", "F-14 Tomcat"),
        ("Grumman F-14A", "F-14 Tomcat"),
        ("F/A-18", "F-18 Hornet"),
        ("A-4", "F-5 Tiger II / A-4 Skyhawk"),
        ("MiG-29", None),
        ("F-15", None),
        ("MiG", None),
    ],
)
def test_aircraft_go_by_their_usual_names_and_no_other(typed, title):
    assert Hangar().title("topgun", typed) == title


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Top Gun (FASA)", "topgun"),
        ("Dark Future: Jetcopters", "jetcopter"),
        ("The Defense of the Reich", "reich"),
        ("Gnatz Modern R.O.E.", "gnatz"),
        ("Squadron Leader", None),
        ("Top Gun or Jetcopters", None),
    ],
)
def test_a_game_goes_by_any_name_that_holds_its_title_and_no_other(typed, key):
    assert rules_named(typed) == key


def test_a_mark_may_be_written_with_mk_or_without():
    assert Hangar().title("reich", "Spitfire Mk. IX") == "Spitfire IX"


def test_dashed_dates_with_a_short_year_are_read_once_their_order_is_known(season):
    dashed = dated("18-11-25", "02-12-25")
    with pytest.raises(AmbiguousDate):
        load(season, dashed)
    load(season, dashed, "day-first")
    assert load(season, dated("18-11-2025", "02-12-25")).known == load(season).known == 2


def test_a_date_that_could_be_either_is_asked_about(season):
    either = dated("03/11/2025", "02/12/2025")
    with pytest.raises(AmbiguousDate, match=r"Line 2: .* could be 3 November 2025 or 11 March 2025"):
        load(season, either)
    load(season, either, "month-first")
    assert season.results.get(title="Atoll").date == datetime.date(2025, 2, 12)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("draw,0", "maybe,0", "Line 7: The result “maybe” is not one of: win, draw, loss."),
        ("win,2", "win,-2", "Line 2: The column kills holds “-2”"),
        (",12,", ",1.5,", "Line 2: The column vp holds “1.5”"),
        (",12,", ",1.000,", "Line 2: The column vp holds “1.000”"),
        (",12,", ",1,200,", "Line 2: This row has more cells"),
        ("Noël", "", "Line 4: This row has no player."),
        ("Noël", "N" * 61, "Line 4: .* longer than 60"),
        ("Noël", "No\0l", "Line 4: .* control"),
        ("Noël", '"Noël', "Line 4: a quotation mark is never closed"),
        ("squadron", "chess", "Line 6: The rules “chess”"),
        ("2025-12-02", "2025-02-30", "Line 6: The date “2025-02-30” cannot be read"),
        ("2025-12-02", "25-12-02", "Line 6: the date “25-12-02” could be 25 December 2002, or start with its year"),
        ("A-6,win", "A-6,loss", "Line 3: Blue has both a win and a loss"),
        ("loss", "win", "Line 5: A win for Red does not fit a win for Blue"),
        ("Michał,Red", "Bea,Red", "Line 5: Bea is on two sides"),
        ("Blue,,", "Blue,Duchess,", "Line 3: Duchess flies two aircraft"),
        ("side", "flank", "Line 1: There is no column headed side"),
        ("fate", "kills", "Line 1: Two columns are headed kills"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(season, good, bad, cause):
    with pytest.raises(Refusal, match=cause):
        load(season, RESULTS.replace(good, bad))
    assert not Sortie.objects.exists()


def test_a_misspelt_heading_is_pointed_out(season):
    assert load(season, RESULTS.replace("kills", "kils")).notes == ["These columns were not read: “kils”."]


def test_dates_in_both_orders_are_refused(season):
    with pytest.raises(Refusal, match=r"Line 6: .* is month-first, but line 2 is day-first"):
        load(season, dated("18/11/2025", "12/20/2025"))


def test_a_formula_with_no_value_is_not_taken_for_nought(season):
    with pytest.raises(Refusal, match="Line 2: The column kills holds “=1"):
        load(season, workbook([ROWS[0], [*ROWS[1][:8], "=1+1"]]))


@pytest.mark.postgres
def test_importing_twice_counts_once_and_a_changed_game_is_replaced_only_on_request(season):
    load(season)
    assert load(season, FORMS["other spellings"]).known == 2
    changed = RESULTS.replace("win,2,12", "win,4,12")
    assert load(season, changed).differences == ["Line 2: Night raid of 2025-11-18 differs from the ledger."]
    assert table(season) == STANDINGS
    load(season, changed, replace=True)
    assert table(season)[0] == ("Bea", 2, 1, 1, 0, 5, 16)


@pytest.mark.parametrize("name", ["=1+1", "+44", "-Ace-", "@home", "'=1+1", "'Ace'", "a;=1+1", 'Say "hi", Bea'])
def test_exports_open_safely_and_import_again_unchanged(client, season, name):
    guarded = f"'{name}" if name.startswith("'=") else name
    load(season, saved([[guarded if cell == "Bea" else cell for cell in row] for row in ROWS]))
    assert table(season)[0][0] == name
    as_csv, as_xlsx = (client.get(f"{season.get_absolute_url()}results.{kind}").content for kind in ("csv", "xlsx"))
    assert not [cell for row in csv.reader(as_csv.decode().splitlines()) for cell in row if cell[:1] in tuple("=+-@")]
    assert "f" not in {cell.data_type for row in openpyxl.load_workbook(io.BytesIO(as_xlsx)).active for cell in row}
    for place, data in enumerate((as_csv, as_xlsx)):
        load(copy := create_campaign(f"Copy {place}"), data)
        assert exported(copy) == exported(season)


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" " * (5 * 2**20 + 1), "over 5 MB"),
        (lambda: (HEADINGS + "1,g,r,p,s,,,win\n" * 50_001).encode(), "over 50,000 rows"),
        (lambda: xlsx_with("<row><c><v>1</v></c></row>" * 60_000), "over 50,000 rows"),
        (lambda: zipped(bytes(51 * 2**20)), "unpacks to over 50 MB"),
        (lambda: workbook(ROWS)[:900], "damaged"),
        (lambda: RESULTS.encode() + "2025-12-09,Duel,topgun,René,Blue,,,win".encode("cp1252"), "Line 8: .* not UTF-8"),
        (lambda: b"", "empty"),
    ],
)
def test_a_file_too_big_or_broken_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_results(make())


@pytest.mark.postgres
def test_the_web_asks_about_dates_then_previews_and_then_imports(organiser, season):
    def send(**data):
        file = SimpleUploadedFile("winter.csv", dated("03/11/2025", "02/12/2025").encode())
        return organiser.post(f"{season.get_absolute_url()}import/", {"file": file, **data}, headers=HTMX)

    assert "Which is it?" in send(do="import").text
    assert "2 new games" in send(order="day-first").text
    assert not season.results.exists()
    assert send(order="day-first", do="import")["HX-Redirect"] == season.get_absolute_url()
    assert table(season) == STANDINGS


def run(*arguments):
    call_command(*map(str, arguments), stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


def test_the_commands(tmp_path):
    (file := tmp_path / "winter.csv").write_bytes(dated("03/11/2025", "02/12/2025").encode())
    with pytest.raises(CommandError, match="Add --day-first or --month-first"):
        run("import_results", file, "--campaign", "Winter")
    assert not Campaign.objects.exists()
    assert run("import_results", file, "--campaign", "Winter", "--day-first") == "Imported 2 games (6 rows).\n"
    rows = list(csv.reader(run("standings", "--campaign", "winter").splitlines()))
    assert rows[0][:7] == ["player", "games", "wins", "draws", "losses", "kills", "vp"]
    assert [(row[0], *map(int, row[1:7])) for row in rows[1:]] == STANDINGS
    assert "Noël" not in run("standings", "--campaign", "Winter", "--rules", "Flight Squadron")
    assert "2025-11-03,Night raid,1,topgun,Bea,Blue,Duchess" in run("export_results", "--campaign", "Winter")
    with pytest.raises(CommandError, match=r"no campaign called “Spring”. The club has Winter"):
        run("export_results", "--campaign", "Spring")
