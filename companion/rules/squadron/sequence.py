"""The sequence of play: orders, then movement and fire, until no aircraft has anything left to attack."""

from collections.abc import Iterator

from companion.rules import turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Seat, Status
from companion.rules.squadron import gunfire, orders, sheet, strikes
from companion.rules.squadron.aircraft import flies
from companion.rules.squadron.sheet import BOMBS, CLOUD, FIRE, ORDER, ORDERS, RUN_UP, TORPEDO
from companion.rules.table import Table


def _first_phase(table: Table) -> str:
    return ORDERS if any(map(table.on_phone, sheet.airborne(table))) else FIRE


def begin(table: Table) -> Table:
    return table.at(_first_phase(table))


def unordered(table: Table) -> list[Plane]:
    return turns.yet_to_write(table, ORDER, sheet.airborne(table))


def in_the_fight(table: Table) -> list[Plane]:
    """Those whose players must say that they have finished firing."""
    present = (plane for plane in table.planes if plane.flying or sheet.just_shot(table, plane))
    return [plane for plane in present if flies(plane.type) or sheet.aa_sites(plane)]


def not_ready(table: Table) -> list[Seat]:
    return turns.not_ready(table, in_the_fight(table))


def loop_unreported(table: Table, plane: Plane) -> bool:
    """Whether it is part way to a loop, and the app cannot tell whether it went through with it."""
    return table.phase == FIRE and plane.flying and bool(plane.marker(RUN_UP)) and not sheet.has_moved(table, plane)


def owed(table: Table) -> Iterator[str]:
    for plane in table.planes:
        if orders.must_stall(table, plane):
            yield f"{plane} must roll for its stall"
        if loop_unreported(table, plane):
            yield f"{plane} needs an order to finish its {sheet.standing_order(plane).stunt.label}"


def fight_is_over(table: Table) -> bool:
    """AA alone keeps no game going: an aircraft with nothing to attack flies home. A reserve is waited for."""
    if any(plane.status is Status.RESERVE for plane in table.planes):
        return False
    return not any(
        gunfire.targets(table, plane) or any(strikes.has_work(table, plane, store) for store in (BOMBS, TORPEDO))
        for plane in sheet.airborne(table)
    )


def go_on(table: Table, dice: Dice) -> Table:
    if table.phase == ORDERS:
        return orders.reveal_orders(turns.hold_for(table, unordered(table))).at(FIRE)
    return turns.once_all_ready(table, in_the_fight(table), _end_turn)


def _end_turn(table: Table) -> Table:
    if debts := list(owed(table)):
        table = turns.hold(table, f"First, {turns.names(debts)}.")
    if fight_is_over(table):
        return table.finish_on_points()
    for plane in sheet.airborne(table):
        if not sheet.has_moved(table, plane):
            table = orders.fly_on(table, plane)
    for plane in table.planes:
        if plane.marker(CLOUD):
            table = table.unmark(plane, CLOUD)
    return table.next_turn(_first_phase(table))
