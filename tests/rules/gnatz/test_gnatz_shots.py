import pytest

from companion.rules.dice import RollNeeded
from companion.rules.pieces import Fate
from companion.rules.refusals import Forbidden
from companion.rules.sources import Source
from tests.cast import look_up
from tests.rules.gnatz.jets import fire, game, jet, shoot_down


@pytest.mark.django_db
def test_a_shot_needs_what_its_lookup_says_with_the_targets_skill_and_not_the_firers():
    play = game(jet("blue", "Anvil", skill="hero", ecm=3), jet("red", "Cinder", skill="ace", ecm=1, altitude=8))
    with pytest.raises(RollNeeded) as needed:
        fire(play, "Anvil", "Cinder", "laim", range=10, deflection=2, decoy=1)
    query = {"range": 10, "altitude_gap": 2, "deflection": 2, "ecm": 1, "target_skill": "ace", "decoy": 1}
    assert needed.value.ask.quote.as_json() == look_up("gnatz", "to-hit", weapon="laim", **query)


@pytest.mark.parametrize(("roll", "damage"), [(5, 3), (4, 0)])
def test_reaching_the_target_exactly_hits_and_the_missile_is_spent_either_way(roll, damage):
    play = game()
    fire(play, "Anvil", "Cinder", "saim", roll, 4, 3, range=5)
    assert (play["Cinder"].count("fuselage"), play["Anvil"].count("saim")) == (damage, 3)
    assert play["Cinder"].fate is (Fate.DAMAGED if damage else Fate.RETURNED)


def test_each_weapons_odds_show_before_anything_is_spent():
    play = game()
    chips = play.form("fire", "Anvil", target=3, range=7).fields["weapon"].choices
    assert [chip.forbidden or chip.note for chip in chips] == ["99%", "91%", "58%", "too far"]


def test_a_cannon_hit_is_one_point_with_no_damage_roll():
    play = game()
    fire(play, "Anvil", "Cinder", "cannon", 6, 1)
    assert (play["Cinder"].count("cockpit"), play["Cinder"].flying, play["Anvil"].count("cannon")) == (1, True, 5)


def test_a_head_on_cannon_shot_counts_two_deflection():
    play = game()
    fire(play, "Anvil", "Cinder", "cannon", 2, deflection=3)
    assert "Needs 3 on 1D6" in play.log()


def test_a_decoy_is_spent_even_when_the_missile_hits():
    play = game()
    fire(play, "Anvil", "Cinder", "maim", 12, 2, 1, decoy=1)
    assert [play["Cinder"].count(name) for name in ("chaff", "flares", "left_wing")] == [2, 3, 1]


def test_a_decoy_that_leaves_no_chance_needs_no_roll():
    play = game()
    fire(play, "Anvil", "Cinder", "saim", range=7, decoy=1)
    assert (play["Anvil"].count("saim"), play["Cinder"].count("flares")) == (3, 2)
    assert "1D6 cannot make 7" in play.log()


def test_a_decoy_is_offered_only_if_it_matches_and_one_is_left():
    play = game(jet("blue", "Anvil"), jet("red", "Cinder", chaff=0))
    offered = ["decoy" in play.form("fire", "Anvil", weapon=weapon).fields for weapon in ("laim", "saim", "cannon")]
    assert offered == [False, True, False]


def test_one_full_component_kills_and_the_excess_is_lost():
    play = game()
    fire(play, "Anvil", "Cinder", "saim", 9, 6, 2)
    assert play["Cinder"].flying
    fire(play, "Biscuit", "Cinder", "saim", 9, 6, 6)
    cinder = play["Cinder"]
    assert (cinder.destroyed, cinder.fate, cinder.count("tail"), cinder.count("engines")) == (True, Fate.KILLED, 3, 0)
    (score,) = play.table.scores.values()
    assert (score.plane, score.vp, score.kills, score.source) == (play["Biscuit"].number, 1, 1, Source.STAND_IN)


def test_a_second_shot_in_a_move_must_be_forced():
    play = game()
    fire(play, "Anvil", "Cinder", "cannon", 1, range=2)
    with pytest.raises(Forbidden, match="one shot"):
        fire(play, "Anvil", "Cinder", "cannon", 1, range=2)
    fire(play, "Anvil", "Cinder", "cannon", 1, range=2, force=True)
    assert "Overruled" in play.log()


def test_a_house_rule_allows_any_number_of_shots():
    play = game(switches=["any_shots"])
    shoot_down(play, "Anvil", "Cinder")
    shoot_down(play, "Anvil", "Dagger")
    assert (play.table.winner, play.table.vp("blue")) == ("blue", 2)


@pytest.mark.parametrize(("weapon", "hexes", "reason"), [("laim", 1, "no LAIM left"), ("saim", 13, "Out of reach")])
def test_a_hopeless_shot_is_refused_before_any_roll(weapon, hexes, reason):
    play = game(jet("blue", "Anvil", laim=0), jet("red", "Cinder"))
    with pytest.raises(Forbidden, match=reason):
        fire(play, "Anvil", "Cinder", weapon, range=hexes)


def test_the_altitude_gap_is_asked_until_both_jets_have_plotted_this_turn():
    play = game()
    play.do("plot", "Anvil", code="im-1", altitude=10)
    assert play.form("fire", "Anvil", target=3).fields["altitude_gap"].initial == 4
    play.do("plot", "Cinder", code="st-6", altitude=7)
    assert "altitude_gap" not in play.form("fire", "Anvil", target=3).fields
    fire(play, "Anvil", "Cinder", "saim", 2)
    assert "Needs 4" in play.log()
    play.do("next")
    assert "altitude_gap" in play.form("fire", "Anvil", target=3).fields


def test_bombs_are_only_counted():
    play = game(jet("blue", "Anvil", bombs=1), jet("red", "Cinder"))
    assert play["Anvil"].tracks["bombs"] == (1, 1, Source.CLUB)
    play.do("bomb", "Anvil")
    assert (play["Anvil"].count("bombs"), play.offered("bomb", "Anvil"), play.table.scores) == (0, False, {})


def test_adjusting_the_last_box_downs_a_jet_and_brings_it_back():
    play = game()
    play.do("adjust", "Cinder", what="tail", value=3)
    assert (play["Cinder"].destroyed, play.table.vp("blue")) == (True, 1)
    play.do("adjust", "Cinder", what="tail", value=0)
    assert (play["Cinder"].flying, play["Cinder"].fate, play.table.vp("blue")) == (True, Fate.RETURNED, 0)


def test_a_jet_set_flying_again_gets_a_box_back_and_its_kill_is_withdrawn():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    play.do("adjust", "Cinder", what="status", value="flying")
    cinder = play["Cinder"]
    assert (cinder.flying, cinder.count("cockpit"), cinder.fate, play.table.scores) == (True, 1, Fate.DAMAGED, {})


def test_an_unhurt_jet_destroyed_by_mistake_comes_back_unhurt():
    play = game()
    play.do("adjust", "Cinder", what="status", value="destroyed")
    play.do("adjust", "Cinder", what="status", value="flying")
    assert (play["Cinder"].fate, play.table.scores) == (Fate.RETURNED, {})


def test_a_fate_set_by_hand_stands():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    play.do("adjust", "Cinder", what="fate", value="ejected")
    play.do("next")
    assert play["Cinder"].fate is Fate.EJECTED
