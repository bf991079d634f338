"""The one place that decides what a seat may see. A view is built afresh, so a field not listed here stays private."""

from collections.abc import Mapping

from companion.rules.missions import Mission
from companion.rules.pieces import Marker, Plane, Record, Seat, Shown
from companion.rules.table import EVERYONE, MESSAGE, Table, seat_audience, side_audience


def view_for(table: Table, seat: Seat | None) -> Table:
    """The table as one seat knows it; None is a spectator. Pages, forms, odds and sheets are made from this alone."""
    in_sight = [plane for plane in table.planes if not plane.hidden or _shares_side(plane, seat)]
    return Table(
        mission=table.mission,
        charts=table.charts,
        sides=table.sides,
        seats=table.seats,
        planes=tuple(_plane_as_seen(plane, seat) for plane in in_sight),
        turn=table.turn,
        phase=table.phase,
        over=table.over,
        winner=table.winner,
        verdict=table.verdict,
        markers=_without_others_messages(table, seat),
        scores=table.scores,
        me=seat,
        details=table.details,
        own_rulebook=table.own_rulebook,
        own_mission=_mission_as_told(table.own_mission, seat),
    )


def audiences_of(table: Table, seat: Seat | None) -> set[str]:
    """The audiences whose log lines a seat may read."""
    if seat is None:
        return {EVERYONE}
    if seat.sees_all:
        # Numbers between those in use were removed seats'.
        seats = (seat_audience(number) for number in range(1, table.seats[-1].number + 1))
        return {EVERYONE, *seats, *(side_audience(side.key) for side in table.sides)}
    sides = [side.key for side in table.sides] if seat.scorekeeper else [seat.side]
    return {EVERYONE, seat_audience(seat.number), *map(side_audience, sides)}


def seat_numbered(table: Table, number: int | None) -> Seat | None:
    return next((seat for seat in table.seats if seat.number == number), None)


def _shares_side(plane: Plane, seat: Seat | None) -> bool:
    return seat is not None and (seat.scorekeeper or seat.side == plane.side or seat.sees_all)


def _mission_as_told(mission: Mission | None, seat: Seat | None) -> Mission | None:
    if mission is None or (seat is not None and (seat.scorekeeper or seat.sees_all)):
        return mission
    return mission.briefing_only(seat.side if seat else "")


def _without_others_messages(table: Table, seat: Seat | None) -> Mapping[tuple[str, int], Marker]:
    if table.umpire is None or (seat is not None and seat.umpire):
        return table.markers
    mine = {MESSAGE + audience for audience in audiences_of(table, seat)}
    return {key: each for key, each in table.markers.items() if each.kind in mine or not each.kind.startswith(MESSAGE)}


def _plane_as_seen(plane: Plane, seat: Seat | None) -> Plane:
    knows_it = seat is not None and (seat.number == plane.seat or seat.sees_all)
    return Plane(
        number=plane.number,
        side=plane.side,
        type=plane.type,
        name=plane.name,
        marking=plane.marking,
        seat=plane.seat,
        status=plane.status,
        fate=plane.fate,
        hidden=plane.hidden,
        options=plane.options,
        tracks=plane.tracks,
        markers=plane.markers,
        records=plane.records if knows_it else _records_as_others_see_them(plane),
        details=plane.details,
    )


def _records_as_others_see_them(plane: Plane) -> dict[tuple[int, str], Record]:
    records = {}
    for key, record in plane.records.items():
        if record.shown is Shown.OPEN:
            records[key] = record
        elif record.shown is Shown.SEALED:
            records[key] = Record(record.turn, record.kind, {}, Shown.SEALED)
    return records
