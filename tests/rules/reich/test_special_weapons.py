import pytest

from companion.rules.refusals import Forbidden, Refusal
from tests.rules.reich.sky import BOMBER, owed, plane, shoot, sky


@pytest.fixture
def play():
    germans = [plane("me410-bk5", "me410", wgr21=4), plane("me110g", wgr21=2), plane("me262", r4m=1)]
    return sky([BOMBER, plane(BOMBER, "other"), plane(BOMBER, "straggler", formation=False), "p-47"], germans)


def rockets(play, *totals, pips=1, firer="me410", target=BOMBER):
    rolls = dict(zip(("to-hit", "to-hit-2", "to-hit-3", "to-hit-4"), totals, strict=False), effect=pips)
    play.do("fire", firer, rolls, weapon="wgr21", target=target, range=2, rockets=len(totals))


def test_one_bk5_hit_destroys_a_bomber_even_from_its_own_hex(play):
    shoot(play, "me410", BOMBER, 7, range=0, weapon="bk5")
    assert (play[BOMBER].destroyed, play.table.vp("luftwaffe")) == (True, 4)
    assert (play["me410"].count("bk5"), play["me410"].count("ammo")) == (6, 20)


@pytest.mark.parametrize(("roll", "jammed"), [(3, True), (4, False)])
def test_the_bk5_jams_for_good_on_three_or_less_and_the_round_is_spent(play, roll, jammed):
    shoot(play, "me410", BOMBER, roll, weapon="bk5")
    play.do("next")
    assert play["me410"].count("bk5") == 6
    (bk5,) = [choice for choice in play.form("fire", "me410").fields["weapon"].choices if choice.value == "bk5"]
    assert bk5.forbidden == ("The BK5 is jammed." if jammed else "")


def test_the_bk5_fires_once_a_turn_and_leaves_the_guns_free(play):
    shoot(play, "me410", BOMBER, 4, weapon="bk5")
    shoot(play, "me410", BOMBER, weapon="guns")
    with pytest.raises(Forbidden, match="Already fired"):
        shoot(play, "me410", BOMBER, 4, weapon="bk5")


@pytest.mark.parametrize("target", ["straggler", "p-47"])
def test_special_weapons_are_only_for_bombers_in_formation(play, target):
    for firer, weapon in (("me410", "bk5"), ("me410", "wgr21"), ("me262", "r4m")):
        with pytest.raises(Forbidden, match="not a heavy bomber in formation"):
            shoot(play, firer, target, range=2, weapon=weapon)


def test_a_straggler_that_rejoins_is_a_target_again(play):
    play.do("formation", "straggler")
    play.do("formation", BOMBER)
    choices = play.form("fire", "me410", weapon="bk5").fields["target"].choices
    assert [choice.label for choice in choices if not choice.forbidden] == ["other", "straggler"]


def test_a_range_with_no_score_cannot_be_forced(play):
    with pytest.raises(Refusal, match="only at range 2 or 3"):
        shoot(play, "me410", BOMBER, range=1, weapon="wgr21", force=True)


def test_each_wgr21_rolls_by_itself_and_draws_three_red_a_pip(play):
    rockets(play, 11, 10, 12, pips=7)
    assert (owed(play, BOMBER), play["me410"].count("wgr21")) == (["21R"], 1)


def test_heavy_cannon_do_not_double_rockets(play):
    rockets(play, 11, pips=2, firer="me110g")
    assert owed(play, BOMBER) == ["6R"]


def test_a_plane_is_loaded_until_its_last_wgr21_is_gone_but_never_by_r4m(play):
    def loaded(name):
        return ("Loaded", False) in play.ruleset.card(play.table, play[name])["flags"]

    rockets(play, 2, 2, 2)
    assert (loaded("me410"), loaded("me262")) == (True, False)
    rockets(play, 2)
    assert not loaded("me410")


def test_a_turns_rockets_go_at_one_target(play):
    rockets(play, 2)
    with pytest.raises(Forbidden, match="one target"):
        rockets(play, 2, target="other")


def test_wgr21_and_other_forward_fire_bar_each_other_but_not_the_observer(play):
    rockets(play, 2)
    for weapon in ("guns", "bk5"):
        with pytest.raises(Forbidden, match="Wgr21 rockets were fired"):
            shoot(play, "me410", BOMBER, weapon=weapon)
    shoot(play, "me410", "p-47", weapon="observer")
    shoot(play, "me110g", BOMBER, weapon="guns")
    with pytest.raises(Forbidden, match="Another forward weapon"):
        rockets(play, 2, firer="me110g")


@pytest.mark.parametrize(("effect", "destroyed", "chits"), [(3, True, []), (4, False, ["12R"]), (6, False, ["12R"])])
def test_an_r4m_hit_destroys_or_draws_twelve_red(play, effect, destroyed, chits):
    play.do("fire", "me262", {"to-hit": 8, "effect": effect}, weapon="r4m", target=BOMBER, range=1)
    assert (play[BOMBER].destroyed, owed(play, BOMBER)) == (destroyed, chits)


def test_there_is_one_r4m_salvo_and_the_guns_may_follow_it(play):
    shoot(play, "me262", BOMBER, 8, range=1, weapon="r4m", side=1)
    assert "Needs 9, rolls 8: a miss" in play.log()
    shoot(play, "me262", BOMBER, weapon="guns")
    with pytest.raises(Forbidden, match="No R4M is left"):
        shoot(play, "me262", BOMBER, 8, range=1, weapon="r4m")


def test_a_load_that_the_type_cannot_carry_is_refused_or_left_off():
    with pytest.raises(Refusal, match="Wgr21 rockets must be one of: 0, 2"):
        sky(BOMBER, plane("me109g", wgr21=4))
    assert "wgr21" not in sky(BOMBER, plane("me109k", wgr21=2))["me109k"].tracks
