from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.charts import ChartError
from companion.rules.topgun.charts import CHARTS
from companion.rules.topgun.maneuvers import CODES, Handling, Plot, School, direction
from companion.rules.topgun.paths import hex_at, trace
from companion.rules.topgun.tailing import plotting_order


def plane(type, last=None, **state):
    return replace(Handling.of(CHARTS["aircraft"][type]), last=last and Plot.read(last), **state)


def may(handling, code, climb=0):
    return not handling.objection(Plot.read(code, climb))


def legal(handling):
    return {str(plot) for plot in handling.legal()}


def path(code):
    return trace(CHARTS["maneuvers"][code].text("path"))


def test_flight_school_flies_all_thirty_ordinary_codes_at_any_speed():
    assert legal(Handling(School.FLIGHT, speed=1, last=Plot.read("3-6"))) == set(CODES[:30])


def test_top_end_4_bars_ratings_5_and_6():
    assert {code[2] for code in legal(Handling(School.FLIGHT, top_end=4))} == set("1234")


def test_with_no_previous_speed_any_speed_is_allowed():
    assert set(CODES) <= legal(Handling())


def test_top_gun_school_changes_speed_by_two():
    assert [white for white in range(1, 7) if may(Handling(speed=3), f"5-{white}")] == [1, 2, 3, 4, 5]
    assert [white for white in range(1, 7) if may(Handling(speed=6), f"5-{white}")] == [4, 5, 6]


def test_a_foxbat_gains_two_and_brakes_one():
    assert [white for white in range(1, 7) if may(plane("mig-25", speed=3), f"5-{white}")] == [2, 3, 4, 5]


@pytest.mark.parametrize("type", [row.key for row in CHARTS["aircraft"]])
def test_every_type_may_fly_every_special(type):
    assert all(may(plane(type, speed=5), f"6-{white}") for white in range(1, 7))


def test_an_undamaged_a_6_at_speed_2_may_fly_an_immelman():
    assert may(plane("a-6", speed=2), "6-6")


def test_scissors_is_rated_4_and_brake_1():
    assert may(Handling(speed=2, top_end=4), "6-3")
    assert not may(Handling(speed=2, top_end=3), "6-3")
    assert Handling(speed=6).rating(Plot.read("6-5")) == 1


@pytest.mark.parametrize(("speed", "specials"), [(1, "5"), (2, "3456"), (3, "123456")])
def test_specials_need_speed(speed, specials):
    assert "".join(white for white in "123456" if may(Handling(speed=speed), f"6-{white}")) == specials


def test_a_brake_drops_to_speed_1_and_other_specials_keep_the_speed():
    assert [Handling(speed=5).speed_after(Plot.read(f"6-{white}")) for white in range(1, 7)] == [5, 5, 5, 5, 1, 5]


@pytest.mark.parametrize("last", ["6-1", "3-6"])
def test_neither_a_special_nor_a_rating_6_turn_follows_either(last):
    after = plane("f-18", last, speed=6)
    assert [may(after, code) for code in ("6-5", "2-6", "5-6", "2-5")] == [False, False, True, True]


def test_a_straight_six_restricts_nothing():
    assert legal(plane("f-18", "5-6", speed=6)) == legal(plane("f-18", speed=6))


def test_skill_2_lifts_only_special_after_special():
    assert may(plane("f-18", "6-1", speed=6, skill=2), "6-6")
    assert not may(plane("f-18", "6-1", speed=6, skill=1), "6-6")
    assert not may(plane("f-18", "6-1", speed=6, skill=2), "3-6")
    assert not may(plane("f-18", "3-6", speed=6, skill=2), "6-6")


@pytest.mark.parametrize(("type", "lowest"), [("f-18", 4), ("a-7", 3)])
@pytest.mark.parametrize("code", ["6-5", "6-6"])
def test_half_the_top_end_gone_bars_brake_and_immelman_whatever_the_skill(type, lowest, code):
    assert may(plane(type, speed=2, top_end=lowest), code)
    assert not may(plane(type, speed=2, top_end=lowest - 1, skill=5), code)


def test_skill_raises_the_usable_rating_but_never_lifts_a_turn_ban():
    assert may(plane("f-18", speed=4, top_end=3, skill=2), "3-5")
    assert not may(plane("f-18", speed=4, top_end=3, skill=2), "5-6")
    ace = plane("a-7", speed=5, skill=5)
    assert [may(ace, code) for code in ("5-6", "3-5", "3-6")] == [True, False, False]


def test_damage_slows_a_plane_for_nothing():
    assert {code for code in legal(plane("mig-25", speed=6, top_end=2)) if len(code) == 3} == {
        f"{red}-{white}" for red in range(1, 6) for white in (1, 2)
    }


@given(
    type=st.sampled_from([row.key for row in CHARTS["aircraft"]]),
    speed=st.integers(0, 6),
    top_end=st.integers(1, 5),
    skill=st.integers(0, 5),
    last=st.sampled_from(CODES),
    level=st.integers(0, 6),
)
def test_a_live_plane_always_has_a_legal_plot(type, speed, top_end, skill, last, level):
    state = {"speed": speed, "top_end": top_end, "skill": skill, "elevation": bool(level), "level": level}
    assert plane(type, last, lost_r=True, **state).legal()


def test_at_speed_5_the_a_7_cannot_turn_and_the_f_14_cannot_stack_r_but_both_may_on_a_straight():
    corsair, tomcat = plane("a-7", speed=5), plane("f-14", speed=5)
    assert not may(corsair, "3-5")
    assert not may(tomcat, "3-5R")
    assert all(may(handling, "5-5R") for handling in (corsair, tomcat))
    assert may(tomcat, "3-4R")


def test_a_type_without_r_turns_stacks_r_only_on_straights_brake_and_immelman():
    assert {code for code in legal(plane("su-22", speed=3)) if "R" in code and code[0] != "5"} == {"6-5R", "6-6R"}


def test_gun_damage_leaves_r_only_on_straights_until_skill_3():
    assert {code[0] for code in legal(plane("f-18", speed=3, lost_r=True)) if "R" in code} == {"5"}
    assert may(plane("f-18", speed=3, lost_r=True, skill=3), "3-3R")
    assert may(plane("su-22", speed=3, skill=3), "3-3R")
    assert may(plane("f-14", speed=5, skill=3), "3-5R")


def test_the_f_14s_r_limit_goes_by_carried_speed_for_roll_and_scissors():
    assert all(may(plane("f-14", speed=4), code) for code in ("6-1R", "6-4R"))
    assert [may(plane("f-14", speed=5), code) for code in ("6-1R", "6-4R", "6-5R", "6-6R")] == [0, 0, 1, 1]


def test_w_may_be_stacked_on_any_legal_code():
    codes = legal(plane("a-6", speed=4, lost_r=True))
    assert {f"{code}W" for code in codes if len(code) == 3} == {code for code in codes if "W" in code}


def test_levels_climbed_add_to_the_rating():
    high = plane("mig-21", speed=3, elevation=True, level=3)
    assert may(high, "5-3", climb=2)
    assert high.speed_after(Plot.read("5-3", 2)) == 5
    assert not may(high, "5-4", climb=2)
    assert not may(replace(high, speed=6), "5-6", climb=1)
    assert may(replace(high, speed=6), "5-6", climb=-2)
    assert not may(high, "5-1", climb=3)


def test_an_immelman_climbs_free_a_split_s_dives_and_a_brake_stays_level():
    fast = plane("f-18", speed=6, elevation=True, level=3)
    assert [may(fast, "6-6", climb) for climb in (3, 0, -2)] == [True, False, True]
    assert [may(fast, "6-5", climb) for climb in (1, 0, -1)] == [False, True, False]


def test_the_chart_holds_the_printed_paths():
    assert all(path(f"5-{n}") == (tuple((0, 2 * step) for step in range(n + 1)), 0, 0) for n in range(1, 7))
    assert path("3-2") == (((0, 0), (0, 2), (1, 3)), 1, 1)
    assert path("6-5")[:2] == (((0, 0), (0, 2)), 0)
    assert path("6-6")[:2] == (((0, 0), (0, 2)), 3)


@pytest.mark.parametrize("white", range(1, 7))
def test_turns_are_mirrored_fly_the_white_die_and_are_tighter_in_the_outer_rows(white):
    for left, right in ((1, 4), (2, 3)):
        assert [(-x, y) for x, y in path(f"{left}-{white}").hexes] == list(path(f"{right}-{white}").hexes)
        assert len(path(f"{right}-{white}").hexes) == white + 1
    assert path(f"4-{white}").facing > path(f"3-{white}").facing


def test_a_path_that_cannot_be_read_says_what_the_steps_are():
    with pytest.raises(ChartError, match="F: one hex ahead"):
        trace("F X")


def test_straights_brake_and_immelman_are_announced_as_straight():
    codes = ("5-3R", "6-5", "6-6", "1-1", "3-4", "6-1", "6-4")
    told = ["straight"] * 3 + ["left", "right", "left", "right"]
    assert [direction(Plot.read(code), CHARTS) for code in codes] == told


def test_the_arc_is_symmetric_holds_the_printed_cells_and_guns_lie_within_missiles():
    arc = CHARTS["firing-arc"]
    cells = {arc.hexes[row.key]: (row.whole("gun"), row.whole("missile")) for row in arc}
    assert (cells[hex_at(0, 4)], cells[hex_at(1, 3)]) == ((10, 2), (9, 5))
    assert all(cells[-x, y] == numbers for (x, y), numbers in cells.items())
    assert {at for at in cells if cells[at][0]} < {at for at in cells if cells[at][1]}
    assert [row.key for row in arc if row.source() == "printed"] == ["1_3", "0_4"]


@pytest.mark.parametrize(
    ("planes", "tails", "order"),
    [
        ("ABC", {"C": "B", "B": "A"}, ["A", "B", "C"]),
        ("ABC", {"B": "A"}, ["AC", "B"]),
        ("ABCDE", {"B": "A", "C": "B", "D": "B"}, ["AE", "B", "CD"]),
        ("ABC", {"A": "B", "B": "A", "C": "A"}, ["AB", "C"]),
    ],
)
def test_tailing_chains_plot_from_the_front_and_loops_plot_blind(planes, tails, order):
    assert ["".join(wave) for wave in plotting_order(planes, tails)] == order
