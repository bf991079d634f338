"""The planes' names on the radar, each put where it covers no plane and no other name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.rules.pieces import Plane
from companion.rules.topgun.positions.hexes import Hex, Position
from companion.rulesets.drawing import MM_PER_POINT, text_width
from companion.rulesets.topgun import mat_art
from companion.rulesets.topgun.mat_art import HEX, Frame

LONGEST, SHORT = 12, 4
# Lines of names that would fill the picture: on the board, in a form, and on the table screen.
LINES, LINES_IF_SMALL, LINES_ON_SCREEN = 25, 19, 36
# With more planes than this in a wide picture, whole names would hide the fight.
CROWD = 8
# A phone's picture is at least this wide for its height, and bold type is this much wider than plain.
NARROWEST, BOLD = 0.88, 1.12
_RAISED = " ¹²³⁴⁵⁶"


class Caller(NamedTuple):
    position: Position
    side: int
    # From the fullest to the shortest.
    names: tuple[str, ...]


def names(plane: Plane, level: int, place: Hex | None = None) -> tuple[str, ...]:
    """What may be written beside a plane, from the fullest to the shortest. A raised figure is its level."""
    name, raised = plane.name, _RAISED[level].strip()
    if len(name) > LONGEST:
        # It is the ending that tells one of a flight from the next.
        name = f"{name[: LONGEST - 3].rstrip()}…{name[-2:].lstrip()}"
    with_place = (f"{name}{raised} · {place}",) if place else ()
    return (*with_place, name + raised, short_name(plane) + raised)


def short_name(plane: Plane) -> str:
    """Such as "Mave" for Maverick, and "21A" for MiG-21 A."""
    first, _, last = plane.name.rpartition(" ")
    model = re.search(r"-([0-9]{1,3})", first)
    if model:
        return model[1] + last[:2]
    if first and len(last) <= 2:
        return first[: SHORT - 1] + last
    return plane.name if len(plane.name) <= SHORT + 2 else plane.name[:SHORT]


def tags(callers: Sequence[Caller], frame: Frame, jet_size: float, upside_down: bool, lines: int = LINES) -> str:
    """In type of which so many `lines` would fill the frame. A name with no room is left out: a tap gives it."""
    size = max(17, frame.span / lines)
    crowded = len(callers) > CROWD and frame.span > 12 * HEX and lines != LINES_ON_SCREEN
    sign, reach = -1 if upside_down else 1, 0.42 * jet_size * HEX
    # All is measured as the player sees it, since the names stay upright.
    centres = [(sign * x, sign * y) for x, y in (mat_art.centre(caller.position) for caller in callers)]
    taken = [(x - reach, y - reach, x + reach, y + reach) for x, y in centres]
    spare = max(0, NARROWEST * frame.span - frame.width) / 2
    left, right = sorted((sign * (frame.left - spare), sign * (frame.right + spare)))
    top, bottom = sorted((sign * frame.top, sign * frame.bottom))
    parts = []
    for caller, (x, y) in zip(callers, centres, strict=True):
        choices = caller.names[-1:] if crowded else caller.names
        heads_down = (caller.position.facing in (2, 3, 4)) != upside_down
        for words, across, down, half in _spots(choices, size, reach + 2, heads_down):
            box = (x + across - half, y + down - size / 2, x + across + half, y + down + size / 2)
            inside = left <= box[0] and box[2] <= right and top <= box[1] and box[3] <= bottom
            if inside and not any(box[0] < c and a < box[2] and box[1] < d and b < box[3] for a, b, c, d in taken):
                taken.append(box)
                parts.append(mat_art.tag(caller.position, words, caller.side, size, across, down + 0.35 * size))
                break
    return "".join(parts)


def _spots(
    choices: Sequence[str], size: float, gap: float, heads_down: bool
) -> Iterator[tuple[str, float, float, float]]:
    """The words, how far right and down their middle is, and half their width. Astern is tried first."""
    astern = (-1 if heads_down else 1) * (gap + size / 2)
    for words in choices:
        half = BOLD * text_width(words, size / MM_PER_POINT) / 2
        for across, down in ((0, astern), (gap + half, 0), (-gap - half, 0), (0, -astern)):
            yield words, across, down, half
