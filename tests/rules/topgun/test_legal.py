"""The lists of legal plots and shots are exactly what the engine takes unforced."""

import random
from dataclasses import replace
from itertools import product

import pytest

from companion.rules import engine
from companion.rules.engine import Command, Dice
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.topgun import combat, legal
from companion.rules.topgun.maneuvers import CODES
from companion.rules.topgun.missions import SCENARIOS, Scenario
from tests.recorded.replay import recordings, replay
from tests.rules.topgun.sorties import MemorySortie, memory_duel


def is_taken(table, seat, command):
    try:
        engine.step(table, seat, command, Dice(secret="fixed"))
    except Refusal:
        return False
    return True


def moments_before(actions, count):
    """Some moments of the recorded games, as (table, seat, plane), at which one of the actions was played."""
    found = [
        (table, seat, plane)
        for game in recordings("topgun")
        if not game["mission"].startswith("cowboys")
        for table, (seat, action, plane, *_) in zip(replay(game), game["steps"], strict=False)
        if action in actions
    ]
    return random.Random(0).sample(found, count)


def test_the_plots_listed_are_those_that_the_engine_takes():
    for table, seat, plane in moments_before({"plot"}, 12):
        listed = [command.choices for command in legal.plots(engine.view(table, seat)) if command.plane == plane]
        level = listed[0]["level"]
        climbs = range(-4, 5) if table.charts.on("elevation") else (0, 1)
        for code, stack, climb in product(CODES, ("", "R", "W"), climbs):
            choices = {"code": code, "stack": stack, "climb": climb, "level": level}
            assert is_taken(table, seat, Command("plot", plane, choices)) == (choices in listed), choices


def test_the_shots_listed_are_those_that_the_engine_takes():
    rng, taken = random.Random(0), 0
    for table, seat, plane in moments_before({"fire", "declare"}, 25):
        view = engine.view(table, seat)
        listed = [command for command in legal.shots(view) if command.plane == plane]
        for command in rng.sample(listed, min(len(listed), 10)):
            assert is_taken(table, seat, command)
            taken += 1
            if command.choices["hex"]:
                other = replace(command, choices={**command.choices, "angle": rng.choice((0, 1, 3, 5))})
                assert is_taken(table, seat, other) == (other in listed)
    assert taken > 100


def test_a_seat_is_listed_only_its_own_planes_and_only_what_is_open():
    play = memory_duel(mission="free-flight-school", phones=1)
    assert [(command.plane, command.choices["code"]) for command in legal.plots(play.view(1))] == [
        (1, code) for code in CODES[:30]
    ]
    assert list(legal.shots(play.view(1))) == list(legal.plots(play.view(None))) == []


def test_no_shot_is_listed_while_holding_fire_or_with_a_missile_that_lacks_its_lock():
    play = MemorySortie("mission-5")
    shots = list(legal.shots(play.view()))
    assert {(shot.plane, shot.choices["target"]) for shot in shots} == {(3, 1), (3, 2), (4, 1), (4, 2)}
    assert {shot.choices["weapon"] for shot in shots} == {"gun", "ir"}


def test_called_directly_a_shot_refuses_a_wingman_and_a_second_try():
    table = engine.start("topgun", "mission-2")
    tomcat, miss = table.plane(1), {"to-hit": 2}
    with pytest.raises(Refusal, match=r"The target must be one of: MiG-28 A, MiG-28 B\."):
        combat.fire(replace(table, forcing=True), tomcat, Dice(miss), target=2)
    fired = combat.fire(table, tomcat, Dice(miss), target=3)
    with pytest.raises(Refusal, match="F-14 A has had its shot this turn"):
        combat.fire(replace(fired, forcing=True), tomcat, Dice(miss), target=4)


def test_a_table_put_together_by_hand_plays_by_the_built_in_mission():
    laid = engine.start("topgun", "mission-7")
    table = Table("mission-7", laid.charts, laid.sides, laid.seats, laid.planes, phase=laid.phase)
    assert combat.holding_fire(table)


def test_a_scenario_sums_its_rules_up_and_one_made_of_flat_fields_goes_by_them():
    foxbats = SCENARIOS["cowboys-3"]
    assert (foxbats.acceptable_losses, foxbats.vital_type) == ({"american": 4, "soviet": 3}, "mig-25")
    assert (foxbats.bonus_side, foxbats.bonus_type, foxbats.cowboys) == ("soviet", "mig-25", True)
    model = SCENARIOS["mission-2"]
    play = MemorySortie(Scenario("ours", "Ours", "", model.sides, model.forces, hold_fire=True, disengage_at=1))
    assert "The F-14s hold fire" in play.prompts()
    play.do("adjust", 3, what="status", value="destroyed")
    assert "MiG-28 B. 1 MiGs are down: disengage." in play.prompts()
