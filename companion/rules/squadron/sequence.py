"""The sequence of play: orders, then movement and fire, until no aircraft has anything left to attack."""

from collections.abc import Iterator

from companion.rules import debts, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Seat, Status
from companion.rules.squadron import gunfire, orders, sheet, strikes
from companion.rules.squadron.aircraft import flies
from companion.rules.squadron.sheet import BOMBS, CLOUD, FIRE, FIRED, ORDER, ORDERS, RUN_UP, TORPEDO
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


def has_last_attack(table: Table, plane: Plane) -> bool:
    """Whether it was destroyed this turn before making an attack that it could have made."""
    attacks = (gunfire.may_fire, gunfire.may_fire_aa, strikes.may_bomb, strikes.may_launch)
    return plane.destroyed and not plane.record(FIRED, table.turn) and any(may(table, plane) for may in attacks)


def _stalls(table: Table) -> list[str]:
    return [f"{plane} must roll for its stall" for plane in table.planes if orders.must_stall(table, plane)]


def owed(table: Table) -> Iterator[str]:
    yield from _stalls(table)
    for plane in table.planes:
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


def conclude(table: Table) -> Table:
    """A stall that is still to be rolled may be a crash, and so change the score."""
    return debts.hold_for(table, _stalls(table)).finish_on_points()


def go_on(table: Table, dice: Dice) -> Table:
    if table.phase == ORDERS:
        return orders.reveal_orders(turns.hold_for(table, unordered(table))).at(FIRE)
    return turns.once_all_ready(table, in_the_fight(table), _end_turn)


def _end_turn(table: Table) -> Table:
    table = debts.hold_for(table, owed(table))
    if fight_is_over(table):
        return table.finish_on_points()
    for plane in sheet.airborne(table):
        if not sheet.has_moved(table, plane):
            table = orders.fly_on(table, plane)
    for plane in table.planes:
        if plane.marker(CLOUD):
            table = table.unmark(plane, CLOUD)
    return table.next_turn(_first_phase(table))
