"""What the rules refuse by themselves, with no form before them and with the players forcing."""

from dataclasses import replace

import pytest

from companion.rules import engine
from companion.rules.dice import Dice
from companion.rules.engine import Command
from companion.rules.gnatz import combat, initiative, plotting, sequence, sheet
from companion.rules.gnatz.combat import Aim
from companion.rules.missions import Entry
from companion.rules.refusals import Forbidden, Refusal
from tests.rules.gnatz.jets import fire, game, jet, pairs, under_way

ANVIL, BISCUIT, CINDER = 1, 2, 3
SHOT = {"target": CINDER, "weapon": "saim", "range": 3}


def step(play, action, plane, **choices):
    return engine.step(play.table, play[plane].seat, Command(action, plane, choices, force=True), Dice(secret="x"))


def call(rule, play, *plane, **choices):
    """Call a rule's function as the host, past the engine's own checks."""
    table = replace(play.table, me=play.table.seats[0], forcing=True)
    return rule(table, *map(table.plane, plane), Dice(secret="x"), **choices)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"target": BISCUIT}, "The target must be one of: Cinder, Dagger"),
        ({"weapon": "bombs"}, "The weapon must be one of"),
        ({"range": -1}, "The range must be a whole number"),
        ({"deflection": 4}, "The deflection must be a whole number from 0 to 3"),
        ({"altitude_gap": 13}, "The altitude gap must be a whole number from 0 to 12"),
        ({"decoy": 1}, "The decoy must be yes or no"),
        ({"decoy": True}, "Cinder has no flares left"),
    ],
)
def test_a_shot_that_makes_no_sense_is_refused(wrong, cause):
    play = game(*pairs()[:2], jet("red", "Cinder", flares=0), jet("red", "Dagger"))
    with pytest.raises(Refusal, match=cause):
        step(play, "fire", ANVIL, **SHOT | wrong)
    with pytest.raises(Refusal, match=cause):
        call(combat.fire, play, ANVIL, aim=Aim(**SHOT | wrong))


def test_a_second_shot_is_forbidden_even_with_the_sheet_as_it_was_before_the_first():
    play = game()
    before = play["Anvil"]
    fire(play, "Anvil", "Cinder", "cannon", 1, range=2)
    with pytest.raises(Forbidden, match="one shot"):
        combat.fire(play.table, before, Dice(secret="x"), Aim(**SHOT))


def test_the_altitude_gap_comes_from_the_sheets_and_cannot_contradict_the_plots():
    play = game(jet("blue", "Anvil", altitude=9), *pairs()[1:])
    assert "Needs 6" in step(play, "fire", ANVIL, **SHOT).lines[1].text
    assert "Needs 3" in step(play, "fire", ANVIL, **SHOT, altitude_gap=0).lines[1].text
    for name in ("Anvil", "Cinder"):
        play.do("plot", name, code="left-1")
    with pytest.raises(Refusal, match="the altitude gap is 3"):
        step(play, "fire", ANVIL, **SHOT, altitude_gap=0)


def test_the_firer_cannot_spend_the_decoy_of_a_defender_with_a_phone():
    with pytest.raises(Refusal, match="Cinder's own player chooses"):
        step(under_way(), "fire", ANVIL, **SHOT, decoy=True)


def test_a_decoy_against_cannon_is_left_out():
    play, burst = game(), SHOT | {"weapon": "cannon"}
    assert step(play, "fire", ANVIL, **burst, decoy=True) == step(play, "fire", ANVIL, **burst)


def test_a_defender_cannot_drop_a_decoy_that_has_run_out_since_the_launch():
    play = under_way()
    fire(play, "Anvil", "Cinder", "saim")
    play.do("adjust", "Cinder", what="flares", value=0)
    with pytest.raises(Refusal, match="Cinder has no flares left"):
        step(play, "defend", CINDER, decoy=True)


@pytest.mark.parametrize(
    ("rule", "planes", "choices", "cause"),
    [
        (combat.fire, [BISCUIT], {"aim": Aim(**SHOT)}, "It is not Biscuit's move"),
        (combat.defend, [CINDER], {"decoy": False}, "no missile to answer"),
        (combat.roll_shot, [ANVIL], {}, "no answered shot"),
        (combat.drop_bomb, [ANVIL], {}, "no bombs left"),
        (combat.drop_bomb, [BISCUIT], {}, "It is not Biscuit's move"),
        (plotting.make_plot, [ANVIL], {"code": "left-1", "altitude": 2}, "cannot plot"),
        (sequence.end_move, [CINDER], {}, "It is not Cinder's move"),
        (sequence.leave, [CINDER], {}, "It is not Cinder's move"),
        (sequence.go_on, [], {}, "Still waiting for Anvil"),
        (sequence.skip, [], {}, "not waiting for another player"),
        (initiative.roll, [], {}, "once a turn"),
        (sheet.scramble, [], {}, "no skill or altitude left"),
    ],
)
def test_a_rule_refuses_out_of_its_moment(rule, planes, choices, cause):
    play = under_way(jet("blue", "Anvil"), jet("blue", "Biscuit", bombs=1), *pairs()[2:])
    with pytest.raises(Refusal, match=cause):
        call(rule, play, *planes, **choices)


@pytest.mark.parametrize(("rule", "planes"), [(sequence.end_move, [ANVIL]), (sequence.go_on, [])])
def test_nothing_moves_on_with_a_missile_in_the_air(rule, planes):
    play = under_way()
    fire(play, "Anvil", "Cinder", "saim")
    with pytest.raises(Refusal, match="A missile is in the air"):
        call(rule, play, *planes)


def test_no_shot_follows_the_end_of_the_game():
    play = game()
    play.do("end")
    with pytest.raises(Refusal, match="The game is over"):
        call(combat.fire, play, ANVIL, aim=Aim(**SHOT))


@pytest.mark.parametrize("wrong", [{"code": "left-7"}, {"code": "loop-3"}, {"code": "left"}, {"altitude": 13}])
def test_a_plot_must_be_one_that_the_pins_can_show(wrong):
    with pytest.raises(Refusal, match="must be"):
        step(game(), "plot", ANVIL, **{"code": "left-3"} | wrong)


def test_the_engine_fills_in_the_usual_set_up_choices():
    cinder = engine.start("gnatz", "starter").plane(CINDER)
    load = {"laim": 2, "maim": 2, "saim": 4, "cannon": 6, "chaff": 3, "flares": 3, "bombs": 0}
    assert cinder.options == {"model": "", "skill": "ace", "altitude": "roll", "ecm": 1, **load}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"skill": "legend"}, "Piloting skill"),
        ({"altitude": 13}, "Starting altitude"),
        ({"ecm": 4}, "ECM"),
        ({"saim": 13}, "SAIM"),
        ({"model": "W" * 31}, "at most 30 characters"),
    ],
)
def test_the_engine_refuses_a_set_up_choice_that_is_out_of_range(options, cause):
    with pytest.raises(Refusal, match=cause):
        engine.start("gnatz", "free", forces=[Entry("blue", "interceptor", options=options)])
