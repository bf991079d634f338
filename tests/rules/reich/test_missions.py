"""The starter's terms, and those of a club's missions where this game's own rules meet them."""

from dataclasses import replace

import pytest

from companion.rules import engine
from companion.rules.arrivals import Arrival
from companion.rules.charts import Figure
from companion.rules.conditions import DAMAGED, SURVIVED, Count, HasFired, Planes, TurnReached
from companion.rules.missions import Entry, Reminder
from companion.rules.pieces import Side
from companion.rules.reich.charts import CHARTS, VICTORY
from companion.rules.reich.missions import ALLIES, FREE, LUFTWAFFE, STARTER
from companion.rules.scoring import Bonus, Scoring
from companion.rules.sources import Source
from companion.rulesets.reich.paper import PAPER
from tests.cast import MemoryPlay
from tests.rules.reich.sky import BOMBER, STURMBOCK, sky

FORCES = (Entry(ALLIES, BOMBER, "Able"), Entry(LUFTWAFFE, STURMBOCK, "Sturmbock"))


def club_game(*more_planes, **terms):
    return MemoryPlay("reich", replace(FREE, key="our-own", forces=FORCES + more_planes, **terms))


def club_game_with_relief(side, type, when):
    relief = Entry(side, type, "Relief", options={"reserve": True})
    return club_game(relief, arrivals=(Arrival("The relief", Planes(name="Relief"), when, "the east edge"),))


def ended(table):
    return engine.step(table, 1, engine.Command("end"))


def test_the_starters_survivors_score_the_stand_in_figure():
    assert ended(engine.start("reich", "starter")).vp_shown(ALLIES) == "4 VP†"


def test_a_clubs_edit_of_the_victory_chart_reaches_the_starters_survivors_and_its_pack():
    edited = VICTORY.with_figures({("survivor", "vp"): Figure(5, Source.CLUB)})
    table = engine.start("reich", "starter", charts=CHARTS.with_chart(edited))
    assert ended(table).vp_shown(ALLIES) == "10 VP*"
    assert PAPER.ladders(table) == [edited]


def test_only_allied_bombers_score_for_surviving_and_they_may_be_of_any_type():
    converted = CHARTS["aircraft"].with_figures({("p-38", "class"): Figure("bomber", Source.CLUB)})
    forces = [Entry(ALLIES, "p-38", "Lightning"), Entry(ALLIES, "p-47"), Entry(LUFTWAFFE, BOMBER)]
    table = engine.start("reich", "starter", forces=forces, charts=CHARTS.with_chart(converted))
    assert [score.reason for score in ended(table).scores.values()] == ["Lightning survived"]


def test_the_starters_sketch_has_the_germans_behind_the_bombers():
    spots = PAPER.sketch(engine.start("reich", STARTER)).spots
    assert [(spot.plane.name, spot.across, round(spot.down, 3), spot.heading) for spot in spots] == [
        ("Able", 0.36, 0.425, 90),
        ("Baker", 0.36, 0.675, 90),
        ("Mustang", 0.4, 0.16, 90),
        ("Sturmbock", 0.06, 0.167, 90),
        ("Gustav", 0.06, 0.5, 90),
        ("Schwalbe", 0.06, 0.833, 90),
    ]


def test_a_court_martial_halves_a_bonus_too():
    bonus = Bonus("home", "Each one home", Planes(LUFTWAFFE, states=(SURVIVED,)), Figure(7, Source.CLUB), "came home")
    play = club_game(scoring=Scoring(at_the_end=(bonus,)))
    play.do("end")
    assert play.table.vp(LUFTWAFFE) == 3
    assert [row.title for row in PAPER.ladders(play.table)[1]] == ["Each one home"]


def test_a_ram_counts_as_opening_fire():
    play = club_game(reminders=(Reminder(HasFired(LUFTWAFFE), "They have attacked."),))
    play.do("adjust", "Sturmbock", what="ammo", value=0)
    assert "They have attacked." not in play.prompts()
    play.do("ram", "Sturmbock", {"ram": 1})
    assert "They have attacked." in play.prompts()


def test_a_plane_that_was_damaged_still_counts_as_damaged_once_it_is_lost():
    play = club_game()
    play.do("other-damage", "Able", tail=12)
    assert Planes(states=(DAMAGED,)).on(play.table) == [play["Able"]]


@pytest.mark.parametrize(("when", "over"), [(TurnReached(4), False), (Count(Planes(states=(DAMAGED,)), 1), True)])
def test_an_empty_sky_waits_only_for_a_reserve_that_is_sure_to_come(when, over):
    play = club_game_with_relief(LUFTWAFFE, "me109g", when)
    play.do("leave", "Sturmbock")
    play.do("next")
    assert play.table.over == over


def test_an_empty_sky_waits_for_a_plane_that_the_players_put_in_reserve():
    play = sky("p-47", "me109g")
    play.do("adjust", "me109g", what="status", value="reserve")
    play.do("next")
    assert (play.table.over, play.table.turn) == (False, 2)


def test_a_sturmbock_that_never_arrived_is_not_court_martialled():
    play = club_game_with_relief(LUFTWAFFE, STURMBOCK, TurnReached(4))
    play.do("end")
    assert play.table.verdict.endswith("Court-martialled: Sturmbock.")


def test_a_bomber_that_never_arrived_brings_no_court_martial():
    forces = (Entry(ALLIES, BOMBER, options={"reserve": True}), Entry(LUFTWAFFE, STURMBOCK))
    arrival = Arrival("The stream", Planes(ALLIES), TurnReached(4), "the west edge")
    play = MemoryPlay("reich", replace(FREE, forces=forces, arrivals=(arrival,)))
    play.do("end")
    assert play.table.verdict == "Level on 0 VP."


def three_sided_game():
    third = Entry("soviets", "p-47", "Yak")
    return club_game(third, sides=(*FREE.sides, Side("soviets", "Soviets")))


def test_with_three_sides_a_loss_scores_for_the_side_that_caused_it():
    play = three_sided_game()
    play.do("other-damage", "Sturmbock", by=play["Yak"].number, tail=6)
    assert [play.table.vp(side.key) for side in play.table.sides] == [0, 0, 2]


def test_with_three_sides_a_ram_scores_for_the_bombers_side_and_an_accident_for_none():
    play = three_sided_game()
    play.do("write-off", "Yak", pilot="dies")
    play.do("ram", "Sturmbock", {"ram": 4}, force=True)
    assert [(score.side, score.reason) for score in play.table.scores.values()] == [(ALLIES, "Sturmbock lost")]
