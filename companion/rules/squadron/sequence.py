"""The sequence of play: orders, then movement and fire, until the mission's fight is over."""

from collections.abc import Iterator

from companion.rules import debts, outcomes, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Seat, Shown
from companion.rules.squadron import losses, orders, sheet
from companion.rules.squadron.aircraft import flies
from companion.rules.squadron.owing import has_last_attack as has_last_attack
from companion.rules.squadron.owing import loop_unreported as loop_unreported
from companion.rules.squadron.sheet import CLOUD, FIRE, ORDER, ORDERS
from companion.rules.table import Table


def first_phase(table: Table) -> str:
    return ORDERS if any(map(table.on_phone, sheet.airborne(table))) else FIRE


def begin(table: Table) -> Table:
    return table.at(first_phase(table))


def unordered(table: Table) -> list[Plane]:
    return turns.yet_to_write(table, ORDER, sheet.airborne(table))


def in_the_fight(table: Table) -> list[Plane]:
    """The planes whose players, or keeper, must say that they have finished firing."""
    present = (plane for plane in table.planes if plane.flying or sheet.just_shot(table, plane))
    return [plane for plane in present if flies(plane.type) or sheet.aa_sites(plane)]


def not_ready(table: Table) -> list[Seat]:
    return turns.not_ready(table, in_the_fight(table))


def owed(table: Table) -> Iterator[str]:
    """What must be done before the turn can end, each as a clause."""
    return (debt.clause for debt in debts.holding_turn(table))


def fight_is_over(table: Table) -> bool:
    """Whether the game will end with this turn."""
    return outcomes.fight_is_over(table)


def conclude(table: Table) -> Table:
    """End the game, once every stall is rolled: one may be a crash, and so change the score."""
    return outcomes.finish(debts.before_ending(table))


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


def run_out(table: Table, dice: Dice) -> Table:
    """Give each aircraft that has no order its standing one, and reveal them all."""
    for plane in unordered(table):
        if orders.may_order(table, plane):
            table = table.write(plane, ORDER, sheet.standing_order(plane)._asdict(), Shown.SEALED)
            table = table.announce(f"{plane} has no order, and carries on.")
    return orders.reveal_orders(table).at(FIRE)


def _end_turn(table: Table) -> Table:
    table = debts.before_turn_ends(table)
    for debt in table.rulebook.owed(table):
        if not debt.holds_turn:
            table = table.announce(f"With the turn's end, {debt.otherwise}.")
    if fight_is_over(table):
        return outcomes.finish(table)
    for plane in sheet.airborne(table):
        if not sheet.has_moved(table, plane):
            table = orders.fly_on(table, plane)
    for plane in table.planes:
        if plane.marker(CLOUD):
            table = table.unmark(plane, CLOUD)
    return turns.start_next_turn(table, first_phase)


def settle(table: Table) -> Table:
    """Draw the consequences of any action."""
    return orders.fly_missed_orders(losses.follow_adjustments(table))
