"""A fight as the radar followed it, turn by turn. It needs a table with the records of every turn."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.rules import loss
from companion.rules.loss import Loss
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import losses
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.flight import Flight
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.positions.mat import Mat
from companion.rules.topgun.sheet import CONTROL, GONE, SHOT


class Leg(NamedTuple):
    """One plane's part in a turn. A plane that did not move has a flight of no hexes."""

    plane: Plane
    # Where the last turn left it; None if it has just come on.
    was: Position | None
    flight: Flight
    level: int = 0
    # The players put it at the flight's end.
    placed: bool = False
    # Whether it began the turn in a spin, and whether it ended it in one.
    was_spinning: bool = False
    spinning: bool = False


class Fired(NamedTuple):
    firer: Plane
    target: Plane
    weapon: Weapon
    # None if no roll was made, or the radar was off.
    hit: bool | None


class Turn(NamedTuple):
    number: int
    # By plane's number. Empty for a turn that the radar did not follow.
    legs: dict[int, Leg]
    shots: list[Fired]
    lost: list[tuple[Plane, Loss]]
    # With the edge that each left by, if that is known.
    left: list[tuple[Plane, str]]


def was_followed(table: Table) -> bool:
    """Whether the radar has been on while planes flew. It needs only the latest records."""
    had_radar = where.tracked(table) or table.marker(where.FORMER_MAT) is not None
    return had_radar and (table.turn > 1 or any(plane.record(where.MOVE, 1) for plane in table.planes))


def mat_of(table: Table) -> Mat:
    """The mat, even if the radar has since been switched off."""
    return table.detail(Mat, where.MAT) or table.detail(Mat, where.FORMER_MAT) or where.mat_of(table)


def turns_of(table: Table) -> list[Turn]:
    """Each turn that the radar followed, and any other in which a plane was lost or left."""
    turns, all_lost = [], loss.in_order(table)
    standing: dict[int, Leg] = {}
    for number in range(1, table.turn + 1):
        lost = [(plane, fact) for plane, fact in all_lost if fact.turn == number]
        exits = ((plane, plane.marker(GONE)) for plane in table.planes)
        left = [(plane, gone.text) for plane, gone in exits if gone and gone.since == number]
        legs = {leg.plane.number: leg for leg in _legs(table, number, standing)}
        if legs or lost or left:
            turns.append(Turn(number=number, legs=legs, shots=list(_shots(table, number)), lost=lost, left=left))
        out = {plane.number for plane, _ in (*lost, *left)}
        standing = {each: leg for each, leg in legs.items() if each not in out}
    return turns


def _spinning(plane: Plane, turn: int) -> bool | None:
    """None if the radar saw no roll for control."""
    record = plane.record(CONTROL, turn)
    return record.data.get("spinning") if record else None


def _legs(table: Table, turn: int, standing: dict[int, Leg]) -> Iterator[Leg]:
    """`standing` has the last turn's leg of each plane that it left on the mat."""
    if not any(plane.record(where.MOVE, turn) or _spinning(plane, turn) is not None for plane in table.planes):
        return
    for plane in table.planes:
        last, trail, rolled = standing.get(plane.number), where.trail_of(plane, turn), _spinning(plane, turn)
        if trail:
            flight = _as_far_as_it_got(table, plane, turn, trail)
        elif last:
            flight = Flight(last.flight.end, (), last.flight.end)
        else:
            continue
        # A spin that the players have cleared by hand leaves no record, but the plane flies again.
        was_spinning = last is not None and last.spinning and not flight.hexes
        yield Leg(
            plane=plane,
            was=last.flight.end if last else None,
            flight=flight,
            level=trail.level if trail else 0,
            placed=trail is not None and trail.placed,
            was_spinning=was_spinning,
            spinning=was_spinning if rolled is None else rolled,
        )


def _as_far_as_it_got(table: Table, plane: Plane, turn: int, trail: where.Trail) -> Flight:
    """The flight, cut short at the peak that it met or at its first hex beyond the edge."""
    flight, mat, fact = trail.flight, mat_of(table), loss.of(table, plane)
    if trail.placed:
        return flight
    hexes = list(flight.hexes)
    crashed = fact is not None and (fact.turn, fact.how) == (turn, losses.CRASH)
    if crashed and (peak := mat.peak_met(hexes, trail.level)):
        hexes = hexes[: hexes.index(peak.hex) + 1]
    while len(hexes) > 1 and not mat.holds(hexes[-1]) and not mat.holds(hexes[-2]):
        hexes.pop()
    return Flight(flight.start, tuple(hexes), hexes[-1].facing(flight.end.facing)) if hexes else flight


def _shots(table: Table, turn: int) -> Iterator[Fired]:
    for plane in table.planes:
        record = plane.record(SHOT, turn)
        if record and record.data.get("rolled") and (target := table.find_plane(record.data.get("target", 0))):
            yield Fired(plane, target, Weapon(record.data["weapon"]), record.data.get("hit"))
