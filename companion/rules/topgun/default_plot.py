"""The plot that the umpire's clock makes for a player who has made none."""

from dataclasses import replace

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.maneuvers import Handling, Plot
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.flight import fly
from companion.rules.topgun.positions.hexes import Position

# For a plane whose speed is not known.
CRUISING_SPEED = 3


def default_plot(table: Table, plane: Plane) -> Plot:
    """Straight and level at its speed. With the radar, the plainest legal plot that stays on the mat, if any does."""
    handling = sheet.handling(table, plane)
    speed, start = handling.carried or CRUISING_SPEED, where.position_of(plane)

    def oddness(plot: Plot) -> tuple[bool, bool, bool, int]:
        return bool(plot.special), bool(plot.stack), plot.turns, abs(handling.speed_after(plot) - speed)

    plots = sorted(handling.legal(), key=oddness)
    if start is None or not where.tracked(table):
        return plots[0]
    middle = where.mat_of(table).middle
    ends = {plot: end for plot in plots if (end := _safe_end(table, handling, start, plot))}
    safe = sorted(ends, key=lambda plot: (oddness(plot), ends[plot].hex.range_to(middle)))
    with_room = (plot for plot in safe if _has_a_way_on(table, handling, plot, ends[plot]))
    return next(with_room, None) or (safe or plots)[0]


def _safe_end(table: Table, handling: Handling, start: Position, plot: Plot) -> Position | None:
    """Where the plot ends, or None if that is off the mat or it meets terrain."""
    mat, flight = where.mat_of(table), fly(start, plot, table.charts)
    return None if mat.edge_left_by(flight.hexes) or mat.peak_met(flight.hexes, handling.level) else flight.end


def _has_a_way_on(table: Table, handling: Handling, plot: Plot, end: Position) -> bool:
    """Whether it could still stay on the mat in the turn after."""
    then = replace(handling, speed=handling.speed_after(plot), last=plot)
    return any(_safe_end(table, then, end, following) for following in then.legal())
