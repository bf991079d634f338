"""What is still owed, and what an early ending does about each thing.

Nothing here holds up a turn: the game has no sequence, so every debt can still be settled in the next.
"""

from collections.abc import Callable, Iterator

from companion.rules import scoring
from companion.rules.debts import Debt
from companion.rules.jetcopter import cargo, criticals, damage, flight, ordnance, sheet
from companion.rules.jetcopter.charts import SEATS
from companion.rules.jetcopter.gunnery import CARGO
from companion.rules.jetcopter.sheet import CONTROL_ROLL, CRASH_HITS, CRITICAL, TOUCHDOWN
from companion.rules.pieces import Plane
from companion.rules.table import Table

Waiver = Callable[[Table], Table]


def owed(table: Table) -> Iterator[Debt]:
    for plane in table.planes:
        yield from _owed_now(table, plane)
        if plane.flying and sheet.cannot_fly(plane):
            yield _descent(table, plane)
        for bomb in ordnance.bombs_falling(table, plane):
            yield _bomb(plane, bomb)


def due(table: Table) -> list[Debt]:
    """What ought to be settled before this turn ends: all but descents, and bombs that land in a later one."""
    debts: list[Debt] = []
    for plane in table.planes:
        debts += _owed_now(table, plane)
        debts += [_bomb(plane, bomb) for bomb in ordnance.bombs_falling(table, plane) if bomb.turn <= table.turn]
    return debts


def _owed_now(table: Table, plane: Plane) -> Iterator[Debt]:
    """Those of its debts that wait for no move and for no phase, in the order in which they are settled."""
    for seat in criticals.seats_hit(table, plane):
        member = f"{SEATS[seat]} of {plane}"
        waive = _dropping(plane, sheet.seat_hit(seat))
        yield _debt(plane, "wound", f"{member} has a hit to roll for", f"that hit on {member} does nothing", waive)
    if plane.marker(CRITICAL):
        clause, otherwise = f"a critical is still to come for {plane}", f"{plane} takes no more criticals"
        yield _debt(plane, "critical", clause, otherwise, _dropping(plane, CRITICAL))
    if plane.marker(CONTROL_ROLL):
        otherwise = f"{plane} makes no control roll"
        yield _debt(plane, "control", f"{plane} owes a control roll", otherwise, _dropping(plane, CONTROL_ROLL))
    if plane.marker(TOUCHDOWN):
        yield _landing(plane, "land", f"a landing is still to come for {plane}")
    if crash := plane.marker(CRASH_HITS):
        clause = f"{plane} has hits to take from its crash"
        if crash.value:
            yield _debt(plane, "hit", clause, f"{plane} takes no more hits", _dropping(plane, CRASH_HITS))
        else:
            yield _wreck(plane, "hit", clause)
    if cargo.undecided(table, plane):
        yield _fallen_cargo(table, plane)


def _debt(plane: Plane, action: str, clause: str, otherwise: str, waive: Waiver) -> Debt:
    return Debt(plane=plane, clause=clause, otherwise=otherwise, action=action, waive=waive, holds_turn=False)


def _dropping(plane: Plane, kind: str) -> Waiver:
    return lambda table: table.unmark(plane, kind)


def _bomb(plane: Plane, bomb: ordnance.Bomb) -> Debt:
    clause, otherwise = f"a bomb from {plane} has yet to land", f"no bomb still falling from {plane} hits anything"
    return _debt(plane, "bomb-lands", clause, otherwise, lambda table: ordnance.forget_bomb(table, plane, bomb.number))


def _fallen_cargo(table: Table, plane: Plane) -> Debt:
    """Only a vehicle holds up the ending, since nothing else scores."""
    load = sheet.cargo_of(table, plane)
    return Debt(
        plane=plane,
        clause=f"the cargo of {plane} has a fall to settle",
        otherwise=f"the cargo of {plane} is wrecked",
        action="cargo-falls",
        waive=lambda table: _wreck_cargo(table, plane),
        holds_turn=False,
        holds_ending=bool(load and load.flag("vehicle")),
    )


def _descent(table: Table, plane: Plane) -> Debt:
    clause = f"{plane} has yet to come down"
    if flight.drifting(table, plane) and sheet.fit_crew(plane):
        # Nothing says that it must come down, since a gunner may yet take over.
        otherwise = f"{plane} stays in the air with no driver"
        return Debt(
            plane=plane, clause=clause, otherwise=otherwise, action="descend", holds_turn=False, holds_ending=False
        )
    return _landing(plane, "fall" if flight.falling(table, plane) else "descend", clause)


def _landing(plane: Plane, action: str, clause: str) -> Debt:
    """It is taken to land safely, unless it could only crash."""
    if plane.marker(CONTROL_ROLL):
        action = "control"
    if flight.crash_reason_of(plane):
        return _wreck(plane, action, clause)
    return _debt(plane, action, clause, f"{plane} lands safely", lambda table: flight.land_safely(table, plane))


def _wreck(plane: Plane, action: str, clause: str) -> Debt:
    otherwise = f"{plane} is destroyed" + (" with its cargo" if plane.count(CARGO) else "")
    return _debt(plane, action, clause, otherwise, lambda table: _wreck_cargo(damage.lose(table, plane), plane))


def _wreck_cargo(table: Table, plane: Plane) -> Table:
    if not plane.count(CARGO):
        return table
    return scoring.recount(cargo.note_fall(table, plane, cargo.WRECKED), plane)
