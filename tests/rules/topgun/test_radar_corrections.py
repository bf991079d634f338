"""Whatever the order of a mistake and its correction, the radar ends up as if there had been neither."""

import pytest

from companion.rules.topgun.positions import where
from tests.rules.topgun.test_tracking import BLUE, PINK, RED, declared, straight_on, trio


def test_a_lock_outlasts_an_exit_that_is_taken_back():
    fight = trio(places=("1008N", "1005N", "0318N"))
    straight_on(fight)
    fight.next()
    fight.fly("5-1", "5-4", "5-1")
    assert not fight[RED].flying
    fight.do("place", target=RED, at="1003N")
    assert (fight.held(BLUE, "lock"), fight.held(BLUE, "tracking")) == ({RED: 2}, {RED: 2})
    assert (RED, "rg") in fight.shots(BLUE)


def test_a_lock_outlasts_a_spin_that_adjust_clears():
    fight = trio()
    straight_on(fight)
    fight.next()
    straight_on(fight)
    fight.do("control", RED, {"control": 2, "facing": 1}, cause="collision")
    assert fight.held(BLUE, "lock") == {}
    fight.do("adjust", RED, what="clear spin 0")
    assert fight.held(BLUE, "lock") == {RED: 2}


def test_after_a_kill_a_plane_tails_and_locks_the_next():
    fight = trio(places=("1015N", "1013N", "1012N"))
    straight_on(fight)
    fight.do("control", RED, {"control": 9}, cause="wash")
    assert list(fight.held(BLUE, "tail")) == [RED]
    fight.do("fire", BLUE, {"to-hit": 12, "damage": 2}, target=RED, weapon="gun")
    fight.next()
    assert (list(fight.held(BLUE, "tail")), list(fight.held(BLUE, "lock"))) == ([PINK], [PINK])


def test_a_spin_does_not_let_the_other_plane_off_its_roll():
    fight = trio()
    fight.put("1012N", "1212N", "0316N")
    fight.do("control", BLUE, {"control": 2, "facing": 5}, cause="collision")
    fight.do("place", target=PINK, at="0315N")
    assert fight[RED].marker("shaken")
    fight.do("place", target=RED, at="1512N")
    assert not fight[RED].marker("shaken")


@pytest.mark.parametrize("by_adjust", [False, True])
def test_a_sealed_plot_climbs_from_a_level_that_is_corrected(by_adjust):
    fight = trio("elevation", phones=True, places=("1015N", "1005N", "0318N"))
    fight.do("plot", BLUE, code="5-1", climb=1)
    if by_adjust:
        fight.do("adjust", BLUE, what="level", value=1)
    else:
        fight.do("place", seat=2, target=BLUE, at="1015N", level=1)
    fight.do("plot", RED, code="5-1")
    fight.do("plot", PINK, code="5-1")
    fight.do("next")
    assert fight[BLUE].count("level") == 2


def test_a_shot_that_is_shown_is_aimed_afresh_until_it_is_rolled():
    fight = declared()
    fight.do("next", seat=2)
    fight.do("place", target=RED, at="1012N")
    fight.do("roll-shot", BLUE, {"to-hit": 2})
    assert "needs 7" in fight.log


@pytest.mark.parametrize(("by_hand", "left"), [({}, 2), ({"hex": "2", "angle": 5}, 1)])
def test_a_missile_that_had_no_target_after_all_is_given_back_unless_the_players_insisted(by_hand, left):
    fight = declared()
    fight.do("declare", BLUE, target=RED, weapon="ir", force=bool(by_hand), **by_hand)
    fight.do("next", seat=2)
    assert fight[BLUE].count("ir") == 1
    fight.do("place", target=RED, at="1614N")
    assert (fight[BLUE].count("ir"), "no longer has its shot" in fight.log) == (left, not by_hand)


def test_the_radar_comes_back_on_with_the_mat_that_it_had():
    fight = trio("terrain")
    fight.do("mark-terrain", at="0505")
    mat = where.mat_of(fight.table)
    fight.do("drop-radar")
    fight.do("start-radar")
    assert where.mat_of(fight.table) == mat
