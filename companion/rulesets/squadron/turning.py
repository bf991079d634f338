"""Flight Squadron's turning templates: part of a twelve-sided figure whose side is the turn factor."""

from collections.abc import Iterator
from fractions import Fraction
from math import cos, radians, sin

from companion.rules.charts import AIRCRAFT, Charts, Row
from companion.rules.squadron.aircraft import inches, turn_factors
from companion.rulesets.aids import WIDTH, Aid, Cutouts, Group, marks_in
from companion.rulesets.drawing import MM_PER_INCH, circle, path, rectangle, svg, text

MOST_POINTS = 6
_RAY, _BORDER, _TALLEST = 12, 4, 185
_ADVICE = (
    "Copy onto clear film, or cut along the heavy line. Put Start on the aircraft, pointing as it points. Follow the "
    "heavy line, and leave it by the dotted line numbered with the points ordered, until the whole move is flown. "
    "Each corner shows the inches used so far."
)
Point = tuple[float, float]


def turning_templates(charts: Charts) -> Cutouts:
    groups = [group for factor, types in turn_factors(charts[AIRCRAFT]).items() for group in _pair(factor, types)]
    return Cutouts("Flight Squadron turning templates", _ADVICE, groups, pages=len(groups) * 2 // 3)


def _pair(factor: Fraction, types: list[Row]) -> Iterator[Group]:
    """The left and right templates, with as many points as the fastest of these types can use and the page can hold."""
    side = float(factor) * MM_PER_INCH
    fastest = max(row.whole(speed) for row in types for speed in ("level", "climb", "dive"))
    points = max(1, min(MOST_POINTS, fastest // factor))
    while points > 1 and not _fits(side, points):
        points -= 1
    title, note = f"Turn factor {inches(factor)}", ", ".join(row.title + row.source("turn").mark for row in types)
    note = f"{note}. {marks_in(note)}"
    left, right = (_template(factor, points, hand) for hand in (-1, 1))
    if 2 * _bounds(side, points, 1)[2] < WIDTH - 1:
        yield Group(title, [left, right], note)
    else:
        yield from (Group(title, [left], note), Group("", [right]))


def _ahead(start: Point, point: float, distance: float, hand: int) -> Point:
    heading = radians(30 * point)
    return start[0] + hand * distance * sin(heading), start[1] - distance * cos(heading)


def _corners(side: float, points: int, hand: int) -> list[Point]:
    corners = [(0.0, 0.0)]
    for point in range(points):
        corners.append(_ahead(corners[-1], point, side, hand))
    return corners


def _rays(side: float, points: int, hand: int, length: float) -> list[tuple[Point, Point]]:
    """Each dotted line's start and end. That for n points runs on from the side flown after the nth corner."""
    corners = _corners(side, points, hand)
    starts = [*corners[1:], corners[-1]]
    return [(start, _ahead(start, point, length, hand)) for point, start in enumerate(starts)]


def _bounds(side: float, points: int, hand: int) -> tuple[float, float, float, float]:
    """A template's left, top, width and height, in mm."""
    ends = [end for _, end in _rays(side, points, hand, _RAY + 2.5)]
    xs, ys = zip((0, 0), (hand * 26, 0), *ends, strict=True)
    return min(xs) - _BORDER, min(ys) - _BORDER, max(xs) - min(xs) + 2 * _BORDER, max(ys) - min(ys) + 2 * _BORDER


def _fits(side: float, points: int) -> bool:
    _, _, width, height = _bounds(side, points, 1)
    return width <= WIDTH - 0.5 and height <= _TALLEST


def _template(factor: Fraction, points: int, hand: int) -> str:
    side = float(factor) * MM_PER_INCH
    left, top, width, height = _bounds(side, points, hand)
    corners, anchor = _corners(side, points, hand), "start" if hand > 0 else "end"
    rays = "".join(
        "M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*start, *end) for start, end in _rays(side, points, hand, _RAY)
    )
    parts = [
        path(rectangle(left, top, width, height), 0.15, dashes="1.5 1.5"),
        path("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in corners), 0.6),
        path("".join(circle(x, y, 0.9) for x, y in corners), 0, "#000"),
        path(rays, 0.3, dashes=".5 .8"),
        text(2.5 * hand, 0, "Start", 9, anchor),
        text(2.5 * hand, -5, f"{inches(factor)} {'right' if hand > 0 else 'left'}", 12, anchor, bold=True),
        *(text(*end, point, 11, bold=True) for point, (_, end) in enumerate(_rays(side, points, hand, _RAY + 2.5))),
    ]
    for point, corner in enumerate(corners[1:], 1):
        parts.append(text(*_ahead(corner, point + 2.5, 5, hand), inches(factor * point)) if side > 20 else "")
    return svg(width, height, f'<g transform="translate({-left:.2f} {-top:.2f})">', *parts, "</g>")


TURN_TEMPLATES = Aid(
    key="turn-templates",
    title="Turning templates",
    blurb="True size, left and right, for each turn factor.",
    draw=turning_templates,
)
