"""How Gnatz plays a mission that a club has written."""

from dataclasses import replace

import pytest

from companion.play.perform import actions_for
from companion.rules.arrivals import Arrival
from companion.rules.charts import Figure
from companion.rules.conditions import DAMAGED, Count, HasFired, Planes, TurnReached
from companion.rules.gnatz.missions import FREE, SIDES
from companion.rules.missions import Mission
from companion.rules.outcomes import Decided
from companion.rules.scoring import Bonus, Scoring
from companion.rules.sources import Source
from tests.rules.gnatz.jets import fire, game, initiative, jet, shoot_down

ANVIL, CINDER = jet("blue", "Anvil"), jet("red", "Cinder")


def test_a_mission_with_no_terms_of_its_own_is_won_and_sketched_as_usual():
    play = game(ANVIL, CINDER, mission=Mission("duel", "Duel", "One each.", SIDES[:2]))
    assert play.ruleset.paper.sketch(play.table).note == "Each jet points at a corner of its hex."
    play.do("leave", "Anvil")
    assert (play.table.winner, play.table.verdict) == ("red", "The last side flying.")


def test_a_game_that_is_fought_out_ends_at_once_whatever_its_turn_limit():
    play = game(ANVIL, CINDER, mission=replace(FREE, ends_when=TurnReached(5)))
    shoot_down(play, "Anvil", "Cinder")
    assert (play.table.over, play.table.turn, play.table.winner) == (True, 1, "blue")


def test_a_lone_side_flies_on_until_its_last_jet_has_gone():
    play = game(ANVIL, jet("blue", "Biscuit"))
    play.do("leave", "Anvil")
    assert not play.table.over
    play.do("leave", "Biscuit")
    assert (play.table.winner, play.table.verdict) == ("", "Level on 0 VP.")


def test_any_other_ending_waits_for_the_last_move_of_the_turn():
    first_blood = Decided(Count(Planes("red", states=(DAMAGED,)), at_least=1), "blue", "First blood.")
    play = game(ANVIL, CINDER, mission=replace(FREE, outcomes=(first_blood,)))
    initiative(play, 6, 1)
    fire(play, "Anvil", "Cinder", "cannon", 6, 4)
    play.do("adjust", "Cinder", what="fate", value="returned")
    play.do("moved", "Anvil")
    assert not play.table.over
    assert actions_for("gnatz")["next"].title(play.view(), None) == "End the fight"
    play.do("moved", "Cinder")
    assert (play.table.turn, play.table.verdict) == (1, "First blood.")


@pytest.mark.parametrize("phones", [0, 1])
def test_turns_pass_under_an_empty_sky_until_the_reserves_arrive(phones):
    everyone = Arrival("The patrol", Planes(), when=TurnReached(2), place="its own edge")
    jets = jet("blue", "Anvil", reserve=True), jet("red", "Cinder", reserve=True, skill="roll")
    play = game(*jets, mission=replace(FREE, arrivals=(everyone,)), phones=phones)
    play.do("scramble", seat=play["Cinder"].seat, rolls={"skill": 3})
    if phones:
        play.do("next")
    assert play.prompts().startswith("No jet is flying. Go on to the next turn.")
    play.do("next")
    assert (play.table.turn, len(play.table.flying)) == (2, 2)


def test_a_bomb_counts_as_opening_fire():
    truce = Decided(HasFired("blue"), "red", "Blue broke the truce.")
    play = game(jet("blue", "Anvil", bombs=1), CINDER, mission=replace(FREE, outcomes=(truce,)))
    play.do("bomb", "Anvil")
    play.do("next")
    assert play.table.verdict == "Blue broke the truce."


def test_the_printed_ladder_lists_a_bonus_beside_the_usual_kill():
    bonus = Bonus("home", "Each jet home", Planes("red"), Figure(7, Source.CLUB), "came home")
    play = game(mission=replace(FREE, scoring=Scoring(at_the_end=(bonus,))))
    (ladder,) = play.ruleset.paper.ladders(play.table)
    assert [(row.title, row.whole("vp")) for row in ladder] == [("An enemy jet shot down", 1), ("Each jet home", 7)]
