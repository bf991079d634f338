"""A part of the mat, drawn small in black and white. The sides differ by fill and by line, never by colour."""

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, ceil, cos, dist, radians, sin, sqrt
from typing import NamedTuple

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun.positions.hexes import Hex, Position
from companion.rules.topgun.positions.mat import Mat
from companion.rulesets.drawing import SHADE, circle, hexagon, path, rectangle, silhouette, star, svg, text, text_width
from companion.rulesets.topgun.silhouettes import outline

Point = tuple[float, float]
# In mm: the margins that hold the numbers of the rows and of the columns, and the height of a line of 8pt.
_LEFT, _TOP, _LINE = 5, 4, 3
# In mm: a column's number, and the space that parts it from the next.
_NUMBER_ROOM = 4.6
_LARGEST_HEX, _SMALLEST_PLANE = 12, 4.6
_PITCH = sqrt(3) / 2
# Tried in turn for a label: beside its point first, then further and further away.
_BEARINGS, _DISTANCES = (90, 270, 180, 0, 135, 225, 45, 315), (0, 2.5, 5, 8, 11, 15)


class Look(NamedTuple):
    fill: str
    dashes: str


_LOOKS = (Look("#000", ""), Look("#fff", "1.6 1"))


def look_of(table: Table, side: str) -> Look:
    return _LOOKS[side != table.terms.sides[0].key]


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def meets(self, other: "_Box") -> bool:
        beside = abs(self.x - other.x) >= (self.width + other.width) / 2
        return not beside and abs(self.y - other.y) < (self.height + other.height) / 2


def around(mat: Mat, places: Iterable[Hex], margin: int = 1) -> tuple[Hex, Hex]:
    """The first and last hexes of the part of the mat that holds these places. It takes in any beyond the edge."""
    near = list(places)
    columns, rows = [place.column for place in near], [place.row for place in near]
    first = mat.nearest(Hex(min(columns) - margin, min(rows) - margin))
    last = mat.nearest(Hex(max(columns) + margin, max(rows) + margin))
    return (
        Hex(min(first.column, *columns), min(first.row, *rows)),
        Hex(max(last.column, *columns), max(last.row, *rows)),
    )


class PaperMap:
    """Add lines and planes, then labels, which keep clear of the planes and of each other."""

    def __init__(self, mat: Mat, corners: tuple[Hex, Hex], width: float, height: float) -> None:
        self.mat, (self.first, self.last) = mat, corners
        across = (self.last.column - self.first.column + 4 / 3) * _PITCH
        down = self.last.row - self.first.row + 1.5
        self.hex = min((width - _LEFT - 1) / across, (height - _TOP - 1) / down, _LARGEST_HEX)
        # On a small map a plane is larger than its hex, and must still keep clear of the numbers.
        self._rim = max(0, _SMALLEST_PLANE - 0.8 * self.hex) / 2
        self.hex = min(
            self.hex, (width - _LEFT - 1 - 2 * self._rim) / across, (height - _TOP - 1 - 2 * self._rim) / down
        )
        self.width = _LEFT + across * self.hex + 2 * self._rim + 1
        self.height = _TOP + down * self.hex + 2 * self._rim + 1
        self.plane_size = max(_SMALLEST_PLANE, 0.8 * self.hex)
        self._parts: list[str] = []
        self._labels: list[str] = []
        self._taken: list[_Box] = []

    def centre(self, place: Hex) -> Point:
        across = (place.column - self.first.column + 2 / 3) * _PITCH
        down = (place.depth - 2 * self.first.row + 1) / 2
        return _LEFT + self._rim + across * self.hex, _TOP + self._rim + down * self.hex

    def shows(self, place: Hex) -> bool:
        return self.first.column <= place.column <= self.last.column and self.first.row <= place.row <= self.last.row

    def line(
        self, places: Sequence[Hex], stroke: float, dashes: str = "", shift: float = 0, faint: bool = False
    ) -> None:
        """A line through hexes. `shift` moves it aside, so that two through the same hexes can both be seen."""
        points = " ".join(f"{x + shift:.2f} {y + shift / 3:.2f}" for x, y in map(self.centre, places))
        if len(places) > 1:
            line = path(f"M{points}", stroke, dashes=dashes)
            self._parts.append(f'<g stroke-opacity=".5">{line}</g>' if faint else line)

    def arrow(self, start: Hex, end: Hex) -> None:
        """From one hex to just short of another's centre, where a plane may stand."""
        (x, y), target = self.centre(start), self.centre(end)
        angle, length = atan2(target[1] - y, target[0] - x), dist((x, y), target) - 0.3 * self.hex
        tip = x + length * cos(angle), y + length * sin(angle)
        barbs = ((tip[0] - 2.2 * cos(angle + side), tip[1] - 2.2 * sin(angle + side)) for side in (-0.35, 0.35))
        head = " ".join(f"{across:.2f} {down:.2f}" for across, down in (tip, *barbs))
        self._parts += [path(f"M{x:.2f} {y:.2f} {tip[0]:.2f} {tip[1]:.2f}", 0.15), path(f"M{head}z", 0.15, "#000")]

    def dot(self, place: Hex, fill: str, shift: float = 0) -> None:
        x, y = self.centre(place)
        self._parts.append(path(circle(x + shift, y + shift / 3, 0.8), 0.25, fill))
        self._taken.append(_Box(x + shift, y + shift / 3, 1.6, 1.6))

    def plane(self, plane: Plane, position: Position, fill: str, shift: float = 0) -> None:
        x, y = self.centre(position.hex)
        size = self.plane_size
        self._parts.append(silhouette(x + shift, y, outline(plane.type), size, 60 * position.facing, fill))
        self._taken.append(_Box(x + shift, y, 0.8 * size, 0.8 * size))

    def burst(self, place: Hex, fill: str) -> None:
        self._parts.append(path(star(*self.centre(place), self.plane_size), 0.3, fill))
        self._taken.append(_Box(*self.centre(place), 0.8 * self.plane_size, 0.8 * self.plane_size))

    def label(self, place: Hex, words: str, bold: bool = True, furthest: float = _DISTANCES[-1]) -> None:
        """Words beside a hex, with a fine line to it if they stand further off. With no room, they are left out."""
        x, y = self.centre(place)
        width = text_width(words) + 0.4
        reach = self.plane_size * 0.45 if bold else 0.9
        for distance in (each for each in _DISTANCES if each <= furthest):
            for bearing in map(radians, _BEARINGS):
                # Diagonals reach the corners of a square, where a plane's wings are.
                east, south = round(sin(bearing) * 1.4), round(-cos(bearing) * 1.4)
                across, down = east * (reach + distance + width / 2), south * (reach + distance + _LINE / 2)
                box = _Box(x + across, y + down, width, _LINE)
                if self._has_room(box):
                    if distance:
                        start = f"{x + east * reach / 2:.2f} {y + south * reach / 2:.2f}"
                        self._parts.append(path(f"M{start} {box.x:.2f} {box.y:.2f}", 0.12))
                    self._write(box, words, bold)
                    return

    def _has_room(self, box: _Box) -> bool:
        inside = box.x - box.width / 2 >= _LEFT and box.x + box.width / 2 <= self.width
        inside = inside and box.y - _LINE / 2 >= _TOP and box.y + _LINE / 2 <= self.height
        return inside and not any(box.meets(other) for other in self._taken)

    def _write(self, box: _Box, words: str, bold: bool) -> None:
        self._taken.append(box)
        backing = rectangle(box.x - box.width / 2, box.y - 1.3, box.width, 2.6)
        self._labels += [path(backing, 0, "#fff"), text(box.x, box.y, words, bold=bold)]

    def drawing(self) -> str:
        return svg(self.width, self.height, *self._ground(), *self._axes(), *self._parts, *self._labels)

    def _shown(self) -> tuple[range, range]:
        first, last = self.mat.nearest(self.first), self.mat.nearest(self.last)
        return range(first.column, last.column + 1), range(first.row, last.row + 1)

    def _ground(self) -> Iterator[str]:
        columns, rows = self._shown()
        peaks = (peak.hex for peak in self.mat.peaks if peak.hex.column in columns and peak.hex.row in rows)
        yield path("".join(hexagon(*self.centre(place), self.hex) for place in peaks), 0.25, SHADE)
        lattice = "".join(hexagon(*self.centre(Hex(column, row)), self.hex) for column in columns for row in rows)
        yield f'<path d="{lattice}" fill="none" stroke="#bbb" stroke-width=".12"/>'

    def _axes(self) -> Iterator[str]:
        columns, rows = self._shown()
        for column in columns[:: ceil(_NUMBER_ROOM / (_PITCH * self.hex))]:
            yield text(self.centre(Hex(column, 1))[0], _LINE / 2, f"{column:02d}")
        for row in rows[:: ceil(_LINE / self.hex)]:
            yield text(_LEFT - 1, self.centre(Hex(columns[0], row))[1], f"{row:02d}", anchor="end")


def key_to(table: Table, plane: Plane) -> str:
    """A plane as the map draws it, for a list beside the map."""
    return svg(4.4, 4.4, silhouette(2.2, 2.2, outline(plane.type), 4.4, 0, look_of(table, plane.side).fill))
