"""What is still owed, and what happens to each if the players go on without it."""

from collections.abc import Iterator

from companion.rules.debts import Debt
from companion.rules.pieces import Plane
from companion.rules.squadron import gunfire, orders, sheet, strikes
from companion.rules.squadron.sheet import FIRE, FIRED, RUN_UP
from companion.rules.table import Table

_ATTACKS = {
    "fire": gunfire.may_fire,
    "aa": gunfire.may_fire_aa,
    "bomb": strikes.may_bomb,
    "torpedo": strikes.may_launch,
}


def open_attacks(table: Table, plane: Plane) -> list[str]:
    """The keys of the rules by which it could attack now."""
    return [action for action, may in _ATTACKS.items() if may(table, plane)]


def loop_unreported(table: Table, plane: Plane) -> bool:
    """Whether it is part way to a loop, and the app cannot tell whether it went through with it."""
    return table.phase == FIRE and plane.flying and bool(plane.marker(RUN_UP)) and not sheet.has_moved(table, plane)


def has_last_attack(table: Table, plane: Plane) -> bool:
    """Whether it was destroyed this turn before making an attack that it could have made."""
    return plane.destroyed and not plane.record(FIRED, table.turn) and bool(open_attacks(table, plane))


def owed(table: Table) -> Iterator[Debt]:
    for plane in table.planes:
        if orders.must_stall(table, plane):
            yield Debt(
                plane=plane,
                clause=f"{plane} must roll for its stall",
                otherwise=f"{plane} stays at level {sheet.level(plane)} with its stall unrolled",
                action="stall",
            )
        elif loop_unreported(table, plane):
            stunt = sheet.standing_order(plane).stunt.label
            yield Debt(
                plane=plane,
                clause=f"{plane} needs an order to finish its {stunt}",
                otherwise=f"{plane} gives up its {stunt}",
                action="order",
                holds_ending=False,
            )
        elif has_last_attack(table, plane):
            # It holds nothing up, since only the players know whether anything is in its arc.
            yield Debt(
                plane=plane,
                clause=f"{plane} may still attack",
                otherwise=f"{plane} loses its last attack",
                action=open_attacks(table, plane)[0],
                holds_turn=False,
                holds_ending=False,
            )
