import pytest

from companion.rulesets import RULESETS, drawing
from tests.cast import Play
from tests.printing.pages import Printout
from tests.rules.jetcopter.hangar import critical, duel, shoot

pytestmark = pytest.mark.django_db
LADEN = {f"weapon_{slot}": weapon for slot, weapon in enumerate(("grenades", "light-mg", "heavy-laser", "mg"), 1)}
LADEN |= dict.fromkeys(("bombs", "spikes", "mines", "oil", "smoke"), 6) | {"cargo": "interceptor", "armour_floor": 11}


@pytest.mark.parametrize("large", [0, 1])
def test_the_fullest_sheet_prints_as_it_stands(large):
    play = duel({"weapon_1": "missiles"}, LADEN, size="large", kind=Play)
    for _ in range(2):
        shoot(play, damage=6)
    critical(play, "rotors", {"rotors": 9})
    play.do("note", "Crow", switches=["weapon 2 lost", "engine out"], note="Fuel is leaking")
    play.do("bomb", "Crow", {"to-hit": 6}, phase=2)
    printout = Printout(f"{play.url}sheets.pdf", play.browser(), paper="letter", large=large).check()
    assert "Fuel is leaking · Bomb lands in phase 3 · Owed: critical" in printout.text
    assert len(printout.pages) <= 2


def test_counters_and_sketches_draw_helicopters(client):
    pack = client.get("/print/jetcopter/mission-pack.html", {"mission": "starter"}).text
    assert RULESETS["jetcopter"].paper.outline(RULESETS["jetcopter"].charts["aircraft"]["small"]) in pack
    assert drawing.JET not in pack
