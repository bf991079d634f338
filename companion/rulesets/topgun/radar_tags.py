"""The planes' names on the radar, each put where it covers no plane and no other name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import cos, radians, sin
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
# How many lines away from its plane a name may stand, and how many free spots are compared for the clearest line.
RINGS, COMPARED = 8, 12
_RAISED = " ¹²³⁴⁵⁶"
# Left, top, right and bottom.
_Box = tuple[float, float, float, float]


class Caller(NamedTuple):
    position: Position
    side: int
    # From the fullest to the shortest.
    names: tuple[str, ...]


class _Spot(NamedTuple):
    """Words, how far right of a plane and down from it their middle is, and half their width."""

    words: str
    across: float
    down: float
    half: float

    def box(self, centre: tuple[float, float], size: float) -> _Box:
        x, y = centre[0] + self.across, centre[1] + self.down
        return x - self.half, y - size / 2, x + self.half, y + size / 2


class _Room(NamedTuple):
    """The picture's edges, and what is already drawn in it."""

    edges: _Box
    taken: list[_Box]

    def take(self, spots: Iterable[_Spot], centre: tuple[float, float], size: float) -> _Spot | None:
        """The first of the spots about `centre` that is free, which then is no longer."""
        spot = next(self.free(spots, centre, size), None)
        if spot:
            self.taken.append(spot.box(centre, size))
        return spot

    def crossings(self, spot: _Spot, centre: tuple[float, float]) -> int:
        """How many planes and names lie on the way from `centre` to the spot."""
        way = [(centre[0] + spot.across * step / 12, centre[1] + spot.down * step / 12) for step in range(12)]
        return sum(any(a < x < c and b < y < d for x, y in way) for a, b, c, d in self.taken)

    def free(self, spots: Iterable[_Spot], centre: tuple[float, float], size: float) -> Iterator[_Spot]:
        return (spot for spot in spots if self._is_free(spot.box(centre, size)))

    def _is_free(self, box: _Box) -> bool:
        left, top, right, bottom = self.edges
        inside = left <= box[0] and box[2] <= right and top <= box[1] and box[3] <= bottom
        return inside and not any(box[0] < c and a < box[2] and box[1] < d and b < box[3] for a, b, c, d in self.taken)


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
    """In type of which so many `lines` would fill the frame. A name with no room stands off, on a line to its plane."""
    size = max(17, frame.span / lines)
    crowded = len(callers) > CROWD and frame.span > 12 * HEX and lines != LINES_ON_SCREEN
    sign, reach = -1 if upside_down else 1, 0.42 * jet_size * HEX
    # All is measured as the player sees it, since the names stay upright.
    centres = [(sign * x, sign * y) for x, y in (mat_art.centre(caller.position) for caller in callers)]
    spare = max(0, NARROWEST * frame.span - frame.width) / 2
    left, right = sorted((sign * (frame.left - spare), sign * (frame.right + spare)))
    top, bottom = sorted((sign * frame.top, sign * frame.bottom))
    room = _Room((left, top, right, bottom), [(x - reach, y - reach, x + reach, y + reach) for x, y in centres])
    names_drawn, unnamed, leaders = [], [], []
    for caller, centre in zip(callers, centres, strict=True):
        choices = caller.names[-1:] if crowded else caller.names
        heads_down = (caller.position.facing in (2, 3, 4)) != upside_down
        if spot := room.take(_spots_beside(choices, size, reach + 2, heads_down), centre, size):
            names_drawn.append(_tag(caller, spot, size))
        else:
            unnamed.append((caller, centre))
    # These come last, so that none takes the place beside another plane.
    for caller, centre in unnamed:
        nearest = islice(room.free(_spots_further_off(caller.names[-1], size, reach + 2), centre, size), COMPARED)
        if spot := room.take(sorted(nearest, key=partial(room.crossings, centre=centre)), centre, size):
            names_drawn.append(_tag(caller, spot, size))
            leaders.append(_leader(caller, spot, size))
    return "".join(leaders + names_drawn)


def _tag(caller: Caller, spot: _Spot, size: float) -> str:
    return mat_art.tag(caller.position, spot.words, caller.side, size, spot.across, spot.down + 0.35 * size)


def _leader(caller: Caller, spot: _Spot, size: float) -> str:
    """A line from the plane to the nearest edge of its name."""
    across = min(max(0, spot.across - spot.half), spot.across + spot.half)
    down = min(max(0, spot.down - size / 2), spot.down + size / 2)
    line = f'<path d="M0 0 {across:.0f} {down:.0f}" stroke="currentColor" stroke-width="{size / 14:.1f}"/>'
    return f'<g class="leader side-{caller.side}">{mat_art.upright(caller.position, line)}</g>'


def _half_width(words: str, size: float) -> float:
    return BOLD * text_width(words, size / MM_PER_POINT) / 2


def _spots_beside(choices: Sequence[str], size: float, gap: float, heads_down: bool) -> Iterator[_Spot]:
    """Astern is tried first."""
    astern = (-1 if heads_down else 1) * (gap + size / 2)
    for words in choices:
        half = _half_width(words, size)
        for across, down in ((0, astern), (gap + half, 0), (-gap - half, 0), (0, -astern)):
            yield _Spot(words, across, down, half)


def _spots_further_off(words: str, size: float, gap: float) -> Iterator[_Spot]:
    """Ring after ring about the plane, the nearest first."""
    half = _half_width(words, size)
    for ring in range(1, RINGS + 1):
        for bearing in map(radians, range(0, 360, 15)):
            distance = gap + ring * size
            yield _Spot(words, sin(bearing) * (distance + half), cos(bearing) * (distance + size / 2), half)
