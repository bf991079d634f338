import pytest

from companion.rules.refusals import Forbidden
from tests.rules.jetcopter.hangar import duel, flags

HIT = {"to-hit": 6}


@pytest.mark.parametrize(
    ("altitude", "phase", "phases", "when"),
    [
        ("noe", 4, 6, "at once"),
        ("low", 2, 6, "in phase 3"),
        ("high", 3, 6, "in phase 6"),
        ("high", 5, 6, "in phase 2 of turn 2"),
        ("medium", 3, 4, "in phase 1 of turn 2"),
        ("high", 1, 1, "in phase 1 of turn 4"),
    ],
)
def test_a_bomb_says_when_it_lands(altitude, phase, phases, when):
    play = duel({"bombs": 1, "altitude": altitude})
    play.do("bomb", "Hawk", HIT, phase=phase, phases=phases)
    assert f"lands {when} (Ground, on target)" in play.prompts()
    assert not play.offered("bomb", "Hawk")


def test_a_bomb_at_a_moving_car_is_at_minus_1_and_a_miss_scatters():
    play = duel({"bombs": 2, "altitude": "medium"})
    play.do("bomb", "Hawk", {"to-hit": 3}, phase=1)
    play.do("bomb", "Hawk", {"to-hit": 3}, phase=2, moving=False)
    assert "phase 3 (Ground, scattered)" in play.prompts()
    assert "phase 4 (Ground, on target)" in play.prompts()


def test_a_bomb_cannot_fall_on_a_jetcopter_at_its_own_level_below_high():
    with pytest.raises(Forbidden, match="from Medium on a target at Medium"):
        duel({"bombs": 1, "altitude": "medium"}, {"altitude": "medium"}).do("bomb", "Hawk", HIT, target="Crow")


def test_a_bomb_outlasts_its_dropper_holds_up_the_end_and_hits_the_roof():
    play = duel({"bombs": 1, "altitude": "high"}, {"armour_roof": 1})
    play.do("bomb", "Hawk", HIT, target="Crow", phase=1)
    play.do("adjust", "Hawk", what="status", value="destroyed")
    play.do("next")
    assert "was due in phase 2 of turn 1" in play.prompts()
    with pytest.raises(Forbidden, match="a bomb"):
        play.do("finish")
    play.do("bomb-lands", "Hawk", {"damage": 2}, target="Crow")
    assert play["Crow"].count("points") == 21
    assert "bomb" not in play.prompts()


def test_a_target_that_has_changed_altitude_is_not_under_the_bomb():
    play = duel({"bombs": 1, "altitude": "high"})
    play.do("bomb", "Hawk", HIT, target="Crow", phase=1)
    play.do("fly", "Crow", altitude="noe")
    with pytest.raises(Forbidden, match="goes off at Low"):
        play.do("bomb-lands", "Hawk", {"damage": 2}, target="Crow")
    play.do("bomb-lands", "Hawk", target="nothing")
    assert "hits nothing" in play.log()


def test_passives_are_laid_from_noe_only():
    play = duel({"smoke": 2})
    with pytest.raises(Forbidden, match="only from NOE"):
        play.do("passive", "Hawk")
    play.do("fly", "Hawk", altitude="noe")
    play.do("passive", "Hawk")
    assert play["Hawk"].count("smoke") == 1
    assert not play.offered("dump", "Hawk")


def test_mines_emptied_on_a_jetcopter_one_level_down_do_plain_damage_and_check_its_rotors():
    play = duel({"mines": 3, "altitude": "medium"})
    play.do("dump", "Hawk", {**HIT, "damage": 5, "rotors": 8})
    assert (play["Hawk"].count("mines"), play["Crow"].count("points")) == (0, 28)
    assert "Rotors damaged" in flags(play)


@pytest.mark.parametrize("altitude", ["low", "high"])
def test_spikes_need_the_target_exactly_one_level_down(altitude):
    with pytest.raises(Forbidden, match="exactly one level below"):
        duel({"spikes": 1, "altitude": altitude}).do("dump", "Hawk", HIT, target="Crow")


def test_the_log_marks_a_bombs_number_as_resting_on_a_stand_in():
    play = duel(hawk={"bombs": 1})
    play.do("bomb", "Hawk", {"to-hit": 6}, phase=1)
    assert "needs 3†, rolls 6" in play.log()
