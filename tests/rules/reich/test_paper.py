import pytest

from companion.rules.reich.aircraft import TYPES
from companion.rulesets.reich.record_sheet import record_sheet
from tests.cast import Play
from tests.printing.pages import Printout
from tests.rules.reich.sky import BOMBER, STURMBOCK, plane, shoot, sky


def test_a_sheet_has_a_box_for_each_point_and_a_cross_for_each_one_lost():
    play = sky("p-47", "me109g")
    play.do("other-damage", "p-47", engine=2, wing=9, special=["on-fire"])
    drawing = record_sheet(play.table, play["p-47"])["drawing"]
    conditions = 6
    assert drawing.count("v4.2") == 8 + 26 + 28 + 7 + 20 + conditions
    assert drawing.count("l4.2 4.2") == 2 + 9 + 1


@pytest.mark.django_db
def test_the_fullest_sheets_share_a_page_of_letter():
    play = sky(BOMBER, [plane("me410-bk5", wgr21=4), STURMBOCK, plane("me262", r4m=1)], kind=Play)
    shoot(play, "me410-bk5", BOMBER, 2, weapon="bk5")
    shoot(play, BOMBER, STURMBOCK)
    play.do("other-damage", "me262", engine_1=6, wing=7, special=["on-fire"])
    printout = Printout(f"{play.url}sheets.pdf", play.browser(), paper="letter").check()
    assert len(printout.pages) == 1
    for words in ("Loaded", "BK5 jammed", "To draw: 4 blue chits", "Speed 4 at most"):
        assert words in printout.text


@pytest.mark.django_db
def test_a_types_sheet_has_boxes_for_the_rockets_it_may_carry(client):
    for row in TYPES:
        page = client.get("/print/reich/sheet.html", {"aircraft": row.key}).text
        assert (", if fitted" in page) == bool(row.whole("wgr21") or row.whole("r4m")), row.key


@pytest.mark.django_db
def test_the_printed_aircraft_table_notes_the_rules_that_only_some_types_have(client):
    page = client.get("/print/reich/charts.html").text
    for note in (
        "Heavy cannon:</b> Me110G, FW190A8/R8, Me262A1.",
        "Sturmbock:</b> FW190A8/R8.",
        "Stability B†:</b> all.",
    ):
        assert note in page


@pytest.mark.parametrize("row", list(TYPES), ids=lambda row: row.key)
def test_a_fresh_sheet_has_nothing_crossed_off(row):
    play = sky(plane(row.key, "Fresh", wgr21=row.whole("wgr21"), r4m=row.whole("r4m")), "me109g")
    assert "l4.2 4.2" not in record_sheet(play.table, play["Fresh"])["drawing"]
