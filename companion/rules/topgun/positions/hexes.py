"""Places on the numbered mat: flat tops, with even columns half a hex lower (ruling 34)."""

from __future__ import annotations

import re
from typing import NamedTuple

FACINGS = ("N", "NE", "SE", "S", "SW", "NW")
NORTH, SOUTH = 0, 3
# Columns to the right and half-hexes ahead, as the charts count them.
Offset = tuple[int, int]
NEIGHBOURS: tuple[Offset, ...] = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


class Hex(NamedTuple):
    """Counted from 1 at the top left. A plane that has left the mat stands in one that the mat lacks."""

    column: int
    row: int

    @classmethod
    def read(cls, text: str) -> Hex:
        """The hex for a number such as "1008". Raises ValueError for anything else."""
        if not re.fullmatch(r"[0-9]{4}", text.strip()):
            raise ValueError(f"{text!r} is not a hex number.")
        return cls(*divmod(int(text), 100))

    def __str__(self) -> str:
        return f"{self.column:02d}{self.row:02d}"

    @property
    def depth(self) -> int:
        """Half-hexes down from the top."""
        return 2 * self.row + (1 if self.column % 2 == 0 else 0)

    def shifted(self, east: int, north: int) -> Hex:
        """The hex so many columns east and half-hexes north."""
        return Hex(self.column + east, (self.depth - north) // 2)

    def offset_to(self, other: Hex) -> Offset:
        """Columns east and half-hexes north."""
        return other.column - self.column, self.depth - other.depth

    def range_to(self, other: Hex) -> int:
        return length(self.offset_to(other))

    def facing(self, facing: int) -> Position:
        return Position(self.column, self.row, facing % 6)


class Position(NamedTuple):
    """A hex and a facing, which counts hexsides clockwise from north."""

    column: int
    row: int
    facing: int

    @classmethod
    def read(cls, text: str) -> Position:
        """The position for text such as "1010NE". Raises ValueError for anything else."""
        found = re.fullmatch(r"([0-9]{4}) ?([NS][EW]?)", text.strip().upper())
        if not found:
            raise ValueError(f"{text!r} is not a position.")
        return Hex.read(found[1]).facing(FACINGS.index(found[2]))

    def __str__(self) -> str:
        return f"{self.hex}{self.heading}"

    @property
    def hex(self) -> Hex:
        return Hex(self.column, self.row)

    @property
    def heading(self) -> str:
        return FACINGS[self.facing]

    def hex_at(self, offset: Offset) -> Hex:
        """The hex that a chart's offset means, once the chart is turned to this facing."""
        return self.hex.shifted(*turned(offset, self.facing))

    def offset_of(self, other: Hex) -> Offset:
        """Where a hex lies on a chart that is turned to this facing."""
        return turned(self.hex.offset_to(other), -self.facing)


def turned(offset: Offset, hexsides: int) -> Offset:
    """The offset, swung clockwise about its origin."""
    right, ahead = offset
    for _ in range(hexsides % 6):
        right, ahead = (right + ahead) // 2, (ahead - 3 * right) // 2
    return right, ahead


def length(offset: Offset) -> int:
    """In hexes."""
    right, ahead = abs(offset[0]), abs(offset[1])
    return max(right, (right + ahead) // 2)


def hexsides_between(one: int, other: int) -> int:
    """The difference between two facings, from 0 to 3."""
    return min((one - other) % 6, (other - one) % 6)


# With a column 3 wide and a half-hex 1 high, every corner is a whole number, so that a graze is decided exactly.
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
_ACROSS_THE_SIDES = ((0, 1), (1, 1), (1, -1))


def line_touches(start: Hex, end: Hex, obstacle: Hex) -> bool:
    """Whether the line between two hexes' centres meets any part of a third hex, its rim included."""
    ends = [(3 * east, north) for east, north in (obstacle.offset_to(start), obstacle.offset_to(end))]
    across_the_line = (ends[1][1] - ends[0][1], ends[0][0] - ends[1][0])
    # Two convex shapes miss each other only if there is a gap between them across one of their sides.
    for axis_x, axis_y in (*_ACROSS_THE_SIDES, across_the_line):
        reach = max(x * axis_x + y * axis_y for x, y in _CORNERS)
        line = [x * axis_x + y * axis_y for x, y in ends]
        if min(line) > reach or max(line) < -reach:
            return False
    return True
