"""The sequence of play: orders, then movement and fire, until the mission's fight is over."""

from collections.abc import Iterator

from companion.rules import debts, outcomes, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Seat
from companion.rules.squadron import gunfire, orders, sheet, strikes
from companion.rules.squadron.aircraft import flies
from companion.rules.squadron.sheet import CLOUD, FIRE, FIRED, ORDER, ORDERS, RUN_UP
from companion.rules.table import Table


def _first_phase(table: Table) -> str:
    return ORDERS if any(map(table.on_phone, sheet.airborne(table))) else FIRE


def begin(table: Table) -> Table:
    return table.at(_first_phase(table))


def unordered(table: Table) -> list[Plane]:
    return turns.yet_to_write(table, ORDER, sheet.airborne(table))


def in_the_fight(table: Table) -> list[Plane]:
    """The planes whose players must say that they have finished firing."""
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
    """What must be done before the turn can end, each as a clause."""
    yield from _stalls(table)
    for plane in table.planes:
        if loop_unreported(table, plane):
            yield f"{plane} needs an order to finish its {sheet.standing_order(plane).stunt.label}"


def fight_is_over(table: Table) -> bool:
    """Whether the game will end with this turn."""
    return outcomes.fight_is_over(table)


def conclude(table: Table) -> Table:
    """End the game, once every stall is rolled: one may be a crash, and so change the score."""
    return outcomes.finish(debts.hold_for(table, _stalls(table)))


def may_go_on(table: Table) -> bool:
    if table.phase == ORDERS:
        return turns.may_go_on(table, waiting=bool(unordered(table)))
    return turns.may_go_on(table, waiting=turns.waits_for_others(table, not_ready(table)))


def go_on(table: Table, dice: Dice) -> Table:
    """Reveal the orders, or end the turn. A seat that must wait is refused, and told for whom."""
    sheet.check_not_over(table)
    if table.phase == ORDERS:
        return orders.reveal_orders(turns.hold_for(table, unordered(table))).at(FIRE)
    return turns.once_all_ready(table, in_the_fight(table), _end_turn)


def _end_turn(table: Table) -> Table:
    table = debts.hold_for(table, owed(table))
    if fight_is_over(table):
        return outcomes.finish(table)
    for plane in sheet.airborne(table):
        if not sheet.has_moved(table, plane):
            table = orders.fly_on(table, plane)
    for plane in table.planes:
        if plane.marker(CLOUD):
            table = table.unmark(plane, CLOUD)
    return turns.start_next_turn(table, _first_phase)
