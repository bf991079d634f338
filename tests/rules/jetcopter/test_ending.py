"""When the turn's button invites a tap, and what the end of the game waits for."""

import pytest

from companion.rules.refusals import Forbidden
from tests.docks import dock
from tests.rules.jetcopter.hangar import critical, duel, shoot

pytestmark = pytest.mark.django_db


def test_a_critical_is_named_before_the_game_is_ended_from_the_menu():
    play = duel()
    shoot(play, damage=6)
    assert dock(play) == "Next turn, idle"
    with pytest.raises(Forbidden, match="still to come for Crow"):
        play.do("end")
    critical(play, "none")
    assert dock(play) == "Next turn"
    play.do("end")
    assert play.table.over


def test_next_turn_is_idle_only_in_the_turn_in_which_a_bomb_lands():
    play = duel(hawk={"bombs": 1})
    play.do("bomb", "Hawk", {"to-hit": 6}, phase=6)
    assert dock(play) == "Next turn"
    play.do("next")
    assert dock(play) == "Next turn, idle"
