"""A pack's result slip, with room to write each player's name and call sign."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.printing.depths import lines_of
from companion.rules.pieces import Plane
from companion.rules.table import Table

_SPARE_LINES, _TALLEST_LINE = 2, 12
# In mm, as in print/reference.css: all but the lines, the least for a line, and the room in its printed columns.
_FRAME, _LINE, _ROOMS = 33, 7.2, (18, 42)


class SlipLine(NamedTuple):
    side: str = ""
    aircraft: str = ""


def slip_lines(view: Table, planes: Sequence[Plane]) -> list[SlipLine]:
    """A line for each plane. Spare ones are always there, so they give no hidden plane away."""
    lines = [SlipLine(view.side_title(plane.side), name_and_type(plane)) for plane in planes]
    return lines + [SlipLine()] * _SPARE_LINES


def slip_depth(lines: Sequence[SlipLine]) -> float:
    return _FRAME + sum(max(_LINE, 3.4 * max(map(lines_of, line, _ROOMS)) + 1) for line in lines)


def slip_line_height(lines: Sequence[SlipLine], spare: float) -> float:
    """The room to write in on each line, which takes up what it can of a page's spare mm."""
    return min(_TALLEST_LINE, _LINE + spare / len(lines)) - 1


def name_and_type(plane: Plane) -> str:
    """As "Maverick, F-14 Tomcat". A name like "MiG-28 B" or "Wildcat A" says both."""
    stem, _, letter = plane.name.partition(" ")
    says_its_type = stem in plane.type.title.split() and len(letter) <= 2
    return plane.name if says_its_type else f"{plane.name}, {plane.type.title}"
