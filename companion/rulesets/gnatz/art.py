"""Gnatz modern's pictures as SVG. They use the text's own colour, so they suit screen and paper."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, sqrt

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from companion.rules.charts import Chart
from companion.rules.gnatz.charts import COMPONENTS
from companion.rules.pieces import Track
from companion.rulesets.drawing import JET

WIDTH, HEIGHT, BOX = 168, 180, 11
# The right half of a jet from above, nose to tail.
_HALF = ((0, 0), (7, 9), (13, 22), (15, 44), (23, 46), (25, 58), (82, 94), (82, 126), (26, 124), (26, 138))
_HALF_TAIL = ((52, 160), (52, 176), (24, 172), (20, 178), (6, 178), (3, 173))
# For each component: the middle and top of its boxes, and the most that fit in a row.
SLOTS = {
    "cockpit": (0, 23, 2),
    "left_wing": (-54, 100, 4),
    "right_wing": (54, 100, 4),
    "fuselage": (0, 78, 4),
    "engines": (0, 113, 4),
    "tail": (0, 148, 4),
}


def outline(scale: float = 1, middle: float = 0) -> str:
    right = (*_HALF, *_HALF_TAIL)
    points = (*right, *((-x, y) for x, y in reversed(right)))
    return "M" + "L".join(f"{middle + x * scale:g} {y * scale:g}" for x, y in points) + "Z"


def box_corners(component: str, count: int) -> Iterator[tuple[float, float]]:
    """The top left corner of each box, in even rows about the component's middle."""
    middle, top, most = SLOTS[component]
    across = ceil(count / ceil(count / most))
    for first in range(0, count, across):
        row = min(across, count - first)
        for place in range(row):
            yield middle + BOX * (place - row / 2), top + BOX * first // across


@lru_cache(maxsize=512)
def silhouette(parts: tuple[Track, ...]) -> SafeString:
    """The jet with each component's boxes, filled as far as it is damaged."""
    empty, filled, said = "", "", []
    for (name, title), (taken, boxes, _) in zip(COMPONENTS.items(), parts, strict=True):
        squares = [f"M{x:g} {y:g}h{BOX}v{BOX}h-{BOX}z" for x, y in box_corners(name, boxes)]
        filled += "".join(squares[:taken])
        empty += "".join(squares[taken:])
        said.append(f"{title} {taken} of {boxes}")
    return format_html(
        '<svg viewBox="{left} -2 {width} {height}" role="img" aria-label="Damage: {damage}">'
        '<path class="hull" d="{hull}"/><path class="sound" d="{empty}"/><path class="hit" d="{filled}"/></svg>',
        left=-WIDTH // 2,
        width=WIDTH,
        height=HEIGHT + 2,
        damage=", ".join(said),
        hull=outline(),
        empty=empty,
        filled=filled,
    )


def place_badge(place: int, state: str) -> SafeString:
    """A jet's place in the order. `state` is "moved", "moving" or "waiting"."""
    sign = (
        format_html('<path d="{}"/>', "M9 16l5 5 9-10")
        if state == "moved"
        else format_html('<text x="16" y="22">{}</text>', place)
    )
    return format_html(
        '<svg class="place {state}" viewBox="0 0 32 32" role="img" aria-label="{place}, {state}">'
        '<circle cx="16" cy="16" r="14"/>{sign}</svg>',
        state=state,
        place=place,
        sign=sign,
    )


def arc_picture(rows: int = 3) -> SafeString:
    """The field of fire. A jet points at a corner of its hex, so two hexes lie ahead of it, then three, and so on."""
    side = 12
    half = side * sqrt(3) / 2
    shape = f"l{half:.1f} {side / 2}v{side}l-{half:.1f} {side / 2}l-{half:.1f}-{side / 2}v-{side}z"
    centres = [((2 * n - row) * half, -1.5 * side * row, row) for row in range(rows + 1) for n in range(row + 1)]
    hexes = "".join(f"M{x:.1f} {y - side:g}{shape}" for x, y, _ in centres)
    ranges = format_html_join(
        "",
        '<text x="{}" y="{}" font-size="10" text-anchor="middle" fill="currentColor">{}</text>',
        ((f"{x:.1f}", f"{y + 3.5:g}", row) for x, y, row in centres[1:]),
    )
    # Pictures fill their column, so wide margins keep this one short.
    reach, height = 2 * (rows + 1) * half, side * (1.5 * rows + 2) + 2
    return format_html(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" role="img" aria-label="{label}">'
        '<path d="{hexes}" fill="none" stroke="currentColor" stroke-width=".7"/>'
        '<path d="{jet}" fill="currentColor"/>{ranges}</svg>',
        box=f"{-reach:.1f} {side + 1 - height:g} {2 * reach:.1f} {height:g}",
        label="The front 60° arc, with the range of each hex",
        hexes=hexes,
        jet=JET,
        ranges=ranges,
    )


def deflection_picture(deflection: Chart) -> SafeString:
    rows = ((row.title, row.text("when"), row.source().mark) for row in deflection)
    return format_html("{}<p>Deflection: {}.</p>", arc_picture(), format_html_join(", ", "<b>{}</b>&nbsp;{}{}", rows))
