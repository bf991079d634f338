"""Small Gnatz games, ready to play."""

from companion.rules.missions import Entry
from tests.cast import MemoryPlay


def jet(side, name, **options):
    return Entry(side, "interceptor", name, options={"skill": "average", "altitude": 6, **options})


def game(*jets, mission="free", kind=MemoryPlay, **how):
    """With `kind=Play` the game is stored, and so has pages."""
    return kind("gnatz", mission, jets or pairs(), **how)


def pairs():
    return [jet("blue", "Anvil"), jet("blue", "Biscuit"), jet("red", "Cinder"), jet("red", "Dagger")]


def initiative(play, *rolls, seat=1):
    names = ["initiative", *(f"initiative-{n}" for n in range(2, len(rolls) + 1))]
    play.do("initiative", rolls=dict(zip(names, rolls, strict=True)), seat=seat)


def fire(play, firer, target, weapon, *rolls, range=1, **choices):
    """The rolls are to hit, for location and for damage."""
    rolls = dict(zip(("hit", "location", "damage"), rolls, strict=False))
    play.do("fire", firer, rolls=rolls, target=target, weapon=weapon, range=range, **choices)


def shoot_down(play, firer, target):
    fire(play, firer, target, "saim", 12, 1, 6)


def under_way(*jets, kind=MemoryPlay):
    """Four jets on two phones: plots revealed, and Anvil, Cinder, Biscuit and Dagger to move in that order."""
    play = game(*jets, kind=kind, phones=1)
    for plane in play.table.planes:
        play.do("plot", plane.number, code="straight-3")
    play.do("next")
    initiative(play, 6, 2, 4, 1)
    return play
