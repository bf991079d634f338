import pytest

from companion.rules.dice import RollNeeded
from companion.rules.refusals import Forbidden, Refusal
from tests.rules.topgun.sorties import LOSE_2, MemorySortie, memory_duel


def spin(play, who="Blue"):
    play.do("control", who, {"control": 2, "facing": 4}, cause="wash")


def landing_needs(play, who):
    with pytest.raises(RollNeeded) as asked:
        play.do("land", who)
    return asked.value.ask.quote.needs


def test_a_plot_limits_the_next_and_can_be_made_again():
    play = memory_duel(mission="free-top-gun-school")
    play.do("plot", "Blue", code="5-1")
    play.do("plot", "Blue", code="5-6")
    play.next()
    with pytest.raises(Forbidden, match="slow by only 2"):
        play.do("plot", "Blue", code="5-3")


def test_a_turn_flown_on_paper_frees_the_next_plot():
    play = memory_duel(mission="free-top-gun-school")
    play.do("plot", "Blue", code="5-6")
    play.next(2)
    play.do("plot", "Blue", code="5-1")
    assert play["Blue"].count("speed") == 1


def test_the_ceiling_holds_and_the_ground_kills():
    play = memory_duel("elevation", level=5)
    play.do("plot", "Blue", code="5-1", climb=3)
    with pytest.raises(Forbidden, match="crashes"):
        play.do("plot", "Red", code="5-1", climb=-3)
    play.do("plot", "Red", code="5-1", climb=-3, force=True)
    assert (play["Blue"].count("level"), play["Red"].destroyed) == (6, True)


def test_the_app_asks_for_a_level_that_it_has_lost_track_of():
    play = memory_duel("elevation")
    assert "level" not in play.form("plot", "Blue").fields
    play.next()
    play.do("plot", "Blue", code="5-3", level=5, climb=-1)
    assert play["Blue"].count("level") == 4


@pytest.mark.parametrize(
    ("cause", "roll", "spins"), [("wash", 3, 0), ("wash", 2, 1), ("collision", 4, 0), ("collision", 3, 1)]
)
def test_control_is_rolled_once_a_turn(cause, roll, spins):
    play = memory_duel()
    play.do("control", "Blue", {"control": roll, "facing": 1}, cause=cause)
    assert len(play["Blue"].marked("spin")) == spins
    assert not play.offered("control", "Blue")


def test_the_other_plane_in_a_near_collision_is_reminded():
    play = memory_duel()
    play.do("control", "Blue", {"control": 7}, cause="collision", other=2)
    with pytest.raises(Refusal, match="Red must roll"):
        play.next()
    assert play.form("control", "Red").data["cause"] == "collision"


def test_a_spin_clears_locks_and_tracking_and_the_plane_neither_fights_nor_is_fought():
    play = memory_duel()
    play.do("lock", "Blue", target="Red")
    play.do("track", "Pink", target="Blue")
    spin(play)
    assert [list(plane.markers) for plane in play.table.planes] == [[("spin", 0)], [], []]
    assert not any(play.offered(action, who) for action in ("fire", "lock") for who in ("Blue", "Red"))


def test_recovery_takes_the_next_turn_and_sets_the_speed():
    play = memory_duel()
    spin(play)
    assert not play.offered("recover", "Blue")
    play.next()
    with pytest.raises(Refusal, match="must roll to recover"):
        play.next()
    play.do("recover", "Blue", {"recovery": 3}, speed=2)
    assert not play.offered("plot", "Blue")
    play.next()
    assert (play.offered("fire", "Blue"), play["Blue"].count("speed")) == (True, 2)


def test_a_failed_recovery_is_a_crash():
    play = memory_duel()
    spin(play)
    play.next()
    play.do("recover", "Blue", {"recovery": 2})
    assert play["Blue"].destroyed


def test_with_elevation_a_spin_drops_two_levels_until_the_ground():
    play = memory_duel("elevation", level=4)
    spin(play)
    for level, flying in ((2, True), (2, False)):
        play.next()
        play.do("recover", "Blue", {"recovery": 2})
        assert (play["Blue"].count("level"), play["Blue"].flying) == (level, flying)


def test_a_plane_tails_one_at_a_time_and_the_order_is_prompted():
    play = memory_duel()
    play.do("tail", "Blue", target="Red")
    play.do("tail", "Blue", target="Pink")
    play.do("tail", "Red", target="Blue")
    assert "Plotting order: Pink, then Blue, then Red." in play.prompts()
    play.do("plot", "Pink", code="1-3")
    assert play.form("plot", "Blue").notice == "Pink is going left."


def test_fuel_ticks_to_the_planes_exit_and_each_turn_over_is_minus_1():
    play = memory_duel(fuel=2)
    play.next(3)
    play.do("leave", "Blue")
    play.next()
    assert (play["Blue"].count("fuel"), landing_needs(play, "Blue")) == (4, 5)


def test_mission_5_lands_at_night_in_foul_weather_with_damage_and_skill_filled_in():
    play = MemorySortie("mission-5", "skill")
    play.fire("MiG-28 A", "Maverick", damage=LOSE_2)
    play.do("end")
    assert [landing_needs(play, who) for who in ("Maverick", "Cougar")] == [5, 4]


@pytest.mark.parametrize(("switches", "landers"), [((), ["Blue"]), (("both_land",), ["Blue", "Red", "Pink"])])
def test_only_americans_land_unless_the_house_says_both(switches, landers):
    play = memory_duel(*switches)
    play.do("end")
    assert [plane.name for plane in play.table.planes if play.offered("land", plane.number)] == landers


@pytest.mark.parametrize(("rescue", "fate"), [(8, "ejected"), (7, "killed")])
def test_a_splash_scores_nothing_and_the_pilot_survives_on_8(rescue, fate):
    play = memory_duel("any_loss")
    play.do("end")
    play.do("land", "Blue", {"landing": 2, "rescue": rescue})
    assert (play["Blue"].fate, play.table.scores, play.table.over) == (fate, {}, True)


def test_a_pilot_may_eject_on_4_rather_than_land():
    play = memory_duel("bailing")
    play.do("end")
    play.do("eject", "Blue", {"eject": 4})
    assert (play["Blue"].fate, play.table.scores, play.result[0]) == ("ejected", {}, "")


def test_mission_3s_fuel_is_a_reminder_only():
    play = MemorySortie("mission-3")
    play.next(16)
    play.do("end")
    assert (play["Iceman"].count("fuel"), play.table.over) == (17, True)
