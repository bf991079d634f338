"""A mission pack: all that one side needs for an evening, made from that side's view."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from companion.printing import sheets
from companion.printing.counters import SIDE_FILLS
from companion.printing.document import Document
from companion.printing.reference import reference_context
from companion.rules.charts import Chart
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.base import RuleSet
from companion.rulesets.drawing import box_rows, path, rectangle, silhouette, svg, text
from companion.rulesets.paper import Paper, SetUpMap, Sketch

_WIDTH, _HEIGHT, _INSET, _PLANE = 120, 80, 3, 6.5
_SPARE_LINES, _REPEATS = 2, 6


class Rung(NamedTuple):
    title: str
    points: str
    boxes: str


def pack_document(ruleset: RuleSet, view: Table, side: str, address: str = "") -> Document:
    """The pack for one side or, with no `side`, one with the sheets of every plane in view."""
    paper, mission = ruleset.paper, view.terms
    planes = view.planes_of(side) if side else view.planes
    listed = [plane for each in view.sides for plane in view.planes_of(each.key)]
    set_up = _set_up(paper, view)
    context = {
        **reference_context(ruleset, view.charts),
        "mission": mission,
        "side": view.side_title(side) if side else "",
        "options": [s.title for s in ruleset.switches_for(mission) if view.charts.on(s.key)],
        "sketch": set_up.drawing,
        "sketch_note": set_up.note,
        "forces": [
            (each.title, [(set_up.places.get(p.number, ""), p) for p in view.planes_of(each.key)])
            for each in view.sides
        ],
        "ladders": [(ladder, _rungs(ladder)) for ladder in paper.ladders(view)],
        "rows": sheets.in_rows(ruleset, sheets.sheets_of(ruleset, view, planes, address)),
        "slip": _slip_lines(view, [plane for plane in listed if ruleset.crewed(plane.type)]),
    }
    title = " ".join(filter(None, (mission.title, side and view.side_title(side), "pack")))
    pages = 5 + ceil(len(planes) / paper.per_page)
    return Document(title, "print/pack.html", context, ("reference", ruleset.key), pages=pages)


def _rungs(ladder: Chart) -> list[Rung]:
    return [
        Rung(
            title,
            " / ".join(f"{value}{source.mark}" for value, source in figures),
            box_rows(1 if "#" in title else _REPEATS),
        )
        for title, figures in ladder.for_reading()
    ]


def _slip_lines(view: Table, planes: Sequence[Plane]) -> list[tuple[str, str, str]]:
    """The result slip's lines, as (side, name, type). Spare ones are always there, so they give no plane away."""
    return [(view.side_title(p.side), p.name, p.type.title) for p in planes] + [("", "", "")] * _SPARE_LINES


def _set_up(paper: Paper, view: Table) -> SetUpMap:
    if paper.set_up_map:
        return paper.set_up_map(view)
    sketch = paper.sketch(view)
    return SetUpMap(_draw(paper, view, sketch), f"One way to start, not to scale. {sketch.note}", places={})


def _draw(paper: Paper, view: Table, sketch: Sketch) -> str:
    fills = dict(zip((side.key for side in view.sides), SIDE_FILLS * len(view.sides), strict=False))
    places = [
        (_INSET + spot.across * (_WIDTH - 2 * _INSET), _INSET + spot.down * (_HEIGHT - 2 * _INSET))
        for spot in sketch.spots
    ]
    parts, taken = [path(rectangle(0, 0, _WIDTH, _HEIGHT), 0.4)], list(places)
    for (x, y), spot in zip(places, sketch.spots, strict=True):
        parts.append(silhouette(x, y, paper.outline(spot.plane.type), _PLANE, spot.heading, fills[spot.plane.side]))
        if beside := _clear_place(x, y, taken):
            taken.append(beside)
            parts.append(text(*beside, spot.plane.number, bold=True))
    return svg(_WIDTH, _HEIGHT, *parts)


def _clear_place(x: float, y: float, taken: list[tuple[float, float]]) -> tuple[float, float] | None:
    """Somewhere beside a plane for its number; none in a crowd."""
    for right, down in ((-5.8, 0), (5.8, 0), (0, -5.2), (0, 5.2)):
        across, below = x + right, y + down
        inside = 2 < across < _WIDTH - 2 and 2 < below < _HEIGHT - 2
        if inside and all(abs(across - other_x) > 4.5 or abs(below - other_y) > 3.5 for other_x, other_y in taken):
            return across, below
    return None
