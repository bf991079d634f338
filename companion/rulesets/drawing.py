"""SVG for paper, measured in millimetres. One path draws a whole row of boxes: an element for each is far slower."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, radians, sin, sqrt

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

MM_PER_INCH = 25.4
MM_PER_POINT = MM_PER_INCH / 72
BOX = 4.4
FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
SHADE = "#d4d4d4"
# Seen from above, nose up, about 15 across.
JET = "M0-8 1.6-2 7 3V5L1.4 3.4 1 5.6 3 7.4 0 6.8-3 7.4-1 5.6-1.4 3.4-7 5V3L-1.6-2Z"
PROPELLER_PLANE = (
    "M0-7 .9-5.8H2.6V-5.3H1L1.1-3.4 7.4-2.6Q8.4-1.6 7.4-.8L1 .4 .5 4.8 3 5.6V6.7H.4L0 7.4-.4 6.7H-3V5.6L-.5 4.8-1 .4"
    "-7.4-.8Q-8.4-1.6-7.4-2.6L-1.1-3.4-1-5.3H-2.6V-5.8H-.9Z"
)
HELICOPTER = (
    "M0-6.6Q2.2-6 2.2-2T.6 2.4V5.8H2.4V6.8H.5L0 7.8-.5 6.8H-2.4V5.8H-.6V2.4Q-2.2 2-2.2-2T0-6.6Z"
    "M-5.2-7.8 5.8 3.2 5.2 3.8-5.8-7.2ZM5.8-7.2-5.2 3.8-5.8 3.2 5.2-7.8Z"
)
SHIP = "M0-8Q2.6-4.5 2.6 0V6Q2.6 7.6 0 7.6T-2.6 6V0Q-2.6-4.5 0-8Z"
BUILDING = "M-4-4H4V4H-4Z"
_ROOM_FOR_STROKES = 0.2
_TEXT = f'font-family="{FONT}" font-size="{8 * MM_PER_POINT:.3f}" text-anchor="middle"'


def svg(width: float, height: float, *parts: str) -> SafeString:
    """A true-size drawing. The parts must be safe: make any words with `text`. In CSS it is `.drawing`."""
    edge = _ROOM_FOR_STROKES
    width, height = round(width + 2 * edge, 2), round(height + 2 * edge, 2)
    size = f'width="{width}mm" height="{height}mm" viewBox="{-edge} {-edge} {width} {height}"'
    return mark_safe(f'<svg class="drawing" xmlns="http://www.w3.org/2000/svg" {size} {_TEXT}>{"".join(parts)}</svg>')


def path(outline: str, stroke: float = 0.25, fill: str = "none", dashes: str = "") -> str:
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    line = f'stroke="#000" stroke-width="{stroke}"{dashed}' if stroke else 'stroke="none"'
    return f'<path d="{outline}" fill="{fill}" {line}/>' if outline else ""


def text(x: float, y: float, words: object, points: float = 8, anchor: str = "middle", bold: bool = False) -> str:
    """Words whose capitals are centred on `y`. `anchor` is start, middle or end."""
    size = points * MM_PER_POINT
    place = f'x="{_numbers(x)}" y="{_numbers(y + 0.36 * size)}"'
    if points != 8:
        place += f' font-size="{size:.3f}"'
    if anchor != "middle":
        place += f' text-anchor="{anchor}"'
    weight = ' font-weight="bold"' if bold else ""
    return format_html(f"<text {place}{weight}>{{}}</text>", words) if words != "" else ""


def text_width(words: str, points: float = 8) -> float:
    """A generous estimate of the words' width, since the font is the printer's."""
    return sum(map(_ems, words)) * points * MM_PER_POINT


def _ems(letter: str) -> float:
    if letter in "MWmw@%" or ord(letter) > 0x3FF:
        return 1
    return 0.76 if letter.isupper() else 0.34 if letter in " -.,:ijlt" else 0.58


def shortened(words: str, room: float, points: float = 8) -> str:
    """The words cut in the middle to fit, since it is the ending that tells "MiG-28 A" from "MiG-28 B"."""
    cuts = (f"{words[:kept].rstrip()}…{words[-2:].lstrip()}" for kept in range(len(words) - 3, 0, -1))
    return next((fit for fit in (words, *cuts) if text_width(fit, points) <= room), "")


def silhouette(x: float, y: float, outline: str, size: float, heading: float = 0, fill: str = "#000") -> str:
    scale = size / 16
    place = f"translate({x:.2f} {y:.2f}) rotate({heading:g}) scale({scale:.3f})"
    # An edge round a black shape would only clog its detail.
    edge = 0 if fill == "#000" else round(0.2 / scale, 2)
    return f'<g transform="{place}">{path(outline, edge, fill)}</g>'


def _numbers(*values: float) -> str:
    """The numbers written as briefly as can be, since WeasyPrint reads them a character at a time."""
    return " ".join(f"{round(value, 2):g}" for value in values)


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"M{_numbers(x, y)}h{_numbers(width)}v{_numbers(height)}h{_numbers(-width)}z"


def hexagon(x: float, y: float, size: float) -> str:
    """The path of a hex with a flat top, about its centre. `size` is across the flats."""
    side, half = size / sqrt(3), size / 2
    left, right = x - side / 2, x + side / 2
    corners = (x - side, y, left, y - half, right, y - half, x + side, y, right, y + half, left, y + half)
    return f"M{_numbers(*corners)}z"


def star(x: float, y: float, size: float) -> str:
    """The path of a burst with eight points, `size` across."""
    spikes = ((radians(22.5 * point), size / (4.4 if point % 2 else 2)) for point in range(16))
    return "M" + " ".join(_numbers(x + reach * sin(angle), y - reach * cos(angle)) for angle, reach in spikes) + "z"


def circle(x: float, y: float, radius: float) -> str:
    """A circle's path, in as few strokes as look round. WeasyPrint's own arcs are slow, and bulge by 2%."""
    r, start = radius, f"M{_numbers(x - radius, y)}"
    if r < 0.5:
        return rectangle(x - r, y - r, 2 * r, 2 * r)
    if r < 3:
        k = 4 / 3 * r
        return f"{start}c{_numbers(0, -k, 2 * r, -k, 2 * r, 0, 0, k, -2 * r, k, -2 * r, 0)}z"
    k = 0.5523 * r
    upper = (0, -k, r - k, -r, r, -r, k, 0, r, r - k, r, r)
    return f"{start}c{_numbers(*upper, *(-value for value in upper))}z"


def squares(corners: Iterable[tuple[float, float]], size: float = BOX) -> str:
    return "".join(rectangle(x, y, size, size) for x, y in corners)


def crosses(corners: Iterable[tuple[float, float]], size: float = BOX) -> str:
    return "".join(f"M{x:.2f} {y:.2f}l{size} {size}m0 {-size}l{-size} {size}" for x, y in corners)


def boxes_at(
    x: float,
    y: float,
    count: int,
    crossed: int = 0,
    per_row: int = 10,
    size: float = BOX,
    labels: Sequence[object] = (),
) -> str:
    """Rows of boxes for a larger drawing, the first `crossed` of them crossed off."""
    corners = [(x + size * (n % per_row), y + size * (n // per_row)) for n in range(count)]
    words = "".join(text(x + size / 2, y + size / 2, label) for (x, y), label in zip(corners, labels, strict=False))
    rows = [corners[start : start + per_row] for start in range(0, count, per_row)]
    outlines = "".join(rectangle(*row[0], size * len(row), size) for row in rows)
    dividers = "".join(f"M{_numbers(*corner)}v{size}" for row in rows for corner in row[1:])
    return path(outlines + dividers, fill="#fff") + path(crosses(corners[: max(0, crossed)], size), 0.35) + words


@lru_cache(maxsize=1024)
def box_rows(
    count: int, crossed: int = 0, per_row: int = 10, size: float = BOX, labels: tuple[object, ...] = ()
) -> SafeString:
    """Boxes as a drawing of their own; nothing for none."""
    if count <= 0:
        return mark_safe("")
    rows = -(-count // per_row)
    return svg(size * min(count, per_row), size * rows, boxes_at(0, 0, count, crossed, per_row, size, labels))
