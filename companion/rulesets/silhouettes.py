"""Aircraft seen from above. Each game draws its own, and `Paper.outline` gives the one for a type.

A silhouette is SVG path data: nose up, centred on the origin, and within 8 of it across and down.

It is written as its right half, from nose to tail, in tenths of that unit: "0,-80 ~6,-60 6,0 ...". A point marked ~ is
not reached, but pulls the line into a curve.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from companion.rules.charts import Row


class _Point(NamedTuple):
    x: float
    y: float
    pulls: bool


def solid(half: str, across: float = 0) -> str:
    """The path of a half and its mirror image, with its centre line `across` to the right."""
    return _path(_mirrored(half, across))


def hole(half: str, across: float = 0) -> str:
    """As `solid`, but wound the other way, which cuts it out of what lies under it."""
    return _path(_mirrored(half, across)[::-1])


def pair(half: str, across: float) -> str:
    return solid(half, -across) + solid(half, across)


def canopy(front: int, back: int, half_width: float = 3) -> str:
    return hole(f"0,{front} ~{half_width},{front} ~{half_width},{back} 0,{back}")


def propeller(down: int, radius: int, across: float = 0) -> str:
    return solid(f"0,{down - 1} {radius},{down - 1} {radius},{down + 1} 0,{down + 1}", across)


def propellers(down: int, radius: int, across: float) -> str:
    return propeller(down, radius, -across) + propeller(down, radius, across)


def _mirrored(half: str, across: float) -> list[_Point]:
    right = []
    for written in half.split():
        x, y = written.removeprefix("~").split(",")
        right.append(_Point(float(x), float(y), pulls=written.startswith("~")))
    left = [point._replace(x=-point.x) for point in reversed(right[:-1])]
    return [point._replace(x=point.x + across) for point in (*right, *left)]


def _path(points: list[_Point]) -> str:
    strokes = [f"M{_place(points[0].x, points[0].y)}"]
    for before, point, after in zip(points, points[1:], [*points[2:], points[0]], strict=False):
        if point.pulls:
            # Between two points that pull, the curve passes half way.
            end = ((point.x + after.x) / 2, (point.y + after.y) / 2) if after.pulls else (after.x, after.y)
            strokes.append(f"Q{_place(point.x, point.y)} {_place(*end)}")
        elif not before.pulls:
            strokes.append(f"L{_place(point.x, point.y)}")
    return "".join(strokes).replace(" -", "-") + "Z"


def _place(x: float, y: float) -> str:
    return " ".join(re.sub(r"\b0\.", ".", f"{round(tenths / 10, 2) + 0:g}") for tenths in (x, y))


def named(silhouettes: Mapping[str, str], type: Row) -> str | None:
    """The silhouette under a type's key, or else under the longest key in its title: an "F-14D" is an F-14."""
    if type.key in silhouettes:
        return silhouettes[type.key]
    found = [key for key in silhouettes if _mentions(type.title, key)]
    return silhouettes[max(found, key=len)] if found else None


@lru_cache(maxsize=4096)
def _mentions(title: str, key: str) -> bool:
    parts = re.findall(r"[a-z]+|[0-9]+", key)
    # An F-50 is no F-5, and a "Boatswain" no boat.
    ending = "(?![0-9])" if parts[-1].isdigit() else "(?![a-z])"
    return bool(re.search(r"\b" + "[- ]?".join(parts) + ending, title.lower()))


@lru_cache(maxsize=256)
def icon(outline: str) -> SafeString:
    """A silhouette for a page, in the text's colour. It is 1.5em square unless `.silhouette` is styled otherwise."""
    return format_html(
        '<svg class="silhouette" viewBox="-8 -8 16 16" width="1.5em" height="1.5em" aria-hidden="true">'
        '<path d="{}" fill="currentColor"/></svg>',
        outline,
    )
