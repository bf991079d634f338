"""The same commands and dice twice: once rightly, and once with a wrong entry that Adjust puts right later."""

import random
from typing import NamedTuple

import pytest

from companion.rules import loss
from companion.rules.pieces import Status
from tests.books import books, check_log_adds_up
from tests.rules.topgun.sorties import MemorySortie

TURNS = 6
# Rolls on the gun's damage table.
KILLS, NOTHING, LOSE_3, LOSE_1, LOSE_1_AND_R = 2, 7, 3, 6, 5


class Cast(NamedTuple):
    """The planes of the wrong entry. No other command involves them."""

    firer: int
    wingman: int
    victim: int


def gun(play, firer, target, damage):
    play.fire(firer, target, damage=damage)
    if play.offered("eject", target) and play[target].destroyed:
        play.do("eject", target, {"eject": 12})


def leave(play, plane, edge):
    play.do("leave", plane, edge=edge, force=True)


def adjust(play, plane, what, value="", **answers):
    play.do("adjust", plane, what=what, value=value, **answers)


def facts_of_loss(right, plane):
    """What the players remember of a loss: who, when, and before which other plane of its type."""
    fact, type = loss.of(right.table, plane), right[plane].type
    later = [
        other.number
        for other, its in loss.in_order(right.table)
        if other.type == type and its.turn == fact.turn and its.order > fact.order
    ]
    return {"by": fact.by, "turn": fact.turn, "before": later[0] if later else 0, "pilot": right[plane].fate}


def missed_kill(play, cast, rightly):
    gun(play, cast.firer, cast.victim, KILLS if rightly else NOTHING)
    return lambda right: adjust(play, cast.victim, "status", "destroyed", **facts_of_loss(right, cast.victim))


def false_kill(play, cast, rightly):
    gun(play, cast.firer, cast.victim, NOTHING if rightly else KILLS)
    return lambda right: adjust(play, cast.victim, "status", right[cast.victim].status)


def wrong_killer(play, cast, rightly):
    gun(play, cast.firer if rightly else cast.wingman, cast.victim, KILLS)
    return lambda right: adjust(play, cast.victim, "loss", by=cast.firer)


def last_boxes_missed(play, cast, rightly):
    gun(play, cast.wingman, cast.victim, LOSE_3)
    gun(play, cast.firer, cast.victim, LOSE_3 if rightly else LOSE_1)
    return lambda right: adjust(play, cast.victim, "top_end", 0, **facts_of_loss(right, cast.victim))


def last_boxes_crossed_wrongly(play, cast, rightly):
    gun(play, cast.wingman, cast.victim, LOSE_3)
    gun(play, cast.firer, cast.victim, LOSE_1 if rightly else LOSE_3)

    def correct(right):
        adjust(play, cast.victim, "top_end", right[cast.victim].count("top_end"))
        if right[cast.victim].status is Status.LANDED:
            adjust(play, cast.victim, "status", "landed")

    return correct


def exit_forgotten(play, cast, rightly):
    gun(play, cast.firer, cast.victim, LOSE_1)
    turn = play.table.turn
    if rightly:
        leave(play, cast.victim, "far")

    def correct(right):
        adjust(play, cast.victim, "status", "left", edge="far", turn=turn)
        if right[cast.victim].status is Status.LANDED:
            adjust(play, cast.victim, "status", "landed")

    return correct


def leaver_not_damaged(play, cast, rightly):
    gun(play, cast.firer, cast.victim, NOTHING if rightly else LOSE_1)
    leave(play, cast.victim, "far")
    return lambda right: adjust(play, cast.victim, "top_end", right[cast.victim].count("top_end"))


def shot_down_not_gone(play, cast, rightly):
    gun(play, cast.firer, cast.victim, KILLS if rightly else LOSE_1)
    if not rightly:
        leave(play, cast.victim, "far")

    def correct(right):
        adjust(play, cast.victim, "status", "destroyed", **facts_of_loss(right, cast.victim))
        adjust(play, cast.victim, "top_end", right[cast.victim].count("top_end"), now="lost")

    return correct


MISTAKES = (
    missed_kill,
    false_kill,
    wrong_killer,
    last_boxes_missed,
    last_boxes_crossed_wrongly,
    exit_forgotten,
    leaver_not_damaged,
    shot_down_not_gone,
)


def choose_cast(table, rng):
    """The cast, and the planes left to fight. One of the victim's side keeps out, so that the fight goes on."""
    in_sight = [plane for plane in table.flying if not plane.hidden]
    victim = rng.choice(in_sight)
    firer, wingman = rng.sample([plane.number for plane in in_sight if plane.side != victim.side], 2)
    bystander = rng.choice([plane.number for plane in in_sight if plane.side == victim.side and plane != victim])
    rest = [plane.number for plane in in_sight if plane.number not in (victim.number, firer, wingman, bystander)]
    return Cast(firer, wingman, victim.number), rest


def skirmish(play, planes, rng):
    for _ in range(3):
        firer, target = (play[number] for number in rng.sample(planes, 2))
        if firer.side != target.side and target.flying and play.offered("fire", firer.number):
            gun(play, firer.number, target.number, rng.choice([KILLS, KILLS, LOSE_3, LOSE_1_AND_R, NOTHING]))
        elif target.flying and rng.random() < 0.1:
            leave(play, target.number, rng.choice(["far", "home"]))


def game(mission, mistake, seed, rightly):
    """Yields the game after each turn from that of the mistake, and after its end, with the way to correct it."""
    rng = random.Random(f"{mission} {mistake.__name__} {seed}")
    play = MemorySortie(mission, "skill", *rng.sample(["bailing", "any_loss", "higher_bonus"], 2))
    cast, rest = choose_cast(play.table, rng)
    when, correct = rng.randint(1, 3), None
    for turn in range(1, TURNS + 1):
        skirmish(play, rest, rng)
        if turn == when:
            correct = mistake(play, cast, rightly)
        skirmish(play, rest, rng)
        play.next()
        if correct:
            yield play, correct
    play.do("end")
    play.land_all()
    yield play, correct


@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.parametrize("mission", ["cowboys-1", "cowboys-2", "cowboys-4"])
def test_a_correction_gives_what_the_right_entry_would_have(mission, mistake):
    mattered = False
    for seed, delay in enumerate([0, 2, TURNS]):
        twins = zip(game(mission, mistake, seed, True), game(mission, mistake, seed, False), strict=True)
        corrected = False
        for waited, ((right, _), (wrong, correct)) in enumerate(twins):
            if not corrected and (waited == delay or wrong.table.over):
                mattered |= books(wrong.table) != books(right.table)
                correct(right)
                corrected = True
            if corrected:
                assert books(wrong.table) == books(right.table), f"seed {seed}"
            check_log_adds_up(wrong)
        assert wrong.table.over
    assert mattered
