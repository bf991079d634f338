"""Aircraft seen from above, as SVG. A place is columns to the right and half-hexes ahead, as in "1,3"."""

from collections.abc import Iterator
from math import cos, radians, sin, sqrt

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from companion.rulesets.drawing import HELICOPTER, JET, PROPELLER_PLANE, SHIP

RADIUS = 10
HALF = RADIUS * sqrt(3) / 2
PIXELS_TO_THE_UNIT = 2.4
_OUTLINES = {"jet": JET, "plane": PROPELLER_PLANE, "copter": HELICOPTER, "ship": SHIP, "car": "M-3-6H3V6H-3Z"}
Point = tuple[float, float]


def _point(place: str) -> Point:
    column, ahead = map(float, place.split(",")[:2])
    return round(column * 1.5 * RADIUS, 1), round(-ahead * HALF, 1)


def _hexagon(centre: Point) -> str:
    x, y = centre
    side = f"{RADIUS / 2:g} {HALF:.2f}"
    return f"M{x - RADIUS:g} {y:g}l{RADIUS / 2:g} -{HALF:.2f}h{RADIUS}l{side}l-{side}h-{RADIUS}z"


def _towards(start: Point, degrees: float, distance: float) -> Point:
    x, y = start
    return round(x + distance * sin(radians(degrees)), 1), round(y - distance * cos(radians(degrees)), 1)


def _words(place: Point, words: str) -> SafeString:
    return format_html('<text x="{}" y="{}">{}</text>', str(place[0]), f"{place[1] + 2:.1f}", words)


def _aircraft(outline: str, place: Point, heading: float, style: str) -> SafeString:
    turned = f"translate({place[0]} {place[1]})rotate({heading:g})"
    return format_html('<path class="{}" d="{}" transform="{}"/>', style, _OUTLINES[outline], turned)


def _shapes(item: list[str]) -> Iterator[SafeString]:
    """Draw one item of a scene: its kind and places, and then any words."""
    kind, *places = item[0].split()
    points = [_point(place) for place in places]
    if kind == "shade":
        yield format_html('<path class="shade" d="{}"/>', "".join(map(_hexagon, points)))
    elif kind == "path":
        yield format_html('<path class="track" d="M{}"/>', "L".join(f"{x} {y}" for x, y in points))
    elif kind == "arc":
        heading, width, hexes = map(float, places[0].split(",")[2:])
        rim = [_towards(points[0], heading + width * (n / 24 - 0.5), hexes * 2 * HALF) for n in range(25)]
        yield format_html('<path class="shade" d="M{}z"/>', "L".join(f"{x} {y}" for x, y in [points[0], *rim]))
    elif kind == "say":
        yield from (_words(point, item[1]) for point in points)
    else:
        style, _, outline = kind.rpartition("-")
        for place, point in zip(places, points, strict=True):
            yield _aircraft(outline, point, float(place.split(",")[2]), style or "own")


def _scene(items: list[list[str]], with_hexes: bool) -> SafeString:
    """The first item is the two corners of the view, and a description for those who cannot see it."""
    corners, description = items[0]
    (left, low), (right, high) = (map(int, corner.split(",")) for corner in corners.split())
    (x0, y0), (x1, y1) = _point(f"{left},{high}"), _point(f"{right},{low}")
    box = f"{x0 - RADIUS - 1} {y0 - HALF - 1:.1f} {x1 - x0 + 2 * RADIUS + 2} {y1 - y0 + 2 * HALF + 2:.1f}"
    places = [f"{x},{y}" for x in range(left, right + 1) for y in range(low, high + 1) if (x + y) % 2 == 0]
    grid = "".join(_hexagon(_point(place)) for place in places) if with_hexes else ""
    shapes = format_html_join("", "{}", ((shape,) for item in items[1:] for shape in _shapes(item)))
    # All scenes are to one scale, unless the screen is too narrow for it.
    width = round((x1 - x0 + 2 * RADIUS + 2) * PIXELS_TO_THE_UNIT)
    opening = '<svg class="help-scene" viewBox="{}" style="max-width:{}px" role="img" aria-label="{}">'
    return format_html(opening + '<path class="grid" d="{}"/>{}</svg>', box, width, description, grid, shapes)


def on_hexes(items: list[list[str]]) -> SafeString:
    return _scene(items, with_hexes=True)


def on_open_table(items: list[list[str]]) -> SafeString:
    return _scene(items, with_hexes=False)


def clock(items: list[list[str]]) -> SafeString:
    """A clock face round an aircraft, with a figure for each hour from 1 to 12."""
    parts = [_aircraft("plane", (0, 0), 0, "enemy")]
    for hour, (figure,) in enumerate(items, 1):
        spoke = "M{} {}L{} {}".format(*_towards((0, 0), 30 * hour + 15, 11), *_towards((0, 0), 30 * hour + 15, 44))
        parts.append(format_html('<path class="grid" d="{}"/>', spoke))
        parts.append(format_html('<g class="faint">{}</g>', _words(_towards((0, 0), 30 * hour, 21), str(hour))))
        parts.append(_words(_towards((0, 0), 30 * hour, 36), figure))
    said = ", ".join(f"{hour} o'clock {figure}" for hour, (figure,) in enumerate(items, 1))
    markup = '<svg class="help-scene" viewBox="-46 -46 92 92" role="img" aria-label="{}">{}</svg>'
    return format_html(markup, said, format_html_join("", "{}", ((part,) for part in parts)))
