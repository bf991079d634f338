"""When the turn's button invites a tap, what must be settled first, and what the debrief then says."""

import pytest

from companion.rules.refusals import Forbidden
from tests.cast import Play
from tests.docks import dock
from tests.rules.reich.sky import BOMBER, STURMBOCK, owed, plane, shoot, shoot_down, sky


@pytest.mark.django_db
def test_next_turn_is_idle_while_chits_are_owed():
    play = sky("p-47", "me109g", kind=Play)
    shoot(play, "p-47", "me109g")
    assert dock(play) == "Next turn, idle"
    play.do("damage", "me109g", wing=1)
    assert dock(play) == "Next turn"


@pytest.mark.django_db
def test_a_seat_that_is_ready_is_not_invited_to_go_on():
    play = sky("p-47", "me109g", phones=1, kind=Play)
    assert (dock(play, 1), dock(play, 2)) == ("Ready", "Ready")
    play.do("next")
    assert (dock(play, 1), dock(play, 2)) == ("Go on without them, idle", "Next turn")


@pytest.mark.django_db
def test_ending_the_fight_is_idle_until_a_downed_plane_has_fired_back():
    play = sky("p-47", "me109g", kind=Play)
    shoot_down(play, "p-47", "me109g")
    assert dock(play) == "End the fight, idle"
    shoot(play, "me109g", "p-47")
    play.do("damage", "p-47")
    assert dock(play) == "End the fight"


@pytest.mark.parametrize("way_out", ["abandon", "write-off", "leave"])
def test_a_plane_cannot_dodge_its_chits_and_deny_the_kill(way_out):
    play = sky("p-47", "me109g")
    play.do("other-damage", "me109g", wing=1)
    shoot(play, "p-47", "me109g")
    with pytest.raises(Forbidden, match="must first take the damage"):
        play.do(way_out, "me109g")


def test_ending_anyway_says_what_becomes_of_a_falling_pilot_and_a_burning_plane():
    play = sky("p-47", "me109g")
    play.do("write-off", "me109g")
    play.do("other-damage", "p-47", special=["on-fire"])
    assert play.form("end").notice == "If you end it now, p-47 survives its fire."
    with pytest.raises(Forbidden, match="Otherwise the pilot of me109g is killed"):
        play.do("end")
    play.do("end", force=True)
    assert (play["me109g"].fate, play["p-47"].fate) == ("killed", "damaged")


def test_chits_stay_owed_when_the_host_goes_on_without_them():
    play = sky("p-47", "me109g")
    shoot(play, "p-47", "me109g")
    with pytest.raises(Forbidden, match="Otherwise the chits of me109g stay undrawn"):
        play.do("next")
    play.do("next", force=True)
    assert (play.table.turn, owed(play, "me109g")) == (2, ["7R"])


@pytest.mark.parametrize(("ammo", "notice"), [(1, "If you end it now, me109g loses its last shot."), (0, "")])
def test_the_ending_names_a_last_shot_that_could_be_fired(ammo, notice):
    play = sky("p-47", "me109g")
    play.do("adjust", "me109g", what="ammo", value=ammo)
    shoot_down(play, "p-47", "me109g")
    assert play.form("end").notice == notice


def test_the_debrief_says_how_each_pilot_came_out_of_it():
    fighters = [plane("me109g", name) for name in ("jumps", "lands", "dies", "unsaid", "home")]
    play = sky(BOMBER, [*fighters, STURMBOCK])
    for name, pilot in (("jumps", "bails"), ("lands", "survives"), ("dies", "dies"), ("unsaid", "dies")):
        play.do("write-off", name, pilot=pilot)
    play.do("bail-out", "jumps", {"bail-out": 6})
    play.do("adjust", "unsaid", what="fate", value="ejected")
    play.do("end")
    assert [play.table.rulebook.fate_words(play.table, each) for each in play.table.planes_of("luftwaffe")] == [
        "bailed out",
        "forced landing",
        "killed",
        "survived the crash",
        "returned",
        "court-martialled",
    ]
