"""The mat: its size, its edges and its terrain (rulings 34, 35 and 41)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.topgun.positions.hexes import Hex, line_touches

COLUMNS, ROWS = 19, 21
# A hex's number has two digits for each.
LARGEST = 99
SMALLEST, MOST_PEAKS = 10, 200
TOP, BOTTOM, WEST, EAST = "north", "south", "west", "east"


class Peak(NamedTuple):
    """A terrain hex, and the highest level that it reaches."""

    hex: Hex
    height: int


@dataclass(frozen=True)
class Mat:
    """Wherever a level is asked for, 0 means a game without elevation, in which no peak can be cleared."""

    columns: int = COLUMNS
    rows: int = ROWS
    peaks: tuple[Peak, ...] = ()

    def holds(self, place: Hex) -> bool:
        return 1 <= place.column <= self.columns and 1 <= place.row <= self.rows

    def hexes(self) -> Iterator[Hex]:
        for column in range(1, self.columns + 1):
            for row in range(1, self.rows + 1):
                yield Hex(column, row)

    @property
    def middle(self) -> Hex:
        return Hex((self.columns + 1) // 2, (self.rows + 1) // 2)

    def nearest(self, place: Hex) -> Hex:
        return Hex(min(max(place.column, 1), self.columns), min(max(place.row, 1), self.rows))

    def edge_left_by(self, path: Sequence[Hex]) -> str:
        """The edge that a path last crossed, or nothing if it ends on the mat. A corner counts as a short edge."""
        first_outside = None
        for place in reversed(path):
            if self.holds(place):
                break
            first_outside = place
        if first_outside is None:
            return ""
        if not 1 <= first_outside.row <= self.rows:
            return TOP if first_outside.row < 1 else BOTTOM
        return WEST if first_outside.column < 1 else EAST

    def peak_met(self, path: Iterable[Hex], level: int) -> Peak | None:
        """The first peak on a path that a plane at this level does not clear."""
        too_high = {peak.hex: peak for peak in self.peaks if peak.height >= level}
        return next((too_high[place] for place in path if place in too_high), None)

    def blocks(self, start: Hex, end: Hex, level: int) -> bool:
        """Whether terrain is in the line of fire. `level` is that of the lower plane."""
        return any(peak.height >= level and line_touches(start, end, peak.hex) for peak in self.peaks)
