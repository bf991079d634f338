"""Flight Squadron's turning templates: part of a twelve-sided figure whose side is the turn factor."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, cos, radians, sin

from companion.rules.charts import AIRCRAFT, Charts, Row
from companion.rules.squadron.aircraft import inches, turn_factors
from companion.rulesets.aids import HEIGHT, WIDTH, Aid, Cutouts, Group, marks_in
from companion.rulesets.drawing import MM_PER_INCH, circle, path, rectangle, svg, text

MOST_POINTS = 6
_RAY, _BORDER, _TALLEST = 10, 3, 185
# In mm: half the width and half the height of a template's name, with the word Start under it.
_NAME = 10, 4
# In points. A template is tilted on the page by whichever of these takes the least of its depth.
_TILTS = sorted((step / 6 for step in range(-18, 19)), key=abs)
_ADVICE = (
    "Copy onto clear film, or cut along the heavy line. Put Start on the aircraft, pointing as it points. Follow the "
    "heavy line, and leave it by the dotted line numbered with the points ordered, until the whole move is flown. "
    "Each corner shows the inches used so far."
)
Point = tuple[float, float]


@dataclass(frozen=True)
class _Template:
    factor: Fraction
    points: int
    tilt: float = 0
    # 1 turns right, and -1 left.
    hand: int = 1

    @property
    def side(self) -> float:
        return float(self.factor) * MM_PER_INCH

    def ahead(self, start: Point, point: float, distance: float) -> Point:
        heading = radians(30 * (point + self.tilt))
        return start[0] + self.hand * distance * sin(heading), start[1] - distance * cos(heading)

    def corners(self) -> list[Point]:
        corners = [(0.0, 0.0)]
        for point in range(self.points):
            corners.append(self.ahead(corners[-1], point, self.side))
        return corners

    def rays(self, length: float) -> list[tuple[Point, Point]]:
        """Each dotted line's start and end. That for n points runs on from the side flown after the nth corner."""
        corners = self.corners()
        return [(start, self.ahead(start, point, length)) for point, start in enumerate([*corners[1:], corners[-1]])]

    def name_at(self) -> Point:
        """The middle of its name: beside the start, and just clear of the line on the inside of the turn."""
        across, down = self.ahead((0, 0), 3, 1)
        return self.ahead(self.ahead((0, 0), 0, 3), 3, 1.5 + _NAME[0] * abs(across) + _NAME[1] * abs(down))

    def bounds(self) -> tuple[float, float, float, float]:
        """Its left, top, width and height, in mm."""
        x, y = self.name_at()
        name = [(x + way * (_NAME[0] - 3), y + way * (_NAME[1] - 2)) for way in (-1, 1)]
        xs, ys = zip(*self.corners(), *name, *(end for _, end in self.rays(_RAY + 2.5)), strict=True)
        return min(xs) - _BORDER, min(ys) - _BORDER, max(xs) - min(xs) + 2 * _BORDER, max(ys) - min(ys) + 2 * _BORDER

    @property
    def fits(self) -> bool:
        _, _, width, height = self.bounds()
        return width <= WIDTH - 0.5 and height <= _TALLEST

    @property
    def abreast(self) -> bool:
        """Whether it fits across the page beside its mirror image."""
        return 2 * self.bounds()[2] < WIDTH - 1

    @property
    def pair_depth(self) -> float:
        return self.bounds()[3] * (1 if self.abreast else 2)


def turning_templates(charts: Charts) -> Cutouts:
    chosen = [(_template_for(factor, types), types) for factor, types in turn_factors(charts[AIRCRAFT]).items()]
    groups = [group for template, types in chosen for group in _pair(template, types)]
    pages = ceil(sum(template.pair_depth for template, _ in chosen) / HEIGHT)
    return Cutouts("Flight Squadron turning templates", _ADVICE, groups, pages)


def _template_for(factor: Fraction, types: list[Row]) -> _Template:
    """It has as many points as the fastest of these types can use and the page can hold."""
    fastest = max(row.whole(speed) for row in types for speed in ("level", "climb", "dive"))
    for points in range(min(MOST_POINTS, fastest // factor), 0, -1):
        tilted = (_Template(factor, points, tilt) for tilt in _TILTS)
        if fitting := [template for template in tilted if template.fits]:
            return min(fitting, key=lambda template: template.pair_depth)
    return _Template(factor, 1)


def _pair(template: _Template, types: list[Row]) -> Iterator[Group]:
    title = f"Turn factor {inches(template.factor)}"
    note = ", ".join(row.title + row.source("turn").mark for row in types)
    note = f"{note}. {marks_in(note)}"
    left, right = _draw(replace(template, hand=-1)), _draw(template)
    if template.abreast:
        yield Group(title, [left, right], note)
    else:
        yield from (Group(title, [left], note), Group("", [right]))


def _draw(template: _Template) -> str:
    left, top, width, height = template.bounds()
    corners, (x, y) = template.corners(), template.name_at()
    rays = "".join("M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*start, *end) for start, end in template.rays(_RAY))
    parts = [
        path(rectangle(left, top, width, height), 0.15, dashes="1.5 1.5"),
        path("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in corners), 0.6),
        path("".join(circle(x, y, 0.9) for x, y in corners), 0, "#000"),
        path(rays, 0.3, dashes=".5 .8"),
        text(x, y - 2, f"{inches(template.factor)} {'right' if template.hand > 0 else 'left'}", 12, bold=True),
        text(x, y + 2.5, "Start", 9),
        *(text(*end, point, 11, bold=True) for point, (_, end) in enumerate(template.rays(_RAY + 2.5))),
    ]
    if template.side > 20:
        for point, corner in enumerate(corners[1:], 1):
            parts.append(text(*template.ahead(corner, point + 2.5, 5), inches(template.factor * point)))
    return svg(width, height, f'<g transform="translate({-left:.2f} {-top:.2f})">', *parts, "</g>")


TURN_TEMPLATES = Aid(
    key="turn-templates",
    title="Turning templates",
    blurb="True size, left and right, for each turn factor.",
    draw=turning_templates,
)
