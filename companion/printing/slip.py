"""The result slip, with room to write each player's name and call sign, and the log that fills a page beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.printing.depths import lines_of
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.base import RuleSet

_SPARE_LINES = 2
# In mm, as in print/slip.css: all but the lines, the least for a line, and the room in its printed columns.
_FRAME, _LINE, _ROOMS = 33, 7.2, (18, 42)
# In mm: all of the log but its lines, with some to spare, and a line.
_LOG_FRAME, _LOG_LINE = 20, 7.2
_FEWEST_LOG_LINES = 3


class SlipLine(NamedTuple):
    side: str = ""
    aircraft: str = ""


def slip_lines(ruleset: RuleSet, view: Table) -> list[SlipLine]:
    """A line for each plane with a crew. Spare ones are always there, so they give no hidden plane away."""
    planes = [plane for side in view.sides for plane in view.planes_of(side.key) if ruleset.crewed(plane.type)]
    lines = [SlipLine(view.side_title(plane.side), name_and_type(plane)) for plane in planes]
    return lines + [SlipLine()] * _SPARE_LINES


def slip_depth(lines: Sequence[SlipLine]) -> float:
    return _FRAME + sum(max(_LINE, 3.4 * max(map(lines_of, line, _ROOMS)) + 1) for line in lines)


def log_lines(room: float) -> range:
    """The lines of a log that fits so many mm. There are none if it would be too short to use."""
    count = int((room - _LOG_FRAME) // _LOG_LINE)
    return range(count if count >= _FEWEST_LOG_LINES else 0)


def name_and_type(plane: Plane) -> str:
    """As "Maverick, F-14 Tomcat". A name like "MiG-28 B" or "Wildcat A" says both."""
    stem, _, letter = plane.name.partition(" ")
    says_its_type = stem in plane.type.title.split() and len(letter) <= 2
    return plane.name if says_its_type else f"{plane.name}, {plane.type.title}"
