"""What attacks tell of a move whose order stayed on paper is kept, and limits what can follow."""

import pytest

from companion.rules import engine
from companion.rules.refusals import Forbidden
from companion.rules.squadron import sheet
from tests.rules.squadron.games import allied, asked, fly, game, japanese, shoot

MISS = {"hit": 0, "hit-2": 0}


def levels(play, *names):
    return [play[name].count("level") for name in names]


def raid(load=1, level=3):
    return game(japanese("kate", load=load, level=level), allied("cruiser", aa=1), allied("wildcat", level=2))


@pytest.mark.parametrize(
    ("attack", "load", "told"),
    [("bomb", 1, {"level": 2}), ("bomb", 1, {"diving": 1}), ("torpedo", "torpedo", {"level": 2})],
)
def test_the_level_or_dive_of_a_run_is_kept_and_rules_out_a_climb(attack, load, told):
    play = raid(load)
    play.do(attack, "Kate", {"strike": 1}, **told)
    assert "Kate is down to level 2." in play.log()
    assert asked(shoot, play, "F4F", "Kate")[2] == 2
    with pytest.raises(Forbidden, match="Kate has made a run at level 2"):
        fly(play, "Kate", "climb")
    with pytest.raises(Forbidden, match="Kate ended its run at level 2"):
        fly(play, "Kate", "level")
    play.do("next")
    assert levels(play, "Kate") == [2]


def test_the_order_of_a_run_entered_afterwards_does_not_dive_twice():
    play = raid(level=4)
    play.do("bomb", "Kate", {"strike": 1}, diving=1)
    with pytest.raises(Forbidden, match="bombing run, which is straight"):
        fly(play, "Kate", "dive", 1)
    play.do("order", "Kate", turn=0)
    assert (str(sheet.order_of(play["Kate"], 1)), levels(play, "Kate")) == ("Dive", [3])


def test_a_dive_costs_a_level_in_the_engine_too():
    command = engine.Command("bomb", 1, {"target": 2, "cloud": False, "diving": True})
    assert engine.step(raid(level=4).table, 1, command, engine.Dice({"strike": 1})).plane(1).count("level") == 3


def test_a_run_mends_a_level_that_was_out_of_date_and_aa_then_reaches_it():
    play = raid(level=5)
    play.do("bomb", "Kate", {"strike": 1}, level=2)
    assert asked(play.do, "aa", "Cruiser") == ("AA hits", 3, 6)
    fly(play, "Kate")
    assert levels(play, "Kate") == [2]


def test_a_second_run_in_the_turn_is_made_from_the_same_dive():
    play = game(allied("p-38", level=4), japanese("cruiser"))
    play.do("bomb", "P-38J", {"strike": 1}, diving=1, bombs=1)
    assert not {"level", "diving"} & set(play.form("bomb", "P-38J").fields)
    assert asked(play.do, "bomb", "P-38J", bombs=1) == ("To hit", 1, 4)


@pytest.mark.parametrize(("was", "now", "chosen", "level"), [("False", 1, 4, 3), ("1", 0, 3, 4), ("False", 1, 2, 2)])
def test_ticking_diving_moves_the_level_unless_the_player_chose_one(was, now, chosen, level):
    form = raid(level=4).form("bomb", "Kate", diving=now, level=chosen, **{"was-diving": was})
    assert form.is_valid()
    assert form.cleaned_data["level"] == level


def test_an_aircraft_on_the_ground_makes_no_run():
    with pytest.raises(Forbidden, match="Kate began the turn on the ground"):
        raid(level=1).do("bomb", "Kate")


@pytest.mark.parametrize("told", [{}, {"gap": 0}, {"gap": 1}])
def test_a_zero_on_the_ground_cannot_fire_at_level_6(told):
    play = game(japanese("zero", level=1), allied("wildcat", level=6))
    (target,) = play.form("fire", "Zero").fields["target"].choices
    assert target.forbidden == "F4F is at least 2 levels above."
    for firer, victim in (("Zero", "F4F"), ("F4F", "Zero")):
        with pytest.raises(Forbidden, match="is at least 2 levels"):
            shoot(play, firer, victim, **told)


def test_only_the_gaps_that_this_turns_moves_allow_are_open():
    play = game(japanese("kate", level=2), allied("avenger", level=4))
    assert [gap.value for gap in play.form("fire", "Kate").fields["gap"].choices if not gap.forbidden] == [1]
    with pytest.raises(Forbidden, match="cannot put Avenger on the same level"):
        shoot(play, "Kate", "Avenger", clock=12, range=4, gap=0)


def test_a_gap_from_a_known_level_gives_the_other():
    play = game(japanese("zero", level=4), allied("wildcat", level=4))
    fly(play, "Zero")
    shoot(play, "Zero", "F4F", MISS, gap=-1)
    assert levels(play, "Zero", "F4F") == [4, 3]
    fly(play, "F4F", "dive")
    play.do("next")
    assert levels(play, "Zero", "F4F") == [4, 3]


def test_a_gap_between_two_unknown_levels_serves_the_return_fire_and_waits_for_either_order():
    play = game(japanese("zero", level=4), allied("wildcat", level=4))
    shoot(play, "Zero", "F4F", MISS, gap=-1)
    assert play.form("fire", "F4F").fields["gap"].initial == 1
    assert "Zero or F4F has changed level" in play.prompts()
    fly(play, "F4F")
    assert "changed level" not in play.prompts()
    play.do("next")
    assert levels(play, "Zero", "F4F") == [5, 4]


@pytest.mark.parametrize(("type", "inverted", "afterwards"), [("corsair", 1, 5), ("hurricane", 0, None)])
def test_still_inverted_is_kept_into_the_next_turn(type, inverted, afterwards):
    play = game(allied(type, "Looper"), japanese("zero", level=4))
    play.table = play.table.mark(1, sheet.INVERTED, value=2 if inverted else 0)
    shoot(play, "Looper", "Zero", MISS, range=4 if type == "hurricane" else 6, inverted=inverted)
    play.do("next")
    assert sheet.attitude(play["Looper"]).inverted_for == afterwards


def test_an_early_reveal_asks_for_the_missing_order_and_names_the_default():
    play = game(japanese("zero"), allied("wildcat"), phones=1)
    fly(play, "Zero")
    play.do("next", force=True)
    assert "F4F had no order at the reveal. Unless it is given one, it flies straight and level." in play.prompts(2)
    fly(play, "F4F", "dive")
    assert "no order" not in play.prompts(2)
