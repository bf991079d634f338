"""When the turn's button invites a tap, and what a plane must settle before it goes."""

import pytest

from companion.rules.refusals import Forbidden
from tests.cast import Play
from tests.docks import dock
from tests.rules.reich.sky import shoot, shoot_down, sky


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
