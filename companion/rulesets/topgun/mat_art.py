"""The numbered mat as SVG, in parts that a picture puts together.

The parts draw in the text's own colour, so they suit paper as they are. On screen, topgun.css colours them by
class, and turns the whole to the player's side of the table.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from companion.rules.topgun.positions.flight import Flight
from companion.rules.topgun.positions.hexes import Hex, Position
from companion.rules.topgun.positions.mat import Mat
from companion.rulesets.drawing import FONT

# With these, every corner of every hex is a whole number. topgun-mat.js has the first two as well.
COLUMN, HALF, RADIUS = 45, 26, 30
HEX = 2 * HALF
# Beyond this many, hexes are too small to see, and only the mat's edge is drawn.
MOST_HEXES = 2000
# A picture of more rows than this is given more of the screen.
FAR = 16
_HEXAGON = "l15-26h30l15 26-15 26h-30z"


def centre(place: Hex | Position) -> tuple[int, int]:
    return COLUMN * place.column, HALF * Hex(place.column, place.row).depth


class Frame(NamedTuple):
    """The part of the mat that a picture must show."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def about(cls, places: Iterable[Hex | Position], margin: float = 1.5, least: float = 7) -> Frame:
        """Round these places, with a margin, and at least so many hexes each way."""
        xs, ys = zip(*map(centre, places), strict=True)
        across = round(max(margin * HEX, (least * HEX - max(xs) + min(xs)) / 2))
        down = round(max(margin * HEX, (least * HEX - max(ys) + min(ys)) / 2))
        return cls(min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down)

    @classmethod
    def whole(cls, mat: Mat) -> Frame:
        return _bounds(mat).widened(6)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def span(self) -> int:
        return max(self.width, self.height)

    def widened(self, by: int) -> Frame:
        return Frame(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def squared(self) -> Frame:
        across, down = (self.span - self.width) // 2, (self.span - self.height) // 2
        return Frame(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def holds(self, place: Hex | Position) -> bool:
        x, y = centre(place)
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def _bounds(mat: Mat) -> Frame:
    return Frame(COLUMN - RADIUS, HALF, COLUMN * mat.columns + RADIUS, HEX * (mat.rows + 1))


def picture(frame: Frame, *parts: str, label: str, upside_down: bool = False, mm_per_hex: float = 0) -> SafeString:
    """The parts, which must be safe, as a picture. With `mm_per_hex` it is for paper, and has a size."""
    box = f"{-frame.width / 2:g} {-frame.height / 2:g} {frame.width} {frame.height}"
    shift = f"translate({-(frame.left + frame.right) / 2:g} {-(frame.top + frame.bottom) / 2:g})"
    if mm_per_hex:
        width, height = (length * mm_per_hex / HEX for length in (frame.width, frame.height))
        own = f'xmlns="http://www.w3.org/2000/svg" width="{width:.1f}mm" height="{height:.1f}mm" font-family="{FONT}"'
    else:
        # A player at a long edge sees it on its side, shrunk if it is too wide for that.
        sideways = min(1, frame.height / frame.width)
        kind = "mat far" if frame.height > FAR * HEX else "mat"
        own = f'class="{kind}" style="--home:{180 * upside_down}deg;--sideways:{sideways:.2f}"'
    return mark_safe(
        f'<svg {own} viewBox="{box}" role="img" aria-label="{escape(label)}" text-anchor="middle">'
        f'<g class="turned"><g class="sheet" transform="{shift}">{"".join(parts)}</g></g></svg>'
    )


def _within(mat: Mat, frame: Frame) -> tuple[range, range]:
    """The mat's columns and rows that the frame touches."""
    columns = range(max(1, frame.left // COLUMN), min(mat.columns, frame.right // COLUMN + 1) + 1)
    return columns, range(max(1, frame.top // HEX), min(mat.rows, frame.bottom // HEX + 1) + 1)


def ground(mat: Mat, frame: Frame, numbered: bool = True, heights: bool = False) -> str:
    """The mat with its hexes and terrain. It reaches beyond the frame, to fill a box of another shape."""
    around = frame.squared().widened(frame.span // 3)
    edge = _bounds(mat)
    size = f'x="{edge.left}" y="{edge.top}" width="{edge.width}" height="{edge.height}"'
    parts = [f'<rect class="sea" {size} fill="none" stroke="currentColor" stroke-width="3"/>']
    parts.append(_grid(*_within(mat, around)))
    if numbered:
        peaks = frozenset(peak.hex for peak in mat.peaks)
        parts.append(_numbers(*_within(mat, frame.squared().widened(frame.span // 12)), peaks))
    parts += [_peak(peak.hex, peak.height if heights else 0) for peak in mat.peaks if around.holds(peak.hex)]
    return "".join(parts)


@lru_cache(maxsize=256)
def _grid(columns: range, rows: range) -> str:
    """A zigzag between each two columns, and a dashed line for the flat sides of every other column."""
    if not 0 < len(columns) * len(rows) <= MOST_HEXES:
        return ""
    zigzags, flats = [], []
    for column in columns:
        x, y = centre(Hex(column, rows[0]))
        zigzags.append(f"M{x - 15} {y - HALF}l" + "-15 26 15 26" * len(rows))
        # The column beside it lacks half a hex at one end.
        end = y - HALF if column % 2 else y - 2 * HALF + HEX * len(rows)
        if column == columns[-1]:
            zigzags.append(f"M{x + 15} {y - HALF}l" + " 15 26-15 26" * len(rows))
        else:
            zigzags.append(f"M{x + 15} {end}l15 26" if column % 2 else f"M{x + RADIUS} {end}l-15 26")
    for first in columns[:2]:
        x, y = centre(Hex(first, rows[0]))
        length = COLUMN * (columns[-1] - first) + RADIUS
        flats += [f"M{x - 15} {y - HALF + HEX * n}h{length}" for n in range(len(rows) + 1)]
    lines = f'<path d="{"".join(zigzags)}"/><path d="{"".join(flats)}" stroke-dasharray="30 60"/>'
    return f'<g class="grid" fill="none" stroke="currentColor" stroke-opacity=".35" stroke-width="1.2">{lines}</g>'


@lru_cache(maxsize=256)
def _numbers(columns: range, rows: range, peaks: frozenset[Hex]) -> str:
    if len(columns) * len(rows) > MOST_HEXES:
        return ""
    places = [Hex(column, row) for column in columns for row in rows if (column, row) not in peaks]
    # WebKit cannot turn a text about its own middle, so each is given an origin of its own.
    markup = '<g transform="translate({} {})"><text y="5">{}</text></g>'
    texts = "".join(markup.format(*centre(place), place) for place in places)
    return f'<g class="hex-numbers" font-size="14" fill="currentColor" fill-opacity=".55">{texts}</g>'


def _peak(place: Hex, height: int) -> str:
    mountain = '<path d="M-17 4-6-19 2-5 8-12 17 4z" fill="currentColor" fill-opacity=".7"/>'
    figure = f'<text y="21" font-size="19" font-weight="bold" fill="currentColor">{height}</text>' if height else ""
    return f'<g class="peak">{cells([place], opacity=0.25)}{upright(place, mountain + figure)}</g>'


def cells(places: Iterable[Hex], kind: str = "cells", opacity: float = 0.18) -> str:
    """Shaded hexes. `kind` is their class."""
    outline = "".join(f"M{x - RADIUS} {y}{_HEXAGON}" for x, y in map(centre, places))
    return f'<path class="{kind}" d="{outline}" fill="currentColor" fill-opacity="{opacity}"/>' if outline else ""


def standing_at(position: Position) -> str:
    """The transform for anything that is drawn nose up about the origin."""
    x, y = centre(position)
    return f"translate({x} {y})rotate({60 * position.facing})"


def jet(position: Position, outline: str, side: int, size: float = 1, kind: str = "jet") -> str:
    """A silhouette, `size` hexes long. Every other side's are hollow, so that colour is not needed."""
    paint = 'fill="#fff" stroke="currentColor" stroke-width=".8"' if side % 2 else 'fill="currentColor"'
    place = f"{standing_at(position)}scale({size * HEX / 16:.2f})"
    return f'<path class="{kind} side-{side}" d="{outline}" transform="{place}" {paint} stroke-linejoin="round"/>'


def line_through(places: Iterable[Hex | Position]) -> str:
    """Path data from centre to centre."""
    return "M" + " ".join("{} {}".format(*centre(place)) for place in places)


def trail(flight: Flight, side: int, kind: str = "trail", width: float = 4) -> str:
    """A move, from a dot where it began. Every other side's are dashed."""
    x, y = centre(flight.start)
    dashes = f' stroke-dasharray="{2 * width:g}"' if side % 2 else ""
    line = line_through([flight.start, *flight.hexes, flight.end])
    dot = f'<circle cx="{x}" cy="{y}" r="{1.4 * width:g}" fill="currentColor"/>'
    paint = f'fill="none" stroke="currentColor" stroke-width="{width:g}" stroke-linejoin="round"{dashes}'
    return f'<g class="{kind} side-{side}" opacity=".6">{dot}<path d="{line}" {paint}/></g>'


def upright(place: Hex | Position, part: str) -> str:
    """A part drawn about a hex's centre, which stays the right way up however the picture is turned."""
    return '<g transform="translate({} {})"><g class="up">{}</g></g>'.format(*centre(place), part)


def tag(place: Hex | Position, words: str, side: int, size: float = 18, right: float = 0, down: float = 42) -> str:
    """Anybody's words, beside a hex."""
    text = f'<text x="{right:.0f}" y="{down:.0f}" font-size="{size:.0f}" fill="currentColor">{escape(words)}</text>'
    return f'<g class="call side-{side}" font-weight="bold">{upright(place, text)}</g>'
