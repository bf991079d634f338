"""What a table knows of positions: the mat, each plane's place, and who has moved this turn."""

from typing import NamedTuple

from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table, Who
from companion.rules.topgun import sheet
from companion.rules.topgun.positions import sight
from companion.rules.topgun.positions.flight import Flight
from companion.rules.topgun.positions.hexes import NORTH, SOUTH, Hex, Position
from companion.rules.topgun.positions.mat import BOTTOM, TOP, Mat
from companion.rules.topgun.positions.sight import Sight
from companion.rules.topgun.sheet import COMBAT, DECLARE, FLY
from companion.rules.topgun.special_rules import FAR, FLANK, HOME, mat_for
from companion.rules.turns import names

# The table's markers. The radar is on for as long as it has a mat.
MAT, JUDGED = "mat", "judged"
# The mat of a radar that has been switched off, kept for the debrief's replay.
FORMER_MAT = "former-mat"
# A plane's marker, and its record of each turn.
PLACE, MOVE = "place", "move"
# With a finding's kind after it: the players' word on that finding, for this turn.
RULED = "ruled-"


class Trail(NamedTuple):
    """One turn's move. `placed` is whether the players put the plane at its end, and `level` is 0 with no elevation."""

    flight: Flight
    level: int
    placed: bool


def tracked(table: Table) -> bool:
    return table.marker(MAT) is not None


def mat_of(table: Table) -> Mat:
    return table.detail(Mat, MAT) or mat_for(table.terms)


def position_of(plane: Plane) -> Position | None:
    """None for a plane that has not come on. One that is out of the fight keeps its last place."""
    return plane.detail(Position, PLACE)


def put(table: Table, who: Who, position: Position) -> Table:
    return table.mark(who, PLACE, details=position)


def on_mat(table: Table) -> dict[int, Position]:
    """The places of the miniatures that stand on the mat, by number. Those shot down stay until the turn ends."""
    places = {}
    for plane in table.planes:
        position = position_of(plane)
        if position and not plane.hidden and (plane.flying or sheet.just_shot_down(table, plane)):
            places[plane.number] = position
    return places


def trail_of(plane: Plane, turn: int) -> Trail | None:
    record = plane.record(MOVE, turn)
    if record is None:
        return None
    data = record.data
    flight = Flight(Position(*data["from"]), tuple(Hex(*place) for place in data["hexes"]), Position(*data["to"]))
    return Trail(flight=flight, level=data["level"], placed=data["placed"])


def write_move(table: Table, who: Who, flight: Flight, placed: bool = False) -> Table:
    data = {
        "from": list(flight.start),
        "hexes": [list(place) for place in flight.hexes],
        "to": list(flight.end),
        "level": table.plane(who).count("level"),
        "placed": placed,
    }
    return put(table.write(who, MOVE, data, Shown.OPEN), who, flight.end)


def plots_from(table: Table, plane: Plane) -> Position | None:
    """Where a plot made now would start. One that replaces another starts where that did."""
    trail = trail_of(plane, table.turn)
    return trail.flight.start if trail and trail.flight.hexes else position_of(plane)


def moves_are_shown(table: Table) -> bool:
    return table.phase in (FLY, DECLARE, COMBAT)


def unmoved(table: Table) -> list[Plane]:
    """The planes that still need a plot or a placing, once this turn's moves are being shown."""
    if not (tracked(table) and moves_are_shown(table)):
        return []
    return [plane for plane in table.planes if not plane.record(MOVE, table.turn) and sheet.in_control(table, plane)]


def still_moving(table: Table) -> str:
    """Why nothing can be aimed yet, or nothing."""
    late = unmoved(table)
    return f"The radar needs a plot or a placing for {names(late)} first." if late else ""


def judged(table: Table) -> bool:
    """Whether every plane has moved, and the radar has drawn the consequences."""
    marker = table.marker(JUDGED)
    return marker is not None and marker.since == table.turn and moves_are_shown(table) and not unmoved(table)


def judge_again(table: Table) -> Table:
    return table.unnote(JUDGED)


def note_ruling(table: Table, who: Who, kind: str, target: int, holds: bool) -> Table:
    """Keep the players' word on a finding, so that it stands if another plane's place is corrected."""
    return table.mark(who, RULED + kind, target, value=int(holds)) if judged(table) else table


def ruling(plane: Plane, kind: str, target: int = 0) -> bool | None:
    marker = plane.marker(RULED + kind, target)
    return bool(marker.value) if marker else None


def sight_of(table: Table, plane: Plane, target: Plane) -> Sight | None:
    """None unless the radar has both."""
    here, there = position_of(plane), position_of(target)
    return sight.sight(here, there, table.charts) if here and there and tracked(table) else None


def blocked(table: Table, plane: Plane, target: Plane) -> bool:
    here, there = position_of(plane), position_of(target)
    lower = min(plane.count("level"), target.count("level"))
    return bool(here and there and mat_of(table).blocks(here.hex, there.hex, lower))


def home_edge(table: Table, side: str) -> str:
    """The first side starts from the south, and the other from the north."""
    return BOTTOM if side == table.terms.sides[0].key else TOP


def facing_in(table: Table, side: str) -> int:
    """The facing that leads away from the side's own edge."""
    return NORTH if home_edge(table, side) == BOTTOM else SOUTH


def edge_for(table: Table, side: str, mat_edge: str) -> str:
    """An edge of the mat, as a mission speaks of it to that side."""
    if mat_edge not in (TOP, BOTTOM):
        return FLANK
    return HOME if mat_edge == home_edge(table, side) else FAR
