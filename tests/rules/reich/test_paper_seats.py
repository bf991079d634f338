"""Games in which some seats are on paper, and the host keeps their books."""

import random

import pytest

from companion.play import autopilot
from companion.rules.refusals import Refusal
from companion.rules.reich import losses, sheet
from companion.rules.reich.damage import hits_owed
from tests.books import check_log_adds_up
from tests.cast import MemoryPlay
from tests.rules.reich.sky import owed, shoot, sky


def test_the_turn_waits_for_the_keeper_even_when_his_own_planes_are_gone():
    play = sky(["p-47", "p-51"], "me109g", phones=2)
    play.put_on_paper(play["p-51"].seat)
    play.do("leave", "p-47")
    play.do("next", seat=play["me109g"].seat)
    play.do("fire", "p-51", {"to-hit": 6}, seat=1, range=0)
    assert (play.table.turn, owed(play, "me109g")) == (1, ["5R"])


def test_only_the_host_can_end_the_fight_over_a_glider_on_paper():
    play = sky("p-47", ["me109g", "fw190a"], phones=2)
    play.put_on_paper(play["fw190a"].seat)
    shoot(play, "p-47", "fw190a")
    play.do("damage", "fw190a", seat=1, engine=8)
    play.do("leave", "p-47")
    play.do("next", seat=1)
    with pytest.raises(Refusal, match="fw190a must say how its glide ends"):
        play.do("next", seat=play["me109g"].seat, force=True)


def chits_owed(table):
    return {(plane.number, hit.by) for plane in table.planes for hit in hits_owed(plane)}


@pytest.mark.parametrize("on_paper", [(), (2,), (3,), (3, 4), (2, 3, 4)])
def test_random_play_loses_no_hit_and_passes_over_no_keeper(on_paper):
    rng, play = random.Random(str(on_paper)), MemoryPlay("reich", "starter", phones=2)
    for seat in on_paper:
        play.put_on_paper(seat)
    tapped = set()
    for _ in range(1500):
        before = play.table
        seat, command = autopilot.choose("reich", before, rng)
        play.perform(seat, command)
        after = play.table
        for victim, by in chits_owed(before) - chits_owed(after):
            entered = (command.action, command.plane, command.choices.get("by")) == ("damage", victim, by)
            assert entered or after.plane(victim).destroyed
        if command.action == "next":
            tapped.add(seat)
        if after.over or after.turn > before.turn:
            fighting = {plane.seat for plane in before.planes if sheet.in_the_fight(before, plane)}
            assert tapped >= {1 if each in on_paper else each for each in fighting}
            assert not chits_owed(before)
            assert not any(losses.must_bail_out(before, plane) for plane in before.planes)
            tapped = set()
        if after.over:
            break
    assert after.over
    assert not any(map(sheet.gliding, before.planes))
    check_log_adds_up(play)
