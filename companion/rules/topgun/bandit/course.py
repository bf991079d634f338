"""What a move is worth whatever the enemy does: nearer to the edge or the fight, and with room to turn."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import hypot, sqrt

from companion.rules.topgun.bandit.moves import Option
from companion.rules.topgun.bandit.orders import Orders
from companion.rules.topgun.maneuvers import CEILING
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
    walls = frozenset(peak.hex for peak in mat.peaks if peak.height >= CEILING or not elevation)
    around = _ways_around(mat, walls, orders.edges) if walls else None

    def to_go(place: Hex) -> int:
        direct = _hexes_to(mat, place, orders.edges)
        return direct if around is None or not mat.holds(place) else around.get(place, mat.columns + mat.rows)

    worths = []
    for option in options:
        if option.edge:
            worths.append(orders.haste * AWAY)
            continue
        place = option.end.hex
        here, ahead = to_go(place), to_go(option.end.hex_at(NEIGHBOURS[0]))
        worth = -orders.haste * (here + max(-1, min(1, ahead - here)))
        closed = [edge for edge in (TOP, BOTTOM, WEST, EAST) if edge not in orders.exits]
        margin = _hexes_to(mat, place, closed) - 1 if closed else len(RIM)
        worths.append(worth - RIM[margin] if 0 <= margin < len(RIM) else worth)
    return worths


def _hexes_to(mat: Mat, place: Hex, edges: Sequence[str]) -> int:
    """How far it is to get off the mat by the nearest of these edges."""
    each = {
        TOP: place.row,
        BOTTOM: mat.rows + 1 - place.row,
        WEST: place.column,
        EAST: mat.columns + 1 - place.column,
    }
    return min(each[edge] for edge in edges)


@lru_cache(maxsize=16)
def _ways_around(mat: Mat, walls: frozenset[Hex], edges: tuple[str, ...]) -> Mapping[Hex, int]:
    """The same for every hex, going round the terrain that cannot be flown over."""
    steps = {place: 1 for place in mat.hexes() if _hexes_to(mat, place, edges) == 1 and place not in walls}
    waiting = deque(steps)
    while waiting:
        place = waiting.popleft()
        for offset in NEIGHBOURS:
            beside = place.shifted(*offset)
            if beside not in steps and beside not in walls and mat.holds(beside):
                steps[beside] = steps[place] + 1
                waiting.append(beside)
    return steps
