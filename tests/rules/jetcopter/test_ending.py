"""When the turn's button invites a tap, when the fight can be ended, and what its end waits for."""

from dataclasses import replace

import pytest

from companion.rules.arrivals import Arrival
from companion.rules.conditions import DAMAGED, Count, HasFired, Planes, Points, TurnReached
from companion.rules.jetcopter import sheet
from companion.rules.jetcopter.missions import FREE
from companion.rules.missions import Entry, Mission
from companion.rules.outcomes import Decided, LastSide
from companion.rules.refusals import Forbidden
from tests.cast import Play
from tests.docks import dock
from tests.rules.jetcopter.hangar import critical, duel, shoot


def free_game(**terms):
    return replace(FREE, key="our-own", **terms)


def relief(when):
    """A duel in which a second Outlaw, Kite, waits in reserve."""
    arrival = Arrival("The relief", Planes(name="Kite"), when, place="the on-ramp")
    kite = Entry("outlaws", "small", "Kite", options={"reserve": True, "altitude": "high"})
    return duel(extra=[kite], mission=free_game(arrivals=(arrival,)))


@pytest.mark.django_db
def test_a_critical_is_named_before_the_game_is_ended_from_the_menu():
    play = duel(kind=Play)
    shoot(play, damage=6)
    assert dock(play) == "Next turn, idle"
    with pytest.raises(Forbidden, match="still to come for Crow"):
        play.do("end")
    critical(play, "none")
    assert dock(play) == "Next turn"
    play.do("end")
    assert play.table.over


@pytest.mark.django_db
def test_next_turn_is_idle_only_in_the_turn_in_which_a_bomb_lands():
    play = duel(hawk={"bombs": 1}, kind=Play)
    play.do("bomb", "Hawk", {"to-hit": 6}, phase=6)
    assert dock(play) == "Next turn"
    play.do("next")
    assert dock(play) == "Next turn, idle"


def test_with_the_sky_cleared_the_cars_can_fight_on_until_the_host_ends_it():
    play = duel(phones=1)
    play.do("leave", "Crow")
    play.do("next")
    assert not play.table.over
    assert play.prompts(1) == "The air battle is over. End the fight, or play on with the cars."
    assert play.prompts(2) == "The air battle is over. The host can end the fight, or play on with the cars."
    assert (play.offered("finish", seat=1), play.offered("finish", seat=2)) == (True, False)


def test_a_turn_limit_offers_the_end_in_its_last_turn_and_ever_after():
    play = duel(mission=free_game(ends_when=TurnReached(2)))
    assert not play.offered("finish")
    play.do("next")
    assert play.prompts() == "This is the mission's last turn. End the fight once it is played out."
    play.do("next")
    assert play.prompts() == "The mission has reached its end. End the fight, or play on."
    play.do("finish")
    assert play.table.over


def test_a_jetcopter_whose_driver_is_dead_can_still_count_as_damaged():
    outcome = Decided(Count(Planes("outlaws", states=(DAMAGED,)), at_least=1), "ops", "First blood.")
    play = duel(mission=free_game(outcomes=(outcome,)))
    critical(play, "crew", {"crew": 1})
    play.do("wound", "Crow", result="killed")
    assert not play.offered("finish")
    shoot(play, damage=5)
    assert play.prompts().endswith("The mission has reached its end. End the fight, or play on.")
    play.do("finish")
    assert (play.table.winner, play.table.verdict) == ("ops", "First blood.")


def test_a_landed_jetcopter_is_in_play_until_it_is_stranded():
    play = duel({"altitude": "ground"}, {"altitude": "ground"}, mission=free_game(outcomes=(LastSide("Last one."),)))
    play.do("note", "Crow", switches=["engine out"])
    play.do("finish")
    assert (play.table.winner, play.table.verdict) == ("ops", "Last one.")


def test_a_mission_with_no_terms_of_its_own_is_won_on_points():
    play = duel(mission=Mission("plain", "Plain", "", FREE.sides))
    play.do("adjust", "Crow", what="status", value="destroyed")
    play.do("finish")
    assert (play.table.winner, play.table.verdict) == ("ops", "Ahead on points, 2 VP† to 0.")


def test_a_reserve_on_its_way_keeps_the_fight_open_and_enters_at_its_own_altitude():
    play = relief(when=TurnReached(2))
    play.do("leave", "Crow")
    assert not play.offered("finish")
    play.do("next")
    assert (play["Kite"].flying, sheet.altitude(play["Kite"])) == (True, "high")


def test_a_reserve_that_may_never_come_does_not_keep_the_fight_open():
    play = relief(when=Points("ops", at_least=50))
    play.do("leave", "Crow")
    assert play.offered("finish")


@pytest.mark.parametrize(("action", "choices"), [("bomb", {"phase": 1}), ("dump", {})])
def test_bombs_and_mines_count_as_opening_fire(action, choices):
    outcome = Decided(HasFired("ops"), "outlaws", "The truce was broken.")
    play = duel({"bombs": 1, "mines": 1, "altitude": "medium"}, mission=free_game(outcomes=(outcome,)))
    assert not play.offered("finish")
    play.do(action, "Hawk", {"to-hit": 1}, **choices)
    assert play.offered("finish")
