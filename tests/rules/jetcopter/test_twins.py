"""The same commands and dice are played twice: rightly, and with one wrong entry that Adjust puts right later.

Crow is the jetcopter that the mistake is about. Play that is entered in between leaves it alone, because later play is
never replayed; before and after, it takes part like the others.
"""

import random
from dataclasses import replace

import pytest

from companion.play import autopilot
from companion.rules import scoring
from companion.rules.charts import Figure
from companion.rules.jetcopter.missions import FREE
from companion.rules.missions import Entry
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from tests.books import books, check_log_adds_up
from tests.rules.jetcopter.hangar import critical, duel, shoot

HAWK, CROW = 1, 2
RUNGS = tuple(Figure(vp, Source.CLUB) for vp in (7, 4, 1))
LADDERED = replace(FREE, key="ladder", scoring=scoring.Scoring((scoring.Ladder("standard", "Standard", RUNGS),)))
GUNSHIP = {"weapon_1": "heavy-laser", "bombs": 2}
ENDINGS = ("finish", "leave")


def damage_roll(points, right, wrong):
    """Hawk's laser takes 3 more than the roll off Crow."""

    def enter(play, rightly):
        play.do("adjust", "Crow", what="points", value=points)
        shoot(play, damage=right if rightly else wrong)

    left = max(0, points - 3 - right)
    return enter, lambda turn: {"what": "points", "value": left, **({} if left else {"by": HAWK, "turn": turn})}


def cargo_roll(right, wrong):
    """The laser takes 4 more than the roll off the bike's 9 points."""

    def enter(play, rightly):
        shoot(play, damage=right if rightly else wrong, face="cargo")

    left = max(0, 5 - right)
    return enter, lambda turn: {"what": "cargo", "value": left, **({} if left else {"by": HAWK})}


def landing(right, wrong, correction):
    def enter(play, rightly):
        shoot(play, damage=1)
        play.do("fly", "Crow", altitude="ground", speed=0)
        play.do("land", "Crow", outcome=right if rightly else wrong)

    return enter, correction


def wrong_exit(play, rightly):
    if not rightly:
        play.do("leave", "Crow")


def wrong_wound(play, rightly):
    critical(play, "crew", {"crew": 1})
    play.do("wound", "Crow", result="fit" if rightly else "killed")


def missed_death(play, rightly):
    wrong_wound(play, not rightly)


def wrong_rotor_roll(play, rightly):
    critical(play, "rotors", {"rotors": 9 if rightly else 5})


def forgotten_weapon(play, rightly):
    """The mistake was made at set-up."""


MISTAKES = {
    "a kill missed": damage_roll(points=7, right=5, wrong=1),
    "a kill too many": damage_roll(points=7, right=1, wrong=5),
    "too much damage": damage_roll(points=30, right=2, wrong=4),
    "cargo spared": cargo_roll(right=5, wrong=1),
    "cargo wrecked": cargo_roll(right=1, wrong=5),
    "a wreck landed": landing("wreck", "safe", lambda turn: {"what": "status", "value": "destroyed", "turn": turn}),
    "a landing wrecked": landing("safe", "wreck", lambda turn: {"what": "status", "value": "landed"}),
    "a wrong exit": (wrong_exit, lambda turn: {"what": "status", "value": "flying"}),
    "a driver killed": (wrong_wound, lambda turn: {"what": "clear no driver 0"}),
    "a driver spared": (missed_death, lambda turn: {"what": "fate", "value": "killed"}),
    "a rotor roll": (wrong_rotor_roll, lambda turn: {"what": "add rotors", "state": "severe"}),
    "a forgotten weapon": (forgotten_weapon, lambda turn: {"what": "set-up", "weapon_2": "missiles", "bombs": 3}),
}


def start(seed, forgetful):
    crow = {"cargo": "bike"} | ({} if forgetful else {"weapon_2": "missiles", "bombs": 3})
    extra = [
        Entry("ops", "standard", "Wren", options=GUNSHIP),
        Entry("outlaws", "standard", "Rook", options={**GUNSHIP, "cargo": "renegade"}),
        Entry("nomads" if seed % 3 else "outlaws", "standard", "Kite", options=GUNSHIP),
    ]
    play = duel(GUNSHIP, crow, extra=extra, mission=LADDERED if seed % 2 else "free")
    for name in ("Wren", "Rook", "Kite"):
        play.do("adjust", name, what="points", value=8)
    return play


def play_both(right, wrong, rng, steps, spared=()):
    """Random commands, each given to both games with the same dice. None touches a plane that is `spared`."""
    for _ in range(steps):
        seat, command = autopilot.choose("jetcopter", right.table, rng, avoid=ENDINGS)
        if command.plane in spared or command.choices.get("target") in spared:
            continue
        # The key of a car's score depends on how many scores came before it.
        if command.action == "car-back":
            continue
        try:
            right.perform(seat, command)
        except Refusal:
            continue
        wrong.perform(seat, replace(command, rolls={roll.name: roll.result for roll in right.dice}, roll_for_me=False))


def comparable(table):
    kept = books(table)
    return kept | {"scores": sorted(score._replace(key="") for score in kept["scores"].values())}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_wrong_entry_put_right_later_gives_what_the_right_one_would_have(mistake):
    enter, correction = MISTAKES[mistake]
    for seed in range(4):
        rng = random.Random(f"{mistake} {seed}")
        right, wrong = start(seed, forgetful=False), start(seed, forgetful=enter is forgotten_weapon)
        play_both(right, wrong, rng, rng.randint(0, 12), spared=(HAWK, CROW))
        for play in (right, wrong):
            play.do("next")
            enter(play, play is right)
            play.do("next")
        turn = right.table.turn - 1
        play_both(right, wrong, rng, 25, spared=(CROW,))

        assert books(wrong.table) != books(right.table)
        wrong.do("adjust", "Crow", **correction(turn))
        assert comparable(wrong.table) == comparable(right.table), seed

        play_both(right, wrong, rng, 15)
        for play in (right, wrong):
            play.do("end", force=True)
            check_log_adds_up(play)
        assert comparable(wrong.table) == comparable(right.table), seed
