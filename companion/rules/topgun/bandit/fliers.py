"""A plane as the bandit sees it before the move, be it its own or an enemy."""

from dataclasses import replace
from typing import NamedTuple

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import plotting, sheet
from companion.rules.topgun.bandit import course, moves
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.bandit.moves import Option
from companion.rules.topgun.bandit.orders import Orders, orders_for
from companion.rules.topgun.maneuvers import Handling
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.hexes import Hex, Position
from companion.rules.topgun.positions.mat import Mat


class Flier(NamedTuple):
    plane: Plane
    handling: Handling
    start: Position
    orders: Orders
    # Empty if every plot would take it off the mat or into terrain.
    options: list[Option]

    @property
    def ends(self) -> list[Position]:
        return [option.end for option in self.options]

    def course(self, mat: Mat, goal: Hex) -> list[float]:
        """What each option is worth to it apart from shots. With no edge to make for, it chases `goal`."""
        if self.orders.edges:
            return course.towards_the_edge(mat, self.options, self.orders, self.handling.elevation)
        return course.towards_the_fight(mat, self.options, goal)


def start_of(view: Table, plane: Plane) -> Position:
    start = where.plots_from(view, plane)
    assert start is not None
    return start


def handling_of(view: Table, plane: Plane) -> Handling:
    """A plane whose level the app has lost track of is taken to be at the usual one."""
    handling = sheet.handling(view, plane)
    return replace(handling, level=sheet.STARTING_LEVEL) if plotting.needs_level(handling) else handling


def flier(view: Table, atlas: Atlas, plane: Plane) -> Flier:
    handling, start, orders = handling_of(view, plane), start_of(view, plane), orders_for(view, plane)
    options = moves.all_options(atlas, where.mat_of(view), handling, start, orders.exits)
    return Flier(plane, handling, start, orders, options)
