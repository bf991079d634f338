"""A seat on paper holds up no orders, but the turn waits for its keeper, and nothing owed is passed over in silence."""

import random

import pytest

from companion.play import autopilot
from companion.rules.refusals import Refusal
from companion.rules.squadron import owing, sequence
from tests.books import check_log_adds_up
from tests.rules.squadron.games import allied, fly, game, japanese, shoot


def test_another_phone_cannot_end_the_turn_while_the_host_enters_a_paper_planes_attack():
    play = game(japanese("boat"), japanese("zero"), allied("wildcat"), allied("boat", "Barge"), phones=2)
    paper, phone = play["Zero"].seat, play["F4F"].seat
    assert 1 not in (paper, phone)
    play.put_on_paper(paper)
    fly(play, "F4F")
    play.do("next", seat=phone)
    assert (play.table.phase, "The turn waits while you enter what Zero did." in play.prompts()) == ("fire", True)

    play.do("next", seat=phone)
    assert (play.table.turn, play.offered("next", seat=phone)) == (1, False)
    with pytest.raises(Refusal):
        play.do("next", seat=phone, force=True)
    shoot(play, "Zero", "F4F", {"hit": 0}, range=6, seat=1)
    play.do("next")
    assert play.table.turn == 2


@pytest.mark.parametrize("seed", range(12))
def test_in_random_play_no_turn_ends_before_everyone_with_an_attack_has_had_their_tap(seed):
    rng = random.Random(seed)
    forces = japanese("zero"), japanese("kate", load=1), japanese("peggy"), allied("p-38"), allied("destroyer", aa=1)
    play = game(*forces, allied("hurricane", level=5), phones=2, secret=str(seed))
    for seat in rng.sample([2, 3, 4], seed % 4):
        play.put_on_paper(seat)

    tapped = set()
    for _ in range(150):
        before = play.table
        seat, command = autopilot.choose("squadron", before, rng, avoid=("leave",))
        play.perform(seat, command)
        if command.action == "next" and before.phase == "fire":
            tapped.add(seat)
        if play.table.over or play.table.turn > before.turn:
            attackers = [before.seat_of(plane) for plane in before.planes if owing.open_attacks(before, plane)]
            assert {1 if each.on_paper else each.number for each in attackers} <= tapped
            assert not list(sequence.owed(before))
            said = " ".join(line.text for line in play.table.lines)
            assert all(debt.otherwise in said for debt in owing.owed(before))
            tapped = set()
        if play.table.over:
            break
    assert play.table.over or play.table.turn > 1
    check_log_adds_up(play)
