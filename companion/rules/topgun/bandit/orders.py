"""What the mission wants of a plane. It is read from the mission's terms, and holds for an enemy's planes too."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from companion.rules.conditions import LEFT, AllOf, AnyOf, Condition, Count, Planes
from companion.rules.outcomes import Decided, Outcome
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import edges, sheet, victory
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.mat import BOTTOM, EAST, TOP, WEST
from companion.rules.topgun.sheet import DRIVEN_OFF
from companion.rules.topgun.special_rules import FAR, HOME, LEFT_BY, ExitBonus, Exits, Linger

# In kills, for each hex nearer to the edge. A plane that flees also flies as fast as it can.
DRIFT, RUN, FLEE = 0.01, 0.05, 0.3
# Hexes a turn that it counts on when it reckons its fuel.
CRUISE = 4
# With no fuel limit, a fight that may be left is given up after this many turns.
LONG_FIGHT = 40


class Orders(NamedTuple):
    """With no `edges` it stays and fights."""

    # The edges of the mat that it makes for, and how much it wants to.
    edges: tuple[str, ...] = ()
    haste: float = 0.0
    # Whether it may cross them yet.
    leaves: bool = True
    # How much its own shots count.
    appetite: float = 1.0
    why: str = ""

    @property
    def exits(self) -> tuple[str, ...]:
        return self.edges if self.leaves else ()


def orders_for(view: Table, plane: Plane) -> Orders:
    open_edges = edges.open_edges(view, plane)

    def make_for(goals: list[str], haste: float, appetite: float, why: str, leaves: bool = True) -> Orders:
        on_mat = tuple(edge for edge in (TOP, BOTTOM, WEST, EAST) if where.edge_for(view, plane.side, edge) in goals)
        return Orders(on_mat, haste, leaves, appetite, why)

    if plane.marker(DRIVEN_OFF):
        return make_for(open_edges, FLEE, 0.0, "Driven off, it ran for the edge at top speed.")
    if edges.must_leave(view, plane):
        return make_for(open_edges, RUN, 0.3, "It obeyed the order to withdraw.")
    if goals := edges_to_reach(view, plane):
        return make_for(goals, RUN, 0.3, "Its mission is to get through, so it ran for the edge.")
    if any(rule.side == plane.side for rule in view.terms.rules_of(Linger)):
        due = edges.may_leave_from(view, plane)
        if due is not None and view.turn >= due:
            return make_for(open_edges, FLEE, 0.3, "It had fired and stayed long enough, so it ran for the edge.")
        if due is not None:
            return make_for(open_edges, DRIFT, 0.7, "It had fired, so it played for time.", leaves=False)
    # Only a mission that names its exits expects a fighter to go home.
    if not view.terms.rules_of(Exits):
        return Orders()
    if edges.exit_bonuses(view, plane, open_edges[0]) and (_badly_hit(plane) or victory.sky_cleared(view)):
        return make_for(open_edges, RUN, 0.3, "Damaged, it made for the edge while it could.")
    if _low_on_fuel(view, plane, open_edges[0]):
        return make_for(open_edges[:1], RUN, 0.5, "Low on fuel, it made for the edge.")
    if open_edges[0] == FAR and _escort_is_done(view, plane):
        return make_for([FAR], RUN, 0.5, "With nobody left to cover, it made for the far edge.")
    if "fuel" not in plane.tracks and view.turn > LONG_FIGHT:
        return make_for(open_edges[:1], RUN, 0.5, "The fight had gone on long enough, so it made for the edge.")
    return Orders()


def edges_to_reach(view: Table, plane: Plane) -> list[str]:
    """The edges that the mission pays this plane to reach, or by which it would help to win."""
    paid = [rule.edge for rule in view.terms.rules_of(ExitBonus) if rule.bonus.planes.includes(view, plane)]
    paid += [edge for planes, edge in _winning_exits(view.terms.outcomes) if planes.includes(view, plane)]
    return [edge for edge in edges.open_edges(view, plane) if edge in paid] if paid else []


@lru_cache(maxsize=64)
def _winning_exits(outcomes: tuple[Outcome, ...]) -> list[tuple[Planes, str]]:
    """Each edge that a side's planes must leave by for it to win, with those planes."""
    found = []
    for outcome in outcomes:
        if not isinstance(outcome, Decided) or not outcome.winner:
            continue
        for planes in _counted_on(outcome.when):
            if planes.side in ("", outcome.winner):
                own = replace(planes, side=outcome.winner, states=())
                found += [(own, edge) for edge, state in LEFT_BY.items() if {state, LEFT} & set(planes.states)]
    return found


def _counted_on(condition: Condition) -> Iterator[Planes]:
    """The planes of which the condition wants some."""
    if isinstance(condition, Count) and condition.at_least:
        yield condition.planes
    elif isinstance(condition, AllOf | AnyOf):
        for each in condition.conditions:
            yield from _counted_on(each)


def charges_of(view: Table, plane: Plane) -> list[Plane]:
    """The friends that a fighter has to see through to their edge."""
    friends = (other for other in view.planes_of(plane.side) if other.number != plane.number)
    return [other for other in friends if sheet.on_map(view, other) and edges_to_reach(view, other)]


def _badly_hit(plane: Plane) -> bool:
    return sheet.top_end_lost(plane) >= plane.count("top_end")


def _low_on_fuel(view: Table, plane: Plane, edge: str) -> bool:
    """In the schools fuel is only a reminder (ruling 21)."""
    fuel, position = plane.tracks.get("fuel"), where.position_of(plane)
    if fuel is None or position is None or not sheet.on_deck(view):
        return False
    rows = where.mat_of(view).rows
    to_own_edge = rows + 1 - position.row if where.home_edge(view, plane.side) == BOTTOM else position.row
    to_go = to_own_edge if edge == HOME else rows + 1 - to_own_edge
    return fuel.capacity - fuel.value <= to_go // min(CRUISE, plane.count("top_end") or 1) + 1


def _escort_is_done(view: Table, plane: Plane) -> bool:
    had_charges = any(edges_to_reach(view, other) for other in view.planes_of(plane.side) if not other.hidden)
    return had_charges and not charges_of(view, plane)
