"""Counters, markers and sheets use the paper that they are printed on."""

import pytest

from companion.rulesets import RULESETS
from tests.cast import Play
from tests.printing.pages import Printout
from tests.printing.test_sheets import both_papers

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", [key for key, ruleset in RULESETS.items() if ruleset.paper.tokens])
def test_markers_fill_one_page_and_leave_out_no_kind(game):
    printout = Printout(f"/print/{game}/markers.pdf", paper="letter")
    assert len(printout.pages) == 1
    assert min(printout.filled()) > 0.8
    letters = printout.text.replace(" ", "")
    for token in RULESETS[game].paper.tokens:
        assert letters.count((token.word + token.sign).replace(" ", "")) >= token.copies


@both_papers
@pytest.mark.parametrize("size", [15, 30, 50])
def test_spares_fill_a_missions_page_of_counters_and_start_no_other(paper, size):
    printout = Printout("/print/topgun/counters.pdf", paper=paper, mission="mission-1", size=size)
    assert len(printout.pages) == 1
    assert min(printout.filled()) > 0.6
    assert "Spares" in printout.text


def test_blank_sheets_fill_the_last_page_of_a_missions_sheets():
    printout = Printout("/print/topgun/sheets.pdf", mission="mission-1", side="american")
    assert len(printout.pages) == 1
    assert min(printout.filled()) > 0.6


@both_papers
@pytest.mark.parametrize(("rules", "mission", "pages"), [("topgun", "mission-1", 1), ("jetcopter", "extraction", 3)])
def test_a_log_fills_the_last_page_of_a_stored_games_sheets(rules, mission, pages, paper):
    play = Play(rules, mission)
    printout = Printout(f"{play.url}sheets.pdf", play.browser(), paper=paper).check()
    assert len(printout.pages) == pages
    assert min(printout.filled()) > 0.85
    assert printout.text.count("Log of the game") == 1


def test_two_surface_targets_share_the_room_of_one_sheet():
    printout = Printout("/print/squadron/sheets.pdf", mission="anchorage", side="japanese", paper="letter").check()
    assert len(printout.pages) == 1
    assert [name for name in ("Zero C", "Cruiser", "Fuel dump") if name not in printout.text] == []


@both_papers
def test_the_turning_templates_fill_three_pages(paper):
    printout = Printout("/print/squadron/turn-templates.pdf", paper=paper).check()
    assert len(printout.pages) == 3
    assert min(printout.filled()) > 0.8


@both_papers
@pytest.mark.parametrize(("large", "pages", "least"), [(0, 3, 0.73), (1, 7, 0.6)])
def test_top_guns_whole_reference_fills_its_pages(paper, large, pages, least):
    printout = Printout("/print/topgun/charts.pdf", paper=paper, large=large)
    assert len(printout.pages) == pages
    assert min(printout.filled()) > least


def test_blank_counters_follow_the_last_letter_to_fill_the_page():
    printout = Printout("/print/reich/counters.pdf", paper="letter", size=15)
    assert len(printout.pages) == 1
    assert min(printout.filled()) > 0.8


def test_a_ruler_that_is_cut_out_keeps_its_name():
    assert Printout("/print/squadron/rulers.pdf").check().text.count("20mm cannon") == 2
