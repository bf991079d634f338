"""A plane with no engine left."""

import pytest

from companion.rules.refusals import Forbidden
from companion.rules.reich.debrief import fate_words
from companion.rules.reich.missions import ALLIES, LUFTWAFFE
from companion.rulesets.reich.card import card
from tests.cast import MemoryPlay
from tests.rules.reich.sky import shoot

ALL_ENGINES = {f"engine_{number}": 6 for number in range(1, 5)}


@pytest.fixture
def play():
    """The starter, in which the Sturmbock has shot out all of Able's engines."""
    play = MemoryPlay("reich", "starter")
    shoot(play, "Sturmbock", "Able")
    play.do("damage", "Able", **ALL_ENGINES)
    return play


def badges(play, who):
    return [words for words, _ in card(play.table, play[who])["flags"]]


def test_a_gliding_bomber_is_out_of_formation_until_it_gets_an_engine_back(play):
    assert badges(play, "Able") == ["Out of formation", "Gliding‡"]
    assert not play.offered("formation", "Able")
    with pytest.raises(Forbidden, match="not a heavy bomber in formation"):
        shoot(play, "Gustav", "Able", weapon="wgr21", range=2)
    play.do("adjust", "Able", what="engine_1", value=2)
    assert badges(play, "Able") == ["In formation"]


def test_a_wreck_does_not_glide(play):
    play.do("other-damage", "Able", tail=12)
    assert badges(play, "Able") == []


def clear_the_sky(play):
    """Leave the Luftwaffe on 0 VP, and with nothing on the map."""
    for name in ("Sturmbock", "Gustav", "Schwalbe"):
        play.do("leave", name)


def test_a_glide_never_holds_up_a_turn(play):
    play.do("next")
    assert (play.table.turn, play["Able"].flying) == (2, True)


@pytest.mark.parametrize("ending", ["next", "end"])
def test_each_ending_asks_about_a_glider_and_going_on_lands_it(play, ending):
    clear_the_sky(play)
    assert "Able has no engine. How does its glide end?" in play.prompts()
    with pytest.raises(Forbidden, match=r"how its glide ends\. Otherwise Able is lost in a forced landing"):
        play.do(ending)
    play.do(ending, force=True)
    assert [score.reason for score in play.table.scores.values()] == ["Sturmbock downed Able", "Baker survived"]
    assert (play.table.winner, play.table.verdict) == (LUFTWAFFE, "Ahead on points, 4 VP† to 2.")
    assert fate_words(play.table, play["Able"]) == "forced landing"


@pytest.mark.parametrize(
    ("answer", "winner", "words"),
    [
        ("It is down", LUFTWAFFE, "forced landing"),
        ("Bail out", LUFTWAFFE, "bailed out"),
        ("Glides off the map", ALLIES, "damaged"),
    ],
)
def test_each_answer_in_the_prompt_lets_the_fight_end(play, answer, winner, words):
    clear_the_sky(play)
    (prompt,) = play.ruleset.prompts(play.view())
    button = next(button for button in prompt.buttons if button.label == answer)
    play.do(button.action, button.plane, {"bail-out": 6}, **button.choices)
    play.do("next")
    assert (play.table.winner, fate_words(play.table, play["Able"])) == (winner, words)


def test_a_last_engine_lost_by_a_correction_after_the_end_asks_about_the_glide():
    play = MemoryPlay("reich", "starter")
    play.do("end")
    assert "glide" in play.form("adjust", "Mustang", what="engine", value=0).fields
    play.do("adjust", "Mustang", what="engine", value=0, **{"hit-by": play["Gustav"].number})
    assert play.table.scores["kill 3"].reason == "Gustav downed Mustang"
    assert fate_words(play.table, play["Mustang"]) == "forced landing"


def test_an_engine_given_back_undoes_a_forced_landing(play):
    play.do("end", force=True)
    play.do("adjust", "Able", what="engine_1", value=1)
    assert (play["Able"].fate, play.table.winner, play.table.vp(ALLIES)) == ("damaged", ALLIES, 4)
