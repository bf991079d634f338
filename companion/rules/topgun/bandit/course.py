"""What a move is worth whatever the enemy does: nearer to the edge or the fight, and with room to turn."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, sqrt

from companion.rules.topgun.bandit import detours
from companion.rules.topgun.bandit.moves import Option
from companion.rules.topgun.bandit.orders import FLEE, Orders
from companion.rules.topgun.positions.hexes import NEIGHBOURS, Hex
from companion.rules.topgun.positions.mat import BOTTOM, EAST, TOP, WEST, Mat

# In kills. The first two are for each hex beyond fighting range, and for pointing at what it chases.
CLOSING, POINTING, FIGHTING_RANGE = 0.01, 0.02, 5
# A hard maneuver rules out another in the next turn.
HARD = 0.01
# For ending on the outermost hexes and the next ones in, where a hit or a spin can leave no way back.
RIM = (0.08, 0.025, 0.008)
# Being off the mat counts as this many hexes of progress beyond the edge.
AWAY = 6
_ROOT_3 = sqrt(3)


def towards_the_fight(mat: Mat, options: Sequence[Option], goal: Hex) -> list[float]:
    worths, goal_depth = [], goal.depth
    for option in options:
        column, row, facing = option.end
        east, north = goal.column - column, 2 * row + 1 - column % 2 - goal_depth
        apart = hypot(east * _ROOT_3, north) / 2
        worth = -HARD if option.move.hard else 0.0
        if apart > FIGHTING_RANGE:
            worth -= CLOSING * (apart - FIGHTING_RANGE)
        if apart:
            nose_east, nose_north = NEIGHBOURS[facing]
            worth += POINTING * (3 * east * nose_east + north * nose_north) / (4 * apart)
        margin = min(column - 1, row - 1, mat.columns - column, mat.rows - row)
        worths.append(worth - RIM[margin] if 0 <= margin < len(RIM) else worth)
    return worths


def towards_the_edge(mat: Mat, options: Sequence[Option], orders: Orders, elevation: bool) -> list[float]:
    walls = detours.walls_of(mat, elevation)
    steps = detours.steps_to(mat, walls, _last_hexes(mat, walls, orders.edges)) if walls else {}
    furthest = max(steps.values(), default=0)

    def to_go(place: Hex) -> int:
        if place in steps:
            return steps[place] + 1
        return max(_hexes_to(mat, place, orders.edges), furthest + 1 if mat.holds(place) else 0)

    worths = []
    for option in options:
        dash = orders.haste * len(option.move.path) / 2 if orders.haste >= FLEE else 0.0
        if option.edge:
            worths.append(dash + orders.haste * AWAY)
            continue
        place = option.end.hex
        here, ahead = to_go(place), to_go(option.end.hex_at(NEIGHBOURS[0]))
        worth = dash - orders.haste * (here + max(-1, min(1, ahead - here)))
        closed = [edge for edge in (TOP, BOTTOM, WEST, EAST) if edge not in orders.exits]
        margin = _hexes_to(mat, place, closed) - 1 if closed else len(RIM)
        worths.append(worth - RIM[margin] if 0 <= margin < len(RIM) else worth)
    return worths


@lru_cache(maxsize=16)
def _last_hexes(mat: Mat, walls: frozenset[Hex], edges: tuple[str, ...]) -> tuple[Hex, ...]:
    return tuple(place for place in mat.hexes() if _hexes_to(mat, place, edges) == 1 and place not in walls)


def _hexes_to(mat: Mat, place: Hex, edges: Sequence[str]) -> int:
    """How far it is to get off the mat by the nearest of these edges."""
    each = {
        TOP: place.row,
        BOTTOM: mat.rows + 1 - place.row,
        WEST: place.column,
        EAST: mat.columns + 1 - place.column,
    }
    return min(each[edge] for edge in edges)


def detours_to(mat: Mat, options: Sequence[Option], goal: Hex, elevation: bool) -> list[int]:
    """For each option, how many hexes the terrain adds to the way from its end to the goal."""
    walls = detours.walls_of(mat, elevation)
    steps = detours.steps_to(mat, walls, (goal,)) if walls else {}
    ends = (option.end.hex for option in options)
    return [steps[end] - end.range_to(goal) if end in steps else 0 for end in ends] if steps else [0] * len(options)
