"""The picture of a mission's set-up."""

from companion.printing.counters import SIDE_FILLS
from companion.rules.table import Table
from companion.rulesets.drawing import path, rectangle, silhouette, svg, text
from companion.rulesets.paper import Paper, SetUpMap, Sketch

# In mm.
_SKETCH_WIDTHS, _MAP_WIDTH, _MAP_HEIGHTS = (72, 90, 120, 185), 124, (58, 74, 92, 116, 146)
# A sketch's height for each mm of its width.
_SHAPE = 2 / 3
_INSET = 3
_SMALLEST_PLANE, _LARGEST_PLANE = 5.5, 12

Place = tuple[float, float]


def set_ups(paper: Paper, view: Table) -> list[SetUpMap]:
    """The picture at each size that a pack may have room for, the smallest first."""
    if paper.set_up_map:
        return [paper.set_up_map(view, _MAP_WIDTH, height) for height in _MAP_HEIGHTS]
    sketch = paper.sketch(view)
    note = f"One way to start, not to scale. {sketch.note}"
    return [SetUpMap(_draw(paper, view, sketch, width), note, places={}) for width in _SKETCH_WIDTHS]


def _draw(paper: Paper, view: Table, sketch: Sketch, width: float) -> str:
    height = width * _SHAPE
    fills = dict(zip((side.key for side in view.sides), SIDE_FILLS * len(view.sides), strict=False))
    places = [
        (_INSET + spot.across * (width - 2 * _INSET), _INSET + spot.down * (height - 2 * _INSET))
        for spot in sketch.spots
    ]
    size = _plane_size(places, width)
    parts, taken = [path(rectangle(0, 0, width, height), 0.4)], list(places)
    for (x, y), spot in zip(places, sketch.spots, strict=True):
        parts.append(silhouette(x, y, paper.outline(spot.plane.type), size, spot.heading, fills[spot.plane.side]))
        if beside := _clear_place((x, y), size, taken, width):
            taken.append(beside)
            parts.append(text(*beside, spot.plane.number, bold=True))
    return svg(width, height, *parts)


def _plane_size(places: list[Place], width: float) -> float:
    """As large as the nearest two allow."""
    gaps = (max(abs(x - u), abs(y - v)) for n, (x, y) in enumerate(places) for u, v in places[:n])
    return max(_SMALLEST_PLANE, min(_LARGEST_PLANE, width / 12, 0.95 * min(gaps, default=width)))


def _clear_place(plane: Place, size: float, taken: list[Place], width: float) -> Place | None:
    """Somewhere beside a plane for its number; none in a crowd."""
    across, down = size / 2 + 2.6, size / 2 + 2
    for right, below in ((-across, 0), (across, 0), (0, -down), (0, down)):
        x, y = plane[0] + right, plane[1] + below
        inside = 2 < x < width - 2 and 2 < y < width * _SHAPE - 2
        if inside and all(abs(x - u) > across - 1.3 or abs(y - v) > down - 1.7 for u, v in taken):
            return x, y
    return None
