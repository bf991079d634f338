"""What is still owed, and what happens to each plane if the players go on without it."""

from collections.abc import Iterator

from companion.rules.debts import Debt
from companion.rules.pieces import Plane
from companion.rules.reich import combat, damage, flying, losses, sheet
from companion.rules.reich.sheet import MAY_BAIL
from companion.rules.table import Table


def owed(table: Table) -> Iterator[Debt]:
    for plane in table.planes:
        yield from _owed_by(table, plane)


def _owed_by(table: Table, plane: Plane) -> Iterator[Debt]:
    if damage.has_chits(table, plane):
        yield Debt(
            plane=plane,
            clause=f"{plane} has damage to enter",
            otherwise=f"the chits of {plane} stay undrawn",
            action="damage",
        )
    if losses.must_bail_out(table, plane):
        yield Debt(
            plane=plane,
            clause=f"the pilot of {plane} has yet to bail out",
            otherwise=f"the pilot of {plane} is killed",
            action="bail-out",
            waive=lambda table: table.unmark(plane, MAY_BAIL),
        )
    # How long a glide lasts is the base game's affair, so only the ending asks (ruling 14).
    if sheet.gliding(plane):
        yield Debt(
            plane=plane,
            clause=f"{plane} must say how its glide ends",
            otherwise=f"{plane} is lost in a forced landing",
            action="write-off",
            waive=lambda table: losses.force_land(table, plane),
            holds_turn=False,
        )
    elif flying.burning(table, plane):
        yield Debt(
            plane=plane,
            clause=f"{plane} is still on fire",
            otherwise=f"{plane} survives its fire",
            action="fire-out",
            holds_turn=False,
            holds_ending=False,
        )
    # Only the players know whether such a plane has anything in its sights.
    if combat.has_last_shot(table, plane):
        yield Debt(
            plane=plane,
            clause=f"{plane} may still fire",
            otherwise=f"{plane} loses its last shot",
            action="fire",
            holds_turn=False,
            holds_ending=False,
        )
