"""When there is nothing left to fight, and what a mission may ask about a plane."""

from collections.abc import Mapping

from companion.rules import arrivals, conditions
from companion.rules.conditions import State
from companion.rules.pieces import Plane, Status
from companion.rules.reich import sheet
from companion.rules.reich.aircraft import is_bomber
from companion.rules.table import Table

BOMBER, FIGHTER = "bomber", "fighter"
STATES: Mapping[str, State] = {
    conditions.DAMAGED: lambda table, plane: sheet.damaged(plane),
    # By class and not by type, so that a club's own aircraft count too.
    BOMBER: lambda table, plane: is_bomber(plane.type),
    FIGHTER: lambda table, plane: not is_bomber(plane.type),
}


def _can_still_fight(table: Table, plane: Plane) -> bool:
    return plane.status in (Status.FLYING, Status.RESERVE) and not arrivals.may_never_come(table, plane)


def fought_out(table: Table) -> bool:
    """Whether a side that had planes has none left to fight with."""
    for side in table.sides:
        planes = table.planes_of(side.key)
        if planes and not any(_can_still_fight(table, plane) for plane in planes):
            return True
    return False
