"""Each rule refuses what is illegal with no form before it, even when the players try to force it."""

from dataclasses import replace
from fractions import Fraction

import pytest

from companion.rules import engine
from companion.rules.dice import Dice, RollNeeded
from companion.rules.refusals import Forbidden, Refusal
from companion.rules.squadron import gunfire, orders, sheet, strikes
from companion.rules.squadron.flight import Order
from tests.rules.squadron.games import allied, fly, game, japanese, shoot

ZERO, PEGGY, KATE, TORPEDO_KATE, WILDCAT, CRUISER, DEPOT = range(1, 8)
SHOT = {"target": WILDCAT, "clock": 6, "range": "3"}
RUN = {"target": CRUISER, "cloud": False}


def raid(**how):
    return game(
        japanese("zero"),
        japanese("peggy"),
        japanese("kate", "Kate", load=1),
        japanese("kate", "Torpedo Kate"),
        allied("wildcat"),
        allied("cruiser", aa=2),
        allied("ground"),
        **how,
    )


def forced(play, action, plane, dice=None, **choices):
    """The table after calling a rule itself, with none of the engine's checks before it."""
    table = replace(play.table, forcing=True)
    return table.rulebook.rule[action].resolve(table, table.plane(plane), dice or Dice(secret="fixed"), **choices)


def refusal(play, action, plane, **choices):
    with pytest.raises(Refusal) as refused:
        forced(play, action, plane, **choices)
    return str(refused.value)


@pytest.mark.parametrize(
    ("action", "plane", "choices", "cause"),
    [
        ("order", ZERO, {"pitch": "land", "turn": 0}, "The move must be one of: level, climb, dive, stall."),
        ("order", ZERO, {"pitch": "wait", "turn": 0}, "The move must be one of"),
        ("order", ZERO, {"pitch": "level", "turn": 42}, "The turn must be a whole number from -41 to 41."),
        ("order", ZERO, {"pitch": "stall", "turn": 0, "stunt": "loop"}, "part of a level move, a climb or a dive"),
        ("order", ZERO, {"pitch": "level", "turn": 0, "stunt": "loop", "facing": 3}, "from 4 to 8"),
        ("order", KATE, {"pitch": "level", "turn": 0, "stunt": "split-s"}, "The Kate cannot loop"),
        ("order", CRUISER, {"pitch": "level", "turn": 0}, "Cruiser is not an aircraft in the fight."),
        ("fire", ZERO, {**SHOT, "target": KATE}, "The target must be one of: F4F."),
        ("fire", ZERO, {**SHOT, "target": CRUISER}, "The target must be one of: F4F."),
        ("fire", ZERO, {**SHOT, "clock": 13}, "from 1 to 12"),
        ("fire", ZERO, {**SHOT, "range": "5"}, "The range must be one of: 2, 3, 4, 6."),
        ("fire", ZERO, {**SHOT, "gap": 2}, "level against yours must be one of: -1, 0, 1."),
        ("fire", ZERO, {**SHOT, "inverted": True}, "Being inverted cannot be chosen"),
        ("fire", PEGGY, SHOT, "Choose at least one mount."),
        ("fire", PEGGY, {**SHOT, "mounts": [6]}, "mounts must be one of: 1, 2, 3, 4, 5."),
        ("fire", PEGGY, {**SHOT, "mounts": [1, 1]}, "the same choice twice"),
        ("fire", CRUISER, {**SHOT, "target": ZERO}, "can fire only AA"),
        ("aa", ZERO, {"target": WILDCAT}, "has no AA"),
        ("aa", DEPOT, {"target": ZERO}, "no guns left"),
        ("aa", CRUISER, {"target": WILDCAT}, "The target must be one of: Zero"),
        ("aa", CRUISER, {"target": ZERO, "sites": 3}, "from 1 to 2"),
        ("bomb", ZERO, RUN, "Zero carries no bombs."),
        ("bomb", KATE, {**RUN, "target": WILDCAT}, "The target must be one of: Cruiser, Target."),
        ("bomb", KATE, {**RUN, "bombs": 2}, "from 1 to 1"),
        ("bomb", KATE, {**RUN, "level": 6}, "from 2 to 5"),
        ("torpedo", KATE, RUN, "Kate carries no torpedo."),
        ("torpedo", TORPEDO_KATE, {**RUN, "target": DEPOT}, "The target must be one of: Cruiser."),
        ("stall", ZERO, {}, "Zero has no stall to roll."),
        ("cloud", CRUISER, {}, "not an aircraft in the fight"),
        ("leave", CRUISER, {}, "not an aircraft in the fight"),
        ("start-up", ZERO, {}, "not an aircraft that has landed"),
    ],
)
def test_a_choice_that_is_not_open_is_refused_with_its_cause(action, plane, choices, cause):
    assert cause in refusal(raid(), action, plane, **choices)


@pytest.mark.parametrize(
    ("action", "plane", "choices"),
    [
        ("fire", ZERO, SHOT),
        ("aa", CRUISER, {"target": ZERO}),
        ("bomb", KATE, RUN),
        ("torpedo", TORPEDO_KATE, RUN),
        ("cloud", ZERO, {}),
        ("leave", ZERO, {}),
    ],
)
def test_nothing_is_done_before_the_orders_are_revealed_or_after_the_end(action, plane, choices):
    assert "after the orders are revealed" in refusal(raid(phones=1), action, plane, **choices)
    play = raid()
    assert forced(play, action, plane, **choices).lines
    play.do("end")
    assert refusal(play, action, plane, **choices) == "The game is over."


def test_a_mount_fires_once_and_then_the_order_stands():
    play = raid()
    fly(play, "Zero")
    shoot(play, "Zero", "F4F", {"hit": 0}, range=6)
    shoot(play, "Peggy", "F4F", {"hit": 0}, clock=12, mounts=[1])
    assert refusal(play, "fire", ZERO, **SHOT) == "Zero has no guns left to fire this turn."
    assert "must be one of: 2, 3, 4, 5." in refusal(play, "fire", PEGGY, **SHOT, mounts=[1, 2])
    assert "can no longer be changed" in refusal(play, "order", ZERO, pitch="dive", turn=0)


def test_a_choice_cannot_contradict_an_order_that_was_flown():
    play = raid()
    for who in ("Zero", "Kate", "Torpedo Kate"):
        fly(play, who)
    fly(play, "F4F", "dive")
    assert "cannot be chosen" in refusal(play, "fire", ZERO, **SHOT, gap=0)
    assert "cannot be chosen" in refusal(play, "bomb", KATE, **RUN, level=2)
    assert "cannot be chosen" in refusal(play, "torpedo", TORPEDO_KATE, **RUN, level=2)
    assert forced(play, "fire", ZERO, **SHOT, gap=-1) == forced(play, "fire", ZERO, **SHOT)
    assert forced(play, "bomb", KATE, **RUN, diving=True) == forced(play, "bomb", KATE, **RUN)


def test_a_facing_with_no_stunt_is_dropped():
    table = forced(raid(), "order", ZERO, pitch="level", turn=1, facing=4)
    assert sheet.order_of(table.plane(ZERO), 1) == Order(turn=1)


def test_what_the_players_could_play_out_can_still_be_forced():
    play = raid()
    with pytest.raises(Forbidden, match="allows at most 6 points"):
        orders.give_order(play.table, play["Zero"], Dice(), "level", 7)
    assert "Overruled: A move of 6″" in forced(play, "order", ZERO, pitch="level", turn=7).lines[0].text


def test_a_firer_whose_order_is_on_paper_is_taken_to_have_rolled_when_a_level_move_would():
    play = game(allied("corsair"), japanese("zero", level=4))
    fly(play, "F4U", stunt="loop")
    play.do("next")
    with pytest.raises(RollNeeded) as needed:
        forced(play, "fire", 1, Dice(), target=2, clock=6, range=3)
    assert needed.value.ask.quote.needs == 2


def test_a_shot_given_as_an_aim_may_be_at_any_distance_in_reach_and_is_checked_too():
    play = raid()
    aim = gunfire.Aim(target=WILDCAT, clock=6, range=Fraction(5), mounts=(1,))
    after = gunfire.fire(play.table, play["Zero"], Dice({"hit": 0}), aim)
    assert after.lines[-1].text == "20mm cannon, 2 at 3+: no hits."
    with pytest.raises(Refusal, match="up to 6″"):
        gunfire.fire(play.table, play["Zero"], Dice(), replace(aim, range=Fraction(7)))
    with pytest.raises(Refusal, match="The target must be one of"):
        gunfire.fire(play.table, play["Zero"], Dice(), replace(aim, target=KATE))
    with pytest.raises(Refusal, match="no guns left"):
        gunfire.fire(after, play["Zero"], Dice(), aim)


def test_a_bomb_is_dropped_once_even_through_a_sheet_from_before_the_run():
    play = raid()
    after = strikes.drop_bombs(play.table, play["Kate"], Dice({"strike": 1}), **RUN)
    with pytest.raises(Refusal, match="Kate carries no bombs"):
        strikes.drop_bombs(after, play["Kate"], Dice({"strike": 1}), **RUN)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (japanese("kate", level=6), "Starting level must be a whole number from 1 to 5."),
        (japanese("kate", load=2), "Load must be one of: 0, 1, torpedo."),
        (japanese("zero", load="cargo"), "Load must be one of"),
        (allied("devastator", gun="20mm"), "Choice of gun must be one of: .50, .30."),
        (allied("boat", damage=0), "Damage rating must be"),
        (allied("boat", aa=7), "AA sites must be"),
        (allied("boat", aa_dice="3"), "Dice for each AA site must be"),
    ],
)
def test_a_set_up_choice_that_is_not_open_is_refused(entry, cause):
    with pytest.raises(Refusal, match=cause):
        engine.start("squadron", "free", forces=[entry])


def test_set_up_choices_that_are_left_out_take_their_usual_values():
    forces = [allied("devastator"), allied("p-38", reserve=True), japanese("zero"), japanese("aa")]
    assert [plane.options for plane in engine.start("squadron", "free", forces=forces).planes] == [
        {"level": 3, "load": "torpedo", "gun": ".50"},
        {"level": 3, "load": 4, "reserve": True},
        {"level": 3},
        {"damage": 1, "aa": 1, "aa_dice": 3},
    ]
