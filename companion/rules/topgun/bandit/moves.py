"""Where a plane's legal plots would take it."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from companion.rules.topgun import plotting
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.maneuvers import CEILING, FASTEST, SPECIAL, Handling, Plot, direction
from companion.rules.topgun.positions.flight import fly
from companion.rules.topgun.positions.hexes import Hex, Offset, Position
from companion.rules.topgun.positions.mat import Mat

_ORIGIN = Hex(0, 0)


class Move(NamedTuple):
    """A code and stack, flown from some facing. Offsets are columns east and half-hexes north."""

    # One for each change of level that it may be flown with.
    plots: tuple[Plot, ...]
    path: tuple[Offset, ...]
    east: int
    north: int
    facing: int
    # What a tailing pilot would be told.
    direction: str
    hard: bool


class Option(NamedTuple):
    move: Move
    # Those of the move's plots that clear the terrain.
    plots: tuple[Plot, ...]
    end: Position
    # The edge of the mat that it leaves by, if any.
    edge: str


def _kind_of(last: Plot | None) -> Plot | None:
    """One plot to stand for all that limit the next alike, which keeps the caches small."""
    if last is None or not last.hard:
        return None
    return Plot(SPECIAL, 1) if last.special else Plot(1, FASTEST)


@lru_cache(maxsize=1024)
def _legal(handling: Handling) -> list[tuple[Plot, ...]]:
    climbs = [climb for climb in plotting.climbs(handling) if handling.level + climb <= CEILING]
    groups = []
    for code in plotting.codes(handling):
        for stack in plotting.stacks(handling):
            plots = (_plot(code + stack, climb) for climb in climbs)
            groups.append(tuple(plot for plot in plots if not handling.objection(plot)))
    return [group for group in groups if group]


_plot = lru_cache(maxsize=None)(Plot.read)


@lru_cache(maxsize=8192)
def _move(atlas: Atlas, plots: tuple[Plot, ...], facing: int) -> Move:
    flight = fly(_ORIGIN.facing(facing), plots[0], atlas.charts)
    east, north = _ORIGIN.offset_to(flight.end.hex)
    return Move(
        plots=plots,
        path=tuple(_ORIGIN.offset_to(place) for place in flight.hexes),
        east=east,
        north=north,
        facing=flight.end.facing,
        direction=direction(plots[0], atlas.charts),
        hard=plots[0].hard,
    )


@lru_cache(maxsize=4096)
def _moves(atlas: Atlas, handling: Handling, facing: int) -> list[Move]:
    """The shortest first, since those are the likeliest to stay out of trouble."""
    return sorted((_move(atlas, plots, facing) for plots in _legal(handling)), key=lambda move: len(move.path))


def every_move(atlas: Atlas, handling: Handling, facing: int) -> list[Move]:
    kind = _kind_of(handling.last)
    return _moves(atlas, handling if kind == handling.last else replace(handling, last=kind), facing)


@lru_cache(maxsize=16)
def _heights(mat: Mat) -> dict[Hex, int]:
    return dict(mat.peaks)


def options(atlas: Atlas, mat: Mat, handling: Handling, start: Position, exits: Container[str]) -> Iterator[Option]:
    """Each move that misses the terrain, and stays on the mat or leaves it by one of `exits`."""
    heights, here = _heights(mat), start.hex
    depth = here.depth
    for move in every_move(atlas, handling, start.facing):
        column, row, edge = start.column + move.east, (depth - move.north) // 2, ""
        if not (0 < column <= mat.columns and 0 < row <= mat.rows):
            edge = mat.edge_left_by([here.shifted(*step) for step in move.path]) if exits else ""
            if edge not in exits:
                continue
        plots = move.plots
        if heights:
            highest = max((heights.get(here.shifted(*step), -1) for step in move.path), default=-1)
            plots = tuple(plot for plot in plots if handling.level + plot.climb > highest)
        if plots:
            yield Option(move, plots, Position(column, row, move.facing), edge)


@lru_cache(maxsize=128)
def all_options(atlas: Atlas, mat: Mat, handling: Handling, start: Position, exits: tuple[str, ...]) -> list[Option]:
    """Kept for a while, since every plane in a fight asks about the same few."""
    return list(options(atlas, mat, handling, start, exits))


@lru_cache(maxsize=4096)
def after(handling: Handling, plot: Plot) -> Handling:
    """The plane's limits in the turn after this plot."""
    return replace(handling, speed=handling.speed_after(plot), last=_kind_of(plot), level=handling.level + plot.climb)
