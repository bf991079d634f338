"""Games with an umpire, who is seat 1."""

from companion.rules.lineup import with_umpire
from tests.cast import MemoryPlay, Play

UMPIRE = 1
MISSIONS = {
    "topgun": "mission-3",
    "gnatz": "starter",
    "squadron": "starter",
    "reich": "starter",
    "jetcopter": "starter",
}
# The games with secret plots, and the action that makes one.
PLOTS = {"topgun": "plot", "gnatz": "plot", "squadron": "order"}


class Umpired:
    def __init__(self, rules, mission=None, forces=None, switches=None, sees_all=False):
        self.sees_all = sees_all
        super().__init__(rules, mission or MISSIONS[rules], forces, switches, phones=1)
        while self.table.phase == "scramble":
            self.do("skip", force=True, auto=True)

    def start(self, mission, forces, switches, seats, secret):
        super().start(mission, forces, switches, with_umpire(seats, self.sees_all), secret)

    def down(self, who):
        """The umpire enters a loss to the first enemy."""
        enemy = next(plane for plane in self.table.planes if plane.side != self[who].side)
        self.do("adjust", who, seat=UMPIRE, what="status", value="destroyed", by=enemy.number)

    def add(self, **choices):
        self.do("add-plane", auto=True, **choices)
        return self.table.planes[-1]


class MemoryUmpired(Umpired, MemoryPlay):
    pass


class StoredUmpired(Umpired, Play):
    pass
