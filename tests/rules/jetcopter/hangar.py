"""Two jetcopters to test with: Hawk of the Ops, and Crow of the Outlaws."""

from companion.rules.missions import Entry
from tests.cast import MemoryPlay


def duel(hawk=(), crow=(), size="standard", phones=0, extra=(), mission="free", kind=MemoryPlay):
    """`hawk` and `crow` are their options. A test of pages or storage passes `kind=Play`."""
    forces = [Entry("ops", "small", "Hawk", options=dict(hawk)), Entry("outlaws", size, "Crow", options=dict(crow))]
    return kind("jetcopter", mission, [*forces, *extra], phones=phones)


def shoot(play, hit=6, damage=3, face="front", distance=2, face_roll=None, **choices):
    rolls = {"to-hit": hit, "damage": damage} | ({"face": face_roll} if face_roll else {})
    return play.do("fire", "Hawk", rolls, **{"target": "Crow", "distance": distance, "face": face, **choices})


def critical(play, place, rolls=None, **choices):
    return play.do("critical", "Crow", rolls, place=place, **choices)


def flags(play, name="Crow"):
    return play.ruleset.card(play.table, play[name])["troubles"]
