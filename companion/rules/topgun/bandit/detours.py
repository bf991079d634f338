"""Going round the terrain that cannot be flown over."""

from collections import deque
from collections.abc import Mapping
from functools import lru_cache

from companion.rules.topgun.maneuvers import CEILING
from companion.rules.topgun.positions.hexes import NEIGHBOURS, Hex
from companion.rules.topgun.positions.mat import Mat

# Twice the usual mat. Anything further off is flown at in a straight line.
MOST_HEXES = 800


def walls_of(mat: Mat, elevation: bool) -> frozenset[Hex]:
    return frozenset(peak.hex for peak in mat.peaks if peak.height >= CEILING or not elevation)


@lru_cache(maxsize=32)
def steps_to(mat: Mat, walls: frozenset[Hex], goals: tuple[Hex, ...]) -> Mapping[Hex, int]:
    """For the hexes nearest to the goals: how many steps it takes to reach one."""
    steps = dict.fromkeys(goals, 0)
    waiting = deque(steps)
    while waiting and len(steps) < MOST_HEXES:
        place = waiting.popleft()
        for beside in _neighbours(place):
            if beside not in steps and beside not in walls and mat.holds(beside):
                steps[beside] = steps[place] + 1
                waiting.append(beside)
    return steps


@lru_cache(maxsize=2048)
def _neighbours(place: Hex) -> tuple[Hex, ...]:
    return tuple(place.shifted(*offset) for offset in NEIGHBOURS)
