"""In every game, whatever is owed has a prompt, and no ending passes over it in silence."""

import random
from contextlib import suppress
from functools import cache

import pytest

from companion.play import autopilot
from companion.play.perform import actions_for
from companion.rules import debts, engine
from companion.rules.command import Command
from companion.rules.dice import Dice
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.base import Place
from tests.books import check_log_adds_up
from tests.cast import MemoryPlay

each_game = pytest.mark.parametrize("rules", RULESETS)
GAMES, MOST_STEPS, MOMENTS_FOR_EACH_DEBT = 6, 150, 8
HOST = 1


def random_game(rules, seed):
    """Yields the game after each action, with its seat and command. The seed picks all, such as who is on paper."""
    rng = random.Random(f"{rules} {seed}")
    ruleset = RULESETS[rules]
    mission = rng.choice([mission for mission in ruleset.missions if 0 < len(mission.forces) <= 6][-3:])
    switches = [switch.key for switch in ruleset.switches_for(mission) if rng.random() < 0.6]
    play = MemoryPlay(rules, mission.key, switches=switches, phones=seed % 3, secret=str(seed))
    for seat in play.table.seats[1:]:
        if rng.random() < 0.5:
            play.put_on_paper(seat.number)
    for _ in range(MOST_STEPS):
        if play.table.over:
            return
        seat, command = autopilot.choose(rules, play.table, rng)
        play.perform(seat, command)
        yield play, seat, command


@cache
def owing(rules):
    """Some tables at which each kind of debt is owed."""
    found = {}
    for seed in range(GAMES):
        for play, _, _ in random_game(rules, seed):
            check_log_adds_up(play)
            for action in {debt.action for debt in owed(play.table)}:
                found.setdefault(action, []).append(play.table)
    rng = random.Random(rules)
    return [table for some in found.values() for table in rng.sample(some, min(len(some), MOMENTS_FOR_EACH_DEBT))]


def owed(table):
    return [] if table.over else list(table.rulebook.owed(table))


def keeper(table, debt):
    """The number of the seat that can settle it."""
    on_phone = debt.plane and table.on_phone(debt.plane)
    return debt.plane.seat if on_phone else HOST


@each_game
def test_each_debt_is_the_same_on_every_view_and_has_a_prompt_that_settles_it(rules):
    assert owing(rules)
    for table in owing(rules):
        for seat in table.seats:
            seen = owed(engine.view(table, seat.number))
            assert [debt.clause for debt in seen] == [debt.clause for debt in owed(table)]
        for debt in owed(table):
            action = actions_for(rules)[debt.action]
            if action.place is Place.DOCK:
                continue
            view = engine.view(table, keeper(table, debt))
            buttons = [button for prompt in RULESETS[rules].prompts(view) for button in prompt.buttons]
            usable = [b for b in buttons if b.action == debt.action and action.open_to(view, view.find_plane(b.plane))]
            assert usable, f"No prompt for: {debt.clause}."


@each_game
def test_ending_the_game_says_what_will_happen_to_whom_or_leaves_it_owed(rules):
    for table in owing(rules):
        told = debts.warning(engine.view(table, HOST))
        try:
            engine.step(table, HOST, Command("end"), Dice(secret="fixed"))
        except Refusal as refusal:
            told += str(refusal)
        after = engine.step(table, HOST, Command("end", force=True), Dice(secret="fixed"))
        still = [debt.clause for debt in owed(after)]
        for debt in owed(table):
            assert debt.otherwise in told or debt.clause in still, debt.clause


@each_game
def test_no_seat_ends_a_turn_that_a_debt_holds(rules):
    for table in owing(rules):
        holding = debts.holding_turn(table)
        for seat in table.seats:
            after = table
            with suppress(Refusal):
                after = engine.step(table, seat.number, Command("next"), Dice(secret="fixed"))
            if holding:
                assert (after.turn, after.over) == (table.turn, False), holding[0].clause


@each_game
def test_with_planes_on_paper_no_turn_ends_without_a_tap_from_their_keeper(rules):
    turns_ended = 0
    for seed in range(2, 3 * GAMES, 3):
        turn, tapped = 1, False
        for play, seat, command in random_game(rules, seed):
            table = play.table
            # Where the last move ends a turn, that tap may be the keeper's too.
            tapped |= seat == HOST and (command.action == "next" or table.turn != turn)
            if table.turn == turn:
                continue
            if any(table.seat_of(plane).on_paper and not plane.hidden for plane in table.flying):
                assert tapped
                turns_ended += 1
            turn, tapped = table.turn, False
    assert turns_ended
