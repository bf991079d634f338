"""Gunfire, its chits and their damage."""

import pytest

from companion.play.perform import Invalid, NotAllowed
from companion.rules.dice import RollNeeded
from companion.rules.refusals import Forbidden
from tests.cast import Play, look_up
from tests.rules.reich.sky import BOMBER, owed, plane, shoot, shoot_down, sky


def test_a_p47_starts_with_its_printed_tracks():
    tracks = sky("p-47", "me410")["p-47"].tracks
    assert [tracks[name].value for name in ("ammo", "engine", "fuselage", "wing", "tail")] == [20, 8, 26, 28, 7]


@pytest.mark.django_db
def test_a_shot_is_quoted_as_its_lookup_is():
    with pytest.raises(RollNeeded) as needed:
        sky("p-47", "me109g").do("fire", "p-47", range=3, burst="medium", deflection=1, fast=1)
    looked_up = look_up("reich", "gunfire", range=3, guns=4, burst="medium", deflection=1, fast=1)
    quoted = needed.value.ask.quote.as_json()
    assert quoted | {"modifiers": []} == looked_up | {"modifiers": []}
    assert (quoted["combat_value"], quoted["needs"]) == (1, 4)


@pytest.mark.parametrize(("burst", "left", "chits"), [("short", 19, "B+R"), ("medium", 18, "2R"), ("long", 17, "3R")])
def test_a_longer_burst_costs_more_and_draws_more(burst, left, chits):
    play = sky("p-47", "me109g")
    shoot(play, "p-47", "me109g", 5, range=2, burst=burst)
    assert (play["p-47"].count("ammo"), owed(play, "me109g")) == (left, [chits])


def test_heavy_cannon_miss_where_other_guns_would_draw_blue():
    play = sky("p-47", "me110g")
    shoot(play, "me110g", "p-47", 3, range=2)
    assert (play["me110g"].count("ammo"), owed(play, "p-47")) == (14, [])
    play.do("next")
    shoot(play, "me110g", "p-47", 6, range=1, same_target=0)
    assert owed(play, "p-47") == ["6R"]


def test_a_burst_needs_its_ammunition_unless_the_players_overrule():
    play = sky("p-47", "me109g")
    play.do("adjust", "p-47", what="ammo", value=2)
    with pytest.raises(Forbidden, match="Only 2 ammo"):
        shoot(play, "p-47", "me109g", burst="long")
    shoot(play, "p-47", "me109g", burst="long", force=True)
    assert play["p-47"].count("ammo") == 0
    assert "Overruled" in play.log()


def test_guns_fire_once_a_turn_and_remember_their_target_for_one_more():
    play = sky("p-47", ["me109g", "me109k"])
    shoot(play, "p-47", "me109g")
    with pytest.raises(Forbidden, match="Already fired"):
        shoot(play, "p-47", "me109k")
    play.do("damage", "me109g")

    def remembered(name):
        return play.form("fire", "p-47", target=play[name].number).fields["same_target"].initial

    play.do("next")
    assert (remembered("me109g"), remembered("me109k")) == (True, False)
    play.do("next")
    assert not remembered("me109g")


def test_a_hopeless_shot_is_stopped_before_it_spends_anything():
    with pytest.raises(Forbidden, match="No roll can hit"):
        shoot(sky("p-51b", "me109g"), "p-51b", "me109g", range=3, deflection=1)


def test_an_observer_fires_as_well_as_the_pilot_and_uses_no_ammunition():
    play = sky("p-47", "me410")
    shoot(play, "me410", "p-47", 6, range=3, weapon="observer")
    assert (play["me410"].count("ammo"), owed(play, "p-47")) == (20, ["2B"])
    shoot(play, "me410", "p-47", 6, range=3, weapon="guns")
    assert owed(play, "p-47") == ["2B+2R"]


def test_the_me110_has_an_observer_but_as_printed_no_gun_for_him():
    assert "weapon" not in sky("p-47", "me110g").form("fire", "me110g").fields


def test_a_bomber_fires_one_short_burst_at_each_attacker():
    play = sky(BOMBER, ["me109g", "me109k"])
    shoot(play, BOMBER, "me109g", burst="long")
    shoot(play, BOMBER, "me109k")
    assert owed(play, "me109g") == owed(play, "me109k") == ["B+3R"]
    with pytest.raises(Forbidden, match="Already fired at me109g"):
        shoot(play, BOMBER, "me109g")


def test_a_hit_is_entered_as_totals_and_holds_the_turn_until_then():
    play = sky("p-47", "me410")
    shoot(play, "p-47", "me410")
    assert "me410 draws 7 red chits for p-47's hit" in play.prompts()
    with pytest.raises(Forbidden, match="me410 has damage to enter"):
        play.do("next")
    play.do("damage", "me410", engine_2=9, fuselage=5, wing=14, tail=1, special=["smoking"])
    parts = ("engine_1", "engine_2", "fuselage", "wing", "tail")
    assert [play["me410"].count(part) for part in parts] == [6, 0, 21, 12, 6]
    assert (play["me410"].fate, bool(play["me410"].marker("smoking"))) == ("damaged", True)
    play.do("next")
    assert play.table.turn == 2


@pytest.mark.parametrize("total", ["-1", "1000", "two"])
def test_a_bad_total_is_refused_and_the_chits_stay_owed(total):
    play = sky("p-47", "me410")
    shoot(play, "p-47", "me410")
    with pytest.raises(Invalid, match="whole number from 0 to 999"):
        play.do("damage", "me410", wing=total)
    assert owed(play, "me410")


@pytest.mark.parametrize("part", ["fuselage", "wing", "tail"])
def test_any_part_of_the_airframe_at_nothing_downs_the_plane(part):
    play = sky("p-47", "me109g")
    shoot(play, "p-47", "me109g")
    play.do("damage", "me109g", **{part: play["me109g"].count(part)})
    (score,) = play.table.scores.values()
    assert (play["me109g"].destroyed, score.plane, score.kills, score.vp) == (True, 1, 1, 2)


def test_with_no_engine_a_plane_glides_until_its_player_says_it_is_down():
    play = sky("p-47", "me109g")
    shoot(play, "p-47", "me109g")
    play.do("damage", "me109g", engine=6)
    assert play["me109g"].flying
    assert "glides" in play.prompts()
    play.do("write-off", "me109g", pilot="survives")
    assert (play["me109g"].fate, play.table.scores["kill 2"].plane) == ("ejected", 1)


@pytest.mark.parametrize("result", ["pilot-killed", "explodes"])
def test_there_is_no_bailing_out_from_a_fatal_result(result):
    play = sky("p-47", "me109g")
    shoot(play, "p-47", "me109g")
    play.do("damage", "me109g", special=[result])
    assert (play["me109g"].fate, play.offered("bail-out", "me109g")) == ("killed", False)


@pytest.mark.parametrize(("roll", "fate"), [(2, "killed"), (3, "ejected")])
def test_a_pilot_has_one_try_at_bailing_out(roll, fate):
    play = sky("p-47", "me109g")
    shoot_down(play, "p-47", "me109g", roll)
    assert (play["me109g"].fate, play.offered("bail-out", "me109g")) == (fate, False)


def test_one_gun_out_is_a_single_gun_and_a_second_silences_the_plane():
    play = sky("p-47", "me109g")
    play.do("other-damage", "p-47", special=["one-gun-out"])
    shoot(play, "p-47", "me109g")
    assert "Value 11" in play.log()
    play.do("other-damage", "p-47", special=["one-gun-out"])
    with pytest.raises(Forbidden, match="guns are out"):
        shoot(play, "p-47", "me109g")


def test_the_kill_goes_to_the_hit_that_did_it():
    play = sky([plane("p-47", "first"), plane("p-47", "second")], "me109g")
    shoot(play, "first", "me109g")
    shoot(play, "second", "me109g")
    play.do("damage", "me109g", by=2, tail=6)
    assert (play.table.scores["kill 3"].plane, owed(play, "me109g")) == (2, [])


def test_a_plane_shot_down_keeps_its_shot_until_the_turn_ends():
    play = sky("p-47", ["me109g", "me109k"])
    shoot_down(play, "p-47", "me109g")
    assert "me109g still has its shot" in play.prompts()
    shoot(play, "me109g", "p-47")
    play.do("damage", "p-47")
    play.do("next")
    with pytest.raises(NotAllowed):
        shoot(play, "me109g", "p-47")


@pytest.mark.django_db
def test_pilot_quality_the_combat_value_and_the_odds_of_bailing_out_are_marked_as_stand_ins():
    play = sky("p-47", "me109g", kind=Play)
    shoot(play, "p-47", "me109g")
    play.do("damage", "me109g", tail=6)
    page = play.browser().get(play.url).text
    assert "Average pilot" in page
    assert "† Stand-ins" in page
    assert "Bail out 67%†" in page
    assert "Value 13†" in play.log()


def test_a_firers_speed_and_a_targets_stall_hold_for_the_other_shots_of_that_turn():
    play = sky(["p-47", "p-51"], ["me410", "me109g"])

    def filled_in(firer, target):
        fields = play.form("fire", firer, target=play[target].number).fields
        return [claim for claim in ("fast", "stalled") if fields[claim].initial]

    shoot(play, "me410", "p-47", fast=True, stalled=True)
    assert filled_in("me410", "p-51") == ["fast"]
    assert filled_in("me109g", "p-47") == ["stalled"]
    shoot(play, "me109g", "p-47", stalled=False)
    assert filled_in("me410", "p-47") == ["fast"]

    for firer in ("me410", "me109g"):
        play.do("damage", "p-47", by=play[firer].number)
    play.do("next")
    assert filled_in("me410", "p-47") == []
