"""What the order sheet and the pages say."""

import re

import pytest

from companion.rules.squadron.aircraft import TYPES
from companion.rulesets import RULESETS, drawing
from tests.rules.squadron.games import allied, fly, japanese, stored_game

pytestmark = pytest.mark.django_db


def words_on(page):
    assert page.status_code == 200
    return " ".join(re.sub(r"<[^>]+>", " ", page.text).split())


def test_a_games_sheet_lists_the_orders_flown_and_what_carries_over():
    play = stored_game(allied("hurricane", level=5), japanese("carrier", aa=2), japanese("zero"))
    fly(play, "Hurricane", "dive", -2, stunt="split-s")
    play.do("next")
    fly(play, "Hurricane", "climb", stunt="loop")
    words = words_on(play.browser().get(f"{play.url}sheets.html"))
    for expected in ("Dive L2 Split S", "Climb Loop", "Loop in 3″", "Turn points 5 3 8", "AA sites 2"):
        assert expected in words


def test_the_form_shows_the_odds_of_a_shot_that_cannot_hit():
    play = stored_game(japanese("kate"), allied("wildcat"))
    assert "needs 7" in words_on(play.post("fire", "Kate", clock=4, range=4, preview=1))


def test_a_sheet_for_a_type_offers_every_choice_of_load_and_gun(client):
    words = words_on(client.get("/print/squadron/sheet.html", {"aircraft": "devastator"}))
    for expected in ("Bombs", "Torpedo, 1 point", "1 × .50 or .30 hits on 5+", "level or above"):
        assert expected in words


def test_every_type_and_target_has_a_sheet(client):
    for row in TYPES:
        assert row.title in words_on(client.get("/print/squadron/sheet.html", {"aircraft": row.key}))


def test_counters_and_sketches_draw_ships_and_propeller_aircraft(client):
    pack = client.get("/print/squadron/mission-pack.html", {"mission": "starter"}).text
    squadron = RULESETS["squadron"]
    for kind in ("destroyer", "zero"):
        assert squadron.paper.outline(squadron.charts["aircraft"][kind]) in pack
    assert drawing.JET not in pack
