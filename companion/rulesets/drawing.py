"""SVG for paper, measured in millimetres. One path draws a whole row of boxes: an element for each is far slower."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

MM_PER_INCH = 25.4
MM_PER_POINT = MM_PER_INCH / 72
BOX = 4.4
SHADE = "#d4d4d4"
# Seen from above, nose up, about 15 across.
JET = "M0-8 1.6-2 7 3V5L1.4 3.4 1 5.6 3 7.4 0 6.8-3 7.4-1 5.6-1.4 3.4-7 5V3L-1.6-2Z"
_ROOM_FOR_STROKES = 0.2


def svg(width: float, height: float, *parts: str) -> SafeString:
    """A true-size drawing. The parts must be safe: make any words with `text`."""
    edge = _ROOM_FOR_STROKES
    width, height = round(width + 2 * edge, 2), round(height + 2 * edge, 2)
    size = f'width="{width}mm" height="{height}mm" viewBox="{-edge} {-edge} {width} {height}"'
    return mark_safe(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>')


def path(outline: str, stroke: float = 0.25, fill: str = "none", dashes: str = "") -> str:
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    line = f'stroke="#000" stroke-width="{stroke}"{dashed}' if stroke else 'stroke="none"'
    return f'<path d="{outline}" fill="{fill}" {line}/>' if outline else ""


def text(x: float, y: float, words: object, points: float = 8, anchor: str = "middle", bold: bool = False) -> str:
    """Words whose capitals are centred on `y`. `anchor` is start, middle or end."""
    size = points * MM_PER_POINT
    place = f'x="{x:.2f}" y="{y + 0.36 * size:.2f}" font-size="{size:.3f}" text-anchor="{anchor}"'
    face = 'font-family="Liberation Sans, Arial, Helvetica, sans-serif"' + ' font-weight="bold"' * bold
    return format_html(f"<text {place} {face}>{{}}</text>", words) if words != "" else ""


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:.2f} {y:.2f}h{width:.2f}v{height:.2f}h{-width:.2f}z"


def circle(x: float, y: float, radius: float) -> str:
    half = f"a{radius:.2f} {radius:.2f} 0 0 0"
    return f"M{x - radius:.2f} {y:.2f}{half} {2 * radius:.2f} 0{half} {-2 * radius:.2f} 0z"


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
    return path(squares(corners, size), fill="#fff") + path(crosses(corners[: max(0, crossed)], size), 0.35) + words


@lru_cache(maxsize=1024)
def box_rows(
    count: int, crossed: int = 0, per_row: int = 10, size: float = BOX, labels: tuple[object, ...] = ()
) -> SafeString:
    """Boxes as a drawing of their own; nothing for none."""
    if count <= 0:
        return mark_safe("")
    rows = -(-count // per_row)
    return svg(size * min(count, per_row), size * rows, boxes_at(0, 0, count, crossed, per_row, size, labels))
