"""The "when" of a mission: conditions on the table, as plain values. `kind` names each in a stored mission."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from companion.rules.pieces import Fate, Plane, Status
from companion.rules.table import Table

State = Callable[[Table, Plane], bool]
FLYING, IN_PLAY, DAMAGED, LOST, LEFT, LANDED = "flying", "in-play", "damaged", "lost", "left", "landed"
SURVIVED = "survived"
# What a mission may ask about a plane in any game. A rulebook adds its own, and may give these its own meaning.
STATES: Mapping[str, State] = {
    FLYING: lambda table, plane: plane.flying,
    IN_PLAY: lambda table, plane: plane.status in (Status.FLYING, Status.RESERVE),
    DAMAGED: lambda table, plane: plane.fate is Fate.DAMAGED,
    LOST: lambda table, plane: plane.destroyed,
    SURVIVED: lambda table, plane: not plane.destroyed,
    LEFT: lambda table, plane: plane.status is Status.LEFT,
    LANDED: lambda table, plane: plane.status is Status.LANDED,
}
# The marker for a plane's first attack.
OPENED_FIRE = "opened-fire"


@dataclass(frozen=True)
class Planes:
    """The planes that fit everything given here. With nothing given, that is all of them."""

    side: str = ""
    type: str = ""
    name: str = ""
    # Its place in the line-up, from 1.
    number: int = 0
    states: tuple[str, ...] = ()

    def includes(self, table: Table, plane: Plane) -> bool:
        if self.side not in ("", plane.side) or self.type not in ("", plane.type.key):
            return False
        if self.number not in (0, plane.number):
            return False
        if self.name and self.name != table.terms.listed_name(plane):
            return False
        return all(table.rulebook.state[name](table, plane) for name in self.states)

    def on(self, table: Table) -> list[Plane]:
        return [plane for plane in table.planes if self.includes(table, plane)]


class Condition(ABC):
    kind: ClassVar[str]

    @abstractmethod
    def holds(self, table: Table) -> bool: ...

    def due(self, table: Table) -> int | None:
        """A turn in which it is sure to hold, the first if that can be told. None while that is in doubt."""
        return table.turn if self.holds(table) else None


@dataclass(frozen=True)
class TurnReached(Condition):
    kind = "turn"
    turn: int

    def holds(self, table: Table) -> bool:
        return table.turn >= self.turn

    def due(self, table: Table) -> int:
        return self.turn


@dataclass(frozen=True)
class Count(Condition):
    """There are at least, and at most, so many such planes."""

    kind = "count"
    planes: Planes
    at_least: int = 0
    at_most: int | None = None

    def holds(self, table: Table) -> bool:
        return _within(len(self.planes.on(table)), self.at_least, self.at_most)


@dataclass(frozen=True)
class HasFired(Condition):
    """A plane of the side has made an attack, at least so many turns ago."""

    kind = "fired"
    side: str
    turns_ago: int = 0

    def holds(self, table: Table) -> bool:
        due = self.due(table)
        return due is not None and table.turn >= due

    def due(self, table: Table) -> int | None:
        turns = [marker.since for plane in table.planes_of(self.side) if (marker := plane.marker(OPENED_FIRE))]
        return min(turns) + self.turns_ago if turns else None


@dataclass(frozen=True)
class Points(Condition):
    """The side has at least, and at most, so many VP."""

    kind = "vp"
    side: str
    at_least: int | None = None
    at_most: int | None = None

    def holds(self, table: Table) -> bool:
        return _within(table.vp(self.side), self.at_least, self.at_most)


@dataclass(frozen=True)
class FoughtOut(Condition):
    """There is nothing left to fight, as each game judges that."""

    kind = "fought-out"

    def holds(self, table: Table) -> bool:
        return table.rulebook.fought_out(table)


@dataclass(frozen=True)
class AllOf(Condition):
    kind = "all"
    conditions: tuple[Condition, ...]

    def holds(self, table: Table) -> bool:
        return all(condition.holds(table) for condition in self.conditions)


@dataclass(frozen=True)
class AnyOf(Condition):
    kind = "any"
    conditions: tuple[Condition, ...]

    def holds(self, table: Table) -> bool:
        return any(condition.holds(table) for condition in self.conditions)

    def due(self, table: Table) -> int | None:
        turns = (condition.due(table) for condition in self.conditions)
        return min((turn for turn in turns if turn is not None), default=None)


@dataclass(frozen=True)
class Not(Condition):
    kind = "not"
    condition: Condition

    def holds(self, table: Table) -> bool:
        return not self.condition.holds(table)


CONDITIONS = (TurnReached, Count, HasFired, Points, FoughtOut, AllOf, AnyOf, Not)


def all_of(*conditions: Condition) -> AllOf:
    return AllOf(conditions)


def any_of(*conditions: Condition) -> AnyOf:
    return AnyOf(conditions)


def note_fire(table: Table, plane: Plane) -> Table:
    """Mark a plane's first attack, in a mission that asks who has fired. Every attack calls this, before any roll.

    It is forbidden while one of the mission's special rules bars it.
    """
    for rule in table.terms.special_rules:
        table = table.forbid(rule.bars_attack(table, plane))
    if table.terms.watches_fire and not table.plane(plane).marker(OPENED_FIRE):
        return table.mark(plane, OPENED_FIRE)
    return table


def _within(number: int, at_least: int | None, at_most: int | None) -> bool:
    return (at_least is None or number >= at_least) and (at_most is None or number <= at_most)
