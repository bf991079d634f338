import pytest

from companion.rules.gnatz.charts import COMPONENTS, LOAD, MOST_BOXES, MOST_ROUNDS
from companion.rulesets.gnatz import art
from companion.rulesets.gnatz.control_sheet import control_sheet
from tests.cast import Play
from tests.printing.pages import Printout
from tests.rules.gnatz.jets import fire, game, jet


@pytest.mark.parametrize("count", range(1, MOST_BOXES + 1))
def test_no_two_damage_boxes_overlap_however_many_a_club_gives(count):
    corners = [corner for name in COMPONENTS for corner in art.box_corners(name, count)]
    clashes = [(x, y) for x, y in corners for u, v in corners if abs(x - u) < art.BOX and abs(y - v) < art.BOX]
    assert len(clashes) == len(corners) == count * len(COMPONENTS)


@pytest.mark.django_db
def test_the_sheet_shows_a_jet_as_it_stands():
    heavy = jet("red", "Cinder", skill="hero", model="W" * 30, **dict.fromkeys(LOAD, MOST_ROUNDS))
    play = game(jet("blue", "Anvil", model="F-15C"), heavy, kind=Play)
    before = control_sheet(play.view(), play["Anvil"])
    play.do("plot", "Anvil", code="left-4", altitude=12)
    fire(play, "Cinder", "Anvil", "maim", 12, 4, 3, decoy=1)
    after = control_sheet(play.view(), play["Anvil"])
    assert {name for name in after if after[name] != before[name]} == {
        "silhouette",
        "decoys",
        "manoeuvres",
        "altitudes",
    }
    text = Printout(f"{play.url}sheets.pdf", play.browser(), paper="letter").check().text
    for words in ("F-15C", "Hero +2", "Left wing†", "Hit location", "4D6 LAIM†", "Altitude"):
        assert words in text


@pytest.mark.django_db
def test_the_quick_reference_is_one_page():
    assert len(Printout("/print/gnatz/charts.pdf", paper="letter").check().pages) == 1
