"""Where a plot takes a plane (ruling 35)."""

from typing import NamedTuple

from companion.rules.charts import Charts
from companion.rules.topgun.maneuvers import Plot
from companion.rules.topgun.paths import Path, trace
from companion.rules.topgun.positions.hexes import Hex, Position


class Flight(NamedTuple):
    start: Position
    # Each hex that it enters, in order.
    hexes: tuple[Hex, ...]
    end: Position


def steps_of(plot: Plot, charts: Charts) -> str:
    return charts["maneuvers"][plot.code].text("path")


def stack_turn(plot: Plot, path: Path) -> int:
    """The hexsides clockwise that the stack adds: R into the turn, and W out of it."""
    inwards = path.hand or 1
    return {"": 0, "R": inwards, "W": -inwards}[plot.stack]


def fly(start: Position, plot: Plot, charts: Charts) -> Flight:
    path = trace(steps_of(plot, charts))
    facing = start.facing + path.facing + stack_turn(plot, path)
    hexes = tuple(start.hex_at(offset) for offset in path.hexes)
    return Flight(start=start, hexes=hexes[1:], end=hexes[-1].facing(facing))
