"""What Adjust asks, and what follows from its answers."""

from dataclasses import replace

import pytest

from tests.books import check_log_adds_up
from tests.cast import MemoryPlay
from tests.rules.reich.sky import BOMBER, STURMBOCK, owed, plane, shoot, shoot_down, sky


@pytest.fixture
def play():
    play = MemoryPlay("reich", "starter")
    yield play
    check_log_adds_up(play)


def reasons(play):
    return [score.reason for score in play.table.scores.values()]


def still_to_tap(play, who, **taps):
    return play.form("adjust", who, **taps, **{"was-what": taps["what"]}).still_to_choose


@pytest.mark.parametrize("change", [{"what": "status", "value": "destroyed"}, {"what": "tail", "value": 0}])
def test_a_kill_asks_who_and_when_and_an_old_hit_neither_takes_it_nor_earns_a_last_shot(play, change):
    shoot(play, "Gustav", "Able")
    play.do("damage", "Able", wing=1)
    play.do("next")
    play.do("next")
    assert still_to_tap(play, "Able", **change) == ["Who downed it", "In which turn", "The pilot"]
    play.do("adjust", "Able", **change, by=play["Schwalbe"].number, turn=2, pilot="jumped")
    assert (reasons(play), play["Able"].fate) == (["Schwalbe downed Able"], "ejected")
    assert "Able went down in turn 2: downed by Schwalbe." in play.log()
    assert not play.offered("fire", "Able")


def test_giving_a_wreck_its_boxes_back_flies_it_and_takes_back_the_score(play):
    shoot_down(play, "Gustav", "Able", bail_out=1)
    play.do("adjust", "Able", what="tail", value=5)
    assert (play["Able"].flying, play["Able"].fate, reasons(play)) == (True, "damaged", [])
    assert "-4 VP† for the Luftwaffe" in play.log()


def test_a_leaver_adjusted_to_destroyed_scores_for_one_side_only(play):
    play.do("leave", "Able")
    play.do("end")
    play.do("adjust", "Able", what="status", value="destroyed", by=play["Gustav"].number)
    assert (play.table.vp("allies"), play.table.vp("luftwaffe"), play.table.winner) == (2, 4, "luftwaffe")


def test_damage_added_by_adjust_asks_who_did_it_and_that_enemy_has_a_later_kill(play):
    assert still_to_tap(play, "Mustang", what="engine", value=0) == ["Who hit it last"]
    play.do("adjust", "Mustang", what="engine", value=0, **{"hit-by": play["Gustav"].number})
    assert still_to_tap(play, "Mustang", what="wing", value=3) == []
    play.do("write-off", "Mustang", pilot="survives")
    assert reasons(play) == ["Gustav downed Mustang"]


def test_a_hit_that_is_wholly_taken_back_earns_no_later_kill(play):
    play.do("other-damage", "Mustang", by=play["Gustav"].number, wing=2)
    play.do("adjust", "Mustang", what="wing", value=20)
    play.do("write-off", "Mustang", pilot="dies")
    assert reasons(play) == ["Mustang lost"]


def test_another_name_for_the_kill_of_an_abandoned_plane_earns_it_no_last_shot(play):
    play.do("other-damage", "Mustang", by=play["Gustav"].number, wing=2)
    play.do("abandon", "Mustang", {"bail-out": 6})
    play.do("adjust", "Mustang", what="loss", by=play["Schwalbe"].number)
    assert (reasons(play), play.offered("fire", "Mustang")) == (["Schwalbe downed Mustang"], False)


def test_a_court_martial_follows_the_kill_of_a_bomber_after_the_end(play):
    shoot_down(play, "Sturmbock", "Mustang")
    shoot_down(play, "Gustav", "Able")
    play.do("end")
    for killer, fate, vp in (("Sturmbock", "returned", 6), ("Gustav", "killed", 5)):
        play.do("adjust", "Able", what="loss", by=play[killer].number)
        assert (play["Sturmbock"].fate, play.table.vp("luftwaffe")) == (fate, vp)
        assert ("Court-martialled" in play.table.verdict) == (fate == "killed")


def test_a_forfeit_stays_half_of_what_the_pilot_has_earned(play):
    play.do("end")
    play.do("adjust", "Mustang", what="status", value="destroyed", by=play["Sturmbock"].number)
    assert (play.table.vp("luftwaffe"), play.table.scores["court-martial 4"].vp) == (1, -1)


def test_a_pilot_who_turns_out_to_have_died_in_his_plane_is_not_tried(play):
    play.do("write-off", "Sturmbock", pilot="survives")
    play.do("end")
    for fate, tried in (("killed", False), ("ejected", True)):
        play.do("adjust", "Sturmbock", what="fate", value=fate)
        assert (play["Sturmbock"].fate, "Court-martialled" in play.table.verdict) == ("killed", tried)


def test_a_ram_entered_by_adjust_is_nobodys_kill_and_costs_one_on_the_bail_out(play):
    play.do("adjust", "Sturmbock", what="status", value="destroyed", by="rammed-allies")
    play.do("bail-out", "Sturmbock", {"bail-out": 3})
    assert (reasons(play), play["Sturmbock"].fate) == (["Sturmbock lost"], "killed")


def test_a_forgotten_special_result_or_jam_can_be_added():
    play = sky(BOMBER, "me410-bk5")
    for kind in ("on-fire", "bk5-jammed"):
        play.do("adjust", "me410-bk5", what=f"add {kind}")
    assert "is on fire" in play.prompts()
    weapons = play.form("fire", "me410-bk5").fields["weapon"].choices
    assert [choice.forbidden for choice in weapons] == ["", "", "The BK5 is jammed."]


def test_rockets_forgotten_at_set_up_can_be_fitted_and_those_fired_stay_fired():
    play = sky(BOMBER, plane("me410", quality="ace"))
    play.do("adjust", "me410", what="set-up", wgr21=2)
    play.do("fire", "me410", {"to-hit": 12, "effect": 1}, weapon="wgr21", range=2, rockets=1)
    play.do("adjust", "me410", what="set-up", wgr21=4)
    assert (play["me410"].count("wgr21"), play["me410"].count("quality"), owed(play, BOMBER)) == (3, 2, ["3R"])


def test_a_new_name_reaches_the_scores_and_the_verdict(play):
    shoot_down(play, "Sturmbock", "Mustang")
    play.do("end")
    play.do("names", "Sturmbock", name="Widder")
    assert reasons(play) == ["Widder downed Mustang", "Able survived", "Baker survived", "Widder: court-martial"]
    assert play.table.verdict.endswith("Court-martialled: Widder.")


def test_a_stored_score_stands_until_its_own_loss_is_corrected():
    play = sky([BOMBER, "p-47"], [STURMBOCK, "me109g"])
    shoot_down(play, "me109g", "p-47")
    # As release 0.1.0 stored it: the loss has no details, and here its score is not today's figure either.
    odd = play.table.scores["kill 2"]._replace(vp=7)
    play.table = replace(play.table.update(play["p-47"], details={}), scores={odd.key: odd})
    play.do("adjust", BOMBER, what="wing", value=30)
    assert play.table.scores == {odd.key: odd}
    play.do("adjust", "p-47", what="loss", by=play[STURMBOCK].number)
    assert [(score.plane, score.vp) for score in play.table.scores.values()] == [(3, 2)]
