"""Which plots a plane may make (rulings 1 to 9)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from companion.rules.charts import Charts, Row
from companion.rules.sources import Source
from companion.rules.topgun.control_sheet import NO_FAST_R, NO_FAST_TURNS
from companion.rules.topgun.paths import trace

FASTEST = CEILING = 6
STRAIGHT, SPECIAL = 5, 6
ROLL, SCISSORS, BRAKE, IMMELMAN = "Roll", "Scissors", "Brake", "Immelman"
_SPECIALS = {1: ROLL, 2: ROLL, 3: SCISSORS, 4: SCISSORS, 5: BRAKE, 6: IMMELMAN}
_SLOWEST = {ROLL: 3, SCISSORS: 2, IMMELMAN: 2, BRAKE: 1}
SCISSORS_RATING = 4
CODES = tuple(f"{red}-{white}" for red in range(1, 7) for white in range(1, 7))


class School(IntEnum):
    FLIGHT = 1
    TOP_GUN = 2
    FLIGHT_DECK = 3


class Plot(NamedTuple):
    red: int
    white: int
    stack: str = ""
    climb: int = 0

    @classmethod
    def read(cls, code: str, climb: int = 0) -> Plot:
        """The plot for a code such as "3-2" or "3-2R". Raises ValueError for anything else."""
        found = re.fullmatch(r"([1-6])-([1-6])([RW]?)", code.strip().upper())
        if not found:
            raise ValueError(f"{code!r} is not a maneuver code.")
        return cls(int(found[1]), int(found[2]), found[3], climb)

    def __str__(self) -> str:
        return self.code + self.stack

    @property
    def code(self) -> str:
        return f"{self.red}-{self.white}"

    @property
    def special(self) -> str:
        return _SPECIALS[self.white] if self.red == SPECIAL else ""

    @property
    def name(self) -> str:
        """What pilots call a special; nothing for an ordinary maneuver."""
        return "Split S" if self.special == IMMELMAN and self.climb < 0 else self.special

    @property
    def turns(self) -> bool:
        return self.red < STRAIGHT

    @property
    def hard(self) -> bool:
        """Whether it is a special or a rating-6 turn. Neither may follow either."""
        return bool(self.special) or (self.turns and self.white == FASTEST)


@dataclass(frozen=True)
class Handling:
    """All that limits a plane's next plot. The defaults are the schools'; a `speed` or `level` of 0 is unknown."""

    school: School = School.TOP_GUN
    top_end: int = FASTEST
    full_top_end: int = FASTEST
    acc: int = 2
    brake: int = 2
    r_turns: bool = True
    restriction: str = "none"
    climb: int = 0
    dive: int = 0
    speed: int = 0
    last: Plot | None = None
    skill: int = 0
    lost_r: bool = False
    elevation: bool = False
    level: int = 0
    # The sign for acceleration and braking that are not printed.
    mark: str = ""

    @classmethod
    def of(cls, type: Row) -> Handling:
        """An undamaged plane Off the Flight Deck."""
        return cls(
            school=School.FLIGHT_DECK,
            top_end=type.whole("top_end"),
            full_top_end=type.whole("top_end"),
            acc=type.whole("acc"),
            brake=type.whole("brake"),
            r_turns=type.flag("r_turns"),
            restriction=type.text("restriction"),
            climb=type.whole("climb"),
            dive=type.whole("dive"),
            mark=type.source("acc", "brake").mark,
        )

    @property
    def usable(self) -> int:
        return min(FASTEST, self.top_end + self.skill)

    @property
    def carried(self) -> int:
        """The speed that it starts its move at. Damage slows it for nothing, so it always has a legal plot."""
        return min(self.speed, self.usable)

    def rating(self, plot: Plot) -> int:
        """The maneuver's own rating, before any climb."""
        return {"": plot.white, BRAKE: 1, SCISSORS: SCISSORS_RATING}.get(plot.special, self.carried)

    def speed_after(self, plot: Plot) -> int:
        if plot.special:
            return 1 if plot.special == BRAKE else self.carried
        return min(FASTEST, plot.white + max(0, plot.climb))

    def objection(self, plot: Plot) -> str:
        """Why the plot is illegal, or nothing."""
        return next(self._objections(plot), "")

    def legal(self) -> list[Plot]:
        plots = (Plot.read(code + stack) for code in CODES for stack in ("", "R", "W"))
        return [plot for plot in plots if not self.objection(plot)]

    def _objections(self, plot: Plot) -> Iterator[str]:
        if self.school is School.FLIGHT and (plot.special or plot.stack):
            yield "Special maneuvers and stacks begin at Top Gun School."
        yield from self._level_objections(plot)
        climb = 0 if plot.special == IMMELMAN else max(0, plot.climb)
        if self.rating(plot) + climb > self.usable:
            limit = f"Top End {self.top_end}" + (f" and skill {self.skill}" if self.skill and self.top_end < 6 else "")
            yield f"{'With the climb, rated' if climb else 'Rated'} above {self.usable} ({limit})."
        if self.school is School.FLIGHT:
            return
        yield from self._special_objections(plot, climb) if plot.special else self._speed_objections(plot, climb)
        if plot.hard and self.last and self.last.hard and not (self.skill >= 2 and plot.special and self.last.special):
            yield f"No special or rating-6 turn straight after {self.last.special or 'a rating-6 turn'}."
        if plot.stack == "R" and plot.red != STRAIGHT and self.skill < 3:
            yield from self._r_objections(plot)

    def _speed_objections(self, plot: Plot, climb: int) -> Iterator[str]:
        if self.carried and plot.white + climb > self.carried + self.acc:
            yield f"From speed {self.carried} it can gain only {self.acc}{self.mark}."
        if self.carried and plot.white + climb < self.carried - self.brake:
            yield f"From speed {self.carried} it can slow by only {self.brake}{self.mark}."
        if plot.turns and plot.white >= 5 and self.restriction in NO_FAST_TURNS:
            yield "This type cannot turn at speed 5 or more."

    def _special_objections(self, plot: Plot, climb: int) -> Iterator[str]:
        if (self.carried or self.usable) < _SLOWEST[plot.special]:
            yield f"{plot.special} needs speed {_SLOWEST[plot.special]} or more."
        if plot.special in (BRAKE, IMMELMAN) and 2 * self.top_end <= self.full_top_end:
            yield "No Brake or Immelman with half the Top End gone."
        if climb > self.acc:
            yield f"That climb needs more than its acceleration of {self.acc}."

    def _r_objections(self, plot: Plot) -> Iterator[str]:
        if self.lost_r:
            yield "Gun damage allows R only on straights."
        if plot.special in (BRAKE, IMMELMAN):
            return
        if not self.r_turns:
            yield "This type has no R turns."
        if self.restriction == NO_FAST_R and (self.carried if plot.special else plot.white) >= 5:
            yield "This type has no R turns at speed 5 or 6."

    def _level_objections(self, plot: Plot) -> Iterator[str]:
        if not self.elevation:
            return
        if plot.climb and plot.special == BRAKE:
            yield "A Brake is flown level."
        if not plot.climb and plot.special == IMMELMAN:
            yield "An Immelman must climb, or dive as a Split S."
        if not -self.dive <= plot.climb <= self.climb:
            yield f"It can climb {self.climb} and dive {self.dive}."
        if self.level and self.level + plot.climb < 1:
            yield "Below level 1 it crashes."


def direction(plot: Plot, charts: Charts) -> str:
    """What a tailing pilot is told (ruling 12)."""
    if plot.red == STRAIGHT or plot.special in (BRAKE, IMMELMAN):
        return "straight"
    return ("straight", "right", "left")[trace(charts["maneuvers"][plot.code].text("path")).hand]


def hand_unknown(plot: Plot, charts: Charts) -> bool:
    """Whether the players fly by a printed chart on which the app can only guess left from right."""
    return charts.on("printed_charts") and charts["maneuvers"][plot.code].source() is Source.STAND_IN


def describe(plot: Plot, charts: Charts) -> str:
    """A plot in words. Our guess at left and right is left out for those who have the printed chart."""
    name = plot.name
    hand = direction(plot, charts)
    if hand_unknown(plot, charts):
        hand = "" if name else "turn"
    else:
        hand += charts["maneuvers"][plot.code].source().mark
    words = [f"{name} {hand}".strip() if name in (ROLL, SCISSORS) else name or hand.capitalize()]
    words += [f"{plot.stack} stack"] if plot.stack else []
    words += [f"{'climb' if plot.climb > 0 else 'dive'} {abs(plot.climb)}"] if plot.climb else []
    return ", ".join(words)
