"""Whole games: waiting for one another, Adjust, the ending, and random play."""

import pytest

from companion.play.perform import NotAllowed, actions_for
from companion.rules.missions import Entry
from companion.rules.refusals import Forbidden, Refusal
from companion.rules.reich.missions import ALLIES, LUFTWAFFE, STARTER
from companion.rulesets.reich import DEFENCE_OF_THE_REICH as REICH
from tests.cast import AMBUSH_ACTIONS, MemoryPlay
from tests.rules.reich.sky import shoot, shoot_down, sky


def test_the_fight_ends_on_points_once_a_side_is_gone_and_its_pilots_have_jumped():
    play = sky("p-47", "me109g")
    shoot(play, "p-47", "me109g")
    play.do("damage", "me109g", tail=6)
    for ending in ("next", "end"):
        with pytest.raises(Forbidden, match="has yet to bail out"):
            play.do(ending)
    play.do("bail-out", "me109g", {"bail-out": 5})
    assert not play.table.over
    play.do("next")
    assert (play.table.over, play.table.winner) == (True, ALLIES)


def test_only_the_starter_game_scores_for_bombers_that_survive():
    starter, free = MemoryPlay("reich", "starter"), MemoryPlay("reich", "free", STARTER.forces)
    for play in (starter, free):
        shoot_down(play, "Sturmbock", "Able")
        play.do("end")
    assert [(play.table.vp(ALLIES), play.table.vp(LUFTWAFFE)) for play in (starter, free)] == [(2, 4), (0, 4)]


def test_on_own_phones_the_victim_enters_the_damage_and_the_turn_waits_for_both():
    play = sky("p-47", "me109g", phones=1)
    shoot(play, "p-47", "me109g")
    assert actions_for("reich")["fire"].then(play.view(1), play["p-47"]) is None
    with pytest.raises(NotAllowed):
        play.do("damage", "me109g", seat=1, tail=6)
    play.do("next", seat=1)
    assert "Waiting for Luftwaffe" in play.prompts(1)
    with pytest.raises(Refusal, match="has damage to enter"):
        play.do("next", seat=2)
    play.do("damage", "me109g", wing=3)
    play.do("next", seat=2)
    assert play.table.turn == 2


def test_a_seat_on_paper_holds_no_one_up():
    play = sky("p-47", "me109g", phones=1)
    play.put_on_paper(2)
    shoot(play, "p-47", "me109g")
    play.do("damage", "me109g", seat=1, wing=3)
    play.do("next", seat=1)
    assert play.table.turn == 2


def test_a_track_adjusted_to_nothing_downs_the_plane_and_adjusting_it_back_takes_the_score_away():
    play = sky("p-47", "me109g")
    play.do("adjust", "me109g", what="wing", value=0)
    assert (play["me109g"].destroyed, play.table.vp(ALLIES), play.table.scores["kill 2"].kills) == (True, 2, 0)
    play.do("adjust", "me109g", what="status", value="flying")
    assert (play["me109g"].count("wing"), play.table.scores, "me109g" in play.prompts()) == (1, {}, False)
    play.do("adjust", "me109g", what="wing", value=16)
    assert play["me109g"].fate == "returned"


def test_adjusting_a_pilots_fate_settles_his_bail_out():
    play = sky("p-47", "me109g")
    play.do("adjust", "me109g", what="status", value="destroyed")
    assert play.offered("bail-out", "me109g")
    play.do("adjust", "me109g", what="fate", value="ejected")
    assert not play.offered("bail-out", "me109g")


def random_game(seed):
    """Yields each action's key and the table after it."""
    extra = (Entry(ALLIES, "spitfire-ix"), Entry(LUFTWAFFE, "me410-bk5", options={"wgr21": 4}))
    play = MemoryPlay("reich", "starter", STARTER.forces + extra, phones=seed % 2, secret=str(seed))
    # So that it soon has to ram.
    play.table = play.table.set_track(play["Sturmbock"], "ammo", 2)
    for command in play.play_out(seed, most=600):
        yield command.action, play.table


def test_random_games_keep_the_sheets_and_the_score_in_step_and_use_every_action():
    taken = set()
    for seed in range(8):
        for key, table in random_game(seed):
            taken.add(key)
            for plane in table.planes:
                assert all(0 <= track.value <= track.capacity for track in plane.tracks.values())
                assert plane.destroyed or all(map(plane.count, ("fuselage", "wing", "tail")))
                assert plane.destroyed == (f"kill {plane.number}" in table.scores)
                assert table.over or plane.destroyed == (plane.fate in ("ejected", "killed"))
                assert not (plane.destroyed and plane.marked("chits"))
            assert all(table.plane(score.plane).side == score.side for score in table.scores.values() if score.plane)
    assert taken == {action.key for action in REICH.actions} - AMBUSH_ACTIONS
