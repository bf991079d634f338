"""Nothing owed is passed over in silence, jets on paper keep their shots, and reserves hold nobody up."""

import random
from dataclasses import replace

import pytest

from companion.play import autopilot
from companion.rules import debts
from companion.rules.arrivals import Arrival
from companion.rules.conditions import Planes, TurnReached
from companion.rules.gnatz import combat, initiative
from companion.rules.gnatz.missions import FREE
from companion.rules.refusals import Forbidden
from tests.books import check_log_adds_up
from tests.rules.gnatz import jets
from tests.rules.gnatz.jets import fire, game, jet, pairs, under_way

HOST, GUEST, PAPER = 1, 2, 3


def three_seats(*rolls):
    """Anvil is the host's, Cinder a guest's and Ember on paper. The rolls are their initiative."""
    play = game(jet("blue", "Anvil"), jet("red", "Cinder"), jet("gold", "Ember"), phones=1)
    play.put_on_paper(PAPER)
    for name in ("Anvil", "Cinder"):
        play.do("plot", name, code="straight-3")
    play.do("next", seat=GUEST)
    jets.initiative(play, *rolls)
    return play


@pytest.mark.parametrize("rolls", [(6, 2, 4), (6, 4, 2)], ids=["paper before the guest", "paper last"])
def test_a_guests_last_move_leaves_the_turn_open_for_a_shot_from_paper(rolls):
    play = three_seats(*rolls)
    play.do("moved", "Anvil")
    play.do("moved", "Cinder")
    assert not play.offered("next", seat=GUEST)
    assert play.prompts(GUEST) == "Waiting for Blue to enter any shots by the jets on paper, and end the turn."
    assert play.prompts(HOST) == "Ember moves now. It may fire on the way."
    play.do("fire", "Ember", seat=HOST, target="Cinder", weapon="cannon", range=1, rolls={"hit": 6, "location": 6})
    play.do("next")
    assert (play["Cinder"].count("tail"), play.table.turn) == (1, 2)


def test_the_keepers_own_last_move_ends_the_turn():
    play = three_seats(1, 4, 6)
    play.do("moved", "Cinder")
    play.do("moved", "Anvil")
    assert play.table.turn == 2


def test_ending_the_game_says_what_becomes_of_a_missile():
    play = under_way()
    fire(play, "Anvil", "Cinder", "maim")
    with pytest.raises(Forbidden, match="Otherwise the MAIM is spent without a roll, and does not hit Cinder"):
        play.do("end")
    play.do("end", force=True)
    assert (play.table.over, combat.in_flight(play.table)) == (True, None)


def test_ending_the_game_in_mid_turn_names_the_jets_that_lose_their_move():
    play = under_way()
    play.do("moved", "Anvil")
    play.do("moved", "Cinder")
    assert debts.warning(play.view()) == "If you end it now, there is no further move or shot for Biscuit and Dagger."


def test_after_an_early_reveal_the_owner_is_asked_for_the_missing_plot():
    play = game(jet("blue", "Anvil"), jet("red", "Cinder"), phones=1)
    play.do("plot", "Anvil", code="left-2")
    with pytest.raises(Forbidden, match="Cinder must plot in the open"):
        play.do("skip")
    play.do("skip", force=True)
    assert "Cinder has no plot. Make one now, in the open, or it stays at altitude 6." in play.prompts(GUEST)
    play.do("plot", "Cinder", code="right-4", altitude=9)
    assert (play["Cinder"].count("altitude"), "no plot" in play.prompts(GUEST)) == (9, False)


@pytest.mark.parametrize("paper", [(), (2,), (3,), (3, 4), (2, 3, 4)])
def test_in_random_play_no_missile_or_move_is_lost(paper):
    play = game(phones=2, secret=str(paper))
    for seat in paper:
        play.put_on_paper(seat)
    rng, resolved = random.Random(str(paper)), 0
    while not play.table.over and play.table.turn < 8:
        before = play.table
        seat, command = autopilot.choose("gnatz", before, rng, avoid=("leave",))
        play.perform(seat, command)
        table = play.table
        said = " ".join(line.text for line in table.lines)
        if (command.action == "fire" or combat.in_flight(before)) and not combat.in_flight(table):
            assert "a hit" in said or "a miss" in said.lower()
            resolved += 1
        for plane in initiative.yet_to_move(before) if before.phase == "move" else ():
            if plane.number != command.plane and (table.turn > before.turn or plane.number in moved(table)):
                assert (before.on_phone(plane), seat) == (False, HOST)
    assert resolved
    check_log_adds_up(play)


def moved(table):
    return [plane.number for plane in table.planes if initiative.has_moved(table, plane)]


@pytest.mark.parametrize(("phones", "paper"), [(0, ()), (1, ()), (1, (2,))])
@pytest.mark.parametrize("held_back", [("blue",), ("red",), ("blue", "red")])
def test_turns_pass_while_a_whole_side_is_in_reserve(held_back, phones, paper):
    late = Arrival("The patrol", Planes(), when=TurnReached(3), place="its own edge")
    forces = [jet(entry.side, entry.name, reserve=entry.side in held_back) for entry in pairs()]
    play = game(*forces, mission=replace(FREE, arrivals=(late,)), phones=phones)
    for seat in paper:
        play.put_on_paper(seat)
    rng = random.Random(1)
    for _ in range(80):
        if play.table.turn < 3:
            play.perform(*autopilot.choose("gnatz", play.table, rng, avoid=("leave", "skill")))
    assert (play.table.turn, len(play.table.flying), play.table.over) == (3, 4, False)


def test_initiative_does_not_stall_when_adjust_puts_every_jet_in_reserve():
    play = game(jet("blue", "Anvil"), jet("red", "Cinder"), phones=1)
    for name in ("Anvil", "Cinder"):
        play.do("plot", name, code="left-2")
    play.do("next")
    for name in ("Anvil", "Cinder"):
        play.do("adjust", name, what="status", value="reserve")
    assert play.prompts(GUEST) == "No jet is flying. To bring one on from reserve, Adjust its status to Flying."
    play.do("next", seat=GUEST)
    assert (play.table.turn, play.prompts()) == (
        2,
        "No jet is flying, so there is nothing to plot. Tap Reveal to go on.",
    )
