"""Two games with the same commands and dice. One has a wrong entry, which Adjust puts right later.

Each mistake enters one thing in both games, rightly and wrongly, and returns the corrections as Adjust's choices.
"""

import random

import pytest

from companion.play import autopilot
from companion.rules import outcomes
from companion.rules.missions import Entry
from companion.rules.reich import sheet
from companion.rules.reich.missions import ALLIES, LUFTWAFFE, STARTER
from tests.books import books, check_log_adds_up
from tests.cast import MemoryPlay

FORCES = (*STARTER.forces, Entry(ALLIES, "p-38", "Lightning"), Entry(LUFTWAFFE, "me410", "Hornisse"))
# A tail on a plane that was wrongly lost lapses, and the players simply claim it again.
AVOID = ("break-off",)


def hit(play, victim, enemy, **damage):
    play.do("other-damage", victim.number, by=enemy.number, **damage)


def kill(play, victim, enemy, bail_out=6):
    hit(play, victim, enemy, tail=99)
    play.do("bail-out", victim.number, {"bail-out": bail_out})


def a_kill_missed(right, wrong, victim, enemy):
    kill(right, victim, enemy)
    hit(wrong, victim, enemy)
    return [{"what": "tail", "value": 0, "by": enemy.number, "turn": right.table.turn, "pilot": "jumped"}]


def a_kill_that_was_not(right, wrong, victim, enemy):
    hit(right, victim, enemy, special=["smoking"])
    hit(wrong, victim, enemy, tail=99, special=["smoking", "explodes"])
    return [{"what": "tail", "value": victim.count("tail")}]


def a_fatal_result_missed(right, wrong, victim, enemy):
    hit(right, victim, enemy, special=["pilot-killed"])
    hit(wrong, victim, enemy)
    return [{"what": "status", "value": "destroyed", "by": enemy.number, "turn": right.table.turn, "pilot": "dies"}]


def the_wrong_killer(right, wrong, victim, enemy):
    kill(right, victim, enemy)
    kill(wrong, victim, next(other for other in wrong.table.enemies(victim) if other.number != enemy.number))
    return [{"what": "loss", "by": enemy.number}]


def the_wrong_bail_out_roll(right, wrong, victim, enemy):
    kill(right, victim, enemy, bail_out=6)
    kill(wrong, victim, enemy, bail_out=1)
    return [{"what": "fate", "value": "ejected"}]


def engines_missed(right, wrong, victim, enemy):
    hit(right, victim, enemy, **dict.fromkeys(sheet.running(victim), 99))
    hit(wrong, victim, enemy)
    return [{"what": engine, "value": 0, "hit-by": enemy.number} for engine in sheet.running(victim)]


def engines_wrongly_lost(right, wrong, victim, enemy):
    hit(right, victim, enemy, special=["smoking"])
    hit(wrong, victim, enemy, special=["smoking"], **dict.fromkeys(sheet.running(victim), 99))
    return [{"what": engine, "value": victim.count(engine)} for engine in sheet.running(victim)]


def an_exit_entered_as_a_loss(right, wrong, victim, enemy):
    right.do("leave", victim.number)
    wrong.do("write-off", victim.number, pilot="survives")
    return [{"what": "status", "value": "left"}]


def a_loss_entered_as_an_exit(right, wrong, victim, enemy):
    right.do("write-off", victim.number, pilot="survives")
    wrong.do("leave", victim.number)
    by = sheet.last_attacker(victim) or "crashed"
    return [{"what": "status", "value": "destroyed", "by": by, "turn": right.table.turn, "pilot": "forced-landing"}]


MISTAKES = (
    a_kill_missed,
    a_kill_that_was_not,
    a_fatal_result_missed,
    the_wrong_killer,
    the_wrong_bail_out_roll,
    engines_missed,
    engines_wrongly_lost,
    an_exit_entered_as_a_loss,
    a_loss_entered_as_an_exit,
)


def play_on(twins, rng, steps, apart=0):
    """Give both games the same random commands, short of the ending. None concerns the plane numbered `apart`."""
    for _ in range(steps):
        seat, command = autopilot.choose("reich", twins[0].table, rng, AVOID)
        concerned = (command.plane, command.choices.get("target"))
        blamed = command.action == "other-damage" and command.choices["by"] == apart
        if apart and (apart in concerned or blamed):
            continue
        if command.action == "next" and any(outcomes.fight_is_over(play.table) for play in twins):
            continue
        for play in twins:
            play.perform(seat, command)


def check_agree(right, wrong):
    assert books(wrong.table) == books(right.table)
    check_log_adds_up(right)
    check_log_adds_up(wrong)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_wrong_entry_put_right_later_gives_what_the_right_one_would_have(mistake, seed):
    rng, after_the_end = random.Random(f"{mistake.__name__} {seed}"), seed % 2
    twins = right, wrong = [MemoryPlay("reich", "starter", FORCES, secret=str(seed)) for _ in range(2)]
    play_on(twins, rng, 12)
    victim = rng.choice([each for each in right.table.flying if sheet.running(each) and not each.marked(sheet.CHITS)])
    corrections = mistake(right, wrong, victim, rng.choice(right.table.enemies(victim)))
    play_on(twins, rng, 15, apart=victim.number)
    for play in twins:
        play.do("end" if after_the_end else "next", force=True)
    assert books(wrong.table) != books(right.table)

    for choices in corrections:
        wrong.do("adjust", victim.number, **choices)
    check_agree(right, wrong)
    if not right.table.over:
        play_on(twins, rng, 12)
        for play in twins:
            play.do("end", force=True)
        check_agree(right, wrong)


@pytest.mark.parametrize("seed", range(2))
def test_rockets_forgotten_at_set_up_and_fitted_later(seed):
    rng, hornisse = random.Random(seed), len(FORCES)
    armed = (*FORCES[:-1], Entry(LUFTWAFFE, "me410", "Hornisse", options={"wgr21": 4}))
    twins = right, wrong = [MemoryPlay("reich", "starter", forces, secret=str(seed)) for forces in (armed, FORCES)]
    play_on(twins, rng, 15, apart=hornisse)
    wrong.do("adjust", hornisse, what="set-up", wgr21=4)
    play_on(twins, rng, 25)
    for play in twins:
        play.do("end", force=True)
    check_agree(right, wrong)
