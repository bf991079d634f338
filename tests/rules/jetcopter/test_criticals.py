import pytest

from companion.play.perform import Invalid
from companion.rules.refusals import Forbidden, Refusal
from tests.cast import Play
from tests.rules.jetcopter.hangar import critical, duel, flags, shoot


def test_an_aerodynamics_critical_can_chain_into_the_rotor_table():
    play = duel()
    critical(play, "aerodynamics", {"aerodynamics": 4, "rotors": 7})
    assert flags(play) == ["Rotors damaged", "Rotor checks +1", "Safe speeds −5 mph"]
    assert play["Crow"].fate == "damaged"


def test_rotor_results_add_up_on_later_checks_but_only_the_worst_slows_it():
    play = duel()
    for roll in (9, 6):
        critical(play, "rotors", {"rotors": roll})
    assert flags(play) == ["Rotors severely damaged", "Rotor checks +2", "Safe speeds −10 mph"]
    play.do("rotors", "Crow", {"rotors": 9})
    assert flags(play) == ["Rotors destroyed"]


def test_control_surfaces_count_once_and_add_to_the_rotors():
    play = duel()
    for roll in (5, 6, 1, 2):
        critical(play, "aerodynamics", {"aerodynamics": roll})
    critical(play, "rotors", {"rotors": 10})
    assert flags(play)[-3:] == ["Safe speeds −10 mph", "Safe speed in turns −15 mph", "Climbs and dives cost double"]


def test_landing_gear_keeps_its_worst_result():
    play = duel()
    for roll in (1, 4, 2):
        critical(play, "gear", {"gear": roll})
    assert flags(play) == ["Gear seriously damaged: landing +3"]


def test_a_crew_critical_rolls_again_until_somebody_is_hit():
    play = duel(crow={"crew": 4})
    critical(play, "crew", {"crew": 5, "crew-2": 6, "crew-3": 3})
    assert "Gunner 2 of Crow is hit" in play.prompts()
    play.do("wound", "Crow", result="out", note="leg")
    assert flags(play) == ["Gunner 2 out"]
    assert play["Crow"].marker("note 1").text == "Gunner 2: leg"


def test_a_dead_driver_leaves_no_driver_and_an_empty_jetcopter_cannot_fire():
    play = duel()
    for roll in (1, 4):
        play.do("critical", "Hawk", {"crew": roll}, place="crew")
        play.do("wound", "Hawk", result="killed")
    assert (flags(play, "Hawk"), play["Hawk"].fate) == (["No driver", "Gunner 1 out"], "killed")
    with pytest.raises(Forbidden, match="Nobody aboard"):
        shoot(play)


@pytest.mark.django_db
def test_a_critical_as_for_cars_is_a_note_with_switches():
    play = duel(kind=Play)
    critical(play, "engine", switches=["engine out"], note="<b>seized</b>")
    critical(play, "weapons", switches=["weapon 1 lost"])
    page = play.browser().get(play.url).text
    assert "Engine: &lt;b&gt;seized" in page
    assert "Weapons hit" in page
    assert play["Crow"].marker("weapon 1 lost")
    assert flags(play) == ["Engine out"]


def test_a_full_sheet_refuses_another_note_but_not_another_critical():
    play = duel()
    for number in range(12):
        play.do("note", "Crow", note=f"dent {number}")
    with pytest.raises(Refusal, match="holds 12 notes"):
        critical(play, "fuel", note="leak")
    critical(play, "fuel")
    play.do("adjust", "Crow", what="clear note 3 0")
    critical(play, "fuel", note="leak")
    assert play["Crow"].marker("note 3").text == "Fuel: leak"


def test_a_critical_can_strike_cargo_only_while_it_is_slung():
    play = duel(crow={"cargo": "crates"})
    critical(play, "cargo", {"damage": 4})
    assert play["Crow"].count("cargo") == 7
    play.do("release", "Crow")
    with pytest.raises(Invalid):
        critical(play, "cargo", {"damage": 4})


@pytest.mark.parametrize(("called", "rotors"), [(False, "severe"), (True, "destroyed")])
def test_severe_rotors_are_checked_once_with_each_control_roll_and_at_1_more_if_it_calls_for_that(called, rotors):
    play = duel()
    critical(play, "rotors", {"rotors": 9})
    play.do("control", "Crow", {"rotors": 9}, rotor_check=called)
    assert play["Crow"].marker("rotors").text == rotors
