"""How each game ended, and what many of them add up to."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, median
from typing import NamedTuple

from companion.rules.conditions import LOST, Planes
from companion.rules.outcomes import DRAW
from companion.rules.simulation import LAST_TURN
from companion.rules.table import Table

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Ending(NamedTuple):
    winner: str
    turns: int
    cut_off: bool
    # The numbers of the planes lost in the fight, and of those lost after it.
    lost: list[int]
    lost_landing: list[int]

    @classmethod
    def of(cls, end: Table) -> "Ending":
        lost = [plane.number for plane in Planes(states=(LOST,)).on(end)]
        return cls(
            winner=end.winner if end.over else DRAW,
            turns=min(end.turn, LAST_TURN),
            cut_off=not end.over,
            lost=lost,
            lost_landing=[plane.number for plane in end.planes if plane.destroyed and plane.number not in lost],
        )


class Share(NamedTuple):
    """So many out of so many, in percent."""

    games: int
    out_of: int

    @property
    def percent(self) -> float:
        return 100 * self.games / self.out_of if self.out_of else 0.0

    @property
    def bounds(self) -> tuple[float, float]:
        """Wilson's interval, which unlike the usual one does not shrink to nothing for a side that never won."""
        if not self.out_of:
            return 0.0, 100.0
        middle = self.games + _Z**2 / 2
        reach = _Z * sqrt(self.games * (self.out_of - self.games) / self.out_of + _Z**2 / 4)
        scale = 100 / (self.out_of + _Z**2)
        return (middle - reach) * scale, (middle + reach) * scale

    @property
    def margin(self) -> float:
        return max(abs(bound - self.percent) for bound in self.bounds)


@dataclass
class Tally:
    """Only counts, so it is no larger after ten thousand games than after ten."""

    games: int = 0
    cut_off: int = 0
    winners: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    lost: Counter[int] = field(default_factory=Counter)
    lost_landing: Counter[int] = field(default_factory=Counter)

    def add(self, ending: Ending) -> None:
        self.games += 1
        self.cut_off += ending.cut_off
        self.winners[ending.winner] += 1
        self.lengths[ending.turns] += 1
        self.lost.update(ending.lost)
        self.lost_landing.update(ending.lost_landing)

    @property
    def draws(self) -> int:
        return self.winners[DRAW]

    @property
    def decided(self) -> int:
        return self.games - self.draws

    @property
    def median_turns(self) -> float:
        return median(self.lengths.elements())

    @property
    def middle_half(self) -> tuple[int, int]:
        """The shortest and the longest game, once the shortest quarter and the longest are left out."""
        lengths = sorted(self.lengths.elements())
        return lengths[self.games // 4], lengths[-1 - self.games // 4]
