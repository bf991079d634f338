"""Round bases marked with the twelve hours, for any game that gives directions by the clock."""

from math import cos, radians, sin

from companion.rulesets.aids import GAP, GLUE, STROKE_ROOM, WIDTH, Aid, Cutouts, rows_across
from companion.rulesets.drawing import circle, path, svg, text
from companion.rulesets.fields import Number

# In mm: the depth of the page under its heading, and the space between two rows.
_PAGE_ROOM, _ROW_GAP = 225, 1.5


def page_of_bases(size: int) -> Cutouts:
    pitch = size + GAP + STROKE_ROOM
    across, down = int(WIDTH // pitch), int(_PAGE_ROOM // (pitch + _ROW_GAP))
    drawings = [_base(size)] * (across * down)
    advice = f"{size} mm across. Mount the model with its nose on the pointer at 12 o'clock; each hour is 30°. {GLUE}"
    return Cutouts("Clock-face bases", advice, rows_across(drawings, size + GAP))


def _base(size: int) -> str:
    radius = size / 2

    def at(hour: float, reach: float) -> tuple[float, float]:
        return radius + reach * sin(radians(30 * hour)), radius - reach * cos(radians(30 * hour))

    def spoke(hour: float, start: float, end: float) -> str:
        return "M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*at(hour, start), *at(hour, end))

    ticks = "".join(spoke(hour, radius - 1.6, radius) + spoke(hour, 1.5, radius - 6) for hour in range(12))
    pointer = f"M{radius} 0l1.5 2.2h-3z"
    hours = (text(*at(hour, radius - 3.8), hour, bold=hour % 3 == 0) for hour in range(1, 13))
    return svg(size + GAP, size, path(circle(radius, radius, radius) + ticks, 0.2), path(pointer, 0, "#000"), *hours)


CLOCK_BASES = Aid(
    key="bases",
    title="Clock bases",
    blurb="Round bases marked with the twelve hours.",
    draw=lambda charts, size: page_of_bases(size),
    options=lambda: {"size": Number("Size in mm", low=25, high=80, initial=30, shown=(25, 30, 40, 50, 60, 80))},
)
