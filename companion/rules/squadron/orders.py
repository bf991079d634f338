"""Writing orders and flying them; stalls, clouds, and leaving the fight."""

from companion.rules import turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Shown, Status
from companion.rules.squadron import losses, rolls, sheet
from companion.rules.squadron.aircraft import GROUND_LEVEL, flies
from companion.rules.squadron.flight import REVERSED, Order, Pitch, Stunt
from companion.rules.squadron.sheet import CLOUD, CRASHED, FIRE, FIRED, LEVEL, ORDER, ORDERS, STALLED
from companion.rules.table import Table


def in_play(table: Table, plane: Plane) -> bool:
    return plane.flying and flies(plane.type)


def may_order(table: Table, plane: Plane) -> bool:
    """An order on paper is entered in the open, and can be corrected until dice have been rolled on it."""
    if not in_play(table, plane) or plane.marker(STALLED):
        return False
    if table.phase == ORDERS:
        return table.on_phone(plane)
    flight = sheet.flight_of(table, plane)
    return flight is None or not (table.on_phone(plane) or flight.stalls or plane.record(FIRED, table.turn))


def give_order(
    table: Table, plane: Plane, dice: Dice, pitch: Pitch, turn: int, stunt: Stunt = Stunt.NONE, facing: int = REVERSED
) -> Table:
    order, secret = Order(pitch, turn, stunt, facing), table.phase == ORDERS
    flight = sheet.flight_for(table, plane, order)
    table = table.forbid(flight.objection, secret_of=plane if secret else None)
    if secret:
        table = table.write(plane, ORDER, order._asdict(), Shown.SEALED)
        return table.whisper(plane, f"Your order for {plane}: {order}. {flight.words}")
    return _carry_out(turns.unready(table).announce(f"{plane}: {order}. {flight.words}"), plane, order)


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
    """End the turn of an aircraft that was given no order: it flew level, and abandoned any loop."""
    start = sheet.attitude(plane)
    flight = sheet.flight_for(table, plane, Order(Pitch.WAIT if start.grounded else Pitch.LEVEL))
    if flight.end == start:
        return table
    if flight.roll_at is not None:
        table = table.announce(f"{plane} has rolled upright.")
    if start.climbs and not flight.end.climbs:
        table = table.announce(f"{plane} has stopped climbing.")
    return sheet.set_attitude(table, plane, flight.end)


def next_to_order(table: Table) -> Plane | None:
    waiting = (p for p in table.planes if table.controls(p) and may_order(table, p) and not p.record(ORDER, table.turn))
    return next(waiting, None)


def must_stall(table: Table, plane: Plane) -> bool:
    return plane.flying and plane.marker(STALLED) is not None


def stall(table: Table, plane: Plane, dice: Dice) -> Table:
    roll = dice.roll("stall", "Stall", 1)
    level = rolls.level_after_stall(table.charts, sheet.level(plane), roll)
    table = table.announce(f"{plane} stalls, rolls {roll} and falls from level {sheet.level(plane)} to {level}.")
    table = table.unmark(plane, STALLED).set_track(plane, LEVEL, level)
    # Nobody could fire at it until now, so a seat that was ready may have a shot after all.
    return losses.lose(table, plane, CRASHED) if level == GROUND_LEVEL else turns.unready(table)


def after_moving(table: Table, plane: Plane) -> bool:
    return table.phase == FIRE and in_play(table, plane) and not plane.marker(STALLED)


def toggle_cloud(table: Table, plane: Plane, dice: Dice) -> Table:
    if plane.marker(CLOUD):
        return turns.unready(table).unmark(plane, CLOUD).announce(f"{plane} is clear of cloud.")
    return table.mark(plane, CLOUD).announce(f"{plane} is in cloud this turn.")


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    return table.update(plane, status=Status.LEFT).announce(f"{plane} leaves the table.")


def has_landed(table: Table, plane: Plane) -> bool:
    return plane.status is Status.LANDED and flies(plane.type)


def start_up(table: Table, plane: Plane, dice: Dice) -> Table:
    return table.update(plane, status=Status.FLYING).announce(f"{plane} is back in the fight, ready to take off.")
