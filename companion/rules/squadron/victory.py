"""When there is nothing left to fight, and what a mission may ask about a plane."""

from collections.abc import Mapping

from companion.rules import arrivals, conditions
from companion.rules.conditions import State
from companion.rules.pieces import Plane, Status
from companion.rules.squadron import aim, sheet, strikes
from companion.rules.squadron.aircraft import flies
from companion.rules.squadron.sheet import BOMBS, TORPEDO
from companion.rules.table import Table

# A surface target is a ship or anything on the ground that cannot fly.
AIRCRAFT, SURFACE_TARGET = "aircraft", "surface-target"
STATES: Mapping[str, State] = {
    conditions.DAMAGED: lambda table, plane: sheet.damaged(plane) and not plane.destroyed,
    AIRCRAFT: lambda table, plane: flies(plane.type),
    SURFACE_TARGET: lambda table, plane: not flies(plane.type),
}


def _is_awaited(table: Table, plane: Plane) -> bool:
    """Whether it is a reserve that is on its way, or one that no arrival lists and the players will bring on."""
    return plane.status is Status.RESERVE and not arrivals.may_never_come(table, plane)


def _has_a_target(table: Table, plane: Plane) -> bool:
    has_a_run = strikes.has_work(table, plane, BOMBS) or strikes.has_work(table, plane, TORPEDO)
    return has_a_run or bool(aim.targets(table, plane))


def fought_out(table: Table) -> bool:
    """Whether no aircraft has anything to attack, and no reserve is awaited. AA alone keeps no game going."""
    if any(_is_awaited(table, plane) for plane in table.planes):
        return False
    return not any(_has_a_target(table, plane) for plane in sheet.airborne(table))
