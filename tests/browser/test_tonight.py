"""Two players go from their home pages to tonight's game, and take their pilots on to another."""

import json

import pytest

from tests.servers import Server

SEED = """
import datetime, json
from companion.ledger.league import pilots
from companion.models import Enrolment
from tests.ledger.nights import flew, pair, season_of
season = season_of("Ann", "Ewa", "Cy", "Dee", "Bo", name="Made-up winter league")
pilots.set_applies_skill(season, True)
flew(season, "Ann", "Older")
flew(season, "Ann", "Duchess", day=2, kills=7)
pair(season, "Ann", "Ewa", "topgun", "mission-3", bye="Cy", date=datetime.date(2026, 3, 14))
pair(season, "Dee", "Bo")
print(json.dumps({each.player.name: each.get_absolute_url() for each in Enrolment.objects.all()}))
"""


@pytest.fixture
def phone_of(data, new_phone):
    with Server(data) as club:
        links = json.loads(club.seed(SEED))
        yield lambda name: new_phone(club.url).open(links.get(name, "/"))


def test_each_player_is_two_taps_from_their_seat(phone_of):
    ann, ewa, stranger = phone_of("Ann"), phone_of("Ewa"), phone_of("")
    ann.sees("You against Ewa, table 3")
    ann.check("tonight-home")
    ann.tap("Play", ".tonight")
    ann.check("tonight-play")
    ann.tap("Start")
    ann.sees("Waiting for Ewa")
    assert ann.counting() == 2
    ann.check("tonight-waiting")
    stranger.open(ann.page.url).sees("Its seats are kept for its players")
    stranger.check_layout("tonight-stranger")

    ewa.open().tap("Play", ".tonight")
    ewa.check("tonight-join")
    ewa.tap("Take my seat")
    ewa.sees("Ewa (you)")
    assert ewa.counting() == 2
    for label in ("Menu", "My pilot", "A new pilot"):
        ewa.tap(label)
    ewa.page.locator("[name=pilot_call_sign]").fill("Bear")
    ewa.check("my-pilot")
    ewa.tap("Save")
    ann.card("Bear").wait_for()

    ewa.open("/new/gnatz/starter/").tap("Own phones")
    ewa.check("set-up-with-pilot")
    ewa.tap("Start")
    ann.open(ewa.page.url).check("joining-with-pilot")
    ann.tap("Older")
    ann.tap("Red", "#sit")
    ewa.card("Older").wait_for()
    ewa.card("Bear").wait_for()


def test_with_no_mission_a_player_chooses_one_and_both_pilots_for_one_phone(phone_of):
    dee = phone_of("Dee")
    dee.tap("Play", ".tonight")
    dee.tap("Gnatz")
    dee.check("tonight-choose")
    dee.tap("[href$='gnatz/free/']")
    dee.tap("One phone")
    dee.page.locator("[name=their_pilot_call_sign]").fill("Bison")
    dee.tap("#add-blue-interceptor")
    dee.tap("Add aircraft to Red")
    dee.tap("#add-red-interceptor")
    dee.check("tonight-free-game")
    dee.tap("Start")
    dee.card("Bison").wait_for()
