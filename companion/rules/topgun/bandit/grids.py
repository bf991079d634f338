"""Tables of a worth for each place of a target, read for every pair of two planes' plots.

A target's place is packed into one number, in such a way that packing the two planes' places apart and subtracting
gives the same. A pair of plots then costs one subtraction and one look-up.
"""

from collections.abc import Mapping, Sequence

from companion.rules.topgun.positions.hexes import Offset, Position, turned

# By `packed` place. One that is left out is worth nothing.
Worths = Mapping[int, float]
Grid = Sequence[Sequence[float]]
# More half-hexes than lie between any two planes, both ways.
_SPAN = 1024


def packed(offset: Offset, facing: int = 0) -> int:
    """For a target at this offset on the firer's charts, and turned so many hexsides clockwise from the firer."""
    return 6 * (_SPAN * offset[0] + offset[1]) + facing % 6


def turned_round(worths: Worths) -> Worths:
    """The same table as its target would read it."""
    swapped = {}
    for place, worth in worths.items():
        hexes, facing = divmod(place, 6)
        right, ahead = divmod(hexes + _SPAN // 2, _SPAN)
        swapped[packed(turned((-right, _SPAN // 2 - ahead), -facing), -facing)] = worth
    return swapped


def added(worths: Worths, more: Worths, times: float) -> Worths:
    total = dict(worths)
    for place, worth in more.items():
        total[place] = total.get(place, 0.0) + times * worth
    return total


# By the firer's facing: what a column east and a half-hex north add.
_STEPS = [(packed(turned((2, 0), -facing)) // 2, packed(turned((0, 2), -facing)) // 2) for facing in range(6)]


def grid(worths: Worths, firers: Sequence[Position], targets: Sequence[Position]) -> list[list[float]]:
    """For each of the firer's places, its worth against each of the target's."""
    seen = {facing: _seen_from(facing, targets) for facing in {firer.facing for firer in firers}}
    find, rows = worths.get, []
    for column, row, facing in firers:
        east, north = _STEPS[facing]
        origin = column * east - (2 * row + 1 - column % 2) * north
        rows.append([find(target - origin, 0.0) for target in seen[facing]])
    return rows


def _seen_from(facing: int, places: Sequence[Position]) -> list[int]:
    east, north = _STEPS[facing]
    return [column * east - (2 * row + 1 - column % 2) * north + (its - facing) % 6 for column, row, its in places]
