"""Small Flight Squadron games to test with."""

import pytest

from companion.rules.dice import RollNeeded
from companion.rules.missions import Entry
from tests.cast import MemoryPlay, Play


def japanese(type, name="", **options):
    return Entry("japanese", type, name, options=options)


def allied(type, name="", **options):
    return Entry("allied", type, name, options=options)


def game(*forces, **how):
    return MemoryPlay("squadron", "free", forces, **how)


def stored_game(*forces, **how):
    return Play("squadron", "free", forces, **how)


def fly(play, who, pitch="level", turn=0, **order):
    return play.do("order", who, pitch=pitch, turn=turn, **order)


def shoot(play, who, target, rolls=None, clock=6, range=3, **aim):
    return play.do("fire", who, rolls, target=target, clock=clock, range=range, **aim)


def asked(attack, *args, **choices):
    """The next roll, as (label, dice, the number that each needs)."""
    with pytest.raises(RollNeeded) as needed:
        attack(*args, **choices)
    ask = needed.value.ask
    return ask.label, ask.count, ask.quote and ask.quote.needs
