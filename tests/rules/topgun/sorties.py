"""Short ways to say what happened in a Top Gun game."""

from functools import partial

from companion.rules.missions import Entry
from tests.cast import MemoryPlay, Play

EXPLODES, ENGINE, LOSE_2, AVOIDED = 7, 2, 4, 2


class Shorthand:
    def __init__(self, mission="free-flight-deck", *switches, forces=None, **more):
        super().__init__("topgun", mission, forces, switches, **more)

    def fire(self, firer, target, weapon="gun", hit=12, damage=7, hex=7, **more):
        rolls = {"to-hit": hit, "damage": damage}
        return self.do("fire", firer, rolls, target=target, weapon=weapon, hex=hex, **{"angle": 0, **more})

    def kill(self, firer, *targets):
        """One a turn, with results that allow no ejecting. The last kill's turn is left open."""
        for target in targets:
            if not self.offered("fire", firer):
                self.next()
            self.fire(firer, target, damage=ENGINE)

    def next(self, turns=1):
        for _ in range(turns):
            self.do("next")

    def land_all(self, roll=12):
        for plane in self.table.planes:
            if self.offered("land", plane.number):
                self.do("land", plane.number, {"landing": roll})

    @property
    def result(self):
        assert self.table.over
        return self.table.winner, self.table.verdict


class MemorySortie(Shorthand, MemoryPlay):
    pass


class Sortie(Shorthand, Play):
    pass


def duel(*switches, blue="f-14", mission="free-flight-deck", phones=0, kind=Sortie, **options):
    """Blue against Red and Pink, two MiG-28s."""
    forces = [
        Entry("american", blue, "Blue", options=options),
        *(Entry("soviet", "mig-28", n) for n in ("Red", "Pink")),
    ]
    return kind(mission, *switches, forces=forces, phones=phones)


memory_duel = partial(duel, kind=MemorySortie)
