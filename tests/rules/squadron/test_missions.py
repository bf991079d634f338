"""What the terms that all missions share mean in Flight Squadron."""

from dataclasses import replace

import pytest

from companion.rules.arrivals import Arrival
from companion.rules.charts import Figure
from companion.rules.conditions import DAMAGED, HasFired, Planes, Points, TurnReached
from companion.rules.missions import Reminder
from companion.rules.scoring import Ladder, Scoring
from companion.rules.sources import Source
from companion.rules.squadron.missions import FREE, STARTER
from companion.rulesets.squadron.paper import PAPER
from tests.cast import MemoryPlay
from tests.rules.squadron.games import allied, game, japanese, shoot


def own_game(*forces, **terms):
    return MemoryPlay("squadron", replace(FREE, key="our-own", **terms), forces)


def test_a_copy_of_the_starter_keeps_its_sketch():
    spots = PAPER.sketch(MemoryPlay("squadron", replace(STARTER, key="a-copy")).table).spots
    assert [(spot.plane.name, spot.across, round(spot.down, 2), spot.heading) for spot in spots[2:]] == [
        ("Kate B", 0.06, 0.83, 90),
        ("Wildcat A", 0.68, 0.35, 270),
        ("Wildcat B", 0.68, 0.65, 270),
        ("Destroyer", 0.8, 0.5, 0),
    ]


def test_a_plane_is_damaged_from_its_first_point_until_it_is_lost():
    play = game(japanese("peggy"), allied("wildcat"))
    found = []
    for left in (3, 2, 0):
        play.do("adjust", "Peggy", what="damage", value=left)
        found.append(Planes(states=(DAMAGED,)).includes(play.table, play["Peggy"]))
    assert found == [False, True, False]


@pytest.mark.parametrize(
    ("action", "who", "side"), [("aa", 3, "allied"), ("bomb", 1, "japanese"), ("torpedo", 2, "japanese")]
)
def test_aa_bombs_and_torpedoes_count_as_opening_fire(action, who, side):
    forces = japanese("kate", load=1), japanese("kate", level=2), allied("carrier", aa=1)
    play = own_game(*forces, reminders=(Reminder(HasFired(side), "It is war."),))
    assert "It is war." not in play.prompts()
    play.do(action, who, auto=True, target=1 if action == "aa" else 3)
    assert "It is war." in play.prompts()


@pytest.mark.parametrize(("when", "over"), [(TurnReached(5), False), (Points("allied", at_least=9), True)])
def test_an_empty_sky_waits_only_for_a_reserve_that_is_sure_to_come(when, over):
    arrival = Arrival("The raid", Planes("japanese"), when, "the north edge")
    play = own_game(japanese("zero", reserve=True), allied("wildcat"), arrivals=(arrival,))
    play.do("next")
    assert play.table.over is over


def test_the_last_turn_of_a_limit_is_announced():
    play = own_game(japanese("zero"), allied("wildcat"), ends_when=TurnReached(2))
    play.do("next")
    assert play.prompts() == "The fight ends with this turn."


def test_a_type_with_no_ladder_scores_its_damage_rating_beside_one_that_has():
    scoring = Scoring(ladders=(Ladder("zero", "Zero", (Figure(10, Source.CLUB),)),))
    play = own_game(japanese("zero"), allied("wildcat"), scoring=scoring)
    shoot(play, "F4F", "Zero", {"hit": 1, "damage": 1})
    shoot(play, "Zero", "F4F", {"hit": 1, "damage": 1})
    assert (play.table.vp_shown("allied"), play.table.vp_shown("japanese")) == ("10 VP*", "1 VP†")
    assert [[row.title for row in chart] for chart in PAPER.ladders(play.table)] == [["F4F Wildcat"], ["Zero #1"]]
