"""When the turn's button invites a tap, and what the end of the game waits for."""

import pytest

from companion.play.perform import actions_for
from companion.rules import debts
from companion.rules.refusals import Forbidden
from tests.rules.squadron.games import allied, fly, game, japanese, shoot


def dock(play, seat=1):
    """The button's label, followed by ", idle" if it does not invite a tap. None if the seat has no such button."""
    action, view = actions_for("squadron")["next"], play.view(seat)
    if not action.open_to(view, None):
        return None
    return action.title(view, None) + ("" if action.due(view) else ", idle")


def duel(**how):
    return game(japanese("zero"), allied("hurricane"), **how)


def test_the_dock_follows_the_orders_and_who_is_ready():
    play = duel(phones=1)
    fly(play, "Zero")
    assert (dock(play, 1), dock(play, 2)) == ("Reveal early, idle", None)
    fly(play, "Hurricane")
    assert dock(play, 2) == "Reveal"
    play.do("next")
    assert (dock(play, 1), dock(play, 2)) == ("Ready", "Ready")
    play.do("next")
    assert (dock(play, 1), dock(play, 2)) == ("Go on without them, idle", "Next turn")


def test_a_stall_is_rolled_before_the_turn_or_the_game_ends():
    play = duel()
    fly(play, "Zero", "stall")
    assert dock(play) == "Next turn, idle"
    with pytest.raises(Forbidden, match="Zero must roll for its stall"):
        play.do("end")
    play.do("stall", "Zero", {"stall": 6})
    play.do("end")
    assert play.table.winner == "allied"


def test_ending_the_fight_is_idle_until_a_downed_aircraft_has_fired_back():
    play = duel()
    shoot(play, "Hurricane", "Zero", {"hit": 1, "damage": 1}, range=4)
    assert dock(play) == "End the fight, idle"
    shoot(play, "Zero", "Hurricane", {"hit": 0, "hit-2": 0})
    assert dock(play) == "End the fight"


def test_the_fight_waits_for_an_aircraft_in_reserve():
    play = duel()
    play.do("adjust", "Zero", what="status", value="reserve")
    play.do("next")
    assert (play.table.over, play.table.turn) == (False, 2)


def test_a_seat_that_was_ready_is_asked_again_when_a_stall_brings_a_target_down_to_it():
    play = game(japanese("zero", level=4), allied("hurricane", level=6), phones=1)
    fly(play, "Zero")
    fly(play, "Hurricane", "stall")
    play.do("next")
    play.do("next", seat=1)
    play.do("stall", "Hurricane", {"stall": 3})
    play.do("next", seat=2)
    assert play.table.turn == 1
    assert play.offered("fire", "Zero")


def test_a_late_order_and_coming_clear_of_cloud_also_ask_again():
    play = duel(phones=1)
    fly(play, "Zero")
    play.do("next", force=True)
    play.do("next", seat=1)
    fly(play, "Hurricane", "dive")
    assert dock(play, 1) == "Ready"
    play.do("cloud", "Hurricane")
    play.do("next", seat=1)
    play.do("cloud", "Hurricane")
    assert dock(play, 1) == "Ready"


def test_going_on_without_a_stall_or_a_loop_says_what_will_happen_and_does_that():
    play = duel()
    fly(play, "Hurricane", stunt="loop")
    play.do("next")
    fly(play, "Zero", "stall")
    with pytest.raises(Forbidden, match=r"Otherwise Zero stays at level 3 .* and Hurricane gives up its Loop"):
        play.do("next")
    play.do("next", force=True)
    assert (play["Zero"].count("level"), play["Hurricane"].marker("run-up")) == (3, None)
    assert play.offered("stall", "Zero")


@pytest.mark.parametrize("ending", ["next", "end"])
def test_an_ending_names_the_wreck_that_loses_its_last_attack(ending):
    play = duel()
    shoot(play, "Hurricane", "Zero", {"hit": 1, "damage": 1}, range=4)
    assert debts.warning(play.table) == "If you end it now, Zero loses its last attack."
    play.do(ending)
    assert (play.table.winner, "Zero loses its last attack" in play.log()) == ("allied", True)


def test_a_seat_that_was_ready_is_asked_again_when_adjust_brings_a_target_back():
    play = game(japanese("zero"), allied("hurricane"), allied("wildcat"), phones=1)
    play.do("next", force=True)
    play.do("leave", "F4F")
    play.do("next", seat=1)
    play.do("adjust", "F4F", what="status", value="flying")
    assert dock(play, 1) == "Ready"
