"""The same commands and dice twice: once rightly, and once with a wrong entry that Adjust puts right later."""

import random
from dataclasses import replace

import pytest

from companion.rules import loss
from companion.rules.charts import Figure
from companion.rules.conditions import IN_PLAY, Planes
from companion.rules.gnatz.missions import FREE
from companion.rules.scoring import Bonus, Ladder, Scoring
from companion.rules.sources import Source
from tests.books import books, check_log_adds_up
from tests.rules.gnatz.jets import fire, game, jet

TURNS = 5
# Rolls for location. The tail has three boxes.
COCKPIT, TAIL = 1, 6
# The jets of the wrong entry, which no other command involves. The bystander keeps the victim's side in the fight.
CAST = (jet("blue", "Firer"), jet("blue", "Wingman"), jet("red", "Victim"), jet("red", "Bystander"))

RUNGS = tuple(Figure(vp, Source.CLUB) for vp in (2, 3, 5, 8, 13, 21))
LADDER = Ladder("interceptor", "Interceptor", RUNGS)
BONUS = Bonus("stayed", "Each jet that stays", Planes(states=(IN_PLAY,)), Figure(1, Source.CLUB), "stayed")
MISSIONS = {
    "two sides": (FREE, ["blue", "red"]),
    "three sides": (FREE, ["blue", "red", "gold"]),
    "a ladder and a bonus": (replace(FREE, scoring=Scoring((LADDER,), (BONUS,))), ["blue", "red"]),
}


def missile(play, firer, target, location, damage):
    fire(play, firer, target, "saim", 12, location, damage)


def adjust(play, what, value="", **answers):
    play.do("adjust", "Victim", what=what, value=value, **answers)


def facts_of_loss(right):
    """What the players remember of the loss: who, when, and before which other jet."""
    fact = loss.of(right.table, right["Victim"])
    later = [jet.number for jet, its in loss.in_order(right.table) if its.turn == fact.turn and its.order > fact.order]
    return {"by": fact.by, "turn": fact.turn, "before": later[0] if later else 0}


def last_box_missed(play, rightly):
    missile(play, "Firer", "Victim", TAIL, 3 if rightly else 2)
    return lambda right: adjust(play, "tail", 3, **facts_of_loss(right))


def kill_missed_after_another_jets_hit(play, rightly):
    missile(play, "Wingman", "Victim", TAIL, 1)
    fire(play, "Firer", "Victim", "saim", *((12, COCKPIT, 2) if rightly else (2,)), range=5)

    def correct(right):
        adjust(play, "status", "destroyed", **facts_of_loss(right))
        adjust(play, "cockpit", 2)

    return correct


def last_box_filled_wrongly(play, rightly):
    missile(play, "Firer", "Victim", TAIL, 1 if rightly else 5)
    return lambda right: adjust(play, "tail", 1, now="flying")


def miss_entered_as_a_kill(play, rightly):
    fire(play, "Firer", "Victim", "saim", *((2,) if rightly else (12, COCKPIT, 6)), range=5)
    return lambda right: adjust(play, "status", "flying", **{"boxes-cockpit": 0})


def wrong_killer(play, rightly):
    missile(play, "Firer" if rightly else "Wingman", "Victim", COCKPIT, 6)

    def correct(right):
        adjust(play, "loss", by=play["Firer"].number)
        for name in ("Firer", "Wingman"):
            play.do("adjust", name, what="saim", value=right[name].count("saim"))

    return correct


def wrong_component(play, rightly):
    missile(play, "Firer", "Victim", COCKPIT if rightly else TAIL, 2)

    def correct(right):
        adjust(play, "cockpit", 2, **facts_of_loss(right))
        adjust(play, "tail", 0)

    return correct


def exit_forgotten(play, rightly):
    missile(play, "Firer", "Victim", TAIL, 1)
    if rightly:
        play.do("leave", "Victim")
    return lambda right: adjust(play, "status", "left")


def shot_down_not_gone(play, rightly):
    missile(play, "Firer", "Victim", TAIL, 3 if rightly else 1)
    if not rightly:
        play.do("leave", "Victim")
    return lambda right: adjust(play, "tail", 3, **facts_of_loss(right))


MISTAKES = (
    last_box_missed,
    kill_missed_after_another_jets_hit,
    last_box_filled_wrongly,
    miss_entered_as_a_kill,
    wrong_killer,
    wrong_component,
    exit_forgotten,
    shot_down_not_gone,
)


def skirmish(play, names, rng):
    for _ in range(2):
        firer, target = (play[name] for name in rng.sample(names, 2))
        may_fire = firer.flying and firer.count("saim") and not firer.record("fired", play.table.turn)
        if may_fire and target.flying and firer.side != target.side:
            missile(play, firer.name, target.name, rng.choice([COCKPIT, TAIL]), rng.randint(1, 4))
        elif target.flying and rng.random() < 0.1:
            play.do("leave", target.name)


def played(kind, mistake, seed, rightly):
    """Yields the game after each turn from that of the mistake, and after its end, with the way to correct it."""
    rng = random.Random(f"{kind} {mistake.__name__} {seed}")
    mission, sides = MISSIONS[kind]
    others = [jet(sides[place % len(sides)], f"Jet {place}") for place in range(6)]
    play, names = game(*CAST, *others, mission=mission), [entry.name for entry in others]
    when, correct = rng.randint(1, 3), None
    for turn in range(1, TURNS + 1):
        skirmish(play, names, rng)
        if turn == when:
            correct = mistake(play, rightly)
        skirmish(play, names, rng)
        play.do("next")
        if correct:
            yield play, correct
    play.do("end")
    yield play, correct


@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.parametrize("kind", MISSIONS)
def test_a_correction_gives_what_the_right_entry_would_have(kind, mistake):
    for seed, delay in enumerate([0, 2, TURNS]):
        twins = zip(played(kind, mistake, seed, True), played(kind, mistake, seed, False), strict=True)
        corrected = False
        for waited, ((right, _), (wrong, correct)) in enumerate(twins):
            if not corrected and (waited == delay or wrong.table.over):
                assert books(wrong.table) != books(right.table)
                correct(right)
                corrected = True
            if corrected:
                assert books(wrong.table) == books(right.table), f"seed {seed}"
            check_log_adds_up(wrong)
        assert corrected
        assert wrong.table.over
