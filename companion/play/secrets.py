"""The one place that decides what a seat may see."""

from dataclasses import replace

from companion.rules.dice import ATTEMPTS
from companion.rules.pieces import Plane, Seat, Shown
from companion.rules.table import EVERYONE, Table, seat_audience, side_audience


def view_for(table: Table, seat: Seat | None) -> Table:
    """The table as one seat knows it; None is a spectator. Pages, forms, odds and sheets are made from this alone."""
    planes = tuple(_as_seen(plane, seat) for plane in table.planes if not plane.hidden or _shares_side(plane, seat))
    markers = {key: marker for key, marker in table.markers.items() if not marker.kind.startswith(ATTEMPTS)}
    return replace(table, planes=planes, markers=markers, me=seat, lines=(), secret_told=False, forcing=False)


def audiences_of(table: Table, seat: Seat | None) -> set[str]:
    """The audiences whose log lines a seat may read."""
    if seat is None:
        return {EVERYONE}
    sides = [side.key for side in table.sides] if seat.scorekeeper else [seat.side]
    return {EVERYONE, seat_audience(seat.number), *map(side_audience, sides)}


def seat_numbered(table: Table, number: int | None) -> Seat | None:
    return next((seat for seat in table.seats if seat.number == number), None)


def _shares_side(plane: Plane, seat: Seat | None) -> bool:
    return seat is not None and (seat.scorekeeper or seat.side == plane.side)


def _as_seen(plane: Plane, seat: Seat | None) -> Plane:
    if (seat and seat.number == plane.seat) or all(record.shown is Shown.OPEN for record in plane.records.values()):
        return plane
    records = {
        key: record if record.shown is Shown.OPEN else record._replace(data={})
        for key, record in plane.records.items()
        if record.shown is not Shown.SECRET
    }
    return replace(plane, records=records)
