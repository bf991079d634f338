"""Guns, AA, bombs and torpedoes in a game, and what they score."""

import pytest

from companion.play.perform import Invalid
from companion.rules.refusals import Forbidden
from tests.rules.squadron.games import allied, asked, fly, game, japanese, shoot


def test_a_hurricane_close_astern_of_a_peggy_hits_with_all_eight_dice():
    play = game(allied("hurricane"), japanese("peggy"))
    assert asked(shoot, play, "Hurricane", "Peggy", range=2) == (".30 MG damage", 8, 6)
    shoot(play, "Hurricane", "Peggy", {"damage": 2}, range=2)
    assert (play["Peggy"].count("damage"), play["Peggy"].fate) == (1, "damaged")
    assert not play.offered("fire", "Hurricane")


def test_damage_past_the_rating_kills_and_scores_the_rating():
    play = game(allied("hurricane"), japanese("peggy"))
    shoot(play, "Hurricane", "Peggy", {"damage": 5}, range=2)
    (score,) = play.table.scores.values()
    assert (score.side, score.plane, score.vp, score.kills, score.source) == ("allied", 1, 3, 1, "stand-in")
    assert play["Peggy"].fate == "killed"


def test_a_kates_gun_cannot_hit_from_4_oclock():
    play = game(japanese("kate"), allied("wildcat"))
    form = play.form("fire", "Kate", clock=4, range=4)
    assert form.is_valid()
    assert {caption: quote.needs for caption, quote in form.odds().items()} == {"1 × .30 MG": 7}
    with pytest.raises(Forbidden, match="No gun can hit"):
        shoot(play, "Kate", "F4F", clock=4, range=4)


def test_each_calibre_has_its_own_dice_half_range_and_reach():
    play = game(japanese("zero"), allied("wildcat"))
    assert asked(shoot, play, "Zero", "F4F") == ("20mm cannon hits", 2, 2)
    assert asked(shoot, play, "Zero", "F4F", {"hit": 0}) == (".30 MG hits", 2, 3)
    shoot(play, "Zero", "F4F", {"hit": 0}, range=6)
    assert "20mm cannon, 2 at 3+: no hits." in play.log()
    assert ".30" not in play.log()


def test_half_range_counts_only_on_the_same_level():
    play = game(allied("wildcat"), japanese("zero", level=4))
    assert asked(shoot, play, "F4F", "Zero")[2] == 3
    assert asked(shoot, play, "F4F", "Zero", gap=0)[2] == 2


def test_levels_are_asked_for_until_both_orders_are_known():
    play = game(allied("wildcat"), japanese("zero", level=4))
    fly(play, "F4F", "dive")
    assert play.form("fire", "F4F").fields["gap"].required
    fly(play, "Zero")
    assert "gap" not in play.form("fire", "F4F").fields
    with pytest.raises(Forbidden, match="Zero is 2 levels above"):
        shoot(play, "F4F", "Zero")


def test_an_inverted_firer_is_at_minus_one_until_it_rolls():
    play = game(allied("corsair"), japanese("zero", level=4))
    fly(play, "F4U", stunt="loop")
    assert asked(shoot, play, "F4U", "Zero")[2] == 3
    play.do("next")
    assert asked(shoot, play, "F4U", "Zero")[2] == 2
    assert asked(shoot, play, "F4U", "Zero", inverted=1)[2] == 3


def test_each_mount_picks_its_own_target_and_fires_once():
    play = game(japanese("peggy"), allied("wildcat", "Near"), allied("wildcat", "Far"))
    aim = {"clock": 12, "range": 6}
    assert asked(shoot, play, "Peggy", "Near", mounts=[1, 3, 4], **aim) == ("20mm cannon turret hits", 1, 3)
    assert asked(shoot, play, "Peggy", "Near", {"hit": 0}, mounts=[1, 3, 4], **aim) == (".50 MG hits", 2, 4)
    shoot(play, "Peggy", "Near", {"hit": 0, "hit-2": 0}, mounts=[1, 3, 4], **aim)
    with pytest.raises(Invalid, match="Guns must be one of: 2, 5"):
        shoot(play, "Peggy", "Far", mounts=[1], **aim)
    with pytest.raises(Invalid, match="Choose: Guns"):
        shoot(play, "Peggy", "Far", mounts=[""], **aim)
    shoot(play, "Peggy", "Far", {"hit": 1, "damage": 1}, mounts=[2], **aim)
    assert play["Far"].destroyed


@pytest.mark.parametrize(
    ("mount", "gap", "reason"), [(2, -1, "turret cannot fire downwards"), (3, 1, "gun cannot fire up")]
)
def test_an_avengers_rear_guns_have_level_limits(mount, gap, reason):
    play = game(allied("avenger"), japanese("zero"))
    with pytest.raises(Forbidden, match=reason):
        shoot(play, "Avenger", "Zero", clock=12, mounts=[mount], gap=gap)
    assert asked(shoot, play, "Avenger", "Zero", clock=12, mounts=[mount], gap=-gap)[1] == 1


@pytest.mark.parametrize("gun", [".50", ".30"])
def test_the_devastators_forward_gun_is_chosen_at_set_up(gun):
    play = game(allied("devastator", gun=gun), japanese("zero"))
    assert asked(shoot, play, "Devastator", "Zero", clock=12, range=4, mounts=[1])[0] == f"{gun} MG hits"


def test_whatever_is_shot_down_still_attacks_that_turn_but_not_the_next():
    play = game(allied("wildcat"), allied("boat"), japanese("kate"), japanese("zero"))
    shoot(play, "F4F", "Kate", {"hit": 1, "damage": 1})
    assert all(play.offered(attack, "Kate") for attack in ("fire", "torpedo"))
    play.do("next")
    assert not any(play.offered(attack, "Kate") for attack in ("fire", "torpedo"))


def test_cloud_stops_fire_into_it_and_out_of_it_for_the_turn():
    play = game(allied("wildcat"), allied("aa"), japanese("zero"))
    play.do("cloud", "Zero")
    for attack in (lambda: shoot(play, "F4F", "Zero"), lambda: shoot(play, "Zero", "F4F"), lambda: play.do("aa", "AA")):
        with pytest.raises(Forbidden, match="cloud"):
            attack()
    play.do("next")
    assert asked(shoot, play, "F4F", "Zero") == (".50 MG hits", 6, 2)


def test_aa_sites_share_out_their_dice_and_a_hit_does_one_point():
    play = game(allied("cruiser", aa=3, aa_dice=2), japanese("peggy"), japanese("zero", level=5))
    assert asked(play.do, "aa", "Cruiser", target="Peggy", sites=2) == ("AA hits", 4, 6)
    play.do("aa", "Cruiser", {"hit": 2, "damage": 1}, target="Peggy", sites=2)
    assert play["Peggy"].count("damage") == 2
    assert asked(play.do, "aa", "Cruiser", target="Peggy") == ("AA hits", 2, 6)
    with pytest.raises(Forbidden, match="AA reaches level 4"):
        play.do("aa", "Cruiser", target="Zero")


@pytest.mark.parametrize(
    ("type", "roll", "done"), [("kate", 1, 0), ("kate", 3, 1), ("avenger", 5, 2), ("avenger", 6, 4)]
)
def test_a_torpedo_can_be_a_dud_or_do_double(type, roll, done):
    play = game(allied(type, "Bomber", level=2), japanese("carrier"))
    play.do("torpedo", "Bomber", {"strike": 4, "ship-hit": roll})
    assert play["Carrier"].count("damage") == 8 - done
    assert not play.offered("torpedo", "Bomber")


def test_each_bomb_that_hits_a_ship_gets_its_own_die():
    play = game(allied("p-38"), japanese("cruiser", damage=3))
    play.do("bomb", "P-38J", {"strike": 3, "ship-hit": 1, "ship-hit-2": 6, "ship-hit-3": 2}, bombs=3)
    assert "+3 VP† for the Allied side: Cruiser sunk by P-38J." in play.log()
    assert (play["P-38J"].count("bombs"), play.table.scores["kill 2"].kills) == (1, 0)


def test_any_bomber_may_dive_bomb_and_a_ground_target_has_no_duds():
    play = game(japanese("kate", load=1), allied("ground"))
    fly(play, "Kate", "dive")
    assert asked(play.do, "bomb", "Kate") == ("To hit", 1, 3)
    play.do("bomb", "Kate", {"strike": 3})
    assert play["Target"].destroyed


def test_a_bomb_can_hit_an_aircraft_on_the_ground_but_a_torpedo_only_a_ship():
    play = game(japanese("kate", "Bomber", load=1), japanese("kate", "Other"), allied("wildcat", level=1), allied("aa"))
    assert not play.offered("torpedo", "Other")
    play.do("bomb", "Bomber", {"strike": 5}, target="F4F")
    assert "F4F destroyed by Bomber" in play.log()


@pytest.mark.parametrize(
    ("load", "attack", "order", "reason"),
    [
        (1, "bomb", {"turn": 1}, "A bombing run is straight"),
        (1, "bomb", {"pitch": "climb"}, "A bombing run is straight"),
        ("torpedo", "torpedo", {"pitch": "climb"}, "A torpedo run is a level move or a dive"),
        ("torpedo", "torpedo", {}, "dropped from level 2"),
    ],
)
def test_a_run_is_checked_against_the_order(load, attack, order, reason):
    play = game(japanese("kate", load=load), allied("boat"))
    fly(play, "Kate", **order)
    with pytest.raises(Forbidden, match=reason):
        play.do(attack, "Kate")


def test_the_log_marks_the_stand_ins_for_bombing_and_gun_damage():
    play = game(japanese("kate", load=1), allied("ground"), allied("hurricane"))
    play.do("bomb", "Kate", {"strike": 1})
    shoot(play, "Hurricane", "Kate", {"hit": 2, "damage": 1}, range=4)
    assert "It needs 5+† and rolls 1" in play.log()
    assert "2 hit, for 1 point†" in play.log()
