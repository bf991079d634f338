import pytest

from companion.rules.jetcopter import sheet
from companion.rules.refusals import Forbidden
from tests.rules.jetcopter.hangar import critical, duel, shoot


def engine_out(**crow):
    play = duel(crow=crow)
    critical(play, "engine", switches=["engine out"])
    return play


def test_a_jetcopter_can_land_be_shot_at_on_the_ground_and_take_off():
    play = duel()
    play.do("fly", "Crow", altitude="ground", speed=10, units=7)
    assert "reaches the ground at 17 mph" in play.log()
    play.do("land", "Crow", outcome="safe")
    shoot(play, distance=5)
    assert "needs 3‡," in play.log()
    assert not play.offered("finish")
    play.do("fly", "Crow", altitude="noe", speed=20)
    assert play["Crow"].flying


def test_each_move_with_the_engine_out_costs_10_mph_an_altitude_test_and_a_control_roll():
    play = engine_out(speed=15)
    assert "altitude test at +2" in play.form("descend", "Crow").notice
    play.do("descend", "Crow", altitude="low")
    with pytest.raises(Forbidden, match="owes the control roll"):
        play.do("descend", "Crow", altitude="noe")
    assert sheet.speed(play["Crow"]) == 5
    play.do("control", "Crow")
    play.do("descend", "Crow", altitude="noe")
    assert (sheet.speed(play["Crow"]), sheet.altitude(play["Crow"])) == (0, "noe")


def test_a_manoeuvre_with_the_engine_out_is_forbidden_and_puts_3_on_one_control_roll():
    play = engine_out()
    with pytest.raises(Forbidden, match="cannot manoeuvre"):
        play.do("fly", "Crow")
    play.do("fly", "Crow", force=True)
    assert "control roll at +3" in play.form("control", "Crow").notice
    play.do("control", "Crow")
    assert "+3" not in play.form("control", "Crow").notice


def test_a_dead_engine_lands_with_the_gears_modifier_and_is_out_of_the_fight_unscored():
    play = engine_out()
    critical(play, "gear", {"gear": 2})
    play.do("descend", "Crow", altitude="ground")
    assert not play.offered("land", "Crow")
    play.do("control", "Crow")
    assert "landing roll at +1" in play.prompts()
    with pytest.raises(Forbidden, match="still to come for Crow"):
        play.do("finish")
    play.do("land", "Crow", outcome="safe")
    play.do("finish")
    assert (play["Crow"].fate, play.table.winner) == ("damaged", "")


@pytest.mark.parametrize(
    ("switches", "kept", "gear", "reason"),
    [(["no driver"], True, 1, "needs a driver"), ([], False, 1, "in control"), ([], True, 6, "gear destroyed")],
)
def test_some_landings_can_only_be_crashes(switches, kept, gear, reason):
    play = engine_out()
    critical(play, "bodywork", switches=switches)
    critical(play, "gear", {"gear": gear})
    play.do("descend", "Crow", altitude="ground")
    play.do("control", "Crow", kept=kept)
    with pytest.raises(Forbidden, match=reason):
        play.do("land", "Crow", outcome="safe")
    play.do("land", "Crow", outcome="crash")
    play.do("hit", "Crow", {"damage": 4}, face="floor", modifier=3)
    assert (play["Crow"].status, play["Crow"].count("points")) == ("landed", 26)


def test_with_no_rotors_it_falls_a_level_each_move_at_full_speed_and_the_last_to_hit_it_scores():
    play = duel()
    shoot(play, damage=6)
    critical(play, "rotors", {"rotors": 11})
    with pytest.raises(Forbidden, match="must come down"):
        play.do("leave", "Crow")
    play.do("fall", "Crow")
    assert (sheet.altitude(play["Crow"]), sheet.speed(play["Crow"])) == ("noe", 60)
    play.do("fall", "Crow")
    assert "rams the ground" in play.prompts()
    play.do("land", "Crow", outcome="wreck")
    assert "Hawk downed Crow" in [score.reason for score in play.table.scores.values()]


def test_adjusting_the_status_moves_the_altitude_with_it():
    play = duel()
    play.do("adjust", "Crow", what="status", value="landed")
    assert sheet.altitude(play["Crow"]) == "ground"
    play.do("adjust", "Crow", what="status", value="flying")
    assert sheet.altitude(play["Crow"]) == "noe"


def test_the_odd_mph_stay_when_the_tens_are_tapped_after_them():
    play = duel()
    taps = {"was-speed": 60, "units": 5, "speed": 80}
    assert play.form("fly", "Crow", **taps).confirm == "Done: Low, 85 mph"
    play.do("fly", "Crow", **taps)
    assert sheet.speed(play["Crow"]) == 85
