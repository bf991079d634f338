"""Writing orders and flying them; stalls, clouds, and leaving the fight."""

from companion.rules import checks, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Shown, Status
from companion.rules.squadron import losses, rolls, sheet, strikes, unwritten
from companion.rules.squadron.aircraft import GROUND_LEVEL, flies
from companion.rules.squadron.flight import (
    LOOP_FACINGS,
    MOST_POINTS,
    REVERSED,
    STEERED,
    STUNTS_ARE_STEERED,
    Flight,
    Order,
    Pitch,
    Stunt,
    stunt_objection,
)
from companion.rules.squadron.sheet import CLOUD, CRASHED, FIRE, FIRED, LEVEL, ORDER, ORDERS, STALLED
from companion.rules.table import Table


def in_play(table: Table, plane: Plane) -> bool:
    return plane.flying and flies(plane.type)


def may_order(table: Table, plane: Plane) -> bool:
    """Whether it can be given an order. One on paper is entered in the open, and can be corrected until it is used."""
    return not _why_no_order(table, plane)


def _why_no_order(table: Table, plane: Plane) -> str:
    if reason := _why_not_flying(table, plane):
        return reason
    if table.phase == ORDERS:
        return "" if table.on_phone(plane) else "An order on paper is entered after the others are revealed."
    flight = sheet.flight_of(table, plane)
    if flight and (table.on_phone(plane) or flight.stalls or plane.record(FIRED, table.turn)):
        return f"{plane} has flown this turn's order, which can no longer be changed."
    return ""


def _why_not_flying(table: Table, plane: Plane) -> str:
    if not in_play(table, plane):
        return f"{plane} is not an aircraft in the fight."
    return f"{plane} must roll for its stall first." if plane.marker(STALLED) else ""


def pitches(table: Table, plane: Plane) -> list[Pitch]:
    """The moves that can be written for it, including those that the players would have to force."""
    start = sheet.before_moving(table, plane)
    if start.grounded:
        return [*STEERED, Pitch.WAIT]
    if start.level == GROUND_LEVEL + 1:
        return [*STEERED, Pitch.STALL, Pitch.LAND]
    return [*STEERED, Pitch.STALL]


def may_add_stunt(plane: Plane, pitch: Pitch) -> bool:
    return pitch in STEERED and bool(plane.type.whole("loop"))


def usual_order(table: Table, plane: Plane) -> Order:
    """The order already written this turn, or else one that fits its attacks and any climb or loop under way."""
    start = sheet.before_moving(table, plane)
    if sheet.level(plane) < start.level:
        pitch = Pitch.DIVE
    elif unwritten.has_made_a_run(table, plane):
        pitch = Pitch.LEVEL
    else:
        climbing = start.climbs or start.grounded or sheet.level(plane) > start.level
        pitch = Pitch.CLIMB if climbing else Pitch.LEVEL
    return sheet.order_of(plane, table.turn) or sheet.standing_order(plane)._replace(pitch=pitch)


def _checked_order(table: Table, plane: Plane, given: Order) -> Order:
    """The order as it is written down. With no stunt, its facing could not matter and is dropped."""
    pitch = checks.one_of("The move", given.pitch, pitches(table, plane))
    turn = checks.whole_number("The turn", given.turn, -MOST_POINTS, MOST_POINTS)
    stunt = checks.one_of("Aerobatics", given.stunt, Stunt)
    facing = checks.whole_number("The facing after a loop", given.facing, LOOP_FACINGS[0], LOOP_FACINGS[-1])
    if stunt is Stunt.NONE:
        return Order(pitch, turn)
    checks.require(pitch in STEERED, STUNTS_ARE_STEERED)
    checks.require(may_add_stunt(plane, pitch), stunt_objection(plane.type, sheet.before_moving(table, plane)))
    return Order(pitch, turn, stunt, facing)


def objection(table: Table, plane: Plane, flight: Flight) -> str:
    """Why the rules forbid it this order, or nothing."""
    return strikes.order_objection(table, plane, flight) or flight.objection


def give_order(
    table: Table, plane: Plane, dice: Dice, pitch: Pitch, turn: int, stunt: Stunt = Stunt.NONE, facing: int = REVERSED
) -> Table:
    plane = table.plane(plane)
    sheet.check_not_over(table)
    checks.require(may_order(table, plane), _why_no_order(table, plane))
    order = _checked_order(table, plane, Order(pitch, turn, stunt, facing))

    secret = table.phase == ORDERS
    flight = sheet.flight_for(table, plane, order)
    table = table.forbid(objection(table, plane, flight), secret_of=plane if secret else None)
    if secret:
        table = table.write(plane, ORDER, order._asdict(), Shown.SEALED)
        return table.whisper(plane, f"Your order for {plane}: {order}. {flight.words}")
    table = _carry_out(turns.unready(table).announce(f"{plane}: {order}. {flight.words}"), plane, order)
    return unwritten.follow_gaps(table)


def reveal_orders(table: Table) -> Table:
    table = table.reveal(ORDER)
    flights = [(plane, flight) for plane in sheet.airborne(table) if (flight := sheet.flight_of(table, plane))]
    listed = ", ".join(f"{plane} {flight.order}" for plane, flight in flights)
    table = table.announce(f"Orders revealed: {listed}." if listed else "No orders to reveal.")
    for plane, flight in flights:
        if flight.objection:
            table = table.announce(f"Overruled for {plane}: {flight.objection}")
        table = _carry_out(table, plane, flight.order)
    return table


def fly_missed_orders(table: Table) -> Table:
    """Fly the order of any aircraft that Adjust took out before the reveal, and has since brought back."""
    for plane in sheet.airborne(table) if table.phase == FIRE else ():
        if not sheet.has_moved(table, plane) and (flight := sheet.flight_of(table, plane)):
            table = _carry_out(table.announce(f"{plane}: {flight.order}. {flight.words}"), plane, flight.order)
    return table


def _carry_out(table: Table, plane: Plane, order: Order) -> Table:
    flight = sheet.flight_for(table, plane, order)
    table = table.write(plane, ORDER, {**order._asdict(), "start": flight.start._asdict()}, Shown.OPEN)
    table = sheet.set_attitude(table, plane, flight.end, order)
    if flight.stalls:
        return table.mark(plane, STALLED)
    if flight.lands:
        return table.update(plane, status=Status.LANDED)
    return losses.lose(table, plane, CRASHED) if flight.crashes else table


def fly_on(table: Table, plane: Plane) -> Table:
    """End the turn of an aircraft that was given no order: it flew as attacks told, and abandoned any loop."""
    start, end = sheet.before_moving(table, plane), unwritten.attitude_after(table, plane)
    if end == sheet.attitude(plane):
        return table
    if start.inverted and not end.inverted:
        table = table.announce(f"{plane} has rolled upright.")
    if start.climbs and not end.climbs and end.level <= start.level:
        table = table.announce(f"{plane} has stopped climbing.")
    return sheet.set_attitude(table, plane, end)


def next_to_order(table: Table) -> Plane | None:
    """The first of the seat's aircraft that still needs an order, if any."""
    for plane in table.planes:
        if table.controls(plane) and may_order(table, plane) and not plane.record(ORDER, table.turn):
            return plane
    return None


def must_stall(table: Table, plane: Plane) -> bool:
    return plane.flying and plane.marker(STALLED) is not None


def stall(table: Table, plane: Plane, dice: Dice) -> Table:
    plane = table.plane(plane)
    sheet.check_not_over(table)
    checks.require(must_stall(table, plane), f"{plane} has no stall to roll.")
    roll = dice.roll("stall", "Stall", 1)
    level = rolls.level_after_stall(table.charts, sheet.level(plane), roll)
    table = table.announce(f"{plane} stalls, rolls {roll} and falls from level {sheet.level(plane)} to {level}.")
    table = table.unmark(plane, STALLED).set_track(plane, LEVEL, level)
    # Nobody could fire at it until now, so a seat that was ready may have a shot after all.
    return losses.lose(table, plane, CRASHED) if level == GROUND_LEVEL else turns.unready(table)


def after_moving(table: Table, plane: Plane) -> bool:
    """Whether the orders are revealed, and it is flying with no stall to roll."""
    return table.phase == FIRE and not _why_not_flying(table, plane)


def _check_after_moving(table: Table, plane: Plane) -> None:
    sheet.check_not_over(table)
    reason = _why_not_flying(table, plane) or "That comes after the orders are revealed."
    checks.require(after_moving(table, plane), reason)


def toggle_cloud(table: Table, plane: Plane, dice: Dice) -> Table:
    plane = table.plane(plane)
    _check_after_moving(table, plane)
    if plane.marker(CLOUD):
        return turns.unready(table).unmark(plane, CLOUD).announce(f"{plane} is clear of cloud.")
    return table.mark(plane, CLOUD).announce(f"{plane} is in cloud this turn.")


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    _check_after_moving(table, table.plane(plane))
    return table.update(plane, status=Status.LEFT).announce(f"{plane} leaves the table.")


def has_landed(table: Table, plane: Plane) -> bool:
    return plane.status is Status.LANDED and flies(plane.type)


def start_up(table: Table, plane: Plane, dice: Dice) -> Table:
    sheet.check_not_over(table)
    checks.require(has_landed(table, table.plane(plane)), f"{plane} is not an aircraft that has landed.")
    table = turns.unready(table).update(plane, status=Status.FLYING)
    return table.announce(f"{plane} is back in the fight, ready to take off.")
